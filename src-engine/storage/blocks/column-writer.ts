import { ByteWriter } from '../../types'
import { Uint32List } from '../uint32-list'
import type { BlockFileWriter } from './block-file-writer'
import { DEFLATE, OWN_LENGTHS, pack, packBest, RAW, SAME_LENGTH } from './block-format'
import type { BlockAddress, Codec, ColumnEntry } from './block-format'

/** Every codec is tried on one block in this many, and the best of them serves until the next or until deflate fails. */
const TRIAL_INTERVAL = 16
const MIXED = -1

/** The values of one block, end to end. Valid only during the call that is given them. */
export interface BlockValues {
  /** The number of the first in its column. */
  readonly first: number
  readonly bytes: Uint8Array
  readonly view: DataView
  /** For each value, twice the place where it ends, plus one for a null. */
  readonly ends: Uint32Array
}

interface DirectoryEntry {
  address: BlockAddress
  readonly count: number
  readonly fence: Uint8Array
}

const NO_BYTES = new Uint8Array(0)

/** Appends values to a column: a sequence of byte strings and nulls, numbered from 0. */
export class ColumnWriter {
  /** Values can also be written here in place, each followed by `finishValue`. */
  readonly out: ByteWriter = new ByteWriter()
  count: number = 0

  private readonly ends: Uint32List = new Uint32List()
  private readonly lengths: ByteWriter = new ByteWriter()
  private readonly block: ByteWriter = new ByteWriter()
  private readonly directory: DirectoryEntry[] = []
  /** That of the block before, in a sorted column. */
  private lastValue: Uint8Array = NO_BYTES
  private bytes: number = 0
  private codec: Codec = RAW
  /** How many of the directory's entries `takeNewEntries` has given. */
  private taken: number = 0

  constructor(
    private readonly file: BlockFileWriter,
    private readonly sorted: boolean,
    private readonly onBlock?: (values: BlockValues) => void,
  ) {}

  get blockCount(): number {
    return this.directory.length
  }

  add(bytes: Uint8Array, start: number = 0, end: number = bytes.length): void {
    this.out.raw(bytes, start, end)
    this.countValue(0)
  }

  addNull(): void {
    this.countValue(1)
  }

  finishValue(): void {
    this.countValue(0)
  }

  /** Writes the block in hand, if that has any value. */
  endBlock(): void {
    const { block, out } = this
    const ends = this.ends.view()
    if (ends.length === 0) return
    this.onBlock?.({ first: this.count - ends.length, bytes: out.bytes, view: out.view, ends })
    const width = sharedLength(ends)
    block.length = 0
    if (width === MIXED) {
      block.byte(OWN_LENGTHS)
      block.sized(this.lengthsOf(ends))
    } else {
      block.byte(SAME_LENGTH)
      block.varint(width)
    }
    block.raw(out.written())
    this.store(block.written(), Math.max(0, width), this.sorted ? this.takeFence(ends) : NO_BYTES)
    this.bytes += out.length
    out.length = this.ends.length = 0
  }

  /** The directory since the last call, without fences, up to the first block that is still aside. */
  takeNewEntries(): Uint8Array {
    const out = new ByteWriter()
    while (this.directory.at(this.taken)?.address[1]) writeEntry(this.directory[this.taken++], NO_BYTES, out)
    return out.written()
  }

  /** None of its blocks may be aside. */
  finish(): ColumnEntry {
    this.endBlock()
    const out = new ByteWriter()
    for (const entry of this.directory) writeEntry(entry, entry.fence, out)
    return { count: this.count, bytes: this.bytes, directory: this.file.appendWhole(out.written()) }
  }

  private countValue(isNull: number): void {
    const { ends, out } = this
    this.count++
    ends.push(out.length * 2 + isNull)
    if (out.length + ends.length >= this.file.blockBytes) this.endBlock()
  }

  private lengthsOf(ends: Uint32Array): Uint8Array {
    const { lengths } = this
    lengths.length = 0
    for (let i = 0, start = 0; i < ends.length; start = ends[i++] >>> 1) {
      lengths.varint(ends[i] & 1 ? 0 : (ends[i] >>> 1) - start + 1)
    }
    return lengths.written()
  }

  /** As much of the block's first value as it takes to sort after the block before. */
  private takeFence(ends: Uint32Array): Uint8Array {
    const { lastValue, out } = this
    let shared = 0
    while (shared < lastValue.length && lastValue[shared] === out.bytes[shared]) shared++
    this.lastValue = out.bytes.slice((ends.at(-2) ?? 0) >>> 1, out.length)
    return out.bytes.slice(0, Math.min(shared + 1, ends[0] >>> 1))
  }

  private store(content: Uint8Array, width: number, fence: Uint8Array): void {
    const { file } = this
    const isTrial = this.directory.length % TRIAL_INTERVAL === 0
    const entry: DirectoryEntry = { address: [0, 0], count: this.ends.length, fence }
    this.directory.push(entry)
    if (!isTrial && this.codec === DEFLATE) {
      const nextTrial = Math.ceil(this.directory.length / TRIAL_INTERVAL) * TRIAL_INTERVAL
      return file.appendDeflated(content, (address) => {
        entry.address = address
        // The outcome can come late, and says nothing against a trial that has been held since.
        if (address[1] > content.length && this.directory.length <= nextTrial) this.codec = RAW
      })
    }
    const packed = isTrial ? packBest(content, width) : pack(content, this.codec, width)
    if (isTrial) this.codec = packed.codec
    entry.address = file.append(packed, content.length)
  }
}

function writeEntry({ address, count }: DirectoryEntry, fence: Uint8Array, out: ByteWriter): void {
  for (const number of [...address, count]) out.varint(number)
  out.sized(fence)
}

function sharedLength(ends: Uint32Array): number {
  const step = ends[0]
  if (step & 1) return MIXED
  for (let i = 1; i < ends.length; i++) if (ends[i] - ends[i - 1] !== step) return MIXED
  return step >>> 1
}
