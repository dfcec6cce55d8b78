import { ByteWriter } from '../../types'
import { prefixRange } from '../binary'
import type { Binary } from '../binary'
import { Bitset } from '../bitset'
import type { BlockFile } from '../blocks/block-file'
import type { BlockFileWriter } from '../blocks/block-file-writer'
import { addNumberList, writeNumberList } from '../blocks/number-list'
import { ByteReader } from '../byte-reader'
import { covers } from '../rows/merge'
import type { Row } from '../rows/row'
import { partitionOf } from '../rows/row-key'
import type { KeyLayout } from '../rows/row-key'
import { Uint32List } from '../uint32-list'
import type { SSTable } from './sstable'

/** How the rest of a table bears on the rows of one SSTable. A row in neither set is what a query sees, as it is. */
export class RowStanding {
  /** The row can be passed over: another SSTable's version holds all that it does, or a tombstone covers it whole. */
  readonly superseded: Bitset
  /** The row must be merged with its other versions before anything is known of it. */
  readonly unsettled: Bitset

  constructor(private readonly sstable: SSTable) {
    this.superseded = new Bitset(sstable.rowCount)
    this.unsettled = new Bitset(sstable.rowCount)
  }

  /** Takes account of a head that lies elsewhere. */
  noteHead(head: Row): void {
    if (!this.sstable.mayContain(head.key)) return
    const whole = head.deletion ? [{ ...prefixRange(head.key), deletion: head.deletion }] : []
    for (const range of [...whole, ...head.ranges]) {
      const rows = range.deletion.timestamp >= this.sstable.newestWrite ? this.superseded : this.unsettled
      rows.addRange(...this.sstable.rowsIn(range))
    }
  }

  /** Takes account of a version of a row that lies in a memtable. */
  noteWrite(key: Binary): void {
    const number = this.sstable.find(key)
    if (number >= 0) this.unsettled.add(number)
  }
}

/** An overlap file belongs to a new SSTable, and records how it and each of its `partners` bear on each other. */
export interface OverlapProperties {
  readonly partners: readonly number[]
}

const SETS = ['superseded', 'unsettled'] as const

function blobName(subject: number, cause: number, set: (typeof SETS)[number]): string {
  return `${subject}.${cause}.${set}`
}

/** Adds what the file records of the rows of `subject` on account of `cause`. */
export function readOverlap(
  file: BlockFile<OverlapProperties>,
  subject: SSTable,
  cause: SSTable,
  into: RowStanding,
): void {
  for (const set of SETS)
    addNumberList(new ByteReader(file.blob(blobName(subject.number, cause.number, set))), into[set])
}

export async function writeOverlap(
  file: BlockFileWriter,
  layout: KeyLayout,
  sstable: SSTable,
  partners: readonly SSTable[],
  tick: () => void,
): Promise<void> {
  const write = (subject: SSTable, cause: SSTable, standing: RowStanding): void => {
    for (const set of SETS) file.blob(blobName(subject.number, cause.number, set), encode(standing[set]))
  }
  for (const partner of partners) {
    const [small, large] = sstable.rowCount <= partner.rowCount ? [sstable, partner] : [partner, sstable]
    const [ofSmall, ofLarge] = compare(layout, small, large, tick)
    write(small, large, ofSmall)
    write(large, small, ofLarge)
  }
  const properties: OverlapProperties = { partners: partners.map((partner) => partner.number) }
  await file.finish(properties)
}

function compare(layout: KeyLayout, small: SSTable, large: SSTable, tick: () => void): [RowStanding, RowStanding] {
  const ofSmall = new RowStanding(small)
  const ofLarge = new RowStanding(large)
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
    if (smallCovers && (!largeCovers || small.number > large.number)) {
      ofLarge.superseded.add(twin)
    } else if (largeCovers) {
      ofSmall.superseded.add(number)
    } else {
      ofSmall.unsettled.add(number)
      ofLarge.unsettled.add(twin)
    }
  }
  return [ofSmall, ofLarge]
}

function encode(set: Bitset): Uint8Array {
  const members = new Uint32List()
  for (let member = set.next(0); member < set.capacity; member = set.next(member + 1)) members.push(member)
  const out = new ByteWriter()
  writeNumberList(members.items, 0, members.length, out)
  return out.written()
}
