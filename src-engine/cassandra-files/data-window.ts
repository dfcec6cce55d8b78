import { unsupported } from '../errors'
import { ByteInput } from './byte-input'
import { ChunkReader } from './chunk-reader'
import type { DataFile } from './chunk-reader'

/** Room that a longer row took is given back. */
const USUAL_BYTES = 128 * 1024
const LONGEST_ROW = 128 * 2 ** 20

/** The part of Data.db, unpacked, that is being read. Places in `input.bytes` hold until `release`. */
export class DataWindow {
  readonly input: ByteInput
  private readonly chunks: ChunkReader
  /** The position of the first of `input.bytes`. */
  private start: number = 0

  constructor(private readonly data: DataFile) {
    this.input = new ByteInput(data.path, Buffer.alloc(0), (end) => this.extend(end))
    this.chunks = new ChunkReader(data)
  }

  get position(): number {
    return this.start + this.input.at
  }

  /** Says that what has been read is no longer in use. */
  release(): void {
    const { input } = this
    const dropped = input.at
    // A move costs as much as is left, so it waits until that is little.
    if (dropped < 8 * (input.end - dropped)) return
    const kept = input.bytes.subarray(dropped, input.end)
    if (input.bytes.length > 4 * this.data.layout.chunkBytes + USUAL_BYTES) input.bytes = Buffer.from(kept)
    else input.bytes.copyWithin(0, dropped, input.end)
    this.start += dropped
    input.at = 0
    input.end -= dropped
  }

  finish(): void {
    this.chunks.finish()
  }

  close(): void {
    this.chunks.close()
  }

  private extend(end: number): void {
    const { input, chunks } = this
    const { dataBytes, chunkBytes } = this.data.layout
    if (this.start + end > dataBytes) return
    if (end > LONGEST_ROW + chunkBytes) {
      throw unsupported(`${input.path} has a row of over ${LONGEST_ROW >> 20} MiB, which is`)
    }
    while (input.end < end) {
      const filled = input.end + chunks.nextLength
      if (filled > input.bytes.length) {
        const grown = Buffer.allocUnsafeSlow(Math.min(Math.max(filled, input.end * 2), dataBytes))
        input.bytes.copy(grown, 0, 0, input.end)
        input.bytes = grown
      }
      chunks.read(new Uint8Array(input.bytes.buffer, input.bytes.byteOffset + input.end, filled - input.end))
      input.end = filled
    }
  }
}
