import { quoteName } from '../../cql'
import type { SelectStatement } from '../../cql'
import { SibylError } from '../../errors'
import { countOf } from '../../plan'
import { isCounterTable, requireTable } from '../../schema'
import { partitionOf } from '../../storage'
import type { Binary } from '../../storage'
import { isComposite } from '../../types'
import { schemaAfter } from '../explain/index-cql'
import { canBeCopied, dependsOnOrder, functionsSelected } from '../explain/same-rows'
import { createTableCql, createViewCql, nameList } from '../explain/table-cql'
import { keyCombinations } from '../where/key-ranges'
import { WhereClause } from '../where/where-clause'
import { bucketFormula, MODERATE_ROWS } from './buckets'
import { checked } from './candidate'
import type { Candidate } from './candidate'
import { backfillCql, upkeepCql } from './copy-cql'
import { designCopy, keyOf } from './copy-design'
import type { CopyDesign, OrderNeed } from './copy-design'
import { entryKeys, movingColumns, spreadColumn } from './copy-entries'
import { lopsidedWarning } from './lopsided'
import { eachMatch, runOf, selecting, startRun } from './reading'
import type { Subject } from './subject'

/** A denormalized table and a materialized view, each where it gives the query's own rows. */
export async function copyCandidates(subject: Subject): Promise<Candidate[]> {
  const { plan, query, table } = subject
  if (!canBeCopied(plan, query) || table.view || isCounterTable(table)) return []

  const order = await orderNeed(subject)
  const called = functionsSelected(query)
  const readsCells = ['writetime', 'maxwritetime', 'ttl'].some((name) => called.has(name))
  const candidates: Candidate[] = []
  for (const kind of readsCells ? (['view'] as const) : (['table', 'view'] as const)) {
    const design = await designCopy(subject, kind, order)
    if (!design || (kind === 'view' && design.ofPartitions)) continue
    const [candidate] =
      kind === 'table' ? tableCandidate(subject, design, order) : viewCandidate(subject, design, order)
    if (!candidate || !(await holdsEveryMatch(subject, design, candidate))) continue
    const warning = await lopsidedWarning(subject, design)
    candidates.push(warning ? { ...candidate, alternative: { ...candidate.alternative, warning } } : candidate)
  }
  return candidates
}

/** The order decides which rows a limit keeps, and which row stands for a group. */
async function orderNeed(subject: Subject): Promise<OrderNeed> {
  const { plan, query, scope } = subject
  if (dependsOnOrder(plan, query)) return 'kept'
  if (plan.selection.aggregates) return 'any'
  const limit = plan.limit(scope)
  let count = 0
  if (limit !== Infinity) await eachMatch(runOf(subject, plan), () => ++count <= limit)
  return count > limit ? 'kept' : 'any'
}

/** `*` is spelled out, since the copy has other columns or has them in another order. */
function queryOn({ query, table }: Subject, { name, where }: CopyDesign): SelectStatement {
  const items = query.items.length > 0 ? query.items : selecting(query, table.columns).items
  return { ...query, table: name, distinct: false, items, where }
}

function limitCaveat({ query, plan }: Subject, order: OrderNeed): string[] {
  const applies = order === 'any' && query.limit && !plan.selection.aggregates
  return applies ? ['Once more rows match than LIMIT lets through, it will keep others than on the base table.'] : []
}

/** For a partition key of `=` columns and elements, which no bucket splits. */
function sizeCaveat({ size, shares }: Subject, { partition }: CopyDesign): string[] {
  if (partition.some(({ origin }) => origin.kind === 'bucket')) return []
  const columns = partition.flatMap(({ origin }) => ('column' in origin ? origin.column : []))
  const inKey = [...shares].filter(([{ column }]) => columns.includes(column))
  const rows = inKey.reduce((count, [, share]) => count * share, size)
  const isKnown = columns.every((column) =>
    inKey.some(([entry]) => entry.column === column && entry.restriction.kind !== 'in'),
  )
  return isKnown && rows > MODERATE_ROWS
    ? [`The partition that this query reads would have about ${countOf(rows, 'row')}, which is a lot for one node.`]
    : []
}

