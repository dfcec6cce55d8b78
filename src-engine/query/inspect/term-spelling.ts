import { termTypes } from '../../schema'
import { toBinary } from '../../storage'
import type { Binary } from '../../storage'
import type { TableIndex } from '../../store'
import { ByteWriter, isCollection, isText, typeOf, unpackCollection } from '../../types'
import type { CqlType } from '../../types'

/** A vector index has a graph in their place. */
export function hasTerms(index: TableIndex): boolean {
  return index.support('ann') === 'no'
}

/** Between an index's terms and the text that people read and type. */
export class TermSpelling {
  /** One, or a map entry's two. */
  private readonly types: readonly CqlType[]
  /** Whether a term is UTF-8. Any other is an ordered form, which does not keep all of a value's spelling. */
  private readonly isText: boolean

  constructor(private readonly index: TableIndex) {
    const specs = termTypes(index.column.type, index.definition.target)
    this.types = specs.map(typeOf)
    this.isText = specs.length === 1 && isText(specs[0])
  }

  get typeName(): string {
    return this.types[0].name
  }

  /** `value` is that of the indexed column in a row that has the term. */
  spell(term: Binary, value: Uint8Array): string {
    if (this.isText) return Buffer.from(term, 'latin1').toString()
    const { types, index } = this
    const parts = this.partsOf(value).find((some) => index.rule.termOf(...some) === term)
    if (!parts) throw new Error(`Index ${index.definition.name} has a term that its row does not`)
    return types.length === 1 ? types[0].format(parts[0]) : parts.map((part, at) => types[at].literal(part)).join(': ')
  }

  /** The least term that a typed text or value leads to. A text is folded and stemmed as the index's own are. */
  seek(typed: string): Binary {
    if (typed === '') return ''
    if (this.isText) return toBinary(Buffer.from(this.index.rule.filter?.(typed) ?? typed))
    const [value, form] = [new ByteWriter(), new ByteWriter()]
    this.types[0].parse(typed, value)
    this.types[0].writeOrdered(value.bytes, 0, value.length, form)
    return toBinary(form.written())
  }

  /** What each of the value's terms is made from. */
  private partsOf(value: Uint8Array): Uint8Array[][] {
    const { type } = this.index.column
    const { target } = this.index.definition
    if (!isCollection(type) || target === 'full' || target === 'simple') return [[value]]
    const parts = unpackCollection(type, value)
    if (type.kind !== 'map') return parts.map((part) => [part])
    const entries = Array.from({ length: parts.length / 2 }, (_, at) => parts.slice(2 * at, 2 * at + 2))
    return target === 'entries' ? entries : entries.map((entry) => [entry[target === 'keys' ? 0 : 1]])
  }
}
