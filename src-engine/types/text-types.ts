import { invalid } from '../errors'
import type { ByteWriter } from './byte-writer'
import { fromHex, toHex } from './bytes'
import { cannotEncode, ScalarType } from './scalar-type'
import { excerpt, quoteCql, quoteJson } from './spelling'

// A leading U+FEFF belongs to the value.
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

export class TextType extends ScalarType {
  constructor(name: 'text' | 'ascii') {
    super(name, true)
  }

  encode(value: unknown, out: ByteWriter): void {
    this.encodeString(value, out)
  }

  parse(text: string, out: ByteWriter): void {
    const start = out.length
    out.utf8(text)
    if (out.length - start === text.length) return
    if (this.name === 'text' && !/\p{Surrogate}/u.test(text)) return
    out.length = start
    if (this.name === 'ascii') throw invalid(`Invalid ASCII character in string literal: '${excerpt(text)}'`)
    throw invalid(`The text ${JSON.stringify(excerpt(text))} has a lone surrogate, which UTF-8 cannot hold`)
  }

  validate(bytes: Uint8Array): void {
    const high = bytes.find((byte) => byte >= 0x80)
    if (high === undefined) return
    if (this.name === 'ascii') throw invalid(`Invalid byte for ascii: ${high - 0x100}`)
    try {
      decoder.decode(bytes)
    } catch {
      throw invalid("String didn't validate.")
    }
  }

  override decode(bytes: Uint8Array, start: number, end: number): string {
    return this.read(bytes, start, end)
  }

  override literal(bytes: Uint8Array): string {
    return quoteCql(this.format(bytes))
  }

  protected read(bytes: Uint8Array, start: number, end: number): string {
    return decoder.decode(bytes.subarray(start, end))
  }

  protected override spellJson(bytes: Uint8Array): string {
    return quoteJson(this.spell(bytes))
  }
}

export class BlobType extends ScalarType {
  constructor() {
    super('blob', false)
  }

  encode(value: unknown, out: ByteWriter): void {
    if (value instanceof Uint8Array) out.raw(value)
    else if (value instanceof ArrayBuffer) out.raw(new Uint8Array(value))
    else throw cannotEncode(this, value, 'a Uint8Array')
  }

  parse(text: string, out: ByteWriter): void {
    if (!/^0x/i.test(text)) throw invalid(`cannot parse '${excerpt(text)}' as hex bytes: a blob starts with 0x`)
    const digits = text.slice(2)
    if (digits.length % 2 === 1 || /[^\da-f]/i.test(digits)) {
      throw invalid(`cannot parse '${excerpt(digits)}' as hex bytes`)
    }
    out.raw(fromHex(digits))
  }

  validate(): void {
    // Any bytes are a blob.
  }

  override decode(bytes: Uint8Array, start: number, end: number): Uint8Array {
    return this.read(bytes, start, end)
  }

  override format(bytes: Uint8Array): string {
    return `0x${toHex(bytes)}`
  }

  override literal(bytes: Uint8Array): string {
    return this.format(bytes)
  }

  override json(bytes: Uint8Array): string {
    return `"${this.format(bytes)}"`
  }

  /** Not `slice`, which on a Node.js buffer shares memory. */
  protected read(bytes: Uint8Array, start: number, end: number): Uint8Array {
    return new Uint8Array(bytes.subarray(start, end))
  }
}
