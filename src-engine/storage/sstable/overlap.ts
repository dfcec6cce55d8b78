import { damageOf, malformed } from '../../errors'
import { ByteWriter } from '../../types'
import type { Binary } from '../binary'
import type { Bitset } from '../bitset'
import type { BlockFile } from '../blocks/block-file'
import type { BlockFileWriter } from '../blocks/block-file-writer'
import { addNumberList, readNumberList, writeNumberList } from '../blocks/number-list'
import { ByteReader } from '../byte-reader'
import { covers, mergeData } from '../rows/merge'
import { MOST_COLUMN_IDS } from '../rows/row'
import type { Row } from '../rows/row'
import { partitionOf } from '../rows/row-key'
import type { KeyLayout } from '../rows/row-key'
import { Uint32List } from '../uint32-list'
import { RowStanding } from './row-standing'
import type { SSTable } from './sstable'
import { Twins } from './twins'

/** An overlap file belongs to a new SSTable, and records how it and each of its `partners` bear on each other. */
export interface OverlapProperties {
  readonly partners: readonly number[]
  /** The SSTables that were too damaged to be compared with it. All rows of both count as tangled. */
  readonly unread: readonly number[]
}

/** What is found of one SSTable's rows on account of another. */
interface Side {
  readonly standing: RowStanding
  readonly split: Uint32List
}

function blobName(subject: SSTable, cause: SSTable): string {
  return `${subject.number}.${cause.number}`
}

function nextList(record: ByteReader): ByteReader {
  return new ByteReader(record.sized())
}

function splitRows(record: ByteReader, { rowCount }: SSTable): Uint32Array {
  const rows = new Uint32List()
  readNumberList(nextList(record), rows)
  const { items, length } = rows
  for (let place = 0; place < length; place++) {
    if (items[place] >= (place + 1 < length ? items[place + 1] : rowCount)) throw malformed()
  }
  return rows.view()
}

/** Adds what the file records of an SSTable's rows on account of `cause`. It leaves `unsettled` without the tangled. */
export function readOverlap(file: BlockFile<OverlapProperties>, cause: SSTable, into: RowStanding): void {
  file.decoding('a list of rows', () => decode(file, cause, into))
}

function decode(file: BlockFile<OverlapProperties>, cause: SSTable, into: RowStanding): void {
  const record = new ByteReader(file.blob(blobName(into.sstable, cause)))
  const rows = splitRows(record, into.sstable)
  for (const row of rows) into.unsettled.add(row)
  if (rows.length > 0) {
    const twins = splitRows(new ByteReader(file.blob(blobName(cause, into.sstable))), cause)
    if (twins.length !== rows.length) throw malformed()
    into.twins.push(new Twins(cause, rows, twins))
  }
  addNumberList(nextList(record), into.superseded)
  addNumberList(nextList(record), into.tangled)
  while (!record.done) {
    const columnId = record.varint()
    if (!(columnId < MOST_COLUMN_IDS)) throw malformed()
    addNumberList(nextList(record), into.outdatedIn(columnId))
  }
}

/** A partner that is damaged does not fail it, so that its table can still be flushed. `open` gives a partner by its number. */
export async function writeOverlap(
  file: BlockFileWriter,
  layout: KeyLayout,
  sstable: SSTable,
  partners: readonly number[],
  open: (number: number) => SSTable,
  tick: () => void,
): Promise<void> {
  const unread: number[] = []
  for (const partner of partners) {
    try {
      for (const [name, blob] of overlapBlobs(layout, sstable, open(partner), tick)) file.blob(name, blob)
    } catch (error) {
      if ([undefined, sstable.file.path].includes(damageOf(error)?.file)) throw error
      unread.push(partner)
    }
  }
  const properties: OverlapProperties = { partners: partners.filter((one) => !unread.includes(one)), unread }
  await file.finish(properties)
}

