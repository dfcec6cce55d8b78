import { printSelect } from '../../cql'
import type { Marker, SelectStatement } from '../../cql'
import type { Alternative, ClusterModel } from '../../plan'
import { partitionOf } from '../../storage'
import type { Binary } from '../../storage'
import { typeOf } from '../../types'
import { nodesHit } from '../explain/cluster-model'
import { parseSelect } from '../explain/query-edits'
import { sum } from '../planner/table-size'
import { bindSelect } from '../select/bind-select'
import { asObjects } from '../select/row-shape'
import type { RowShape } from '../select/row-shape'
import { runSelect } from '../select/run-select'
import { pacerOf } from '../select/select-run'
import type { SelectRun } from '../select/select-run'
import { eachMatch, explainSelect, startRun } from './reading'
import type { Place } from './reading'
import { forKey, forPartition, partitionKeyOf } from './remedies'
import type { Subject } from './subject'

/** What an alternative's queries read on a cluster, and what they gave in Sibyl. */
export interface Reading extends Pick<ClusterModel, 'access' | 'rowsRead' | 'partitionsRead' | 'nodesAsked'> {
  /** After any filtering in the application. */
  readonly rowsReturned: number
  readonly milliseconds: number
  readonly warnings: readonly string[]
}

/** Of the known keys, at most this many are explained. */
const KEYS_EXPLAINED = 32

/** Makes each row as the library does, and keeps none. */
const discarding: RowShape<undefined> = (outputs) => {
  const maker = asObjects(outputs)
  return {
    fromView: (view, scope) => void maker.fromView(view, scope),
    fromValues: (values) => void maker.fromValues(values),
  }
}

export async function countRows(run: SelectRun): Promise<number> {
  return (await runSelect(run, discarding)).rows.length
}

/** `place` has the alternative built. */
export async function measure(place: Place, subject: Subject, alternative: Alternative): Promise<Reading> {
  if (alternative.kind === 'known-keys') return measureLookUps(place, subject)
  const { cluster } = await explainSelect(place, alternative.query)
  const query = parseSelect(alternative.query)
  const run = startRun(place, query)
  const started = performance.now()
  const received = await countRows(run)
  const milliseconds = performance.now() - started
  const { kept, seen } = alternative.applicationFilter
    ? await countKept(place, subject, query)
    : { kept: received, seen: received }
  // The application stops paging when it has enough.
  const [rowsRead, partitionsRead] = [cluster.rowsRead, cluster.partitionsRead].map((all) =>
    seen < received ? Math.ceil((all * seen) / received) : all,
  )
  return { ...cluster, rowsRead, partitionsRead, rowsReturned: kept, milliseconds, warnings: [...run.scope.warnings] }
}

/** The rows of `query` that an application keeps, and looks at, if it applies the original's conditions and limits. */
async function countKept(
  place: Place,
  subject: Subject,
  query: SelectStatement,
): Promise<{ kept: number; seen: number }> {
  const { plan, scope } = startRun(place, subject.query)
  const { predicates, keyTest } = bindSelect(plan, place.store, scope)
  const [limit, perPartition] = [plan.limit(scope), plan.perPartitionLimit(scope)]
  let [kept, seen, fromPartition] = [0, 0, 0]
  let partition: Binary | undefined
  await eachMatch(startRun(place, query), (row) => {
    seen++
    if (!predicates.every((predicate) => row.passes(predicate)) || keyTest?.(row.key()) === false) return true
    if (partitionOf(row.key()) !== partition) [partition, fromPartition] = [partitionOf(row.key()), 0]
    if (++fromPartition <= perPartition) kept++
    return kept < limit
  })
  return { kept, seen }
}

/** For an application that knows exactly the keys that match. */
async function measureLookUps(place: Place, subject: Subject): Promise<Reading> {
  const original = startRun(place, subject.query)
  const limit = original.plan.limit(original.scope)
  const keys: Uint8Array[][] = []
  let partition: Binary | undefined
  await eachMatch(original, (row) => {
    if (partitionOf(row.key()) === partition) return true
    partition = partitionOf(row.key())
    return keys.push(partitionKeyOf(subject, row)) < limit
  })

  const types = original.plan.where.layout.partitionColumns.map(({ type }) => typeOf(type))
  const markers = types.map((_, index): Marker => ({ kind: 'marker', index, name: undefined }))
  const run = startRun(place, forPartition(subject, markers))
  const pacer = pacerOf(run)
  const started = performance.now()
  let [rows, asked] = [0, 0]
  while (asked < keys.length && rows < limit) {
    const values = keys[asked++].map((value, at) => types[at].decode(value, 0, value.length))
    rows += await countRows({ ...run, scope: { ...run.scope, values, literals: undefined } })
    if (pacer.due) await pacer.pause()
  }
  const milliseconds = performance.now() - started

  const models: ClusterModel[] = []
  for (let at = 0; at < asked; at += Math.ceil(asked / KEYS_EXPLAINED))
    models.push((await explainSelect(place, printSelect(forKey(subject, keys[at])))).cluster)
  const [model] = models
  return {
    access: 'partitions',
    rowsRead: model ? Math.round((sum(models, ({ rowsRead }) => rowsRead) * asked) / models.length) : 0,
    partitionsRead: asked,
    nodesAsked: !model ? 0 : model.replicationFactor === model.nodes ? 1 : nodesHit(model, asked),
    rowsReturned: Math.min(rows, limit),
    milliseconds,
    warnings: [...run.scope.warnings],
  }
}
