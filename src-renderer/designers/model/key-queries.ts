import type { TypeSyntax } from '../../../src-engine/cql'
import { listOf } from '../../../src-engine/plan'
import type { ColumnDesign } from './columns'
import { printOrder, type Shape } from './key'
import { printName } from './review'
import { partsOf } from './type-choices'

/** What the primary key alone makes of a query. An index can serve more. */
export interface KeyQuery {
  /** What follows WHERE, with a marker for each value. */
  readonly clause: string
  /** `filters` runs only with ALLOW FILTERING, and `refused` not even then. */
  readonly verdict: 'served' | 'filters' | 'refused'
  readonly reason: string
}

function equal({ name }: ColumnDesign): string {
  return `${printName(name)} = ?`
}

function range({ name }: ColumnDesign): string {
  return `${printName(name)} > ?`
}

/** Durations have no order. A key can hold them only inside a vector. */
function takesRanges(type: TypeSyntax): boolean {
  return type.kind !== 'duration' && partsOf(type).every(takesRanges)
}

function query(verdict: KeyQuery['verdict'], relations: readonly string[], reason: string, order?: string): KeyQuery {
  return { verdict, clause: `${relations.join(' AND ')}${order ? ` ORDER BY ${order}` : ''}`, reason }
}

function served(shape: Shape): KeyQuery[] {
  const { partition, clustering } = shape
  const named = partition.map(equal)
  const several = [...named.slice(0, -1), `${printName(partition[partition.length - 1].name)} IN (?, ?)`]
  if (clustering.length === 0) {
    return [query('served', named, 'One row.'), query('served', several, 'Several rows, each by its key.')]
  }
  const prefix = (length: number): string[] => [...named, ...clustering.slice(0, length).map(equal)]
  return [
    query('served', named, 'One partition, in its stored order.'),
    ...clustering.flatMap((column, place) =>
      takesRanges(column.type) ? query('served', [...prefix(place), range(column)], 'A slice of a partition.') : [],
    ),
    query('served', prefix(clustering.length), 'One row.'),
    query('served', named, 'One partition, read backwards.', printOrder(shape, true)),
    query('served', several, 'Several partitions, each by its key.'),
  ]
}

/** A test of a column outside the key, where one can be filtered. */
function valueTest({ name, type }: ColumnDesign): string | undefined {
  if (!('frozen' in type) || type.frozen) return `${printName(name)} = ?`
  return type.kind === 'udt' ? undefined : `${printName(name)} CONTAINS ?`
}

function unserved({ partition, clustering, statics, regulars }: Shape): KeyQuery[] {
  const named = partition.map(equal)
  const [first, second] = [clustering.at(0), clustering.at(1)]
  const names = (columns: readonly ColumnDesign[]): string => listOf(columns.map(({ name }) => printName(name)))
  const other = [...regulars, ...statics].find((column) => column.name !== '' && valueTest(column))
  const test = other && valueTest(other)
  const last = partition[partition.length - 1]
  return [
    partition.length > 1 &&
      query('filters', named.slice(0, 1), `Finding a partition takes ${names(partition.slice(1))} too.`),
    takesRanges(last.type) && query('filters', [...named.slice(0, -1), range(last)], 'Partitions are in hash order.'),
    first && query('filters', [equal(first)], 'It reads every partition.'),
    first && second && query('filters', [...named, equal(second)], `It skips ${names([first])}, which sorts first.`),
    first &&
      second &&
      takesRanges(first.type) &&
      query('filters', [...named, range(first), equal(second)], 'After a range, later columns are in no order.'),
    other && test && query('filters', [test], 'That takes an index, or another key.'),
    other && query('refused', named, 'Only clustering columns give an order.', names([other])),
  ].filter((entry) => typeof entry === 'object')
}

/** One example of each way to use the key, and of each way to miss it. Empty without a partition key. */
export function keyQueries(shape: Shape): KeyQuery[] {
  return shape.partition.length === 0 ? [] : [...served(shape), ...unserved(shape)]
}
