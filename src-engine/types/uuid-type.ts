import { invalid } from '../errors'
import type { ByteWriter } from './byte-writer'
import { fromHex, toHex } from './bytes'
import { ScalarType } from './scalar-type'
import { excerpt } from './spelling'

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i

/** Where a version 1 UUID keeps its time, from the most significant byte down. */
const TIME_BYTES = [6, 7, 4, 5, 0, 1, 2, 3]

export class UuidType extends ScalarType {
  constructor(name: 'uuid' | 'timeuuid') {
    super(name, false)
  }

  encode(value: unknown, out: ByteWriter): void {
    this.encodeString(value, out)
  }

  parse(text: string, out: ByteWriter): void {
    if (!UUID.test(text)) throw invalid(`Unable to make UUID from '${excerpt(text)}'`)
    if (this.name === 'timeuuid' && text[14] !== '1') throw invalid(`TimeUUID supports only version 1 UUIDs: ${text}`)
    out.raw(fromHex(text.replaceAll('-', '')))
  }

  validate(bytes: Uint8Array): void {
    if (bytes.length === 0) return
    if (bytes.length !== 16) throw invalid(`UUID should be 16 or 0 bytes (${bytes.length})`)
    if (this.name === 'timeuuid' && bytes[6] >> 4 !== 1) throw invalid('Invalid version for TimeUUID type.')
  }

  /** By version, then by time for version 1. The last 8 bytes compare unsigned in a uuid, signed in a timeuuid. */
  override writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    if (start === end) return out.byte(0)
    const version = bytes[start + 6] >> 4
    const signBit = this.name === 'timeuuid' ? 0x80 : 0
    out.byte(version + 1)
    for (let at = 0; at < 8; at++) out.byte(bytes[start + (version === 1 ? TIME_BYTES[at] : at)])
    for (let at = 8; at < 16; at++) out.byte(bytes[start + at] ^ signBit)
  }

  protected read(bytes: Uint8Array, start: number, end: number): string {
    const hex = toHex(bytes, start, end)
    return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`
  }

  protected override spellJson(bytes: Uint8Array): string {
    return `"${this.spell(bytes)}"`
  }
}
