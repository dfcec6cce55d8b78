import { printQualifiedName } from '../../cql'
import { invalid, toErrorData } from '../../errors'
import { findTable } from '../../schema'
import type { Control, Store } from '../../store'
import type { RowCounts } from '../../store/jobs/job'
import type { Unbuilt } from '../../store/table-imports'
import type { CallContext } from '../calls/handlers'
import type { SSTablesOutcome, SSTablesRequest, TableOutcome } from '../calls/sstables-api'
import { asSibylError } from '../executor'
import { namesOf, planSSTables } from './plan'
import type { PlannedTable } from './plan'
import type { Described } from './schemas'
import { sentence } from './script'
import { planTarget, sourceColumns } from './target'
import type { Target } from './target'

const NOTHING = { causes: [], rows: 0, expiredRows: 0, tombstones: 0, indexes: [], views: [], skipped: [] }

export async function importSSTables(context: CallContext, request: SSTablesRequest): Promise<SSTablesOutcome> {
  const { executor, signal, onProgress } = context
  const { plan, chosen } = await planSSTables(executor.store, request, { signal, onProgress })
  const tables: TableOutcome[] = []
  for (const [place, table] of (plan.problems.length > 0 ? [] : chosen).entries()) {
    const { keyspace, name, into, problems } = table.shown
    const unloaded = { ...NOTHING, keyspace, name, into }
    const count = chosen.length > 1 ? ` (table ${place + 1} of ${chosen.length})` : ''
    const control: Control = {
      signal,
      onProgress: (progress) => onProgress?.({ ...progress, activity: progress.activity + count }),
    }
    try {
      if (problems.length > 0) tables.push({ ...unloaded, state: 'failed', causes: problems })
      else tables.push({ ...unloaded, ...(await importTable(context, table, control)), state: 'loaded' })
    } catch (error) {
      const { code, message } = asSibylError(error)
      tables.push({
        ...unloaded,
        ...(code === 'cancelled' ? { state: 'cancelled' } : { state: 'failed', causes: [sentence(message)] }),
      })
    }
  }
  return { plan, tables, cancelled: signal.aborted }
}

async function importTable(
  { executor: { store }, session }: CallContext,
  { shown, source, examined }: PlannedTable,
  control: Control,
): Promise<RowCounts & Pick<TableOutcome, 'indexes' | 'views' | 'skipped'>> {
  const described = examined.described as Described
  const { into, name } = shown
  const plan = (schema: Store['schema']): Target => planTarget(described, into, schema, store.settings)

  let target = plan(store.schema)
  const files = {
    ...sourceColumns(described, source, target.table),
    paths: examined.paths,
    title: printQualifiedName(source),
  }
  let counts: RowCounts
  let unbuilt: Unbuilt[] = []
  if (target.exists) {
    counts = await store.imports.into(store.table(target.table), files, control)
    for (const { kind, name, cql } of target.creations) {
      if (kind !== 'index' && kind !== 'view') continue
      await session.execute(cql, [], control).catch((error: unknown) => unbuilt.push({ kind, name, error }))
    }
  } else {
    const create = (schema: Store['schema']): Target => {
      if (findTable(schema, into, name)) throw invalid('A table of its name was created while it waited')
      return (target = plan(schema))
    }
    ;({ counts, unbuilt } = await store.imports.asNew(create, files, control))
  }
  const built = target.creations.filter(
    (one) => !unbuilt.some(({ kind, name }) => one.kind === kind && one.name === name),
  )
  const failed = unbuilt.map(({ kind, name, error }) => ({ kind, name, reason: sentence(toErrorData(error).message) }))
  return {
    ...counts,
    indexes: namesOf(built, 'index'),
    views: namesOf(built, 'view'),
    skipped: [...target.skipped, ...failed],
  }
}
