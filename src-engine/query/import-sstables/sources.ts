import { basename, dirname, join } from 'node:path'
import { openSSTable } from '../../cassandra-files'
import { printQualifiedName } from '../../cql'
import { listOf } from '../../plan'
import { findTable } from '../../schema'
import { isSystemKeyspace } from '../../schema/system-keyspaces'
import type { FileSystem } from '../../storage'
import type { LeftOut, SourceName, SSTablesRequest } from '../calls/sstables-api'
import { holdsSSTables, snapshotsText } from './choose-folders'
import { misfit } from './fit'
import { readTableFolder } from './folders'
import type { TableFolder } from './folders'
import { momentProblems, momentWarnings } from './moments'
import { SNAPSHOTS } from './place'
import { describedIn, UNNAMED_KEYSPACE } from './schemas'
import type { Described, Schemas } from './schemas'
import { withViews } from './snapshot-views'

/** One of Cassandra's tables, with all the folders that hold it. */
export interface Source extends SourceName {
  readonly folders: readonly TableFolder[]
  /** The schemas that it may have, the likeliest first. */
  readonly candidates: readonly Described[]
  /** Cassandra's own schemas of it, where the user's file has taken their place. */
  readonly replaced: readonly Described[]
  readonly problems: readonly string[]
  readonly warnings: readonly string[]
}

type NodeSchema = ReturnType<Schemas['ofNode']>

/** What is known of one folder. */
interface Identity extends SourceName {
  readonly folder: TableFolder
  readonly id: string | undefined
  readonly candidates: readonly Described[]
  readonly replaced?: readonly Described[]
  /** Why a schema that it should have cannot be read. */
  readonly fault?: string
  readonly warning?: string
}

/** Tells which table each folder holds, and gathers those of one. It adds to `leftOut` what is no table to load. */
export class SourceFinder {
  constructor(
    private readonly files: FileSystem,
    private readonly request: SSTablesRequest,
    private readonly schemas: Schemas,
    private readonly folders: readonly TableFolder[],
    private readonly leftOut: LeftOut[],
  ) {}

