import { quoteName } from '../../../cql'
import type { SelectStatement } from '../../../cql'
import { SibylError } from '../../../errors'
import { listOf } from '../../../plan'
import type { Fix } from '../../../plan'
import { INDEX_KIND_NAMES, isKeyColumn } from '../../../schema'
import type { ColumnDefinition, IndexDefinition } from '../../../schema'
import type { TableIndex } from '../../../store'
import { isComposite } from '../../../types'
import type { Filter } from '../../select/select-plan'
import { supportOf } from '../../where/filtering-rules'
import type { ColumnRestriction } from '../../where/restriction'
import { createIndexFor, dropIndex, schemaAfter } from '../index-cql'
import { leavingToApplication, parseSelect, runnable } from '../query-edits'
import { canBeCopied, dependsOnOrder, meaningOf, partitionsByValue } from '../same-rows'
import { createTableCql, createViewCql, nameBy } from '../table-cql'
import type { Case } from './case'

// Each fix is checked against the schema that it leads to. One that Cassandra would refuse is left out.

/** The case's query, with its table's keyspace named. */
function qualified({ plan, query }: Case): SelectStatement {
  const { keyspace, name } = plan.table.definition
  return { ...query, table: { keyspace, name } }
}

export function fix(
  subject: Case,
  title: string,
  statements: readonly string[],
  changed: Partial<SelectStatement> = {},
): Fix[] {
  const { store } = subject.run
  const same = qualified(subject)
  const schema = schemaAfter(store, statements)
  const query = schema && runnable(store, schema, { ...same, ...changed })
  if (!query) return []
  const destructive = statements.some((cql) => cql.startsWith('DROP'))
  const isSame = Object.keys(changed).length === 0 && query.endsWith(' ALLOW FILTERING') === same.allowFiltering
  return [isSame ? { title, statements, destructive } : { title, statements, destructive, query }]
}

/** The fixes whose values go through the same analyzers as now. The others would find other rows. */
function keepingMeaning(subject: Case, fixes: readonly Fix[]): Fix[] {
  const { store } = subject.run
  const original = qualified(subject)
  return fixes.filter(({ statements, query: cql }) => {
    const changed = cql === undefined ? original : parseSelect(cql)
    try {
      const schema = schemaAfter(store, statements) ?? store.schema
      return meaningOf(store, schema, changed).analyses === meaningOf(store, store.schema, original).analyses
    } catch (error) {
      if (error instanceof SibylError) return false
      throw error
    }
  })
}

/**
 * Indexes for those of the restrictions that can have one, such that Cassandra uses them together with those that it
 * searches now. That takes SASI beside SASI, and otherwise SAI, in the place of any legacy index that it would prefer.
 */
export function indexFix(subject: Case, entries: readonly ColumnRestriction[]): Fix[] {
  const { run, plan, searches } = subject
  const { definition } = plan.table
  const kind = searches.at(0)?.index.sasi ? 'sasi' : 'sai'
  const servesAsLegacy = (filter: Filter): TableIndex[] =>
    filter.indexes.filter((index) => index.definition.kind === 'legacy' && supportOf(index, filter) === 'served')
  const replaced = kind === 'sai' ? plan.filters.filter((filter) => servesAsLegacy(filter).length > 0) : []
  const created = new Map<ColumnDefinition, string>()
  for (const entry of [...entries, ...replaced]) {
    const cql = created.has(entry.column) ? undefined : createIndexFor(run.store, definition, entry, kind)
    if (cql) created.set(entry.column, cql)
  }
  const dropped = [...new Set(replaced.flatMap(servesAsLegacy))].map((index) => index.definition)
  if (created.size === 0) return []
  const columns = listOf([...created.keys()].map(({ name }) => quoteName(name)))
  const what = created.size > 1 ? `${INDEX_KIND_NAMES[kind]} indexes` : kind === 'sai' ? 'an SAI index' : 'a SASI index'
  const instead = dropped.length > 0 ? `, in the place of ${listOf(dropped.map(({ name }) => name))}` : ''
  const statements = [...created.values(), ...dropped.map((index) => dropIndex(definition, index))]
  return keepingMeaning(subject, fix(subject, `Create ${what} on ${columns}${instead}`, statements))
}

export function dropFix(subject: Case, indexes: readonly IndexDefinition[], proviso: string = ''): Fix[] {
  const unique = [...new Set(indexes)]
  const title = `Drop ${listOf(unique.map(({ name }) => name))}${proviso}`
  const statements = unique.map((index) => dropIndex(subject.plan.table.definition, index))
  return keepingMeaning(subject, fix(subject, title, statements))
}

