import type { Random } from '../../support/random.mjs'
import { Relations } from './relations'
import { Selectors } from './selectors'
import { clause, optional, statement, type Statement } from './statement'
import { columnsOf, keyOf, names, type Column, type Index, type Table } from './table'
import { times } from './types'

export const NEAREST = 'nearest neighbours'

/** Makes one query. */
export class QueryMaker {
  private readonly features: string[] = ['SELECT']
  private readonly relations: Relations
  private readonly selectors: Selectors
  private readonly scalarIndexes: Index[]
  private where: string[] = []
  private filters = false
  private keyed = false

  constructor(
    private readonly random: Random,
    private readonly table: Table,
  ) {
    this.relations = new Relations(random, table, this.features)
    this.selectors = new Selectors(random, table, this.features)
    this.scalarIndexes = table.indexes.filter(({ similarity }) => !similarity)
    if (table.name !== 't') this.features.push('views')
  }

  /** All that the table holds, so that a wrong write shows soon. */
  everything(): Statement {
    const timed = this.random.chance(0.5) ? this.table.others.filter(({ type }) => type.kind !== 'counter') : []
    const metadata = timed.flatMap(({ name }) => [`writetime(${name})`, `ttl(${name})`])
    const selected = metadata.length > 0 ? [...columnsOf(this.table).map(({ name }) => name), ...metadata] : ['*']
    return statement([clause('SELECT ', selected), ` FROM ${this.table.name}`], ...this.features)
  }

  make(): Statement {
    const { random, table } = this
    const vectors = table.indexes.find(({ similarity }) => similarity)
    if (vectors && random.chance(0.5)) return this.nearest(vectors)
    if (random.chance(0.08)) return this.everything()
    const distinct = random.chance(0.06)
    this.restrict(distinct)
    const grouped = random.chance(distinct ? 0.05 : 0.12)
    const aggregated = random.chance(grouped ? 0.8 : distinct ? 0.03 : 0.08)
    const json = random.chance(0.15)
    const cql = [
      'SELECT',
      optional(json && this.noting('SELECT JSON', 'JSON')),
      optional(distinct && this.noting('DISTINCT', 'DISTINCT')),
      clause(' ', distinct ? this.distinctSelection() : this.selection(aggregated)),
      ` FROM ${table.name}`,
      clause(' WHERE ', this.where, ' AND '),
      optional(grouped && this.noting('GROUP BY', `GROUP BY ${names(this.groupKey())}`)),
      optional(table.clustering.length > 0 && random.chance(this.keyed ? 0.35 : 0.01) && this.order()),
      optional(random.chance(0.1) && this.noting('PER PARTITION LIMIT', `PER PARTITION LIMIT ${random.integer(1, 3)}`)),
      optional(random.chance(0.2) && this.noting('LIMIT', `LIMIT ${random.chance(0.02) ? 0 : random.integer(1, 6)}`)),
      optional(random.chance(this.filters ? 0.88 : 0.1) && this.noting('ALLOW FILTERING', 'ALLOW FILTERING')),
    ]
    const pageSize = random.chance(0.25) ? this.noting('paging', random.integer(1, 4)) : undefined
    return { ...statement(cql, ...this.features), pageSize }
  }

  private noting<Value>(feature: string, value: Value) {
    this.features.push(feature)
    return value
  }

