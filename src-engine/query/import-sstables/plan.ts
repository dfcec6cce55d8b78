import { printQualifiedName } from '../../cql'
import { SibylError, toErrorData } from '../../errors'
import { listOf } from '../../plan'
import { checkKeyspaceName } from '../../schema/edit'
import { Pacer, throwIfCancelled } from '../../store'
import type { Control, Store } from '../../store'
import { checkImportable } from '../../store/table-imports'
import type { SourceName, SourceTable, SSTablesPlan, SSTablesRequest } from '../calls/sstables-api'
import { chooseFolders } from './choose-folders'
import { examine } from './examine'
import type { Examined } from './examine'
import { findFolders } from './folders'
import type { Found } from './folders'
import { Schemas } from './schemas'
import { sentence } from './script'
import { directoryFault } from './source-guard'
import { SourceFinder } from './sources'
import type { Source } from './sources'
import { dropWarnings, planTarget } from './target'
import type { Creation, Target } from './target'

export interface PlannedTable {
  readonly shown: SourceTable
  readonly source: Source
  readonly examined: Examined
}

export interface Planned {
  readonly plan: SSTablesPlan
  readonly chosen: readonly PlannedTable[]
}

function isSame(a: SourceName, b: SourceName): boolean {
  return a.keyspace === b.keyspace && a.name === b.name
}

export function namesOf(creations: readonly Creation[], kind: Creation['kind']): string[] {
  return creations.filter((one) => one.kind === kind).map(({ name }) => name)
}

/** Finds the tables and their schemas, and reads the SSTables' headers. It changes nothing. */
export async function planSSTables(store: Store, request: SSTablesRequest, control: Control): Promise<Planned> {
  const { files } = store
  const pacer = new Pacer(() => throwIfCancelled(control.signal))
  control.onProgress?.({ activity: 'Looking for tables' })
  const found = await findFolders(files, request.paths, pacer)
  const { problems, leftOut } = found
  const schemas = attempt(problems, () => new Schemas(files, request.schemaFile)) ?? new Schemas(files, undefined)
  const { folders, snapshots, snapshot } = chooseFolders(files, request, found, schemas)
  const sources = new SourceFinder(files, request, schemas, folders, leftOut).find()
  const isChosen = (source: Source): boolean => request.tables?.some((one) => isSame(one, source)) ?? true
  const fault = directoryFault(store.directory, [
    ...request.paths,
    ...folders.flatMap(({ place, path }) => place?.home ?? path),
  ])
  if (fault) problems.push(fault)
  if (problems.length === 0) checkChoice(request, sources, sources.filter(isChosen), found)

  const tables: PlannedTable[] = []
  let { schema } = store
  for (const source of sources) {
    const chosen = isChosen(source)
    const into = (chosen && request.into) || source.keyspace
    const examined = await examine(files, source, pacer)
    const { described, paths, bytes, formats } = examined
    const faults = [...examined.problems]
    const plan = (): Target | undefined => {
      const target = described && faults.length === 0 ? planTarget(described, into, schema, store.settings) : undefined
      if (target?.exists && chosen && store.tables.some(({ definition }) => definition.id === target.table.id))
        checkImportable(store.table(target.table))
      return target
    }
    const target = attempt(faults, plan)
    const { creations = [], skipped = [], exists = false } = target ?? {}
    if (target && chosen) schema = target.schema
    const shown: SourceTable = {
      ...{ keyspace: source.keyspace, name: source.name, chosen, into, exists },
      ...{ folders: source.folders.map(({ path }) => path), sstables: paths.length, bytes, formats },
      schemaPath: described?.script.path ?? null,
      statements: creations.map(({ cql }) => cql),
      ...{ indexes: namesOf(creations, 'index'), views: namesOf(creations, 'view'), skipped },
      ...{ problems: faults, warnings: [...examined.warnings, ...(target ? dropWarnings(target) : [])] },
    }
    tables.push({ shown, source, examined })
  }

  const chosen = tables.filter(({ shown }) => shown.chosen)
  const warnings = [
    ...(snapshot !== undefined && request.snapshot === undefined
      ? [`The snapshot ${snapshot} is read, as there is nothing else.`]
      : []),
    ...[...found.commitLogs].map(
      (path) =>
        `The commit log in ${path} is not read, so writes that the node had not flushed are missing. ` +
        'nodetool flush, drain and snapshot write them to SSTables.',
    ),
    ...new Set(chosen.flatMap(({ examined }) => examined.described?.script.warnings ?? [])),
  ]
  const shown = tables.map((table) => table.shown)
  return { plan: { tables: shown, leftOut, snapshots, snapshot: snapshot ?? null, problems, warnings }, chosen }
}

function checkChoice(
  { tables, into }: SSTablesRequest,
  all: readonly Source[],
  chosen: readonly Source[],
  { problems }: Found,
): void {
  for (const table of tables?.filter((one) => !all.some((source) => isSame(one, source))) ?? []) {
    problems.push(`No table ${printQualifiedName(table)} was found to import.`)
  }
  if (chosen.length + problems.length === 0)
    problems.push(all.length > 0 ? 'No table is chosen.' : 'There is no table to import.')
  if (into === undefined) return
  attempt(problems, () => checkKeyspaceName(into))
  const keyspaces = [...new Set(chosen.map(({ keyspace }) => keyspace))]
  if (keyspaces.length > 1)
    problems.push(`Only the tables of one keyspace can go into another, and these are of ${listOf(keyspaces)}.`)
}

function attempt<T>(problems: string[], task: () => T): T | undefined {
  try {
    return task()
  } catch (error) {
    if (!(error instanceof SibylError)) throw error
    return void problems.push(sentence(toErrorData(error).message))
  }
}