  find(): Source[] {
    const named = this.folders.map((folder) => this.identify(folder))
    const groups = new Map<string, Identity[]>()
    for (const one of named.map((one) => (one.candidates.length > 0 ? one : this.byFit(one, named)))) {
      groups.set(printQualifiedName(one), [...(groups.get(printQualifiedName(one)) ?? []), one])
    }
    const sources = [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, group]) => this.gather(group) ?? [])
    const views = sources.filter(({ candidates }) => candidates[0]?.table.base !== undefined)
    const tables = sources.filter((source) => !views.includes(source))
    for (const view of views) {
      const { base } = view.candidates[0].table
      if (tables.some(({ keyspace, name }) => keyspace === view.keyspace && name === base)) continue
      const reason = `It is a materialized view, and is rebuilt when its table, ${base}, is imported.`
      this.leftOut.push({ name: printQualifiedName(view), reason })
    }
    const described = views.map(({ candidates }) => candidates[0])
    return tables.map((source) => ({
      ...source,
      candidates: source.candidates.map((one) => withViews(one, described)),
    }))
  }

  private identify(folder: TableFolder): Identity {
    const { schemas, request } = this
    const { path, place } = folder
    const someKeyspace = place?.keyspace ?? request.into ?? UNNAMED_KEYSPACE
    const read = folder.hasSchema ? schemas.ofSnapshot(path, someKeyspace, place?.name) : undefined
    const own = typeof read === 'object' ? read : undefined
    const { keyspace, name, id } = own?.table ??
      place ?? { keyspace: someKeyspace, name: basename(path), id: undefined }

    const given = schemas.given(keyspace)
    const namesakes = given?.tables.filter((table) => table.name === name) ?? []
    const inGiven =
      given?.tables.find((table) => id !== undefined && table.id === id) ??
      given?.find(keyspace, name) ??
      (namesakes.length === 1 && !this.hasNamesake(namesakes[0], folder) ? namesakes[0] : undefined)
    if (inGiven) {
      const replaced = own ? [own] : describedById(this.nodesOf(folder), keyspace, name, id)
      const candidates = describedIn(given, inGiven)
      return { keyspace: inGiven.keyspace, name: inGiven.name, id, folder, candidates, replaced }
    }

    const warning = given && own?.table.base === undefined ? `${given.path} does not define it.` : undefined
    if (own) return { keyspace, name, id, folder, candidates: [own], warning }
    const nodes = this.nodesOf(folder)
    const candidates = describedById(nodes, keyspace, name, id)
    const fault = [read, nodes[0]].find((one) => typeof one === 'string')
    if (candidates.length > 0 || fault || !holdsSSTables(folder))
      return { keyspace, name, id, folder, candidates, fault, warning }
    const earlier = this.ofSnapshots(folder, keyspace)
    const note = 'Its schema is that of a snapshot, and lacks any later change.'
    const { table } = earlier.at(0) ?? { table: { keyspace, name } }
    return {
      keyspace: table.keyspace,
      name: table.name,
      id,
      folder,
      candidates: earlier,
      warning: earlier.length > 0 ? note : warning,
    }
  }

  /** Its own node's schema, and then the others'. A node with several data directories has its schema in only one. */
  private nodesOf({ place }: TableFolder): NodeSchema[] {
    const places = place ? [place, ...this.folders.flatMap((other) => other.place ?? [])] : []
    return [...new Set(places.map(({ root }) => root))].map((root) => this.schemas.ofNode(root))
  }

  /** Whether the table of the user's file may be another folder's. */
  private hasNamesake({ name }: SourceName, folder: TableFolder): boolean {
    return this.folders.some(({ place }) => place?.name === name && place.keyspace !== folder.place?.keyspace)
  }

  /** The newest first. */
  private ofSnapshots({ path, snapshots, place }: TableFolder, keyspace: string): Described[] {
    return snapshots
      .map((name) => readTableFolder(this.files, join(path, SNAPSHOTS, name)))
      .sort((a, b) => createdAt(b) - createdAt(a))
      .map((snapshot) => this.schemas.ofSnapshot(snapshot.path, keyspace, place?.name))
      .filter((one) => typeof one === 'object')
  }

  /** A folder that no name ties to a table of the user's file is of the one table there that fits and has no other. */
  private byFit(one: Identity, all: readonly Identity[]): Identity {
    const { folder } = one
    const given = this.schemas.given(one.keyspace)
    if (!given || folder.live.length === 0 || all.some((other) => other.folder.place && other.name !== one.name))
      return one
    const { tables: asked } = this.request
    const free = given.tables.filter(
      (table) =>
        table.base === undefined &&
        (!asked || asked.some(({ keyspace, name }) => keyspace === table.keyspace && name === table.name)) &&
        !all.some(({ candidates }) => candidates[0]?.table === table),
    )
    const fitting = free.length === 1 ? free : free.filter((table) => this.fits({ script: given, table }, folder))
    if (fitting.length > 1) {
      return {
        ...one,
        fault: `${folder.path} may be of ${listOf(fitting.map(printQualifiedName))}. Name the one to import.`,
      }
    }
    if (fitting.length === 0) return { ...one, fault: `No table of ${given.path} fits the SSTables in ${folder.path}.` }
    const [{ keyspace, name }] = fitting
    const warning = `${folder.path} is taken to hold it, though its name does not say so.`
    return { ...one, keyspace, name, candidates: describedIn(given, fitting[0]), fault: undefined, warning }
  }

  private fits({ script, table }: Described, { path, live }: TableFolder): boolean {
    const definition = findTable(script.schema, table.keyspace, table.name)
    try {
      return (
        !!definition &&
        live.every((name) => !misfit(definition, table, openSSTable(this.files, join(path, name)).header))
      )
    } catch {
      // The damage is reported once the folder has a table.
      return true
    }
  }

  private gather(all: readonly Identity[]): Source | undefined {
    const [{ keyspace, name }] = all
    const spelled = printQualifiedName({ keyspace, name })
    const isExact = ({ id, candidates }: Identity): boolean => id !== undefined && candidates[0]?.table.id === id
    const besideExact = (one: Identity): boolean =>
      !isExact(one) && all.some((other) => isExact(other) && areSiblings(one.folder, other.folder))
    for (const { folder } of all.filter(
      (one) => besideExact(one) && holdsSSTables(one.folder) && one.candidates[0]?.table.id,
    ))
      this.leftOut.push({ name: folder.path, reason: `It is of another table that was named ${spelled}, by its id.` })
    const group = all
      .filter((one) => !besideExact(one) || (holdsSSTables(one.folder) && !one.candidates[0]?.table.id))
      .sort((a, b) => createdAt(b.folder) - createdAt(a.folder))
    const folders = group.map(({ folder }) => folder)
    const candidates = group.flatMap((one) => one.candidates)
    const filled = group.filter(({ folder }) => holdsSSTables(folder))
    const snapshots = [...new Set(folders.flatMap((folder) => folder.snapshots))].sort()
    const faults = group.flatMap(({ fault }) => fault ?? [])
    if (isSystemKeyspace(keyspace))
      return void this.leftOut.push({ name: spelled, reason: "It is one of Cassandra's own tables." })
    if (filled.length + candidates.length + faults.length + folders.filter(({ manifest }) => manifest).length === 0) {
      const reason =
        snapshots.length > 0
          ? `It has no live SSTable, only ${snapshotsText(snapshots)}, which can be chosen.`
          : 'It has no SSTable and no schema.'
      return void this.leftOut.push({ name: spelled, reason })
    }

    const problems =
      candidates.length > 0
        ? []
        : faults.length > 0
          ? faults
          : ['It has no schema.cql, and no system_schema lies beside its keyspace. Give its schema in a CQL file.']
    const warnings = candidates.length > 0 ? group.flatMap(({ warning }) => warning ?? []) : []
    const rivals = filled.filter((one) => filled.some((other) => one.id && other.id && one.id !== other.id))
    const twins = rivals.filter((one) => rivals.some((other) => areSiblings(one.folder, other.folder)))
    if (twins.length > 0)
      problems.push(
        `${listOf(twins.map(({ folder }) => folder.path))} are of different tables with one name. Choose one of them.`,
      )
    else if (rivals.length > 0)
      warnings.push(
        'Its folders have different table ids, so they are not all of one table of one cluster. They are merged all the same.',
      )
    if (filled.length === 0 && snapshots.length > 0)
      warnings.push(
        `It has no live SSTable, and will be empty. It has ${snapshotsText(snapshots)}, which can be chosen.`,
      )
    const mixed = momentProblems(folders, this.request)
    problems.push(...mixed)
    if (mixed.length === 0) warnings.push(...momentWarnings(folders))
    const replaced = group.flatMap((one) => one.replaced ?? [])
    return {
      keyspace,
      name,
      folders,
      candidates,
      replaced,
      problems: [...new Set(problems)],
      warnings: [...new Set(warnings)],
    }
  }
}

function describedById(
  nodes: readonly NodeSchema[],
  keyspace: string,
  name: string,
  id: string | undefined,
): Described[] {
  return nodes
    .flatMap((node) => (typeof node === 'object' ? describedIn(node, node.find(keyspace, name)) : []))
    .filter(({ table }) => table.id === id)
}

function createdAt({ manifest }: TableFolder): number {
  return manifest?.createdAt ?? 0
}

/** Whether they are of two tables' folders in one keyspace's. */
function areSiblings({ place: a }: TableFolder, { place: b }: TableFolder): boolean {
  return !!a && !!b && a.home !== b.home && dirname(a.home) === dirname(b.home)
}
