import { malformed } from '../errors'

/**
 * Reads what a `ByteWriter` wrote. The bytes have passed a checksum, which anyone can forge. So nothing is checked but
 * what could make a reader loop or allocate without end.
 */
export class ByteReader {
  constructor(
    public bytes: Buffer,
    public position: number = 0,
    public end: number = bytes.length,
  ) {}

  get done(): boolean {
    return !(this.position < this.end)
  }

  byte(): number {
    return this.bytes[this.position++]
  }

  varint(): number {
    let value = 0
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.bytes[this.position++]
      value += (byte & 0x7f) * scale
      if (!(byte & 0x80)) return value
    }
  }

  /** A varint that tells how many things follow, of a byte at least each. */
  count(): number {
    const count = this.varint()
    if (!(count <= this.end - this.position)) throw malformed()
    return count
  }

  /** A number where that is exact, else a bigint. */
  int64(): number | bigint {
    const at = this.position
    this.position += 8
    const value = this.bytes.readInt32BE(at) * 2 ** 32 + this.bytes.readUInt32BE(at + 4)
    return Number.isSafeInteger(value) ? value : this.bytes.readBigInt64BE(at)
  }

  /** A view of the source, not a copy. */
  sized(): Buffer {
    const length = this.count()
    return this.bytes.subarray(this.position, (this.position += length))
  }

  binary(): string {
    const length = this.count()
    return this.bytes.toString('latin1', this.position, (this.position += length))
  }
}

/** The same memory as a Buffer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
}
