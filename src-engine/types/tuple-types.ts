import { invalid } from '../errors'
import { countAbsent } from './absent-fields'
import { ByteWriter } from './byte-writer'
import { readInt32 } from './bytes'
import { misspelled, splitFields } from './collection-text'
import { CompositeType, isPlainObject, type PartType, type TextParser } from './composite-type'
import type { CqlValue, TupleSpec, UserTypeSpec } from './cql-type'
import { gather, gatherSpellings } from './gather'
import { jsonName } from './json-value'
import { quoteName } from './names'
import { cannotEncode } from './scalar-type'
import { excerpt, quoteJson } from './spelling'

/** The marks of an ordered form, in the order that they must sort. */
const ZERO_LENGTH = 0
const END = 1
const NULL = 2
const FIELD = 3

/** The value of a tuple or a user type: each field as a 32-bit length and its bytes, or as -1 if it is null. */
export function packFields(parts: readonly (Uint8Array | null)[]): Uint8Array {
  const out = new ByteWriter()
  for (const part of parts) {
    out.int32(part ? part.length : -1)
    if (part) out.raw(part)
  }
  return out.take()
}

/** The parts are views of `bytes`. There may be fewer than the type has fields: the rest are null. */
export function unpackFields(bytes: Uint8Array, most: number = Infinity): (Uint8Array | null)[] {
  const parts: (Uint8Array | null)[] = []
  for (let at = 0; at < bytes.length && parts.length < most;) {
    const size = readInt32(bytes, at)
    const end = at + 4 + Math.max(size, 0)
    if (end > bytes.length) throw invalid(`Not enough bytes to read ${parts.length}th component`)
    parts.push(size < 0 ? null : bytes.subarray(at + 4, end))
    at = end
  }
  return parts
}

const fieldPlaces = new WeakMap<UserTypeSpec, ReadonlyMap<string, number>>()

export function placeOfField(spec: UserTypeSpec, name: string): number | undefined {
  let places = fieldPlaces.get(spec)
  if (!places) fieldPlaces.set(spec, (places = new Map(spec.fields.map((field, place) => [field.name, place]))))
  return places.get(name)
}

abstract class FieldsType<Spec extends TupleSpec | UserTypeSpec> extends CompositeType<Spec> {
  validate(bytes: Uint8Array): void {
    const parts = unpackFields(bytes, this.partTypes.length + 1)
    if (parts.length > this.partTypes.length) {
      throw invalid(`Invalid remaining data after end of ${this.spec.kind === 'udt' ? 'UDT' : 'tuple'} value`)
    }
    parts.forEach((part, at) => part && this.partTypes[at].validate(part))
  }

  /** Nulls at the end leave no mark, so a form stays the same when its type gains fields. */
  writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    const parts = unpackFields(bytes.subarray(start, end))
    while (parts.at(-1) === null) parts.pop()
    parts.forEach((part, at) => {
      out.byte(part ? FIELD : NULL)
      if (part) this.partTypes[at].writeOrdered(part, 0, part.length, out)
    })
    out.byte(start === end ? ZERO_LENGTH : END)
  }

  protected decodeFields(bytes: Uint8Array): CqlValue[] {
    const parts = unpackFields(bytes)
    countAbsent(this.partTypes.length - parts.length)
    return this.partTypes.map((type, at) => {
      const part = parts[at]
      return part ? type.decode(part, 0, part.length) : null
    })
  }

  /** One for each field of the type. */
  protected spellFields(bytes: Uint8Array, spell: (type: PartType, part: Uint8Array) => string): string[] {
    const parts = unpackFields(bytes)
    return gatherSpellings(bytes, this.partTypes, (type, at) => {
      const part = parts[at]
      return part ? spell(type, part) : 'null'
    })
  }

  protected writeFields<Field>(
    fields: readonly (Field | null | undefined)[],
    out: ByteWriter,
    write: (field: Field, at: number, scratch: ByteWriter) => void,
  ): void {
    const scratch = new ByteWriter()
    const parts = gather(this.partTypes, (_, at) => {
      const field = fields[at]
      if (field === null || field === undefined) return null
      write(field, at, scratch)
      return scratch.take()
    })
    out.raw(packFields(parts))
  }
}