function tableCandidate(subject: Subject, design: CopyDesign, order: OrderNeed): Candidate[] {
  const { defaultTimeToLive } = design.base.options
  const options = defaultTimeToLive > 0 ? [`default_time_to_live = ${defaultTimeToLive}`] : []
  const spread = spreadColumn(design)
  const entry = `${spread ? `element of ${quoteName(spread.name)} in each ` : ''}${design.ofPartitions ? 'partition' : 'row'}`
  const mayLackRows = !design.ofPartitions && subject.plan.gives === 'rows-or-heads'
  const sentences = [
    `A second table has an entry for each ${entry}, so the query reads by key. The application writes both tables, ` +
      'in a logged batch.',
    ...(movingColumns(design).length > 0 ? ['It must read the old row first, to delete the old entry.'] : []),
    ...keyOf(design).flatMap(({ name, origin }) => {
      if (origin.kind === 'token')
        return `${quoteName(name)} keeps the base table's order, on which the result depends.`
      if (origin.kind !== 'bucket') return []
      return (
        `A bucket spans ${origin.buckets.width.text}, and the query lists those that its range can touch. ` +
        `${quoteName(name)} is ${bucketFormula(origin.buckets, origin.column.name)}. An open range thus misses nothing, ` +
        'but the last bucket takes all later values: raise that bound before the data passes it.'
      )
    }),
    ...(mayLackRows ? ['A partition with only static values would have no entry. None matches now.'] : []),
    ...sizeCaveat(subject, design),
    ...limitCaveat(subject, order),
  ]
  const offer = {
    id: 'table',
    kind: 'table' as const,
    title: `A denormalized table, partitioned by ${nameList(design.partition)}`,
    description: sentences.join(' '),
    statements: [createTableCql(design.name, design, design.others, options)],
    backfill: backfillCql(design),
    upkeep: upkeepCql(design),
    query: queryOn(subject, design),
  }
  return checked(subject, offer, design)
}

function viewCandidate(subject: Subject, design: CopyDesign, order: OrderNeed): Candidate[] {
  const description =
    'Cassandra keeps a second copy of the rows under another key, so the query reads by key. Each write first reads ' +
    'the old row, and a view can drift from its table. Views are experimental, and need materialized_views_enabled ' +
    'in cassandra.yaml.'
  return checked(subject, {
    id: 'view',
    kind: 'view',
    title: `A materialized view, partitioned by ${nameList(design.partition)}`,
    description: [description, ...sizeCaveat(subject, design), ...limitCaveat(subject, order)].join(' '),
    statements: [createViewCql(design.name, design.base, design)],
    query: queryOn(subject, design),
  })
}

/**
 * A match can lack an entry in the partitions that the query names: if it is a partition without rows, or if its value
 * equals the query's in other bytes, as a user type's does after a field is added.
 */
async function holdsEveryMatch(subject: Subject, design: CopyDesign, { alternative }: Candidate): Promise<boolean> {
  const { store, plan, query, scope } = subject
  const mayLackRows = !design.ofPartitions && plan.gives === 'rows-or-heads'
  if (!mayLackRows && !design.partition.some(({ type }) => isComposite(type))) return true
  const schema = schemaAfter(store, alternative.statements)
  if (!schema) return false
  const copy = { ...requireTable(schema, design.name, undefined), schema }
  const { partition, layout } = new WhereClause(copy, design.where, undefined, true)
  const partitionFor = (values: readonly Uint8Array[]): Binary =>
    partitionOf(layout.key(values.slice(0, design.partition.length)))
  const named = new Set(keyCombinations(partition, scope).map(partitionFor))
  let holds = true
  try {
    await eachMatch(startRun(subject, query), (row) => {
      holds = entryKeys(design, row).some((values) => values && named.has(partitionFor(values)))
      return holds
    })
  } catch (error) {
    if (error instanceof SibylError && error.code === 'invalid') return false
    throw error
  }
  return holds
}
