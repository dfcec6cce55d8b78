import { resolve } from 'node:path'
import { invalid } from '../../src-engine/errors'
import type { HostedDatabase } from '../../src-engine/query'
import type { SourceName, SSTablesPlan, SSTablesRequest } from '../../src-engine/query/calls/sstables-api'
import { directoryFault } from '../../src-engine/query/import-sstables/source-guard'
import { openWithWorkers } from '../../src-engine/threads/open'
import { quoteName } from '../../src-engine/cql'
import type { TableChoice } from './cql-names'
import { scriptOf } from './import-report'
import { writeOut } from './output'
import type { SSTablesOptions } from './sstables-command'
import { outcomeLines, planLines, previewLines } from './sstables-report'
import { withDirectoryOrStandIn } from './stand-in'
import { StatusLine } from './status-line'
import { stopSignal } from './stop-signal'

export async function runImportSSTables(directory: string, paths: string[], options: SSTablesOptions): Promise<void> {
  const { schema, snapshot, into, tables, dryRun } = options
  const fault = directoryFault(directory, paths)
  if (fault) throw invalid(fault)
  const signal = stopSignal()
  const status = new StatusLine(process.stderr)
  const say = (lines: readonly string[]): void => lines.forEach((line) => status.say(line))
  let request: SSTablesRequest = {
    paths: paths.map((path) => resolve(path)),
    schemaFile: schema && resolve(schema),
    snapshot,
    into,
  }

  // Nothing is made for a request that can load nothing.
  const plan = await withDirectoryOrStandIn(directory, (path) =>
    withDatabase(path, async (database) => {
      const preview = (): Promise<SSTablesPlan> => database.ask('previewSSTables', request, { signal })
      if (!tables) return preview()
      const all = tables.every(({ keyspace }) => keyspace !== undefined) ? undefined : await preview()
      if (all?.tables.length === 0) return all
      request = { ...request, tables: tables.flatMap((choice) => matching(choice, all?.tables ?? [])) }
      return preview()
    }),
  )
  // A link within a path may lead to folders elsewhere.
  const linkedFault = directoryFault(
    directory,
    plan.tables.flatMap(({ folders }) => folders),
  )
  if (linkedFault) throw invalid(linkedFault)
  const chosen = plan.tables.filter((table) => table.chosen)
  const loadable = plan.problems.length > 0 ? [] : chosen.filter(({ problems }) => problems.length === 0)
  say(planLines(plan, !tables))
  if (dryRun || loadable.length === 0) {
    await writeOut(process.stdout, scriptOf(loadable.flatMap(({ statements }) => statements)))
    say([...previewLines(plan), ...(dryRun ? [] : ['Nothing was imported.'])])
    if (loadable.length === 0 || loadable.length < chosen.length) process.exitCode = 1
    return
  }

  const control = { signal, onProgress: status.progress.bind(status) }
  await withDatabase(directory, async (database) => {
    const outcome = await database.ask('importSSTables', request, control).finally(() => status.clear())
    say(outcomeLines(outcome))
    if (outcome.tables.length === 0 || outcome.cancelled || outcome.tables.some(({ state }) => state !== 'loaded'))
      process.exitCode = 1
  })
}

async function withDatabase<T>(directory: string, task: (database: HostedDatabase) => Promise<T>): Promise<T> {
  const database = await openWithWorkers(directory, { create: true })
  return task(database).finally(() => database.close())
}

/** A name without a keyspace stands for every table that has it. */
function matching({ keyspace, name }: TableChoice, found: readonly SourceName[]): SourceName[] {
  if (keyspace !== undefined) return [{ keyspace, name }]
  const tables = found.filter((table) => table.name === name).map((table) => ({ keyspace: table.keyspace, name }))
  if (tables.length === 0) throw invalid(`No table ${quoteName(name)} was found to import. --dry-run lists them.`)
  return tables
}
