import { basename, dirname, join, resolve } from 'node:path'
import { parseSSTableName } from '../../cassandra-files'
import { toErrorData } from '../../errors'
import { fileFault } from '../../storage'
import type { FileSystem } from '../../storage'
import type { Pacer } from '../../store'
import type { LeftOut } from '../calls/sstables-api'
import { listSSTables, looksLikeData, MANIFEST, parseManifest, SCHEMA } from './list-sstables'
import type { SnapshotManifest, SSTableList } from './list-sstables'
import { readSideFile } from './side-file'
import { BACKUPS, liesInSnapshots, placeOf, SNAPSHOTS, TABLE_FOLDER } from './place'
import type { Place } from './place'
import { canonicalPath } from './source-guard'

const COMMIT_LOG = /^CommitLog-.*\.log$/
/** Folders that hold no table, and that a user often may not read. */
const NEVER_ENTERED = /^(\..*|lost\+found|__MACOSX|System Volume Information|\$RECYCLE\.BIN)$/
/** What a node keeps beside its data directory. */
const BESIDE_DATA = /^(commitlog|hints|saved_caches|cdc_raw)$/
const DEEPEST = 8

/** A folder whose SSTables are of one table. */
export interface TableFolder extends SSTableList {
  readonly path: string
  /** Undefined for one that was copied elsewhere, or renamed. */
  readonly place: Place | undefined
  readonly kind: 'live' | 'snapshot' | 'backups'
  readonly manifest: SnapshotManifest | undefined
  readonly hasSchema: boolean
  /** The names of the folders in its `snapshots`. */
  readonly snapshots: readonly string[]
}

export interface Found {
  readonly folders: TableFolder[]
  readonly commitLogs: Set<string>
  readonly leftOut: LeftOut[]
  readonly problems: string[]
}

interface Listing {
  readonly files: readonly string[]
  readonly folders: readonly string[]
  /** Those of the files that are links to nothing. */
  readonly broken: readonly string[]
}

/** Sorted. A symbolic link counts as what it leads to. */
export function listFolder(files: FileSystem, path: string): Listing {
  const entries = files.list(path).sort((a, b) => (a.name < b.name ? -1 : 1))
  const folders = entries.filter(
    ({ name, isDirectory, isIrregular }) => isDirectory || (isIrregular && isFolder(files, join(path, name))),
  )
  const taken = new Set(folders)
  return {
    files: entries.filter((one) => !taken.has(one)).map(({ name }) => name),
    folders: folders.map(({ name }) => name),
    broken: entries
      .filter(({ name, isIrregular }) => isIrregular && !exists(files, join(path, name)))
      .map(({ name }) => name),
  }
}

export function isFolder(files: FileSystem, path: string): boolean {
  try {
    return files.kindOf(path) === 'directory'
  } catch {
    return false
  }
}

function exists(files: FileSystem, path: string): boolean {
  try {
    return files.kindOf(path) !== 'absent'
  } catch {
    return false
  }
}

export function unreadable(path: string, error: unknown): string {
  return `${path} cannot be read: ${fileFault(error) ?? toErrorData(error).message}.`
}

/** A link is taken for the path that it leads to, where only that tells what the folder is. */
function tellingPath(files: FileSystem, path: string, real: string): string {
  if (path === real) return path
  const isInNode = (one: string): boolean => isFolder(files, join(placeOf(one)?.root ?? dirname(one), 'system_schema'))
  const isPlaced = (one: string): boolean => !!placeOf(one) || basename(one) === SNAPSHOTS
  return !isInNode(path) && (isInNode(real) || (isPlaced(real) && !isPlaced(path))) ? real : path
}

/** Faults of the folder, and of the files that describe it, are part of the answer. */
export function readTableFolder(files: FileSystem, path: string): TableFolder {
  const place = placeOf(path)
  const kind = liesInSnapshots(path) ? 'snapshot' : basename(path) === BACKUPS ? 'backups' : 'live'
  const empty = {
    path,
    place,
    kind,
    live: [],
    passedOver: 0,
    manifest: undefined,
    hasSchema: false,
    snapshots: [],
  } as const
  try {
    const listing = listFolder(files, path)
    const list = listSSTables(files, path, listing.files)
    const hasManifest = listing.files.includes(MANIFEST)
    const manifest = hasManifest ? parseManifest(readSideFile(files, join(path, MANIFEST)).toString()) : undefined
    const damaged = hasManifest && !manifest ? [`${join(path, MANIFEST)} is damaged: it has no list of files.`] : []
    const hasSchema = listing.files.includes(SCHEMA)
    const snapshots = listing.folders.includes(SNAPSHOTS) ? listFolder(files, join(path, SNAPSHOTS)).folders : []
    const isCopy = !place && kind === 'live' && hasManifest
    const faults = [...list.faults, ...damaged]
    return { ...empty, ...list, kind: isCopy ? 'snapshot' : kind, faults, manifest, hasSchema, snapshots }
  } catch (error) {
    return { ...empty, faults: [unreadable(path, error)] }
  }
}

