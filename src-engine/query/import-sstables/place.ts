import { basename, dirname } from 'node:path'

export const TABLE_FOLDER: RegExp = /^(\w+)-([\da-f]{32})$/
export const SNAPSHOTS = 'snapshots'
export const BACKUPS = 'backups'

/** What a folder's path says: ROOT/KEYSPACE/NAME-ID, and perhaps snapshots/TAG or backups below that. */
export interface Place {
  readonly root: string
  readonly keyspace: string
  readonly name: string
  /** 32 hexadecimal digits. */
  readonly id: string
  readonly home: string
}

/** A keyspace may be named `snapshots` too. */
export function liesInSnapshots(path: string): boolean {
  const isTable = (folder: string): boolean => TABLE_FOLDER.test(basename(folder))
  return basename(dirname(path)) === SNAPSHOTS && (!isTable(path) || isTable(dirname(dirname(path))))
}

export function placeOf(path: string): Place | undefined {
  const parent = dirname(path)
  const home = liesInSnapshots(path) ? dirname(parent) : basename(path) === BACKUPS ? parent : path
  const [, name, id] = TABLE_FOLDER.exec(basename(home)) ?? []
  return id ? { root: dirname(dirname(home)), keyspace: basename(dirname(home)), name, id, home } : undefined
}
