import { printQualifiedName, quoteName } from '../../cql'
import type { ColumnDefinition, IndexDefinition } from '../definitions'
import { indexSupport, type IndexOperator } from '../index-support'
import { findTable } from '../lookup'
import type { SasiSupport } from '../sasi-options'
import type { IndexDesign, IndexPlace } from './design'
import { createIndexCql, keepingIndexes, verdictOn } from './design-cql'
import { definitionOf } from './design-options'
import { goalOperator, OPERATOR_SPELLINGS } from './goals'

/** The options that the engine keeps for a cluster, and for which a design has no field. */
const KEPT_OPTIONS: Readonly<Record<IndexDefinition['kind'], readonly string[]>> = {
  sasi: ['max_compaction_flush_memory_in_mb'],
  sai: ['optimize_for'],
  legacy: [],
}

export interface ServedOperator {
  readonly operator: IndexOperator
  readonly support: Exclude<SasiSupport, 'no'>
}

/** All that the schema alone tells of a design. Statements have no semicolon. */
export interface DesignReview {
  readonly index: IndexDefinition
  /** Set where an index is being changed. */
  readonly drop?: string
  readonly create: string
  /** Why the engine would not run them. */
  readonly refusal?: string
  /** What the engine would answer, portability notes included. */
  readonly warnings: readonly string[]
  readonly operators: readonly ServedOperator[]
  readonly cautions: readonly string[]
}

/** An empty name stands for that of the index that is being changed, or else for the engine's default. */
export function reviewDesign(place: IndexPlace, design: IndexDesign, givenName: string): DesignReview {
  const { table, column, replaces, sasiEnabled } = place
  const schema = keepingIndexes(place.schema, table, ({ id }) => id !== replaces?.id)
  const plain = definitionOf(column, design)
  const wanted = { ...plain, name: givenName || (replaces?.name ?? ''), options: withKeptOptions(plain, replaces) }
  const verdict = verdictOn(schema, createIndexCql(place, wanted), sasiEnabled)
  const made = typeof verdict === 'string' ? undefined : findTable(verdict.schema, table.keyspace, table.name)
  const index = made?.indexes.at(-1) ?? wanted
  return {
    index,
    ...(replaces && { drop: `DROP INDEX ${printQualifiedName({ keyspace: table.keyspace, name: replaces.name })}` }),
    create: createIndexCql(place, index),
    ...(typeof verdict === 'string' ? { refusal: verdict, warnings: [] } : { warnings: verdict.warnings }),
    operators: operatorsServedBy(index, column),
    cautions: [...lossOfOperators(place, index), ...cautionsOn(place, design)],
  }
}

export function operatorsServedBy(index: IndexDefinition, column: ColumnDefinition): ServedOperator[] {
  return (Object.keys(OPERATOR_SPELLINGS) as IndexOperator[]).flatMap((operator) => {
    const support = indexSupport(index, column, operator)
    return support === 'no' ? [] : { operator, support }
  })
}

function withKeptOptions(index: IndexDefinition, replaces: IndexDefinition | undefined): IndexDefinition['options'] {
  const kept = Object.entries(replaces?.options ?? {}).filter(([name]) => KEPT_OPTIONS[index.kind].includes(name))
  return { ...index.options, ...Object.fromEntries(kept) }
}

function lossOfOperators({ column, replaces }: IndexPlace, index: IndexDefinition): string[] {
  if (!replaces) return []
  const lost = operatorsServedBy(replaces, column)
    .filter(({ operator }) => indexSupport(index, column, operator) === 'no')
    .map(({ operator }) => OPERATOR_SPELLINGS[operator])
  return lost.length > 0 ? [`The current index serves ${lost.join(' and ')} searches, and the new one will not.`] : []
}

function* cautionsOn({ table, column, replaces }: IndexPlace, design: IndexDesign): Generator<string> {
  const name = quoteName(column.name)
  const operator = goalOperator(design)
  for (const other of table.indexes) {
    if (other.columnId !== column.id || other.id === replaces?.id || other.target !== design.target) continue
    yield indexSupport(other, column, operator) === 'no'
      ? `${name} already has the index ${other.name}. Each write to it would update both.`
      : `${name} already has the index ${other.name}, which serves ${OPERATOR_SPELLINGS[operator]}. The older index ` +
        'decides what a search means, so queries may not match as they do here. Change that index instead.'
  }
  if (column.type.kind === 'boolean') {
    yield 'A boolean has two values, so a search for the common one reads most of the table. The index pays only for a rare value, or beside another condition.'
  }
  const isPartial = design.goal === 'prefix' || design.goal === 'contains'
  if (isPartial && column.descending) {
    yield `Cassandra misses flushed rows for a pattern with % on ${name}, which is in DESC order. For a cluster, keep it in ASC order.`
  }
  if (design.kind !== 'sai' && column.type.kind === 'decimal') {
    yield 'With this kind of index, Cassandra misses rows where one number is stored with different trailing zeros, such as 1.5 and 1.50. For a cluster, choose SAI.'
  }
  if (isPartial && design.stemming) {
    yield "Patterns are stemmed too: running is indexed as run, which 'runni%' does not find. Do not stem a column that is searched as the user types."
  }
  if (isPartial && design.stopWords)
    yield "A stop word leaves the pattern, even as a prefix: 'the%' does not find theatre."
  if (design.stopWords && design.letterCase !== 'lower') {
    yield 'The stop lists are in lower case, so a word with a capital, such as The, is kept. Lowercase too.'
  }
}
