import { parseStatement } from '../../cql'
import type { SelectStatement } from '../../cql'
import { canScore, readVector, similarityOf } from '../../index/index'
import type { TermQuery } from '../../index/index'
import { searchCql } from '../../schema/index-design'
import type { IndexSearch } from '../../schema/index-design'
import { asBuffer } from '../../storage'
import { checkVector } from '../../store'
import type { ScanSpec } from '../scan/merging-scan'
import type { Nearest } from '../select/nearest-rules'
import { SelectPlan } from '../select/select-plan'
import { filterValue } from '../where/predicate'
import { newScope } from '../terms/scope'
import type { Scope } from '../terms/scope'
import { indexPredicate, NO_TERMS } from '../where/index-predicate'
import type { Trial } from './trial'

/** A search, as the engine would run it if the index existed. */
export interface Matcher {
  readonly cql: string
  readonly gives: ScanSpec['gives']
  readonly warnings: readonly string[]
  /** What the index would be asked. Absent for vectors, and where the text has no terms. */
  readonly query?: TermQuery
  /** Undefined where the value does not match. Only the scores of vectors differ: higher is nearer. */
  readonly score: (value: Uint8Array) => number | undefined
}

/** Compiles the search's SELECT against an empty table that has the index, so it means and refuses what a real one does. */
export function matcherFor(trial: Trial, search: IndexSearch): Matcher {
  const { store, table } = trial
  const cql = searchCql(trial, trial.index.target, search)
  const empty = store.transientTable(table, [])
  empty.adopt(table, { sstables: [], flushedThrough: 0 })
  const plan = new SelectPlan(parseStatement(cql).statement as SelectStatement, empty, store.schema)
  const scope = newScope(store.writeClock)
  const { gives, nearest, notes } = plan
  if (nearest) return { cql, gives, warnings: notes, score: vectorScore(nearest, scope) }

  const [filter] = plan.filters
  const found = indexPredicate(filter, filter.indexes, empty.layout.clusteringColumns.length > 0, scope)
  const predicate = found === NO_TERMS ? undefined : found
  return {
    cql,
    gives,
    warnings: [...notes, ...scope.warnings],
    query: predicate?.search?.query,
    score: (value) => (predicate?.test(asBuffer(value), 0, value.length) ? 1 : undefined),
  }
}

function vectorScore({ vector, index, dimension, similarity }: Nearest, scope: Scope): Matcher['score'] {
  const bytes = filterValue(vector(scope), index.column)
  checkVector(bytes, similarity)
  const [wanted, stored] = [new Float32Array(dimension), new Float32Array(dimension)]
  readVector(bytes, 0, bytes.length, wanted)
  return (value) => {
    if (value.length !== bytes.length) return undefined
    readVector(value, 0, value.length, stored)
    return canScore(similarity, stored) ? similarityOf(similarity, wanted, stored) : undefined
  }
}