export class TupleType extends FieldsType<TupleSpec> {
  decode(bytes: Uint8Array, start: number, end: number): CqlValue {
    return start === end ? null : this.decodeFields(bytes.subarray(start, end))
  }

  encode(value: unknown, out: ByteWriter): void {
    const { length } = this.partTypes
    if (!Array.isArray(value)) throw cannotEncode(this, value, 'an array')
    if (value.length !== length) throw invalid(`Type ${this.name} takes ${length} elements, not ${value.length}`)
    this.writeFields<unknown>(value, out, (field, at, scratch) => this.partTypes[at].encode(field, scratch))
  }

  parseWith(parsers: readonly TextParser[], text: string, out: ByteWriter): void {
    const fields = splitFields(text, 'tuple')
    if (fields.length !== parsers.length) {
      throw misspelled('tuple', text, `it must have ${parsers.length} elements, not ${fields.length}`)
    }
    this.writeFields(fields, out, (field, at, scratch) => this.parsePart(parsers, at, field, scratch))
  }

  format(bytes: Uint8Array): string {
    return `(${this.spellFields(bytes, (type, part) => this.formatPart(type, part)).join(', ')})`
  }

  /** A short tuple stays short: as a partition key it has a token of its own. */
  literal(bytes: Uint8Array): string {
    const fields = this.spellFields(bytes, (type, part) => type.literal(part))
    return `(${fields.slice(0, Math.max(1, unpackFields(bytes).length)).join(', ')})`
  }

  json(bytes: Uint8Array, exact?: boolean): string {
    return `[${this.spellFields(bytes, (type, part) => type.json(part, exact)).join(', ')}]`
  }
}

export class UserType extends FieldsType<UserTypeSpec> {
  private readonly names: readonly string[] = this.spec.fields.map(({ name }) => name)

  decode(bytes: Uint8Array, start: number, end: number): CqlValue {
    if (start === end) return null
    return Object.fromEntries(this.decodeFields(bytes.subarray(start, end)).map((value, at) => [this.names[at], value]))
  }

  encode(value: unknown, out: ByteWriter): void {
    if (!isPlainObject(value)) throw cannotEncode(this, value, 'a plain object')
    const fields: unknown[] = []
    for (const [name, field] of Object.entries(value)) fields[this.placeOf(name)] = field
    this.writeFields(fields, out, (field, at, scratch) => this.partTypes[at].encode(field, scratch))
  }

  /** cqlsh writes a field's name as it is, and JSON may have it in a second pair of quotes. */
  parseWith(parsers: readonly TextParser[], text: string, out: ByteWriter): void {
    const parts = splitFields(text, 'user type')
    const fields: (string | null)[] = []
    for (let at = 0; at < parts.length; at += 2) {
      const name = parts[at] ?? 'null'
      const place = this.placeOf(this.names.includes(name) ? name : jsonName(name))
      if (place in fields) throw misspelled('user type', text, `the field ${excerpt(name)} is given twice`)
      fields[place] = parts[at + 1]
    }
    this.writeFields(fields, out, (field, at, scratch) => this.parsePart(parsers, at, field, scratch))
  }

  format(bytes: Uint8Array): string {
    const values = this.spellFields(bytes, (type, part) => this.formatPart(type, part))
    return this.enclose(values, (name) => (quoteName(name) === name ? name : JSON.stringify(name)))
  }

  literal(bytes: Uint8Array): string {
    return this.enclose(
      this.spellFields(bytes, (type, part) => type.literal(part)),
      quoteName,
    )
  }

  json(bytes: Uint8Array, exact?: boolean): string {
    const values = this.spellFields(bytes, (type, part) => type.json(part, exact))
    return this.enclose(values, (name) => quoteJson(name === name.toLowerCase() ? name : `"${name}"`))
  }

  private placeOf(name: string): number {
    const place = placeOfField(this.spec, name)
    if (place === undefined)
      throw invalid(`Unknown field '${excerpt(name)}' in value of user defined type ${this.spec.name}`)
    return place
  }

  private enclose(values: readonly string[], spellName: (name: string) => string): string {
    return `{${values.map((value, at) => `${spellName(this.names[at])}: ${value}`).join(', ')}}`
  }
}
