import {
  asBuffer,
  ByteReader,
  ByteStrings,
  readRowRecord,
  sortStrings,
  writeBinary,
  writeRowRecord,
} from '../../../storage'
import type { Binary, Deletion, Row } from '../../../storage'
import { writeSizedBinary } from '../../../storage/binary'
import type { ByteWriter } from '../../../types'
import { rankOf } from './row-source'
import type { RankedSource, RowSource } from './row-source'

// A record holds one item of a source: a byte for its kind, its sized key, and then a deletion or the rest of a row.

const ROW = 0
const RANGE_START = 1
const RANGE_END = 2

function writeEdge(key: Binary, deletion: Deletion | undefined, out: ByteWriter): void {
  out.byte(deletion ? RANGE_START : RANGE_END)
  writeSizedBinary(key, out)
  if (!deletion) return
  out.int64(deletion.timestamp)
  out.varint(deletion.deletedAt)
}

export function writeRecord(source: RowSource, out: ByteWriter): void {
  if (source.isEdge) return writeEdge(source.key, source.rangeDeletion, out)
  out.byte(ROW)
  writeRowRecord(source.row(), out)
}

/** Numbered records, which stand for `bytes` of Cassandra's data. */
export interface Records {
  readonly count: number
  readonly bytes: number
  reader(number: number): ByteReader
  close(): void
}

export class RecordRows implements RankedSource {
  key: Binary = ''
  keyBefore: Binary = ''
  rank: number = 0
  isEdge: boolean = false
  rangeDeletion: Deletion | undefined = undefined
  readonly simple: undefined = undefined
  heldBytes: number = 0
  private number: number = -1

  constructor(private readonly records: Records) {}

  get position(): number {
    return (this.records.bytes * (this.number + 1)) / (this.records.count + 1)
  }

  advance(): boolean {
    if (++this.number >= this.records.count) return false
    const reader = this.records.reader(this.number)
    this.heldBytes = reader.end - reader.position
    const kind = reader.byte()
    this.keyBefore = this.key
    this.key = reader.binary()
    this.rank = rankOf(this.key)
    this.isEdge = kind !== ROW
    if (kind === RANGE_START) this.rangeDeletion = { timestamp: reader.int64(), deletedAt: reader.varint() }
    else if (kind === RANGE_END) this.rangeDeletion = undefined
    return true
  }

  row(): Row {
    const reader = this.records.reader(this.number)
    reader.byte()
    return readRowRecord(reader)
  }

  close(): void {
    this.records.close()
  }
}

/** Reads a source whose partitions come in any order, and gives it in sorted pieces of about `pieceBytes`. It closes it. */
export function* sortedPieces(source: RowSource, pieceBytes: number, tick: () => void): Generator<RankedSource, void> {
  let keys = new ByteStrings()
  let records = new ByteStrings()
  let start = 0
  const finishRecord = (): void => {
    records.finishString()
    writeBinary(source.key, keys.out)
    keys.finishString()
  }
  const addEdge = (deletion: Deletion | undefined): void => {
    writeEdge(source.key, deletion, records.out)
    finishRecord()
  }
  const takePiece = (): RankedSource => {
    const { ids } = sortStrings(keys, tick)
    const taken = records
    const bytes = source.position - start
    const all = asBuffer(taken.out.bytes)
    const reader = (number: number): ByteReader => new ByteReader(all, taken.start(ids[number]), taken.end(ids[number]))
    keys = new ByteStrings()
    records = new ByteStrings()
    start = source.position
    return new RecordRows({ count: ids.length, bytes, reader, close: (): void => {} })
  }

  try {
    while (source.advance()) {
      if (keys.count % 256 === 0) tick()
      if (keys.memory + records.memory >= pieceBytes && !(source.isEdge && !source.rangeDeletion)) {
        // Each piece closes the range that it has opened.
        const isInRange = !source.isEdge && source.rangeDeletion !== undefined
        if (isInRange) addEdge(undefined)
        yield takePiece()
        if (isInRange) addEdge(source.rangeDeletion)
      }
      writeRecord(source, records.out)
      finishRecord()
    }
    if (keys.count > 0) yield takePiece()
  } finally {
    source.close()
  }
}
