import { corrupt, unsupported } from '../errors'
import type { SibylError } from '../errors'
import { excerpt, isComposite, partSpecs } from '../types'
import type { ScalarKind, TypeSpec } from '../types'

const PACKAGE = 'org.apache.cassandra.db.marshal.'
const DEEPEST = 256

/** With the length of every value, where Cassandra stores none. It does store one for some types of fixed length. */
const SCALARS: readonly (readonly [className: string, kind: ScalarKind, length?: number])[] = [
  ['AsciiType', 'ascii'],
  ['BooleanType', 'boolean', 1],
  ['ByteType', 'tinyint'],
  ['BytesType', 'blob'],
  ['CounterColumnType', 'counter'],
  ['DateType', 'timestamp', 8],
  ['DecimalType', 'decimal'],
  ['DoubleType', 'double', 8],
  ['DurationType', 'duration'],
  // Of the hidden column that COMPACT STORAGE gives to a table of only its key.
  ['EmptyType', 'blob'],
  ['FloatType', 'float', 4],
  ['InetAddressType', 'inet'],
  ['Int32Type', 'int', 4],
  ['IntegerType', 'varint'],
  ['LongType', 'bigint', 8],
  ['ShortType', 'smallint'],
  ['SimpleDateType', 'date'],
  ['TimeType', 'time'],
  ['TimeUUIDType', 'timeuuid', 16],
  ['TimestampType', 'timestamp', 8],
  ['UTF8Type', 'text'],
  ['UUIDType', 'uuid', 16],
]

/** `label:name(parts)`. Only a user type's fields have labels. */
interface Term {
  readonly label: string | undefined
  readonly name: string
  readonly parts: readonly Term[]
}

/** The length of each stored value of the type, or 0 if each is stored with its own. */
export function fixedLength(type: TypeSpec): number {
  if (type.kind === 'vector') return fixedLength(type.element) * type.dimension
  return SCALARS.find(([, kind]) => kind === type.kind)?.[2] ?? 0
}

/** Reads types as the file at `path` spells them, by the names of Java classes. */
export class ClassTypes {
  constructor(private readonly path: string) {}

  partitionKey(text: string): TypeSpec[] {
    const term = this.parse(text)
    return (term.name === 'CompositeType' ? term.parts : [term]).map((part) => this.typeOf(part, true))
  }

  clustering(text: string): { type: TypeSpec; descending: boolean } {
    const term = this.parse(text)
    const descending = term.name === 'ReversedType'
    return { type: this.typeOf(descending ? this.partsOf(term, 1)[0] : term, true), descending }
  }

  column(text: string): TypeSpec {
    const type = this.typeOf(this.parse(text), false)
    if (isComposite(type) && partSpecs(type).some(({ kind }) => kind === 'counter')) {
      throw unsupported(`${this.path} has counters within a ${type.kind}, which are`)
    }
    return type
  }

  /** Only the outermost of the frozen types is marked as such, and tuples and vectors are not. */
  private typeOf(term: Term, frozen: boolean): TypeSpec {
    const inner = (part: Term): TypeSpec => this.typeOf(part, true)
    switch (term.name) {
      case 'FrozenType':
        return inner(this.partsOf(term, 1)[0])
      case 'ListType':
      case 'SetType':
        return { kind: term.name === 'ListType' ? 'list' : 'set', element: inner(this.partsOf(term, 1)[0]), frozen }
      case 'MapType': {
        const [key, value] = this.partsOf(term, 2).map(inner)
        return { kind: 'map', key, value, frozen }
      }
      case 'TupleType':
        return { kind: 'tuple', elements: term.parts.map(inner) }
      case 'VectorType': {
        const [element, { name }] = this.partsOf(term, 2)
        if (!/^[1-9]\d{0,8}$/.test(name)) throw this.malformed()
        return { kind: 'vector', element: inner(element), dimension: Number(name) }
      }
      case 'UserType': {
        if (term.parts.length < 2) throw this.malformed()
        const [keyspace, { name }, ...parts] = term.parts
        const fields = parts.map((part) => ({ name: this.nameOf(part.label), type: inner(part) }))
        return { kind: 'udt', keyspace: keyspace.name, name: this.nameOf(name), fields, frozen }
      }
    }
    const scalar = SCALARS.find(([name]) => name === term.name)
    if (!scalar) throw unsupported(`${this.path} has the type ${excerpt(term.name)}, which is`)
    return { kind: scalar[1] }
  }

  private parse(text: string): Term {
    const tokens = text.match(/[(),:]|[^(),:\s]+/g) ?? []
    let next = 0
    const accept = (token: string): boolean => tokens[next] === token && ++next > 0
    const word = (): string => {
      if (next === tokens.length || '(),:'.includes(tokens[next])) throw this.malformed()
      return tokens[next++]
    }
    const term = (depth: number): Term => {
      if (depth > DEEPEST) throw unsupported(`${this.path} has a type of over ${DEEPEST} levels, which is`)
      const first = word()
      const [label, name] = accept(':') ? [first, word()] : [undefined, first]
      const parts: Term[] = []
      if (accept('(')) {
        do parts.push(term(depth + 1))
        while (accept(','))
        if (!accept(')')) throw this.malformed()
      }
      return { label, name: name.startsWith(PACKAGE) ? name.slice(PACKAGE.length) : name, parts }
    }
    const whole = term(0)
    if (next < tokens.length) throw this.malformed()
    return whole
  }

  private partsOf({ parts }: Term, count: number): readonly Term[] {
    if (parts.length !== count) throw this.malformed()
    return parts
  }

  private nameOf(hex: string | undefined): string {
    if (!hex || !/^([\da-f]{2})+$/.test(hex)) throw this.malformed()
    return Buffer.from(hex, 'hex').toString()
  }

  private malformed(): SibylError {
    return corrupt(this.path, 'the name of a type is malformed')
  }
}
