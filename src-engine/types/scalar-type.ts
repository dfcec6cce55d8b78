import { invalid, type SibylError } from '../errors'
import type { ByteWriter } from './byte-writer'
import { toHex } from './bytes'
import type { CqlType, CqlValue, ScalarKind, TypeSpec } from './cql-type'
import { writeOrderedBytes } from './ordered'
import { describeValue, quoteCql } from './spelling'

/**
 * What the scalar types share, above all the zero-length value that Cassandra allows in most of them: it decodes
 * to null, prints as nothing and sorts first. `read` and `spell` never see it.
 */
export abstract class ScalarType implements CqlType {
  readonly spec: TypeSpec

  /** `quoted` says whether a CQL literal of the type is a string. */
  constructor(
    readonly name: ScalarKind,
    private readonly quoted: boolean,
  ) {
    this.spec = { kind: name }
  }

  abstract encode(value: unknown, out: ByteWriter): void
  abstract parse(text: string, out: ByteWriter): void
  /** Throws unless the bytes are a value of this type. */
  abstract validate(bytes: Uint8Array): void
  protected abstract read(bytes: Uint8Array, start: number, end: number): CqlValue

  /** The text of a CQL constant, of a kind that the type takes, to bytes. */
  parseConstant(text: string, out: ByteWriter): void {
    this.parse(text, out)
  }

  decode(bytes: Uint8Array, start: number, end: number): CqlValue {
    return start === end ? null : this.read(bytes, start, end)
  }

  format(bytes: Uint8Array): string {
    return bytes.length === 0 ? '' : this.spell(bytes)
  }

  literal(bytes: Uint8Array): string {
    if (bytes.length === 0) return this.blobCall(bytes)
    return this.quoted ? quoteCql(this.spell(bytes)) : this.spell(bytes)
  }

  json(bytes: Uint8Array, exact?: boolean): string {
    if (bytes.length === 0) return '""'
    return exact && this.losesInJson?.(bytes) ? `"${this.spell(bytes)}"` : this.spellJson(bytes)
  }

  writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    writeOrderedBytes(bytes, start, end, out)
  }

  protected spell(bytes: Uint8Array): string {
    return String(this.read(bytes, 0, bytes.length))
  }

  protected spellJson(bytes: Uint8Array): string {
    return this.quoted ? `"${this.spell(bytes)}"` : this.spell(bytes)
  }

  /** Whether `spellJson` gives something that does not read back as this value. */
  protected losesInJson?(bytes: Uint8Array): boolean

  /** The literal of a value that no constant can spell. */
  protected blobCall(bytes: Uint8Array): string {
    return `blobAs${this.name[0].toUpperCase()}${this.name.slice(1)}(0x${toHex(bytes)})`
  }

  protected encodeString(value: unknown, out: ByteWriter): void {
    if (typeof value !== 'string') throw cannotEncode(this, value, 'a string')
    this.parse(value, out)
  }
}

export function cannotEncode(type: CqlType, value: unknown, expected: string): SibylError {
  return invalid(`Type ${type.name} takes ${expected}, not ${describeValue(value)}`)
}