export function applicationFix(subject: Case, entries: readonly ColumnRestriction[], proviso: string = ''): Fix[] {
  const { plan, query, text, bound } = subject
  const without = leavingToApplication(
    plan,
    qualified(subject),
    entries.flatMap((entry) => text.relationsOf(entry)),
  )
  const isAnalyzed = bound.filters.some(
    ({ filter, predicate }) => entries.includes(filter) && predicate.search?.index.rule.analyzes,
  )
  const how = isAnalyzed ? ", matching case and words as the index's analyzer does" : ''
  const limits = query.limit || query.perPartitionLimit ? 'filter and limit' : 'filter'
  const title = `Leave out ${text.ofAll(entries)}, and ${limits} in the application${how}${proviso}`
  return without ? fix(subject, title, [], without) : []
}

/** For an aggregate, which `applicationFix` leaves alone: the application gets the rows themselves. */
export function aggregatingFix(subject: Case, entries: readonly ColumnRestriction[]): Fix[] {
  const { plan, query, text } = subject
  if (!plan.selection.aggregates && !plan.grouping) return []
  const relations = entries.flatMap((entry) => text.relationsOf(entry))
  const where = query.where.filter((relation) => !relations.includes(relation))
  const rows = { items: [], json: false, distinct: false, groupBy: [], limit: undefined, perPartitionLimit: undefined }
  return fix(subject, `Leave out ${text.ofAll(entries)}, and filter and aggregate in the application`, [], {
    ...rows,
    where,
  })
}

export function viewFix(subject: Case, column: ColumnDefinition): Fix[] {
  return keyedViewFix(subject, column, [column], `whose partition key is ${quoteName(column.name)}`)
}

/** The view has the table's partitions, so a query that names them reads only a slice of each. */
export function sortedViewFix(subject: Case, column: ColumnDefinition): Fix[] {
  const { partitionColumns } = subject.plan.where.layout
  return keyedViewFix(subject, column, partitionColumns, `that sorts each partition by ${quoteName(column.name)}`)
}

/** A materialized view with the column early in its key, if that gives the same rows in whatever order they come. */
function keyedViewFix(
  subject: Case,
  column: ColumnDefinition,
  partition: readonly ColumnDefinition[],
  which: string,
): Fix[] {
  const { plan, query, demand, estimates } = subject
  const { definition } = plan.table
  const needsOrder = dependsOnOrder(plan, query) || demand.results > demand.limit
  const needsHeads = plan.gives === 'rows-or-heads' && estimates.size.heads > 0
  const isFitKey = partitionsByValue(column.type) && !isComposite(column.type) && column.type.kind !== 'boolean'
  if (!canBeCopied(plan, query) || needsOrder || needsHeads || !isFitKey) return []
  const table = nameBy(subject.run.store.schema, definition, column.name)
  const clustering = [...new Set([column, ...definition.columns.filter(isKeyColumn)])].filter(
    (other) => !partition.includes(other),
  )
  const cql = createViewCql(table, definition, { partition, clustering })
  return keepingMeaning(subject, fix(subject, `Query a view ${which}`, [cql], { table }))
}

/** One of the equal parts of the ring, to be read one after another or side by side. */
export function tokenRangeFix(subject: Case): Fix[] {
  const { query, plan } = subject
  if (plan.keyed.length > 0) return []
  const columns = plan.where.layout.partitionColumns.map(({ name }) => name)
  const bound = (operator: '>=' | '<', text: string): SelectStatement['where'][number] => ({
    kind: 'token',
    columns,
    operator,
    value: { kind: 'literal', type: 'integer', text },
  })
  const others = query.where.filter(({ kind }) => kind !== 'token')
  const where = [...others, bound('>=', String(-(2n ** 63n))), bound('<', String(-(2n ** 63n) + 2n ** 58n))]
  // Averages can be put together only by their counts.
  const counts = query.items.flatMap(({ selector }) =>
    selector.kind === 'call' && selector.name === 'avg'
      ? { selector: { ...selector, name: 'count' }, alias: undefined }
      : [],
  )
  const title = 'Read the ring in 64 short requests, and put their results together; this is the first'
  return fix(subject, title, [], { where, items: [...query.items, ...counts] })
}

/** A table from a column's values to the keys of the rows that have them, for where a view cannot be made. */
export function lookUpTableFix(subject: Case, { column, ...entry }: ColumnRestriction): Fix[] {
  const { definition } = subject.plan.table
  const table = nameBy(subject.run.store.schema, definition, column.name)
  const isKept = (other: ColumnDefinition): boolean =>
    column.kind === 'static' ? other.kind === 'partition' : isKeyColumn(other)
  const clustering = definition.columns.filter((other) => isKept(other) && other !== column)
  const cql = createTableCql(table, { partition: [column], clustering }, [])
  const where = subject.text.relationsOf({ column, ...entry })
  const plain = { items: [], distinct: false, groupBy: [], orderBy: [], perPartitionLimit: undefined }
  const title = `Keep a table from ${quoteName(column.name)} to the primary key. It starts empty; Alternatives builds one with its rows`
  return fix(subject, title, [cql], { ...plain, table, where })
}
