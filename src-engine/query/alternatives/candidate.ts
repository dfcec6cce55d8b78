import type { SelectStatement } from '../../cql'
import { SibylError } from '../../errors'
import type { Alternative } from '../../plan'
import { requireTable } from '../../schema'
import type { Schema } from '../../schema'
import { schemaAfter } from '../explain/index-cql'
import { runnable } from '../explain/query-edits'
import { SelectPlan } from '../select/select-plan'
import { indexPredicate, NO_TERMS } from '../where/index-predicate'
import { keyCombinations, keyRanges, tokenRange } from '../where/key-ranges'
import type { CopyDesign } from './copy-design'
import { parseSelect, scopeOf } from './reading'
import type { Subject } from './subject'

/** An alternative, with what it takes to build it. */
export interface Candidate {
  readonly alternative: Alternative
  /** Set for a denormalized table. */
  readonly copy?: CopyDesign
}

export type Offer = Omit<Alternative, 'query' | 'destructive'> & { readonly query: SelectStatement }

/**
 * The offer, if Cassandra accepts its statements, runs its query as Sibyl does, and matches values through the same
 * analyzers as for the original. Otherwise nothing.
 */
export function checked(subject: Subject, offer: Offer, copy?: CopyDesign): Candidate[] {
  const schema = schemaAfter(subject.store, offer.statements)
  const query = schema && runnable(subject.store, schema, offer.query)
  if (!query) return []
  try {
    const { analyses, isPortable } = meaningOf(subject, schema, parseSelect(query))
    if (!isPortable || analyses !== meaningOf(subject, subject.schema, subject.query).analyses) return []
  } catch (error) {
    if (error instanceof SibylError) return []
    throw error
  }
  const destructive = offer.statements.some((cql) => cql.startsWith('DROP'))
  return [{ alternative: { ...offer, destructive, query }, copy }]
}

/** Throws if the query's values are refused under that schema. */
function meaningOf(
  { store }: Subject,
  schema: Schema,
  query: SelectStatement,
): { analyses: string; isPortable: boolean } {
  const table = store.transientTable(requireTable(schema, query.table, undefined), [])
  table.adopt(table.definition, { sstables: [], flushedThrough: 0 })
  const { where, keyed, filters, notes, order } = new SelectPlan({ ...query, allowFiltering: true }, table, schema)
  const scope = scopeOf(store)
  tokenRange(where.token, scope)
  if (keyed.length > 0)
    for (const values of keyCombinations(keyed, scope)) keyRanges(where.layout, values, keyed.at(-1), scope)

  const analyzed = filters.flatMap((filter) => {
    const predicate = indexPredicate(filter, filter.indexes, where.layout.clusteringColumns.length > 0, scope)
    if (predicate === NO_TERMS) return [{ column: filter.column, by: 'no terms' }]
    const rule = predicate?.search?.index.rule
    return rule?.analyzes ? [{ column: filter.column, by: rule.version }] : []
  })
  // Cassandra compares a prefix of the clustering key without its analyzer.
  const analyzesKey = analyzed.some(({ column }) => where.clusteringPrefix.some((entry) => entry.column === column))
  return {
    analyses: JSON.stringify(analyzed.map(({ column, by }) => [column.name, by])),
    isPortable: notes.length + scope.warnings.size === 0 && !analyzesKey && !order.acrossPartitions,
  }
}
