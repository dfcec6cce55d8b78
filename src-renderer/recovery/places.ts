// Where copies of a directory go by default: beside it, under its name.
import { nameOf, parentOf } from '../common/paths'

export interface KnownSnapshot {
  readonly path: string
  /** Milliseconds since 1970. */
  readonly takenAt: number
}

const STAMP = /^-snapshot-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)Z$/

/** The time is UTC, so the names sort as the snapshots were taken. */
export function snapshotPath(directory: string, now: Date): string {
  const stamp = now.toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '')
  return `${parentOf(directory)}${nameOf(directory)}-snapshot-${stamp}Z`
}

/** Those of the directory's neighbours that `snapshotPath` named, newest first. */
export function knownSnapshots(directory: string, neighbours: readonly string[]): KnownSnapshot[] {
  const name = nameOf(directory)
  return neighbours
    .flatMap((path) => {
      const stamp = nameOf(path).startsWith(name) && STAMP.exec(nameOf(path).slice(name.length))
      const takenAt = stamp ? Date.parse(`${stamp[1]}T${stamp.slice(2).join(':')}Z`) : NaN
      return Number.isNaN(takenAt) ? [] : [{ path, takenAt }]
    })
    .sort((a, b) => b.takenAt - a.takenAt)
}

export function salvagePath(directory: string, neighbours: readonly string[]): string {
  const stem = `${parentOf(directory)}${nameOf(directory)}-salvaged`
  let path = stem
  for (let number = 2; neighbours.includes(path); number++) path = `${stem}-${number}`
  return path
}
