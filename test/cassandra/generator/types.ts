import type { Random } from '../../support/random.mjs'
import { CONSTANTS, SCALARS } from './constants'

export interface Value {
  readonly cql: string
  readonly json: string
  /** The same for values that compare as equal, however they are spelled. */
  readonly identity: string
}

/** A type, with the few values that one column takes, so that writes collide and queries match. */
export interface Type {
  readonly kind: string
  readonly cql: string
  /** Whether it is a collection or a user type that is not frozen. */
  readonly multiCell: boolean
  /** An element; a key and a value; or the members of a tuple or a user type. */
  readonly inner: readonly Type[]
  readonly value: () => Value
}

export const NULL: Value = { cql: 'null', json: 'null', identity: 'null' }
export const FIELDS = ['a', 'b', 'c']
export const COLLECTIONS = ['list', 'set', 'map']

export function times<Item>(count: number, make: (at: number) => Item) {
  return Array.from({ length: count }, (_, at) => make(at))
}

function constant(cql: string): Value {
  if (cql.startsWith("'")) return { cql, identity: cql, json: JSON.stringify(cql.slice(1, -1).replaceAll("''", "'")) }
  const identity = cql.replace(/^(\d+\.\d)0+$/, '$1')
  return { cql, identity, json: /^(true|false|-?[\d.]+(e[+-]?\d+)?)$/i.test(cql) ? cql : `"${cql}"` }
}

function joined(brackets: string, jsonBrackets: string, items: Value[]): Value {
  const identities = items.map(({ identity }) => identity)
  const unordered = [...new Set(identities)].filter((identity) => !identity.endsWith(': null')).sort()
  return {
    identity: `(${brackets === '{}' ? unordered : identities})`,
    cql: brackets[0] + items.map(({ cql }) => cql).join(', ') + brackets[1],
    json: jsonBrackets[0] + items.map(({ json }) => json).join(', ') + jsonBrackets[1],
  }
}

function entry(key: Value, value: Value): Value {
  const name = key.json.startsWith('"') ? key.json : JSON.stringify(key.json)
  return {
    cql: `${key.cql}: ${value.cql}`,
    json: `${name}: ${value.json}`,
    identity: `${key.identity}: ${value.identity}`,
  }
}

/** Makes the types of one keyspace. Where a type is `ordered`, it holds no duration. */
export class TypeMaker {
  /** The CREATE TYPE statements that the types made so far need, in order. */
  readonly definitions: string[] = []

  constructor(private readonly random: Random) {}

  scalar(kind: string, values = 4): Type {
    const pool = this.random.sample(CONSTANTS[kind === 'counter' ? 'int' : kind], values).map(constant)
    return { kind, cql: kind, multiCell: false, inner: [], value: () => this.random.pick(pool) }
  }

  anyScalar(ordered: boolean, values = 4) {
    const kinds = this.random.chance(0.35) ? ['int', 'text'] : SCALARS
    return this.scalar(this.random.pick(kinds.filter((kind) => !ordered || kind !== 'duration')), values)
  }

  /** A type that is stored as one value. */
  single(ordered: boolean, depth = 0): Type {
    return this.random.weighted(
      [depth === 0 ? 10 : 12 * depth, () => this.anyScalar(ordered, depth === 0 ? 4 : 3)],
      [depth < 2 ? 2 : 0, () => this.frozen(this.multiCell(ordered, depth))],
      [depth < 2 ? 1 : 0, () => this.tuple(ordered, depth)],
      [depth < 2 ? 0.3 : 0, () => this.vector(this.scalar(this.random.pick(['float', 'int', 'bigint'])), 2)],
    )
  }

  multiCell(ordered = false, depth = 0): Type {
    const { random } = this
    const kind = random.pick([...COLLECTIONS, 'map', 'udt'])
    if (kind === 'udt') return this.userType(ordered, depth)
    const first = this.single(ordered || kind !== 'list', depth + 1)
    const inner = kind === 'map' ? [first, this.single(ordered, depth + 1)] : [first]
    const value = () => {
      const drawn = times(random.pick([0, 1, 1, 2, 2, 3, 3]), first.value)
      // Of two equal keys in a literal, Cassandra keeps either, by their addresses in memory.
      const firsts = drawn.map((item) => drawn.find(({ identity }) => identity === item.identity) ?? item)
      if (kind !== 'map') return joined(kind === 'list' ? '[]' : '{}', '[]', kind === 'list' ? drawn : firsts)
      return joined(
        '{}',
        '{}',
        [...new Set(firsts)].map((key) => entry(key, inner[1].value())),
      )
    }
    return { kind, cql: `${kind}<${inner.map(({ cql }) => cql).join(', ')}>`, multiCell: true, inner, value }
  }

  /** Its values are all different, and none is zero. */
  embedding(dimension: number) {
    const value = () => constant(((this.random.integer(1, 999) * this.random.pick([1, -1])) / 1000).toString())
    return { ...this.vector({ ...this.scalar('float'), value }, dimension, 200), kind: 'embedding' }
  }

  private vector(element: Type, dimension: number, values = 3): Type {
    const value = this.pooled(() => joined('[]', '[]', times(dimension, element.value)), values)
    return { kind: 'vector', cql: `vector<${element.cql}, ${dimension}>`, multiCell: false, inner: [element], value }
  }

  private frozen(type: Type): Type {
    return { ...type, cql: `frozen<${type.cql}>`, multiCell: false, value: this.pooled(type.value) }
  }

  private tuple(ordered: boolean, depth: number): Type {
    const inner = times(this.random.integer(2, 3), () => this.single(ordered, depth + 1))
    const members = () => inner.map((type) => (this.random.chance(0.1) ? NULL : type.value()))
    const value = this.pooled(() => joined('()', '[]', members()))
    return { kind: 'tuple', cql: `tuple<${inner.map(({ cql }) => cql).join(', ')}>`, multiCell: false, inner, value }
  }

  private userType(ordered: boolean, depth: number): Type {
    const inner = times(this.random.integer(1, 3), () => this.single(ordered, depth + 1))
    const name = `u${this.definitions.length}`
    this.definitions.push(`CREATE TYPE ${name} (${inner.map(({ cql }, at) => `${FIELDS[at]} ${cql}`).join(', ')})`)
    const value = () => {
      const given = this.random.sample([...inner.keys()], this.random.integer(1, 4))
      const field = (at: number) => (this.random.chance(0.1) ? NULL : inner[at].value())
      const fields = given.map((at) =>
        entry({ cql: FIELDS[at], json: `"${FIELDS[at]}"`, identity: FIELDS[at] }, field(at)),
      )
      return joined('{}', '{}', fields)
    }
    return { kind: 'udt', cql: name, multiCell: true, inner, value }
  }

  private pooled(make: () => Value, count = 3) {
    const pool = times(count, make)
    return () => this.random.pick(pool)
  }
}
