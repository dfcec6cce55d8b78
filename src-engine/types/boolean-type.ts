import { invalid } from '../errors'
import type { ByteWriter } from './byte-writer'
import { cannotEncode, ScalarType } from './scalar-type'
import { excerpt } from './spelling'

export class BooleanType extends ScalarType {
  constructor() {
    super('boolean', false)
  }

  encode(value: unknown, out: ByteWriter): void {
    if (typeof value !== 'boolean') throw cannotEncode(this, value, 'true or false')
    out.byte(value ? 1 : 0)
  }

  parse(text: string, out: ByteWriter): void {
    const word = text.toLowerCase()
    if (word !== 'true' && word !== 'false') throw invalid(`Unable to make boolean from '${excerpt(text)}'`)
    out.byte(word === 'true' ? 1 : 0)
  }

  validate({ length }: Uint8Array): void {
    if (length > 1) throw invalid(`Expected 1 or 0 byte value (${length})`)
  }

  override writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    out.byte(start === end ? 0 : 1 + Math.sign(bytes[start]))
  }

  protected read(bytes: Uint8Array, start: number): boolean {
    return bytes[start] !== 0
  }
}
