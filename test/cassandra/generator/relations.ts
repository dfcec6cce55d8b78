import type { Random } from '../../support/random.mjs'
import { names, termOf, type Column, type Index, type Table } from './table'
import { COLLECTIONS, times } from './types'

const BOUNDS = ['<', '<=', '>', '>=']
const PREFIXES = ['a%', 'a%', 'A%', 'ab', 'caf%', 'red%', 'R%', 'fox', 'red fox', '東%']
const INFIXES = ['%b', '%a%', '%af%', '%fox%', '%e%', '%s']

/** Makes the relations of one statement, and adds what they exercise to `features`. */
export class Relations {
  constructor(
    private readonly random: Random,
    private readonly table: Table,
    private readonly features: string[],
  ) {}

  equal(column: Column) {
    return `${column.name} = ${termOf(this.random, column.type)}`
  }

  private among(column: Column) {
    this.features.push('IN')
    const terms = times(this.random.pick([0, 1, 2, 2, 3, 3, 4]), () => termOf(this.random, column.type))
    return `${column.name} IN (${terms.join(', ')})`
  }

  equalOrAmong(column: Column, share: number) {
    return this.random.chance(share) ? this.among(column) : this.equal(column)
  }

  private bounds(left: string, term: () => string): string[] {
    const { random } = this
    if (random.chance(0.7)) return [`${left} ${random.pick(BOUNDS)} ${term()}`]
    return [`${left} ${random.pick(['>', '>='])} ${term()}`, `${left} ${random.pick(['<', '<='])} ${term()}`]
  }

  private range(column: Column) {
    this.features.push('ranges')
    return this.bounds(column.name, () => termOf(this.random, column.type))
  }

  partitionKey(shareOfIn: number) {
    return this.table.partition.map((column) => this.equalOrAmong(column, shareOfIn))
  }

  token() {
    const { random, table } = this
    this.features.push('token()')
    const left = `token(${names(table.partition)})`
    const ofKey = () => `token(${table.partition.map(({ type }) => termOf(random, type)).join(', ')})`
    const term = () =>
      random.chance(0.6) ? ofKey() : random.pick(['0', '-4611686018427387904', '4611686018427387904'])
    return random.chance(0.15) ? [`${left} = ${ofKey()}`] : this.bounds(left, term)
  }

  private multiColumn(columns: Column[]): string[] {
    const { random } = this
    this.features.push('multi-column relations')
    const some = () => columns.slice(0, random.integer(1, columns.length))
    const tuple = (of: Column[]) => `(${of.map(({ type }) => termOf(random, type)).join(', ')})`
    const compare = (operators: string[], of = some()) => `(${names(of)}) ${random.pick(operators)} ${tuple(of)}`
    const among = (of = some()) => `(${names(of)}) IN (${times(random.integer(1, 4), () => tuple(of)).join(', ')})`
    return random.weighted(
      [1, () => [compare(['='])]],
      [2, () => [among()]],
      [4, () => [compare(BOUNDS)]],
      [2, () => [compare(['>', '>=']), compare(['<', '<='])]],
      [1, () => [compare(['>', '>=']), `${columns[0].name} <= ${termOf(random, columns[0].type)}`]],
    )
  }

  /** Equalities on a prefix of the clustering columns, and perhaps something on what follows. */
  clusteringPrefix(): string[] {
    const { random, table } = this
    const length = random.integer(0, random.integer(0, table.clustering.length))
    const prefix = table.clustering.slice(0, length).map((column) => this.equalOrAmong(column, 0.3))
    const rest = table.clustering.slice(length)
    if (rest.length === 0 || random.chance(0.2)) return prefix
    return [...prefix, ...(random.chance(0.5) ? this.multiColumn(rest) : this.range(rest[0]))]
  }

  private element({ name, type }: Column, target: string) {
    this.features.push('CONTAINS and entries')
    const [key, value] = [type.inner[0], type.inner[type.inner.length - 1]].map((of) => termOf(this.random, of))
    if (target === 'KEYS') return `${name} CONTAINS KEY ${key}`
    return target === 'ENTRIES' ? `${name}[${key}] = ${value}` : `${name} CONTAINS ${value}`
  }

  /** Any relation that the column's type allows, and a few that it does not. */
  filter(column: Column): string[] {
    const { random } = this
    const { name, type } = column
    if (random.chance(0.03)) {
      const operator = random.pick(['!=', 'CONTAINS', 'CONTAINS KEY', 'LIKE', '=', '>'])
      return [random.chance(0.1) ? `${name} IS NOT NULL` : `${name} ${operator} ${termOf(random, type)}`]
    }
    if (COLLECTIONS.includes(type.kind) && (type.multiCell || random.chance(0.4))) {
      return [this.element(column, type.kind === 'map' ? random.pick(['KEYS', 'VALUES', 'ENTRIES']) : '')]
    }
    return random.chance(0.4) ? this.range(column) : [this.equalOrAmong(column, 0.25)]
  }

  /** A pattern that one of the column's values matches. */
  private pieceOfValue({ type }: Column, isInfix: boolean) {
    const characters = [...JSON.parse(type.value().json)]
    const start = isInfix ? this.random.integer(0, Math.max(0, characters.length - 1)) : 0
    const piece = characters.slice(start, start + this.random.integer(1, 4)).join('')
    return `${isInfix ? '%' : ''}${piece.replaceAll("'", "''")}%`
  }

  /** Mostly a relation that the index serves. */
  indexed({ kind, column, target, infixes }: Index): string[] {
    const { random } = this
    const { type } = column
    const isText = type.kind === 'text' || type.kind === 'ascii'
    this.features.push(kind)
    if (random.chance(0.12)) return this.filter(column)
    if (COLLECTIONS.includes(type.kind) && type.multiCell) return [this.element(column, target)]
    if (kind === 'SASI' && isText && random.chance(0.7)) {
      this.features.push('LIKE')
      const isInfix = random.chance(infixes ? 0.6 : 0.05)
      const pattern = random.chance(0.5)
        ? this.pieceOfValue(column, isInfix)
        : random.pick(isInfix ? INFIXES : PREFIXES)
      return [`${column.name} LIKE '${pattern}'`]
    }
    const ranged = kind !== 'legacy index' && !isText && type.inner.length === 0 && random.chance(0.6)
    return ranged ? this.range(column) : [this.equal(column)]
  }
}