  private restrict(distinct: boolean) {
    const { random, table, relations, where } = this
    const allowed = distinct && random.chance(0.9) ? this.perPartition() : columnsOf(table)
    const indexes = this.scalarIndexes.filter(({ column }) => allowed.includes(column))
    const indexed = indexes.length > 0 && random.chance(0.75)
    this.keyed = random.chance(indexed ? 0.2 : 0.55)
    if (this.keyed) where.push(...relations.partitionKey(indexed ? 0.05 : 0.35))
    else if (random.chance(0.12)) where.push(...relations.token())
    if (!distinct && random.chance(this.keyed ? 0.6 : 0.1)) {
      where.push(...relations.clusteringPrefix())
      this.filters = !this.keyed
    }
    const isFree = ({ name }: Column) => random.chance(0.05) || !where.some((relation) => relation.includes(name))
    for (const index of random.sample(indexes, indexed ? random.pick([1, 1, 1, 2, 2, 3]) : 0)) {
      if (isFree(index.column)) where.push(...relations.indexed(index))
      this.filters ||= random.chance(where.length > 1 ? 0.6 : 0.25)
    }
    for (const column of random.sample(allowed, random.chance(indexed ? 0.2 : 0.4) ? random.pick([1, 1, 2]) : 0)) {
      if (isFree(column)) where.push(...relations.filter(column))
      this.filters = true
    }
    if (random.chance(0.2)) this.where = random.sample(where, Infinity)
  }

  private perPartition() {
    return [...this.table.partition, ...this.table.others.filter(({ isStatic }) => isStatic)]
  }

  private distinctSelection() {
    const { random, table } = this
    const columns = this.perPartition().filter((column) => random.chance(column.isStatic ? 0.6 : 0.97))
    return [...columns, ...random.sample(columnsOf(table), random.chance(0.05) ? 1 : 0)].map(({ name }) => name)
  }

  private selection(aggregated: boolean) {
    const { random, selectors } = this
    if (!aggregated && random.chance(0.3)) return ['*']
    const plain = random.sample(columnsOf(this.table), random.integer(aggregated ? 0 : 1, 3)).map(({ name }) => name)
    const count = aggregated ? random.integer(1, 2) : random.pick([0, 1, 1, 2])
    const computed = times(count, () => (aggregated ? selectors.aggregate() : selectors.computed()))
    return [...plain, ...computed.map((text, at) => (random.chance(0.3) ? `${text} AS x${at}` : text))]
  }

  private groupKey(): Column[] {
    const { random, table } = this
    if (random.chance(0.12)) return random.sample(columnsOf(table), random.integer(1, 2))
    const key = keyOf(table).slice(0, table.partition.length + random.integer(0, table.clustering.length))
    return this.keyed && key.length > table.partition.length && random.chance(0.2)
      ? key.slice(table.partition.length)
      : key
  }

  private order() {
    const { random, table } = this
    const columns = table.clustering.slice(random.chance(0.1) ? -1 : 0).slice(0, random.pick([1, 1, 2, 3]))
    const direction = random.pick([' ASC', ' DESC', ' DESC', ''])
    const items = columns.map(({ name }) => name + (random.chance(0.15) ? random.pick([' ASC', ' DESC']) : direction))
    return this.noting('ORDER BY', `ORDER BY ${items.join(', ')}`)
  }

  /** The last column is the score, which tells a tie from a miss. */
  private nearest({ column, similarity }: Index): Statement {
    const { random, table, relations, where } = this
    const vector = column.type.value().cql
    if (random.chance(0.2)) where.push(...relations.partitionKey(0.05))
    if (this.scalarIndexes.length > 0 && random.chance(0.4))
      where.push(...relations.indexed(random.pick(this.scalarIndexes)))
    if (random.chance(0.05)) where.push(...relations.filter(random.pick(columnsOf(table))))
    const cql = [
      `SELECT ${names(keyOf(table))}, similarity_${similarity}(${column.name}, ${vector}) AS score FROM ${table.name}`,
      clause(' WHERE ', where, ' AND '),
      ` ORDER BY ${column.name} ANN OF ${vector}`,
      random.chance(0.02) ? '' : ` LIMIT ${random.pick([1, 2, 3, 5, 10, 10, 20, random.chance(0.1) ? 1001 : 1000])}`,
      optional(random.chance(0.05) && 'ALLOW FILTERING'),
    ]
    return statement(cql, ...this.features, NEAREST)
  }
}
