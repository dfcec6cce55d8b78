import type { Random } from '../../support/random.mjs'
import { NUMBERS, SCALARS } from './constants'
import { columnsOf, names, termOf, type Column, type Table } from './table'
import { COLLECTIONS, FIELDS } from './types'

const TIMES = ['timestamp', 'date', 'timeuuid']
const MATH = ['abs', 'round', 'exp', 'log', 'log10']

/** Makes the selectors of one query, and adds what they exercise to `features`. */
export class Selectors {
  constructor(
    private readonly random: Random,
    private readonly table: Table,
    private readonly features: string[],
  ) {}

  private column(kinds?: string[]): Column | undefined {
    const any = !kinds || this.random.chance(0.03)
    return this.random.pick(columnsOf(this.table).filter(({ type }) => any || kinds.includes(type.kind)))
  }

  /** Falls back on a plain column where the table has none of the kinds. */
  private using(feature: string, kinds: string[] | undefined, make: (column: Column) => string): string {
    const column = this.column(kinds)
    if (!column) return this.random.pick(columnsOf(this.table)).name
    this.features.push(feature)
    return make(column)
  }

  private arithmetic(name: string): string {
    const { random } = this
    const operand = () =>
      (random.chance(0.5) && this.column(NUMBERS)?.name) || random.pick(['2', '3', '-1', '0', '(int)7', '(double)0.5'])
    const operator = () => random.pick(['+', '-', '*', '/', '%'])
    return random.weighted(
      [5, () => `${name} ${operator()} ${operand()}`],
      [1, () => `-${name}`],
      [1, () => `${operand()} ${operator()} ${name} ${operator()} ${operand()}`],
      [1, () => `(${name} ${operator()} ${operand()}) ${operator()} ${name}`],
    )
  }

  private cast({ name, type }: Column) {
    const likely = NUMBERS.includes(type.kind)
      ? NUMBERS.slice(0, -1)
      : TIMES.includes(type.kind)
        ? TIMES.slice(0, 2)
        : []
    return `CAST(${name} AS ${this.random.pick(this.random.chance(0.05) ? SCALARS : [...likely, 'text', 'ascii'])})`
  }

  private ofCollection({ name, type }: Column) {
    const { random } = this
    const ofMaps = ['map_keys', 'map_values', 'collection_count']
    const ofNumbers = NUMBERS.includes(type.inner[0]?.kind) ? ['collection_sum', 'collection_avg'] : []
    const ofOthers = ['collection_count', 'collection_min', 'collection_max', ...ofNumbers]
    return `${random.pick(type.kind === 'map' ? ofMaps : ofOthers)}(${name})`
  }

  private element({ name, type }: Column) {
    const { random } = this
    if (type.kind === 'udt') return `${name}.${FIELDS[random.integer(0, type.inner.length - 1)]}`
    const key = () => termOf(random, type.inner[0] ?? type)
    return `${name}[${random.pick([key, key, () => `${key()}..`, () => `..${key()}`, () => `${key()}..${key()}`])()}]`
  }

  private ofBlob({ name, type }: Column) {
    const blob = `${type.kind}_as_blob(${name})`
    return this.random.chance(0.5)
      ? blob
      : `blob_as_${this.random.pick([type.kind, type.kind, 'int', 'varint'])}(${blob})`
  }

  private metadata() {
    const { name } = this.random.pick(this.random.chance(0.03) ? this.table.partition : this.table.others) ?? {
      name: 'p0',
    }
    this.features.push('writetime() and ttl()')
    return `${this.random.pick(['writetime', 'ttl', 'writetime', 'ttl', 'maxwritetime'])}(${name})`
  }

  computed(): string {
    const { random, table } = this
    const call = (functions: string[]) => (column: Column) => `${random.pick(functions)}(${column.name})`
    const shift = ({ name }: Column) => `${name} ${random.pick(['+', '-'])} ${random.pick(['1d', '1mo', '2y3d', '5h'])}`
    const pair = ({ name }: Column) => random.pick([`(${name}, p0)`, `[${name}, ${name}]`, `to_json(${name})`])
    return random.weighted(
      [4, () => this.using('arithmetic', NUMBERS, ({ name }) => this.arithmetic(name))],
      [1, () => this.using('arithmetic', ['timestamp', 'date'], shift)],
      [0.5, () => this.using('arithmetic', ['text', 'ascii'], ({ name }) => `${name} + ${name}`)],
      [3, () => this.using('CAST', [...SCALARS, 'counter'], (column) => this.cast(column))],
      [2, () => this.using('functions', NUMBERS, call(MATH))],
      [1.5, () => this.using('functions', TIMES, call(['to_date', 'to_timestamp', 'to_unix_timestamp']))],
      [0.5, () => this.using('functions', ['timestamp'], call(['min_timeuuid', 'max_timeuuid']))],
      [2, () => this.using('functions', COLLECTIONS, (column) => this.ofCollection(column))],
      [1, () => this.using('functions', SCALARS, (column) => this.ofBlob(column))],
      [1, () => this.using('functions', undefined, pair)],
      [0.5, () => this.using('token()', undefined, () => `token(${names(table.partition)})`)],
      [3, () => this.using('element selectors', ['set', 'map', 'udt'], (column) => this.element(column))],
      [4, () => this.metadata()],
    )
  }

  aggregate(): string {
    const { random } = this
    const call = (functions: string[]) => (column: Column) => `${random.pick(functions)}(${column.name})`
    return random.weighted(
      [2, () => this.using('aggregates', undefined, () => random.pick(['count(*)', 'count(1)']))],
      [4, () => this.using('aggregates', undefined, call(['count', 'min', 'max']))],
      [3, () => this.using('aggregates', NUMBERS, call(['sum', 'avg']))],
      [1, () => this.using('aggregates', undefined, () => `${random.pick(['min', 'max'])}(${this.computed()})`)],
    )
  }
}
