import { invalid } from '../errors'
import { decodeTogether } from './absent-fields'
import { ByteWriter } from './byte-writer'
import { compareBytes, readInt32 } from './bytes'
import { splitCollection } from './collection-text'
import { CompositeType, isPlainObject, type PartType, type TextParser } from './composite-type'
import type { CollectionSpec, CqlValue } from './cql-type'
import { checkElements, gather, gatherSpellings } from './gather'
import { cannotEncode } from './scalar-type'
import { quoteJson } from './spelling'

/** Stands for a null element, which only a result can have, as in `ttl(list)`. It is told by identity. */
export const NULL_PART: Uint8Array = new Uint8Array(0)

/** The marks of an ordered form, in the order that they must sort. */
const ZERO_LENGTH = 0
const END = 1
const PART = 2

/** A 32-bit count of entries, then each part as a 32-bit length and its bytes. A map's entry has two parts. */
export class CollectionType extends CompositeType<CollectionSpec> {
  decode(bytes: Uint8Array, start: number, end: number): CqlValue {
    if (start === end) return null
    const values = decodeTogether(() =>
      this.unpack(bytes, start, end).map((part, at) =>
        part === NULL_PART ? null : this.typeAt(at).decode(part, 0, part.length),
      ),
    )
    if (this.spec.kind === 'list') return values
    if (this.spec.kind === 'set') return new Set(values)
    return new Map(this.entries(values).map(([key, value]) => [key, value]))
  }

  encode(value: unknown, out: ByteWriter): void {
    const scratch = new ByteWriter()
    const isRecord = this.spec.kind === 'map' && isPlainObject(value)
    const parts = gather(this.partsOf(value), (part, at) => {
      if (part === null || part === undefined) throw invalid('null is not supported inside collections')
      // An object's keys are strings, whatever they stand for.
      if (isRecord && at % 2 === 0) this.typeAt(at).parse(String(part), scratch)
      else this.typeAt(at).encode(part, scratch)
      return scratch.take()
    })
    this.pack(parts, out)
  }

  parseWith(parsers: readonly TextParser[], text: string, out: ByteWriter): void {
    const scratch = new ByteWriter()
    const parts = gather(splitCollection(text, this.spec.kind), (part, at) => {
      this.parsePart(parsers, at % parsers.length, part, scratch)
      return scratch.take()
    })
    this.pack(parts, out)
  }

  validate(bytes: Uint8Array): void {
    // A count that the bytes are too few for is `unpack`'s to refuse.
    checkElements(Math.min(readInt32(bytes, 0) * this.partTypes.length, bytes.length / 4 - 1))
    this.unpack(bytes, 0, bytes.length).forEach((part, at) => {
      if (part === NULL_PART) throw invalid('null is not supported inside collections')
      this.typeAt(at).validate(part)
    })
  }

  format(bytes: Uint8Array): string {
    const parts = gatherSpellings(bytes, this.unpack(bytes, 0, bytes.length), (part, at) =>
      part === NULL_PART ? 'null' : this.formatPart(this.typeAt(at), part),
    )
    return this.enclose(parts, this.spec.kind !== 'list')
  }

  literal(bytes: Uint8Array): string {
    const parts = gatherSpellings(bytes, this.unpack(bytes, 0, bytes.length), (part, at) =>
      part === NULL_PART ? 'null' : this.typeAt(at).literal(part),
    )
    return this.enclose(parts, this.spec.kind !== 'list')
  }

  json(bytes: Uint8Array, exact?: boolean): string {
    const isMap = this.spec.kind === 'map'
    const parts = gatherSpellings(bytes, this.unpack(bytes, 0, bytes.length), (part, at) => {
      const json = part === NULL_PART ? 'null' : this.typeAt(at).json(part, exact)
      return isMap && at % 2 === 0 && !json.startsWith('"') ? quoteJson(json) : json
    })
    return this.enclose(parts, isMap)
  }

  writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    this.unpack(bytes, start, end).forEach((part, at) => {
      out.byte(PART)
      this.typeAt(at).writeOrdered(part, 0, part.length, out)
    })
    out.byte(start === end ? ZERO_LENGTH : END)
  }

  pack(parts: readonly Uint8Array[], out: ByteWriter): void {
    const sorted = this.spec.kind === 'list' ? parts : this.sortDistinct(this.entries(parts)).flat()
    out.int32(sorted.length / this.partTypes.length)
    for (const part of sorted) {
      out.int32(part === NULL_PART ? -1 : part.length)
      out.raw(part)
    }
  }

  /** The parts are views of `bytes`. */
  unpack(bytes: Uint8Array, start: number, end: number): Uint8Array[] {
    const parts: Uint8Array[] = []
    if (start === end) return parts
    let at = start
    const readSize = (): number => {
      const size = readInt32(bytes, at)
      at += 4
      if (size < 0 || at + size > end) throw invalid(`Not enough bytes to read a ${this.spec.kind}`)
      return size
    }
    for (let left = readSize() * this.partTypes.length; left > 0; left--) {
      if (at + 4 <= end && readInt32(bytes, at) === -1) {
        parts.push(NULL_PART)
        at += 4
        continue
      }
      const size = readSize()
      parts.push(bytes.subarray(at, at + size))
      at += size
    }
    if (at < end) throw invalid(`Unexpected extraneous bytes after ${this.spec.kind} value`)
    return parts
  }

  private typeAt(position: number): PartType {
    return this.partTypes[position % this.partTypes.length]
  }

  private entries<Part>(parts: readonly Part[]): Part[][] {
    const width = this.partTypes.length
    return Array.from({ length: parts.length / width }, (_, at) => parts.slice(at * width, (at + 1) * width))
  }

  /** Of entries whose keys compare as equal, the first key stands, with the last value. Cassandra picks at random. */
  private sortDistinct(entries: Uint8Array[][]): Uint8Array[][] {
    const scratch = new ByteWriter()
    const sorted = entries
      .map((entry) => {
        this.partTypes[0].writeOrdered(entry[0], 0, entry[0].length, scratch)
        return { entry, form: scratch.take() }
      })
      .sort((a, b) => compareBytes(a.form, b.form))
    const distinct: Uint8Array[][] = []
    sorted.forEach(({ entry, form }, at) => {
      const repeated = at > 0 && compareBytes(sorted[at - 1].form, form) === 0
      if (!repeated) distinct.push(entry)
      else if (this.spec.kind === 'map') distinct[distinct.length - 1][1] = entry[1]
    })
    return distinct
  }

  private partsOf(value: unknown): unknown[] {
    if (this.spec.kind !== 'map') {
      if (Array.isArray(value) || value instanceof Set) return [...value]
      throw cannotEncode(this, value, 'an array or a Set')
    }
    if (value instanceof Map) return [...value].flat()
    if (isPlainObject(value)) return Object.entries(value).flat()
    throw cannotEncode(this, value, 'a Map or a plain object')
  }

  private enclose(parts: string[], inBraces: boolean): string {
    const entries = this.entries(parts).map((entry) => entry.join(': '))
    return inBraces ? `{${entries.join(', ')}}` : `[${entries.join(', ')}]`
  }
}
