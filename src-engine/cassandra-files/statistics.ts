import { crc32 } from 'node:zlib'
import { ByteInput } from './byte-input'
import type { SSTableHeader, StoredColumn } from './cassandra-sstable'
import { ClassTypes } from './class-types'
import { ClusteringValues } from './clustering-values'

const VALIDATION = 0
const FIGURES = 2
const SERIALIZATION = 3

/** 22 September 2015, from which the least times are counted. */
const EPOCH_SECONDS = 1_442_880_000

/** The times in Data.db are stored as what they add to these. */
export interface TimeBases {
  readonly timestamp: bigint
  readonly second: number
  readonly ttl: number
}

export interface Statistics {
  readonly header: Omit<SSTableHeader, 'version' | 'compression' | 'dataBytes'>
  readonly bases: TimeBases
  /** Whether it is in a format of 5.0, which lays out deletions in another way. */
  readonly isFive: boolean
}

/** Reads Statistics.db. */
export function readStatistics(path: string, bytes: Buffer, isFive: boolean): Statistics {
  const part = checkedParts(new ByteInput(path, bytes))
  const types = new ClassTypes(path)
  const validation = part(VALIDATION)
  const partitioner = validation.text(validation.uint16()).replace(/^.*\./, '')

  const input = part(SERIALIZATION)
  const word = (): string => input.text(input.size())
  const low = BigInt(input.vint() >>> 0)
  const bases = {
    timestamp: BigInt.asIntN(64, (BigInt(input.high) << 32n) + low + BigInt(EPOCH_SECONDS) * 1_000_000n),
    second: input.vint() + EPOCH_SECONDS,
    ttl: input.vint(),
  }
  const partitionKey = types.partitionKey(word())
  const clustering = listOf(input, () => types.clustering(word()))
  const columns = [true, false].flatMap((isStatic) =>
    listOf(input, (): StoredColumn => ({ name: word(), type: types.column(word()), isStatic })),
  )
  if (new Set(columns.map(({ type }) => type.kind === 'counter')).size > 1) {
    throw input.damaged('it has counters beside other columns')
  }
  const figures = readFigures(part(FIGURES), types, isFive)
  return { header: { partitioner, partitionKey, clustering, columns, ...figures }, bases, isFive }
}

/** The file is a count, a table of kinds and offsets, and the parts. A checksum follows each of these. */
function checkedParts(input: ByteInput): (kind: number) => ByteInput {
  const { bytes } = input
  const verify = (start: number, end: number, seed: number = 0): number => {
    if (start > end || end + 4 > bytes.length) throw input.damaged('it ends too soon')
    const sum = crc32(bytes.subarray(start, end), seed)
    if (sum !== bytes.readUInt32BE(end)) throw input.damaged(`the checksum at byte ${end} does not match`)
    return sum
  }
  const count = input.uint32()
  verify(8, 8 + count * 8, verify(0, 4))
  input.take(4)
  const entries = Array.from({ length: count }, () => ({ kind: input.uint32(), start: input.uint32() }))
  const parts = new Map<number, Buffer>()
  entries.forEach(({ kind, start }, place) => {
    const end = (entries.at(place + 1)?.start ?? bytes.length) - 4
    verify(start, end)
    parts.set(kind, bytes.subarray(start, end))
  })
  return (kind) => {
    const part = parts.get(kind)
    if (!part) throw input.damaged('one of its parts is missing')
    return new ByteInput(input.path, part)
  }
}

type Figures = Pick<SSTableHeader, 'oldestWrite' | 'newestWrite' | 'rows' | 'partitions'>

function readFigures(input: ByteInput, types: ClassTypes, isFive: boolean): Figures {
  // Two histograms, of the partitions' sizes and of their cells, and a place in the commit log.
  let partitions = 0
  for (let buckets = input.uint32(); buckets > 0; buckets--) {
    input.take(8)
    partitions += input.uint64()
  }
  input.take(input.uint32() * 16 + 12)
  const oldestWrite = input.int64()
  const newestWrite = input.int64()
  // The ranges of deletions and TTLs, the compression ratio, a histogram of deletions, the level and the repair.
  input.take(28)
  input.take(input.uint32() * (isFive ? 12 : 16) + 12)
  // The least and the greatest clustering values.
  if (isFive) {
    const clustering = listOf(input, () => types.clustering(input.text(input.size())).type)
    const values = new ClusteringValues(input, clustering)
    for (let bound = 0; bound < 2; bound++) {
      input.byte()
      values.readPrefix()
    }
  } else {
    for (let bound = 0; bound < 2; bound++) for (let left = input.uint32(); left > 0; left--) input.take(input.uint16())
  }
  // Whether there are counters from before 2.1, and the number of cells.
  input.take(9)
  return { oldestWrite, newestWrite, rows: input.uint64(), partitions }
}

/** `read` must take a byte or more, so that a false count ends with the input. */
function listOf<Entry>(input: ByteInput, read: () => Entry): Entry[] {
  const entries: Entry[] = []
  for (let left = input.size(); left > 0; left--) entries.push(read())
  return entries
}
