const encoder = new TextEncoder()

/** Below this many bytes a plain loop beats a call into the runtime. */
const SHORT = 48

/** A growing buffer. Numbers are big-endian. `bytes` and `view` are replaced whenever it grows. */
export class ByteWriter {
  bytes: Uint8Array<ArrayBuffer>
  view: DataView
  length: number = 0

  constructor(capacity: number = 64) {
    this.bytes = new Uint8Array(capacity)
    this.view = new DataView(this.bytes.buffer)
  }

  /** Makes room for `count` more bytes. */
  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return
    const grown = new Uint8Array(Math.max(this.length + count, this.bytes.length * 2))
    grown.set(this.written())
    this.bytes = grown
    this.view = new DataView(grown.buffer)
  }

  byte(value: number): void {
    this.reserve(1)
    this.bytes[this.length++] = value
  }

  int16(value: number): void {
    this.reserve(2)
    this.view.setInt16(this.length, value)
    this.length += 2
  }

  int32(value: number): void {
    this.reserve(4)
    this.view.setInt32(this.length, value)
    this.length += 4
  }

  /** A `number` must be a safe integer. */
  int64(value: number | bigint): void {
    this.reserve(8)
    if (typeof value === 'bigint') {
      this.view.setBigInt64(this.length, value)
    } else {
      this.view.setInt32(this.length, Math.floor(value / 2 ** 32))
      this.view.setUint32(this.length + 4, value >>> 0)
    }
    this.length += 8
  }

  float32(value: number): void {
    this.reserve(4)
    this.view.setFloat32(this.length, value)
    this.length += 4
  }

  float64(value: number): void {
    this.reserve(8)
    this.view.setFloat64(this.length, value)
    this.length += 8
  }

  /** A non-negative safe integer, seven bits a byte, low bits first. */
  varint(value: number): void {
    this.reserve(8)
    while (value >= 0x80) {
      this.bytes[this.length++] = (value & 0x7f) | 0x80
      value = Math.floor(value / 0x80)
    }
    this.bytes[this.length++] = value
  }

  raw(source: Uint8Array, start: number = 0, end: number = source.length): void {
    this.reserve(end - start)
    const bytes = this.bytes
    if (end - start < SHORT) {
      for (let from = start, to = this.length; from < end;) bytes[to++] = source[from++]
    } else {
      bytes.set(source.subarray(start, end), this.length)
    }
    this.length += end - start
  }

  /** The length as a varint, then the bytes. */
  sized(source: Uint8Array): void {
    this.varint(source.length)
    this.raw(source)
  }

  utf8(text: string): void {
    this.reserve(text.length * 3)
    const bytes = this.bytes
    let done = 0
    if (text.length < SHORT) {
      while (done < text.length && text.charCodeAt(done) < 0x80) {
        bytes[this.length + done] = text.charCodeAt(done)
        done++
      }
    }
    this.length += done === text.length ? done : encoder.encodeInto(text, bytes.subarray(this.length)).written
  }

  /** What has been written, as a view that the next write may invalidate. */
  written(): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(0, this.length)
  }

  /** A copy of what has been written. The writer starts again, empty. */
  take(): Uint8Array<ArrayBuffer> {
    const copy = this.bytes.slice(0, this.length)
    this.length = 0
    return copy
  }
}
