import type { Random } from '../../support/random.mjs'
import { MISFITS } from './constants'
import { clause, part, statement } from './statement'
import { times, type Type, type TypeMaker } from './types'

export const THEMES = ['plain', 'plain', 'sai', 'sai', 'legacy', 'sasi', 'mixed', 'view', 'view', 'vector', 'counter']

export interface Column {
  readonly name: string
  readonly type: Type
  readonly isStatic?: boolean
}

export interface Index {
  readonly name: string
  readonly kind: 'SAI' | 'legacy index' | 'SASI'
  readonly column: Column
  /** `KEYS`, `VALUES`, `ENTRIES`, `FULL`, or empty. */
  readonly target: string
  readonly similarity?: string
  /** Whether it is a SASI index in CONTAINS mode. */
  readonly infixes: boolean
}

/** A table or a view, as the generator believes it to be. Where it is wrong, statements are refused, which is fine. */
export interface Table {
  readonly name: string
  readonly partition: Column[]
  readonly clustering: Column[]
  readonly others: Column[]
  indexes: Index[]
}

export function keyOf(table: Table) {
  return [...table.partition, ...table.clustering]
}

export function columnsOf(table: Table) {
  return [...keyOf(table), ...table.others]
}

export function names(columns: readonly Column[]) {
  return columns.map(({ name }) => name).join(', ')
}

/** A value of the type, but now and then a term that does not fit. */
export function termOf(random: Random, type: Type): string {
  return random.chance(0.006) ? random.pick(MISFITS) : type.value().cql
}

export function randomTable(random: Random, types: TypeMaker, theme: string): Table {
  const keys = (prefix: string, count: number, values: number) =>
    times(count, (at) => ({
      name: `${prefix}${at}`,
      type: random.chance(0.25) ? types.single(true) : types.anyScalar(true, values),
    }))
  const parts = random.pick([1, 1, 2])
  const partition = keys('p', parts, parts === 1 ? 5 : 2)
  const clustering = keys('c', random.pick([0, 1, 1, 2, 2, 3]), 3)
  const typeOf = (at: number) => {
    if (theme === 'counter') return types.scalar('counter')
    if (theme === 'vector' && at === 0) return types.embedding(random.integer(2, 5))
    if (theme === 'sasi' && at < 2) return types.scalar('text', 7)
    if (at === 1) return types.scalar(random.pick(['int', 'text', 'bigint', 'double', 'decimal', 'timestamp']))
    return random.chance(0.35) ? types.multiCell() : types.single(false)
  }
  const mayBeStatic = clustering.length > 0 && random.chance(theme === 'view' ? 0.15 : 0.6)
  const others = times(theme === 'counter' ? 3 : random.integer(4, 6), (at) => {
    const isStatic = mayBeStatic && at > 0 && random.chance(0.3)
    return { name: `${isStatic ? 's' : 'v'}${at}`, type: typeOf(at), isStatic }
  })
  return { name: 't', partition, clustering, others, indexes: [] }
}

export function primaryKey({ partition, clustering }: Table) {
  return `PRIMARY KEY (${[`(${names(partition)})`, ...clustering.map(({ name }) => name)].join(', ')})`
}

export function clusteringOrder(random: Random, { clustering }: Table) {
  if (clustering.length === 0 || random.chance(0.5)) return []
  return [`CLUSTERING ORDER BY (${clustering.map(({ name }) => `${name} ${random.pick(['ASC', 'DESC'])}`).join(', ')})`]
}

export function createTable(random: Random, table: Table, theme: string) {
  const define = ({ name, type, isStatic }: Column) => `${name} ${type.cql}${isStatic ? ' STATIC' : ''}`
  const options = clusteringOrder(random, table)
  if (theme !== 'counter' && random.chance(0.1)) options.push('default_time_to_live = 5000')
  return statement(
    [
      `CREATE TABLE ${table.name} (${keyOf(table).map(define).join(', ')}`,
      clause(
        ', ',
        table.others.map((column) => part(define(column), column.name)),
      ),
      `, ${primaryKey(table)})`,
      clause(' WITH ', options, ' AND '),
    ],
    'CREATE TABLE',
  )
}
