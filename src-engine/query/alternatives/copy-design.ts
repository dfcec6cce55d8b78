import { printRelation } from '../../cql'
import type { QualifiedName, Relation } from '../../cql'
import { isKeyColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { isComposite, partSpecs } from '../../types'
import type { TypeSpec } from '../../types'
import { functionsCalled, partitionsByValue } from '../explain/same-rows'
import { nameBy } from '../explain/table-cql'
import type { NewColumn } from '../explain/table-cql'
import type { Filter } from '../select/select-plan'
import { freeze } from '../terms/assignment'
import { bindSlice } from '../where/predicate'
import type { ColumnRestriction, Slice } from '../where/restriction'
import { bucketsWithin, chooseBuckets, MODERATE_ROWS, spreadOfBounds, surveySpread } from './buckets'
import type { Buckets } from './buckets'
import { selecting, startRun } from './reading'
import { scaleOf } from './scales'
import type { Subject } from './subject'

/** Where a column of a copy gets its value from. A `key` is a map's, and an `element` any collection's value. */
export type Origin =
  | { readonly kind: 'column' | 'element' | 'key'; readonly column: ColumnDefinition }
  | { readonly kind: 'bucket'; readonly column: ColumnDefinition; readonly buckets: Buckets }
  | { readonly kind: 'token' }

export interface CopyColumn extends NewColumn {
  readonly origin: Origin
}

/** A table or view with the rows of another, keyed for one query. Its key holds the base's, so no two rows collide. */
export interface CopyDesign {
  readonly name: QualifiedName
  readonly base: TableDefinition
  /** Whether it has entries for each partition of the base, and not for each row. */
  readonly ofPartitions: boolean
  readonly partition: readonly CopyColumn[]
  readonly clustering: readonly CopyColumn[]
  readonly others: readonly CopyColumn[]
  /** The query's WHERE clause, for the copy. */
  readonly where: readonly Relation[]
}

/** `any`: the rows may come in any order. `kept`: they must come as from the base. */
export type OrderNeed = 'any' | 'kept'

/** A key in the making. */
interface Draft {
  readonly partition: CopyColumn[]
  readonly clustering: CopyColumn[]
  where: readonly Relation[]
}

export function keyOf({ partition, clustering }: Pick<CopyDesign, 'partition' | 'clustering'>): CopyColumn[] {
  return [...partition, ...clustering]
}

/**
 * Columns with `=` form the partition key, or else one with IN, or a collection's element, or a range's bucket. A range
 * comes first in the clustering key. Undefined where no key would narrow the read.
 */
export async function designCopy(
  subject: Subject,
  kind: 'table' | 'view',
  order: OrderNeed,
): Promise<CopyDesign | undefined> {
  const { plan, table, query, shares } = subject
  const draft: Draft = { partition: [], clustering: [], where: query.where }
  const isPromoted = ({ origin }: CopyColumn): boolean => origin.kind !== 'token' && !isKeyColumn(origin.column)
  const fits = (column: ColumnDefinition): boolean =>
    kind === 'table' || isKeyColumn(column) || !keyOf(draft).some(isPromoted)
  const entries = [...plan.keyed, ...plan.filters]
    .filter(({ span }) => !span)
    .sort((a, b) => (shares.get(a) ?? 0) - (shares.get(b) ?? 0))
  const having = (wanted: string): ColumnRestriction[] =>
    entries.filter(({ restriction }) => restriction.kind === wanted)
  const canPartition = (column: ColumnDefinition): boolean => fits(column) && partitionsByValue(column.type)

  for (const { column } of having('eq')) if (canPartition(column)) draft.partition.push(copied(column))
  const element = kind === 'table' ? having('contains').at(0) : undefined
  if (element) addElement(subject, draft, element as Filter)
  if (order === 'any') {
    const hasLead = draft.partition.some(({ origin }) => origin.kind !== 'token' && origin.column.kind !== 'partition')
    const listed = hasLead ? undefined : having('in').find(({ column }) => canPartition(column))
    if (listed) draft.partition.push(copied(listed.column))
    const range = having('slice').find(({ column }) => fits(column))
    if (range) draft.clustering.push(copied(range.column))
    if (range && kind === 'table') await addBucket(subject, draft, range)
  }
  const lead = keyOf(draft).find(({ origin }) => origin.kind !== 'token' && origin.column.kind !== 'partition')?.origin
  if (draft.partition.length === 0 || !lead || lead.kind === 'token') return undefined

  const isPlaced = (column: ColumnDefinition): boolean =>
    keyOf(draft).some(({ origin }) => origin.kind === 'column' && origin.column === column)
  if (order === 'kept' && !plan.where.layout.partitionColumns.every(isPlaced)) {
    if (kind === 'view' || plan.keyed.length > 0) return undefined
    draft.clustering.push(added(table, draft, 'base_token', { kind: 'bigint' }, { kind: 'token' }))
  }
  const identity = table.columns.filter((column) => (plan.distinct ? column.kind === 'partition' : isKeyColumn(column)))
  draft.clustering.push(...identity.filter((column) => !isPlaced(column)).map(copied))
  const isNeeded = (column: ColumnDefinition): boolean =>
    plan.selection.columns.has(column) || draft.where.some((one) => 'column' in one && one.column === column.name)
  return {
    ...draft,
    name: nameBy(subject.schema, table, kind === 'view' ? `${lead.column.name}_view` : lead.column.name),
    base: table,
    ofPartitions: plan.distinct,
    others: table.columns.filter((column) => !isPlaced(column) && isNeeded(column)).map(copied),
  }
}

function copied(column: ColumnDefinition): CopyColumn {
  const { name, type, descending } = column
  return { name, type, descending, origin: { kind: 'column', column } }
}

/** A column that the base lacks, under a name that it does not have. */
function added(base: TableDefinition, draft: Draft, stem: string, type: TypeSpec, origin: Origin): CopyColumn {
  let name = stem
  while ([...base.columns, ...keyOf(draft)].some((column) => column.name === name)) name += '_'
  return { name, type, descending: false, origin }
}

/** Puts the element, the key or the entry that a filter asks for in the partition key. */
function addElement({ table, text }: Subject, draft: Draft, filter: Filter): void {
  const { column } = filter
  const [relation] = text.relationsOf(filter)
  if (!isComposite(column.type) || (relation.kind !== 'column' && relation.kind !== 'entry')) return
  const types = partSpecs(column.type).map(freeze)
  const key = { kind: 'key' as const, type: types[0], value: relation.kind === 'entry' ? relation.key : relation.value }
  const element = { kind: 'element' as const, type: types[types.length - 1], value: relation.value }
  const parts = relation.kind === 'entry' ? [key, element] : [relation.operator === 'CONTAINS KEY' ? key : element]
  if (!parts.every(({ type }) => partitionsByValue(type))) return
  const named = parts.map(({ kind, type, value }): Relation => {
    const part = added(table, draft, `${column.name}_${kind}`, type, { kind, column })
    draft.partition.push(part)
    return { kind: 'column', column: part.name, operator: '=', value }
  })
  draft.where = [...named, ...draft.where.filter((other) => other !== relation)]
}

/** Unless the partition that the query would read is moderate without one. */
async function addBucket(subject: Subject, draft: Draft, range: ColumnRestriction): Promise<void> {
  const { column, restriction } = range
  const { query, plan, table, scope } = subject
  const scale = scaleOf(column.type)
  if (!scale) return
  const isInKey = (name: string): boolean =>
    draft.partition.some(({ origin }) => origin.kind !== 'token' && origin.column.name === name)
  const where = query.where.filter((relation) => 'column' in relation && isInKey(relation.column))
  const key = table.columns.filter((one) => (plan.distinct ? one.kind === 'partition' : isKeyColumn(one)))
  const spread = await surveySpread(startRun(subject, { ...selecting(query, [...key, column]), where }), column, scale)
  if (draft.partition.length > 0 && spread.count <= MODERATE_ROWS) return
  const slice = bindSlice(restriction as Slice, column, scope)
  const buckets = chooseBuckets(scale, spread.count > 0 ? spread : spreadOfBounds(scale, slice))
  if (!buckets) return

  const fitsInt = Math.max(-buckets.first, buckets.last) < 2 ** 31
  const origin = { kind: 'bucket' as const, column, buckets }
  const bucket = added(table, draft, `${column.name}_bucket`, { kind: fitsInt ? 'int' : 'bigint' }, origin)
  // A bound that reads the clock will be in other buckets later.
  const moves = subject.text
    .relationsOf(range)
    .some((relation) => [...functionsCalled(printRelation(relation))].some((name) => /^(now$|current)/.test(name)))
  const terms = bucketsWithin(buckets, moves ? { ...slice, lower: undefined, upper: undefined } : slice).map(
    (number) => ({
      kind: 'literal' as const,
      type: 'integer' as const,
      text: String(number),
    }),
  )
  draft.partition.push(bucket)
  draft.where = [{ kind: 'in', column: bucket.name, values: { kind: 'values', terms } }, ...draft.where]
}
