import type { Random } from '../../support/random.mjs'
import { Relations } from './relations'
import { clause, optional, part, statement, type Cql, type Statement } from './statement'
import { keyOf, names, termOf, type Column, type Table } from './table'
import { FIELDS, NULL, times } from './types'

/** In seconds. SLEEP ends the first two, and none of them passes the tombstones' ten days of grace. */
const TTLS = [1000, 3000, 86_400, 31_536_000, 0]

/** Makes one write. */
export class WriteMaker {
  private readonly features: string[] = []
  private readonly relations: Relations
  private readonly counts: boolean
  /** The relations on the key that all the writes of a conditional batch share. */
  private sharedKey?: string[]

  constructor(
    private readonly random: Random,
    private readonly table: Table,
    /** The share of writes that give their own timestamp. */
    private readonly timestamps: number,
  ) {
    this.relations = new Relations(random, table, [])
    this.counts = table.others[0].type.kind === 'counter'
  }

  make(): Statement {
    const { random } = this
    const cql = random.chance(0.08) ? this.batch() : this.single(random.chance(this.counts ? 0.01 : 0.12))
    return statement(cql, ...this.features, ...(this.counts ? ['counters'] : []))
  }

  private single(conditional: boolean, stamped = !conditional): Cql {
    const cql = this.random.weighted(
      [this.counts ? 0.1 : 9, () => this.insert(conditional, stamped)],
      [8, () => this.update(conditional, stamped)],
      [this.counts ? 0.1 : 2.5, () => this.delete(conditional, stamped)],
    )
    if (conditional) this.features.push('conditions')
    return cql
  }

  private batch(): Cql {
    const { random } = this
    this.features.push('BATCH')
    const conditional = !this.counts && random.chance(0.3)
    if (conditional) this.sharedKey = this.table.partition.map(({ type }) => type.value().cql)
    const stamped = !conditional && random.chance(0.3)
    const kind = this.counts ? 'COUNTER ' : random.pick(['', 'UNLOGGED '])
    const writes = times(random.integer(2, 4), (at) =>
      this.single(conditional && (at === 0 || random.chance(0.3)), !conditional && !stamped),
    )
    return [
      `BEGIN ${kind}BATCH`,
      this.using(stamped, false),
      ...writes.flatMap((cql) => [' ', ...cql, ';']),
      ' APPLY BATCH',
    ]
  }

  private using(stamped: boolean, expiring: boolean) {
    const { random } = this
    const parts = []
    const scale = this.counts ? 0.03 : 1
    if (expiring && random.chance(0.2 * scale)) parts.push(`TTL ${random.chance(0.02) ? -1 : random.pick(TTLS)}`)
    if (random.chance(stamped ? this.timestamps * scale : 0.005)) parts.push(`TIMESTAMP ${random.integer(1, 40)}`)
    this.features.push(...parts.map((text) => `USING ${text.split(' ')[0]}`))
    return clause(' USING ', parts, ' AND ')
  }

  private someColumns(most: number): Column[] {
    return this.random.sample(this.table.others, this.random.integer(1, most))
  }

  private insert(conditional: boolean, stamped: boolean): Cql {
    const { random, table } = this
    this.features.push('INSERT')
    const others = table.others.filter(() => random.chance(0.75))
    const statics = others.filter(({ isStatic }) => isStatic)
    const onlyStatic = statics.length > 0 && random.chance(0.15)
    const [key, given] = onlyStatic ? [table.partition, statics] : [keyOf(table), others]
    const condition = () => [optional(conditional && 'IF NOT EXISTS'), this.using(stamped, true)]
    if (!this.sharedKey && random.chance(0.15)) {
      this.features.push('INSERT JSON')
      const member = ({ name, type }: Column, value = type.value()) => `"${name}": ${value.json.replaceAll("'", "''")}`
      const members = given.map((column) => part(member(column, random.chance(0.08) ? NULL : undefined), column.name))
      const start = `INSERT INTO ${table.name} JSON '{${key.map((column) => member(column)).join(', ')}`
      const fallback = optional(random.pick([false, 'DEFAULT UNSET', 'DEFAULT NULL']))
      return [start, clause(', ', members), "}'", fallback, ...condition()]
    }
    const keyTerms = key.map(({ type }, at) => this.sharedKey?.[at] ?? termOf(random, type))
    const terms = given.map(({ name, type }) => part(random.chance(0.06) ? 'null' : termOf(random, type), name))
    const listed = given.map(({ name }) => name)
    const start = `INSERT INTO ${table.name} (${names(key)}`
    return [start, clause(', ', listed), `) VALUES (${keyTerms.join(', ')}`, clause(', ', terms), ')', ...condition()]
  }

  private partitionKey(shareOfIn: number) {
    const shared = this.sharedKey?.map((term, at) => `${this.table.partition[at].name} = ${term}`)
    return shared ?? this.relations.partitionKey(shareOfIn)
  }