/** What an SSTable's overlap file holds of one partner, by name. */
export function overlapBlobs(
  layout: KeyLayout,
  sstable: SSTable,
  partner: SSTable,
  tick: () => void,
): [name: string, blob: Uint8Array][] {
  const [small, large] = sstable.rowCount <= partner.rowCount ? [sstable, partner] : [partner, sstable]
  const [ofSmall, ofLarge] = compare(layout, small, large, tick)
  return [
    [blobName(small, large), encode(ofSmall)],
    [blobName(large, small), encode(ofLarge)],
  ]
}

function compare(layout: KeyLayout, small: SSTable, large: SSTable, tick: () => void): Side[] {
  const sides = [small, large].map((sstable): Side => ({ standing: new RowStanding(sstable), split: new Uint32List() }))
  const [ofSmall, ofLarge] = sides.map(({ standing }) => standing)
  if (liesBefore(small, large) || liesBefore(large, small)) return sides
  // A head is always merged with its other versions, and can be large.
  if ([small, large].every(({ properties }) => properties.heads === properties.rows)) return sides
  let partition: Binary | undefined
  for (let number = 0; number < small.rowCount; number++) {
    if (number % 1024 === 0) tick()
    const key = small.keys.binary(number)
    if (!large.mayContain(key)) continue
    if (large.properties.heads > 0 && (partition === undefined || !key.startsWith(partition))) {
      partition = partitionOf(key)
      const head = large.head(partition)
      if (head) ofSmall.noteHead(head)
    }
    if (layout.isHead(key)) {
      ofLarge.noteHead(small.row(number, key))
      continue
    }
    const twin = large.keys.find(key)
    if (twin < 0) continue
    const inSmall = small.row(number, key)
    const inLarge = large.row(twin, key)
    const smallCovers = covers(inSmall, inLarge)
    const largeCovers = covers(inLarge, inSmall)
    // Of two equal versions the newer file's stands, so that among several exactly one does.
    if (smallCovers && (!largeCovers || small.number > large.number)) ofLarge.superseded.add(twin)
    else if (largeCovers) ofSmall.superseded.add(number)
    else noteShared(sides, [number, twin], lostColumns(inSmall, inLarge))
  }
  return sides
}

/** Whether all the partitions of one come before those of the other. */
function liesBefore(first: SSTable, second: SSTable): boolean {
  if (first.rowCount === 0 || second.rowCount === 0) return true
  return partitionOf(first.keys.binary(first.rowCount - 1)) < partitionOf(second.keys.binary(0))
}

/** For each version, the columns in which the other's cell is the row's. Undefined unless every cell has one such owner. */
function lostColumns(a: Row, b: Row): number[][] | undefined {
  if (a.deletion || b.deletion) return undefined
  const lost: number[][] = [[], []]
  for (let id = 0; id < Math.max(a.cells.length, b.cells.length); id++) {
    const [ofA, ofB] = [a.cells[id], b.cells[id]]
    if (!ofA && !ofB) continue
    const aWins = !ofB || (!!ofA && mergeData(ofA, ofB, undefined) === ofA)
    const bWins = !ofA || (!!ofB && mergeData(ofB, ofA, undefined) === ofB)
    if (aWins === bWins) return undefined
    lost[aWins ? 1 : 0].push(id)
  }
  return lost
}

function noteShared(sides: readonly Side[], numbers: readonly number[], lost: number[][] | undefined): void {
  sides.forEach(({ standing, split }, place) => {
    if (!lost) return standing.tangled.add(numbers[place])
    split.push(numbers[place])
    for (const id of lost[place]) standing.outdatedIn(id).add(numbers[place])
  })
}

function encode({ standing, split }: Side): Uint8Array {
  const out = new ByteWriter()
  const write = ({ items, length }: Uint32List): void => {
    const list = new ByteWriter()
    writeNumberList(items, 0, length, list)
    out.sized(list.written())
  }
  write(split)
  write(membersOf(standing.superseded))
  write(membersOf(standing.tangled))
  standing.outdated.forEach((set, id) => {
    if (!set) return
    out.varint(id)
    write(membersOf(set))
  })
  return out.written()
}

function membersOf(set: Bitset): Uint32List {
  const members = new Uint32List()
  for (let member = set.next(0); member < set.capacity; member = set.next(member + 1)) members.push(member)
  return members
}
