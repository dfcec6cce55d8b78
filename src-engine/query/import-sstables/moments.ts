import { basename, dirname, resolve } from 'node:path'
import { listOf } from '../../plan'
import type { SSTablesRequest } from '../calls/sstables-api'
import { holdsSSTables, snapshotsText } from './choose-folders'
import type { TableFolder } from './folders'
import { liesInSnapshots } from './place'
import { canonicalPath } from './source-guard'

// Copies of a table from different times merge to rows that it never had: a row returns if the later copy lost it to a
// TRUNCATE, or has purged its tombstone.

/** The most by which the nodes' parts of one snapshot are taken to lie apart. */
const ONE_MOMENT_MILLISECONDS = 3_600_000

const pathsOf = (folders: readonly TableFolder[]): string => listOf(folders.map(({ path }) => path))

/** Why one table's folders are not merged: they share a `snapshots`, and the request does not name each. */
export function momentProblems(folders: readonly TableFolder[], { paths }: SSTablesRequest): string[] {
  const named = new Set(paths.map((path) => canonicalPath(resolve(path))))
  const snapshots = folders.filter(({ path }) => liesInSnapshots(path))
  const rivals = snapshots.filter((one) =>
    snapshots.some((other) => other !== one && dirname(other.path) === dirname(one.path)),
  )
  if (rivals.every(({ path }) => named.has(canonicalPath(path)))) return []
  return [
    `It has ${snapshotsText([...new Set(rivals.map(({ path }) => basename(path)))])} in ${dirname(rivals[0].path)}. ` +
      "Choose one of them. If they are different nodes', give the path of each.",
  ]
}

/** For one table's folders, on those that are of different times, and on those that add nothing but could. */
export function momentWarnings(folders: readonly TableFolder[]): string[] {
  const filled = folders.filter(holdsSSTables)
  const whole = filled.filter(({ kind }) => kind !== 'backups')
  const apart = whole.filter((one) => whole.some((other) => other !== one && areApart(one, other)))
  const unread = filled.length > 0 ? folders.filter((one) => !holdsSSTables(one) && one.snapshots.length > 0) : []
  return [
    ...(apart.length > 0
      ? [`${pathsOf(apart)} are of different times. They are merged, so rows that were deleted in between may return.`]
      : []),
    ...unread.map(
      ({ path, snapshots }) =>
        `${path} adds no rows: it has no live SSTable, only ${snapshotsText(snapshots)}. To merge a snapshot, give its path.`,
    ),
  ]
}

function areApart(a: TableFolder, b: TableFolder): boolean {
  if (a.place && a.place.home === b.place?.home) return true
  const [first, second] = [a.manifest?.createdAt, b.manifest?.createdAt]
  return !!first && !!second && Math.abs(first - second) > ONE_MOMENT_MILLISECONDS
}
