import { bodyOf } from './body'
import { compress } from './lz4'
import { malformed } from './refusal'

export const VERSION = 4
export const EVENT_STREAM = -1

export const OPCODE = {
  error: 0x00,
  startup: 0x01,
  ready: 0x02,
  authenticate: 0x03,
  options: 0x05,
  supported: 0x06,
  query: 0x07,
  result: 0x08,
  prepare: 0x09,
  execute: 0x0a,
  register: 0x0b,
  event: 0x0c,
  batch: 0x0d,
  authResponse: 0x0f,
  authSuccess: 0x10,
} as const

export const FRAME_FLAG = { compressed: 0x01, tracing: 0x02, payload: 0x04, warnings: 0x08 } as const

/** Version, flags, a 16-bit stream, the opcode, and the body's length in 32 bits. */
const HEADER_BYTES = 9
const FROM_SERVER = 0x80
/** A shorter body is sent as it is. */
const SHORTEST_COMPRESSED = 512
/** A larger buffer is let go once most of it has been taken. */
const LARGEST_KEPT = 2 ** 18

export interface Frame {
  readonly flags: number
  readonly stream: number
  readonly opcode: number
  readonly body: Buffer
}

export interface Response {
  readonly opcode: number
  readonly body: Uint8Array
  readonly warnings?: readonly string[]
}

/** Cuts a connection's bytes into frames. It takes memory only for the bytes that have arrived. */
export class FrameSplitter {
  /** That of the latest header, also of one that was refused. */
  stream: number = 0
  private bytes: Buffer = Buffer.alloc(0)
  private start: number = 0
  private end: number = 0

  get buffered(): number {
    return this.end - this.start
  }

  clear(): void {
    this.bytes = Buffer.alloc(0)
    this.start = this.end = 0
  }

  push(chunk: Buffer): void {
    const { buffered } = this
    if (buffered > 0 && this.end + chunk.length <= this.bytes.length) {
      this.end += chunk.copy(this.bytes, this.end)
      return
    }
    const rest = this.bytes.subarray(this.start, this.end)
    this.bytes = buffered === 0 ? chunk : Buffer.concat([rest, chunk], 2 * buffered + chunk.length)
    this.start = 0
    this.end = buffered + chunk.length
  }

  /** Undefined until a whole frame has arrived. A header that is wrong, or states more than `limit` bytes, throws. */
  next(limit: number): Frame | undefined {
    const { bytes, start, buffered } = this
    if (buffered < 4) return undefined
    const version = bytes[start]
    const stream = (this.stream = bytes.readInt16BE(start + 2))
    // Drivers look for these words, and then try the version below.
    if (version !== VERSION)
      throw malformed(`Invalid or unsupported protocol version (${version}); supported versions are (4/v4)`)
    if (buffered < HEADER_BYTES) return undefined
    const length = bytes.readUInt32BE(start + 5)
    if (length > limit) throw malformed(`Request is too big: length ${length} exceeds maximum allowed length ${limit}.`)
    if (buffered < HEADER_BYTES + length) return undefined
    this.start += HEADER_BYTES + length
    const body = bytes.subarray(start + HEADER_BYTES, this.start)
    if (this.buffered === 0 || bytes.length > Math.max(4 * this.buffered, LARGEST_KEPT)) {
      this.bytes = Buffer.from(bytes.subarray(this.start, this.end))
      this.start = 0
      this.end = this.bytes.length
    }
    return { flags: bytes[start + 1], stream, opcode: bytes[start + 4], body }
  }
}

export function encodeFrame(stream: number, { opcode, body, warnings = [] }: Response, compresses: boolean): Buffer {
  let parts = warnings.length > 0 ? [bodyOf((out) => out.strings(warnings)), body] : [body]
  let flags = warnings.length > 0 ? FRAME_FLAG.warnings : 0
  if (compresses && body.length >= SHORTEST_COMPRESSED) {
    parts = [compress(Buffer.concat(parts))]
    flags |= FRAME_FLAG.compressed
  }
  const frame = Buffer.concat([Uint8Array.of(FROM_SERVER | VERSION, flags, 0, 0, opcode, 0, 0, 0, 0), ...parts])
  frame.writeInt16BE(stream, 2)
  frame.writeUInt32BE(frame.length - HEADER_BYTES, 5)
  return frame
}
