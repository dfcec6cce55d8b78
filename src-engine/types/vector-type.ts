import { invalid } from '../errors'
import { decodeTogether } from './absent-fields'
import { ByteWriter } from './byte-writer'
import { misspelled, splitCollection } from './collection-text'
import { CompositeType, type PartType, type TextParser } from './composite-type'
import type { CqlValue, TypeSpec, VectorSpec } from './cql-type'
import { checkBuilt, gatherSpellings } from './gather'
import { cannotEncode } from './scalar-type'

/** The types that Cassandra holds to be of one size. It does not count tinyint, smallint, date and time among them. */
const WIDTHS: Partial<Record<TypeSpec['kind'], number>> = {
  boolean: 1,
  int: 4,
  float: 4,
  bigint: 8,
  double: 8,
  timestamp: 8,
  uuid: 16,
  timeuuid: 16,
}

/** The elements one after another. Unless their type has one size, each follows its length as an unsigned vint. */
export class VectorType extends CompositeType<VectorSpec> {
  private readonly element: PartType = this.partTypes[0]
  /** 0 if it varies. */
  private readonly width: number = widthOf(this.spec.element)

  decode(bytes: Uint8Array, start: number, end: number): CqlValue {
    return start === end
      ? null
      : decodeTogether(() => this.unpack(bytes, start, end).map((part) => this.element.decode(part, 0, part.length)))
  }

  encode(value: unknown, out: ByteWriter): void {
    if (!Array.isArray(value) && !(value instanceof Float32Array) && !(value instanceof Float64Array)) {
      throw cannotEncode(this, value, 'an array or a Float32Array')
    }
    this.checkDimension(value.length)
    const scratch = new ByteWriter()
    const start = out.length
    for (const element of value) {
      if (element === null || element === undefined) throw invalid('null is not supported inside vectors')
      this.element.encode(element, scratch)
      this.append(scratch.bytes, scratch.length, out)
      checkBuilt(out.length - start)
      scratch.length = 0
    }
  }

  parseWith(parsers: readonly TextParser[], text: string, out: ByteWriter): void {
    const { dimension } = this.spec
    const parts = splitCollection(text, 'vector')
    if (parts.length !== dimension)
      throw misspelled('vector', text, `it must have ${dimension} elements, not ${parts.length}`)
    const scratch = new ByteWriter()
    const start = out.length
    for (const part of parts) {
      this.parsePart(parsers, 0, part, scratch)
      this.append(scratch.bytes, scratch.length, out)
      checkBuilt(out.length - start)
      scratch.length = 0
    }
  }

  validate(bytes: Uint8Array): void {
    if (bytes.length === 0) throw invalid('Invalid empty vector value')
    for (const part of this.unpack(bytes, 0, bytes.length)) this.element.validate(part)
  }

  format(bytes: Uint8Array): string {
    return this.enclose(bytes, (part) => this.formatPart(this.element, part))
  }

  literal(bytes: Uint8Array): string {
    return this.enclose(bytes, (part) => this.element.literal(part))
  }

  json(bytes: Uint8Array, exact?: boolean): string {
    return this.enclose(bytes, (part) => this.element.json(part, exact))
  }

  writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    out.byte(start === end ? 0 : 1)
    for (const part of this.unpack(bytes, start, end)) this.element.writeOrdered(part, 0, part.length, out)
  }

  pack(parts: readonly Uint8Array[], out: ByteWriter): void {
    this.checkDimension(parts.length)
    for (const part of parts) this.append(part, part.length, out)
  }

  /** The parts are views of `bytes`. */
  unpack(bytes: Uint8Array, start: number, end: number): Uint8Array[] {
    const parts: Uint8Array[] = []
    if (start === end) return parts
    let at = start
    while (parts.length < this.spec.dimension) {
      let size = this.width
      if (size === 0) {
        const extra = Math.clz32(~(bytes[at] << 24))
        size = bytes[at++] & (0xff >> extra)
        for (let left = extra; left > 0; left--) size = size * 256 + bytes[at++]
      }
      if (!(at + size <= end)) throw invalid(`Not enough bytes to read a ${this.name}`)
      parts.push(bytes.subarray(at, at + size))
      at += size
    }
    if (at < end) throw invalid(`Unexpected ${end - at} extraneous bytes after ${this.name} value`)
    return parts
  }

  private append(part: Uint8Array, size: number, out: ByteWriter): void {
    if (this.width === 0) {
      const extra = Math.floor((31 - Math.clz32(size | 1)) / 7)
      out.byte((0xff00 >> extra) | Math.floor(size / 256 ** extra))
      for (let at = extra - 1; at >= 0; at--) out.byte(size >>> (8 * at))
    } else if (size !== this.width) {
      throw invalid(`An element of a ${this.name} must have ${this.width} bytes, not ${size}`)
    }
    out.raw(part, 0, size)
  }

  private checkDimension(count: number): void {
    const { dimension } = this.spec
    if (count !== dimension) throw invalid(`Type ${this.name} takes ${dimension} elements, not ${count}`)
  }

  private enclose(bytes: Uint8Array, spell: (part: Uint8Array) => string): string {
    return `[${gatherSpellings(bytes, this.unpack(bytes, 0, bytes.length), spell).join(', ')}]`
  }
}

function widthOf(spec: TypeSpec): number {
  return spec.kind === 'vector' ? spec.dimension * widthOf(spec.element) : (WIDTHS[spec.kind] ?? 0)
}
