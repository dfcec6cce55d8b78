import { basename, join, resolve } from 'node:path'
import { printQualifiedName } from '../../cql'
import { listOf } from '../../plan'
import { isSystemKeyspace } from '../../schema/system-keyspaces'
import type { FileSystem } from '../../storage'
import type { SSTablesRequest } from '../calls/sstables-api'
import { readTableFolder } from './folders'
import type { Found, TableFolder } from './folders'
import { liesInSnapshots, SNAPSHOTS } from './place'
import type { Schemas } from './schemas'
import { canonicalPath, liesWithin } from './source-guard'

export interface ChosenFolders {
  readonly folders: readonly TableFolder[]
  readonly snapshots: readonly string[]
  readonly snapshot: string | undefined
}

export function holdsSSTables({ live, faults }: TableFolder): boolean {
  return live.length + faults.length > 0
}

export function snapshotsText(names: readonly string[]): string {
  return `${names.length === 1 ? 'the snapshot' : 'the snapshots'} ${listOf(names)}`
}

/** The folders to read: the live ones or one snapshot's, of the users' tables. It adds to `found` what it passes over. */
export function chooseFolders(
  files: FileSystem,
  request: SSTablesRequest,
  found: Found,
  schemas: Schemas,
): ChosenFolders {
  const system = new Set(
    found.folders.flatMap(({ place }) => (place && isSystemKeyspace(place.keyspace) ? place.keyspace : [])),
  )
  if (system.size > 0)
    found.leftOut.push({ name: [...system].join(', '), reason: "These are Cassandra's own keyspaces." })
  const folders = found.folders.filter(({ place }) => !place || !system.has(place.keyspace))
  // A table's `snapshots` may have been copied without the folder that names the table.
  const isLoose = ({ path, place }: TableFolder): boolean =>
    !place && liesInSnapshots(path) && !request.paths.some((one) => resolve(one) === path)
  const snapshots = [...new Set(folders.flatMap((one) => (isLoose(one) ? basename(one.path) : one.snapshots)))].sort()

  // With the node's schema at hand, a table without SSTables is known to be empty.
  const isLive = (folder: TableFolder): boolean =>
    holdsSSTables(folder) ||
    (folder.kind === 'live' && !!folder.place && schemas.ofNode(folder.place.root) !== undefined)
  const wantsSnapshot =
    !folders.some(isLive) || folders.some((one) => one.kind === 'snapshot' && one.snapshots.length > 0)
  const snapshot = request.snapshot ?? (wantsSnapshot && snapshots.length === 1 ? snapshots[0] : undefined)
  if (snapshot === undefined) {
    if (!wantsSnapshot || snapshots.length === 0) {
      noteFolderless(folders, request, found, schemas)
      return { folders: folders.filter((folder) => !isDropped(folder, request, found, schemas)), snapshots, snapshot }
    }
    found.problems.push(
      `There are several snapshots, and no live SSTables. Choose one of ${listOf(snapshots)}. If they are different nodes', give the path of each.`,
    )
    return { folders: [], snapshots, snapshot }
  }

  const chosen = folders.flatMap((folder) => {
    if (folder.snapshots.includes(snapshot)) return readTableFolder(files, join(folder.path, SNAPSHOTS, snapshot))
    if (
      folder.kind === 'snapshot' &&
      folder.snapshots.length === 0 &&
      (!liesInSnapshots(folder.path) || basename(folder.path) === snapshot)
    )
      return folder
    const others = folder.snapshots.length > 0 ? `, only ${listOf(folder.snapshots)}` : ''
    if (holdsSSTables(folder) || others)
      found.leftOut.push({ name: folder.path, reason: `It has no snapshot ${snapshot}${others}.` })
    return []
  })
  if (chosen.length === 0) {
    found.problems.push(`There is no snapshot ${snapshot}${snapshots.length > 0 ? `, only ${listOf(snapshots)}` : ''}.`)
  }
  return { folders: chosen, snapshots, snapshot }
}

/** A copy may have lost a folder as well as left out an empty one, so such a table is not made. */
function noteFolderless(
  folders: readonly TableFolder[],
  request: SSTablesRequest,
  found: Found,
  schemas: Schemas,
): void {
  const places = folders.flatMap(({ place }) => place ?? [])
  const ids = new Set(places.map(({ id }) => id))
  const names = [...new Set(found.folders.flatMap(({ place }) => place?.root ?? []))].flatMap((root) => {
    const node = schemas.ofNode(root)
    const isAsked = (keyspace: string): boolean => request.paths.some((path) => liesWithin(join(root, keyspace), path))
    return (typeof node === 'object' ? node.tables : [])
      .filter(({ keyspace, id = '', base }) => base === undefined && !ids.has(id) && isAsked(keyspace))
      .map(printQualifiedName)
  })
  for (const name of new Set(names))
    found.leftOut.push({ name, reason: "It is in the node's schema, and has no folder." })
}

/** A folder that the user names, with a schema for it, is read whatever the node says. */
function isDropped(folder: TableFolder, request: SSTablesRequest, found: Found, schemas: Schemas): boolean {
  const { place, path, snapshots } = folder
  if (folder.kind !== 'live' || !place) return false
  if (
    request.schemaFile !== undefined &&
    request.paths.some((one) => canonicalPath(resolve(one)) === canonicalPath(path))
  )
    return false
  const node = schemas.ofNode(place.root)
  if (typeof node !== 'object' || node.find(place.keyspace, place.name)?.id === place.id) return false
  if (holdsSSTables(folder) || snapshots.length > 0) {
    const more = snapshots.length > 0 ? ` It has ${snapshotsText(snapshots)}, which can be chosen.` : ''
    found.leftOut.push({ name: path, reason: `The table was dropped: the node's schema has none with this id.${more}` })
  }
  return true
}