  private rowKey(changed: Column[], conditional: boolean) {
    const shareOfIn = conditional ? 0.01 : 0.1
    const onlyStatic = changed.length > 0 && changed.every(({ isStatic }) => isStatic)
    const clustering = this.random.chance(onlyStatic ? 0.95 : 0.01) ? [] : this.table.clustering
    return [...this.partitionKey(shareOfIn), ...clustering.map((each) => this.relations.equalOrAmong(each, shareOfIn))]
  }

  private assignment({ name, type }: Column): string {
    const { random } = this
    const term = (of = type) => termOf(random, of)
    const termOrNull = (of = type) => (random.chance(0.1) ? 'null' : term(of))
    if (type.kind === 'counter')
      return random.pick([`${name} = ${name} + `, `${name} = ${name} - `, `${name} += `]) + term()
    if (random.chance(0.005)) return `${name} = ${name} + ${term()}`
    if (!type.multiCell || random.chance(0.25)) return `${name} = ${termOrNull()}`
    this.features.push('element updates')
    const [first, second] = type.inner
    if (type.kind === 'udt') return this.field(name, type.inner, (path, field) => `${path} = ${termOrNull(field)}`)
    return random.weighted(
      [3, () => `${name} = ${name} + ${term()}`],
      [2, () => `${name} = ${name} - ${type.kind === 'map' ? `{${term(first)}}` : term()}`],
      [type.kind === 'list' ? 2 : 0, () => `${name} = ${term()} + ${name}`],
      [type.kind === 'list' ? 1 : 0, () => `${name}[${random.integer(0, 1)}] = ${termOrNull(first)}`],
      [type.kind === 'map' ? 3 : 0, () => `${name}[${term(first)}] = ${termOrNull(second)}`],
    )
  }

  private field(name: string, fields: Column['type']['inner'], use: (path: string, type: Column['type']) => string) {
    const at = this.random.integer(0, fields.length - 1)
    return use(`${name}.${FIELDS[at]}`, fields[at])
  }

  /** A column or one of its elements, with its type. */
  private place({ name, type }: Column, use: (path: string, type: Column['type']) => string) {
    const { random } = this
    if (random.chance(type.multiCell ? 0.4 : 0.8)) return use(name, type)
    if (type.kind === 'udt') return this.field(name, type.inner, use)
    if (type.kind === 'list') return use(`${name}[${random.integer(0, 1)}]`, type.inner[0])
    return type.kind === 'map' ? use(`${name}[${termOf(random, type.inner[0])}]`, type.inner[1]) : use(name, type)
  }

  private conditions(conditional: boolean) {
    const { random } = this
    if (!conditional || random.chance(0.25)) return clause(' IF ', conditional ? ['EXISTS'] : [])
    const test = (path: string, type: Column['type']) => {
      const term = () => (random.chance(0.15) ? 'null' : termOf(random, type))
      const operator = random.pick(['=', '=', '!=', '!=', '<', '<=', '>', '>=', 'IN'])
      if (type.multiCell && type.kind !== 'udt' && random.chance(0.2)) {
        return `${path} ${type.kind === 'map' ? 'CONTAINS KEY' : 'CONTAINS'} ${termOf(random, type.inner[0])}`
      }
      return `${path} ${operator} ${operator === 'IN' ? `(${times(random.integer(0, 3), term).join(', ')})` : term()}`
    }
    const tests = this.someColumns(2).map((column) => part(this.place(column, test), column.name))
    return clause(' IF ', tests, ' AND ')
  }

  private update(conditional: boolean, stamped: boolean): Cql {
    this.features.push('UPDATE')
    const changed = this.someColumns(3)
    const assignments = changed.map((column) => part(this.assignment(column), column.name))
    const where = ` WHERE ${this.rowKey(changed, conditional).join(' AND ')}`
    const using = this.using(stamped, true)
    return [`UPDATE ${this.table.name}`, using, clause(' SET ', assignments), where, this.conditions(conditional)]
  }

  private delete(conditional: boolean, stamped: boolean): Cql {
    const { random } = this
    this.features.push('DELETE')
    const changed = random.chance(0.45) ? this.someColumns(2) : []
    const places = changed.map((column) => part(this.place(column, String), column.name))
    const ranged = changed.length === 0 && random.chance(conditional ? 0.1 : 0.55)
    if (ranged) this.features.push('range and partition deletes')
    const where = ranged
      ? [...this.partitionKey(0.1), ...this.relations.clusteringPrefix()]
      : this.rowKey(changed, conditional)
    const from = [` FROM ${this.table.name}`, this.using(stamped, false), ` WHERE ${where.join(' AND ')}`]
    return ['DELETE', clause(' ', places), ...from, this.conditions(conditional)]
  }
}