/** The tables' folders at and under the paths, each once. It does not enter their snapshots, backups or indexes. */
export async function findFolders(files: FileSystem, paths: readonly string[], pacer: Pacer): Promise<Found> {
  const found: Found = { folders: [], commitLogs: new Set(), leftOut: [], problems: [] }
  const seen = new Set<string>()
  let tables = 0

  const visit = async (given: string, depth: number): Promise<void> => {
    if (pacer.due) await pacer.pause()
    const real = canonicalPath(given)
    if (seen.has(real)) return void tables++
    seen.add(real)
    const path = tellingPath(files, given, real)
    if (TABLE_FOLDER.test(basename(path))) return addTable(readTableFolder(files, path))
    // The snapshots of one table are of different moments, and only one of them may be read.
    if (basename(path) === SNAPSHOTS && TABLE_FOLDER.test(basename(dirname(path))))
      return addTable({
        ...readTableFolder(files, dirname(path)),
        live: [],
        faults: [],
        passedOver: 0,
        kind: 'snapshot',
      })
    const listing = listFolder(files, path)
    if (listing.files.some((name) => COMMIT_LOG.test(name)) && basename(path) !== 'cdc_raw') found.commitLogs.add(path)
    const folders = listing.folders.filter((name) => !NEVER_ENTERED.test(name))
    if (isTableFolder(listing)) {
      for (const name of folders.filter((one) => one !== SNAPSHOTS && one !== BACKUPS))
        found.leftOut.push({ name: join(path, name), reason: 'It lies in a folder that has SSTables of its own.' })
      return addTable(readTableFolder(files, path))
    }
    for (const name of listing.broken)
      found.leftOut.push({ name: join(path, name), reason: 'It is a link to something that cannot be reached.' })
    for (const name of depth < DEEPEST ? folders : []) await tryToVisit(join(path, name), depth + 1)
  }
  const tryToVisit = (path: string, depth: number): Promise<void> =>
    visit(path, depth).catch((error: unknown) => {
      pacer.check()
      // Beside system_schema, such a name would be a keyspace's.
      const holdsNoTable =
        depth > 0 && BESIDE_DATA.test(basename(path)) && !isFolder(files, join(dirname(path), 'system_schema'))
      if (!holdsNoTable) found.problems.push(unreadable(path, error))
    })
  const addTable = (folder: TableFolder): void => {
    tables++
    found.folders.push(folder)
  }

  for (const path of paths.map((one) => resolve(one))) {
    const before = tables + found.problems.length
    const fault = pathFault(files, path)
    if (fault) found.problems.push(fault)
    else await tryToVisit(path, 0)
    if (tables + found.problems.length === before) found.problems.push(`${path} holds no table of Cassandra's.`)
  }
  for (const root of new Set(
    found.folders.flatMap(({ kind, place }) => (kind === 'live' && place ? place.root : [])),
  )) {
    const log = join(dirname(root), 'commitlog')
    if (holdsCommitLog(files, log)) found.commitLogs.add(log)
  }
  return found
}

function isTableFolder({ files, folders }: Listing): boolean {
  if (files.some((name) => parseSSTableName(name) || looksLikeData(name))) return true
  if (folders.includes(SNAPSHOTS) && folders.includes(BACKUPS)) return true
  return files.includes(MANIFEST) && files.includes(SCHEMA)
}

function pathFault(files: FileSystem, path: string): string | undefined {
  try {
    const kind = files.kindOf(path)
    if (kind === 'directory') return undefined
    return kind === 'absent'
      ? `${path} does not exist.`
      : `${path} is a file. Choose the folder that holds the SSTables.`
  } catch (error) {
    return unreadable(path, error)
  }
}

function holdsCommitLog(files: FileSystem, path: string): boolean {
  try {
    return files.list(path).some(({ name }) => COMMIT_LOG.test(name))
  } catch {
    // One that may not be listed is there all the same.
    return isFolder(files, path)
  }
}
