import type { TableDefinition } from '../schema'
import { readOverlap, RowStanding } from '../storage'
import type {
  Binary,
  BlockFile,
  KeyLayout,
  Memtable,
  OverlapProperties,
  RowPlace,
  SSTable,
  TableEntry,
} from '../storage'
import type { TableFiles } from './table-files'

interface Table {
  readonly definition: TableDefinition
  readonly layout: KeyLayout
  readonly entry: TableEntry
  readonly sstables: readonly SSTable[]
  readonly memtables: readonly Memtable[]
  readonly version: number
}

interface Known {
  readonly standing: RowStanding
  /** How many of each memtable's writes it takes account of, which were all of them at this version of the table. */
  readonly seen: WeakMap<Memtable, number>
  version: number
}

export function openOverlap(tableFiles: TableFiles, number: number): BlockFile<OverlapProperties> {
  const file = tableFiles.open<OverlapProperties>('overlap', number)
  file.demandProperties(({ partners, unread }) => Array.isArray(partners) && Array.isArray(unread))
  return file
}

/** The standing of each of a table's SSTables, which is read when it is first asked for and then follows the memtables. */
export class Standings {
  private readonly known: Map<SSTable, Known> = new Map()

  constructor(
    private readonly table: Table,
    private readonly tableFiles: TableFiles,
  ) {}

  /** For when the table's files or columns have changed. */
  forget(): void {
    this.known.clear()
  }

  of(sstable: SSTable): RowStanding {
    let known = this.known.get(sstable)
    if (!known) this.known.set(sstable, (known = { standing: this.read(sstable), seen: new WeakMap(), version: -1 }))
    if (known.version !== this.table.version) this.catchUp(known)
    return known.standing
  }

  /** Where a split row has the cell that is outdated at `number`. Undefined where it takes a merge to tell. */
  ownerOf(standing: RowStanding, number: number, columnId: number): RowPlace | undefined {
    for (const twins of standing.twins) {
      const twin = twins.of(number)
      if (twin < 0) continue
      const other = this.of(twins.partner)
      if (other.superseded.has(twin) || other.tangled.has(twin) || other.isOutdated(twin, columnId)) continue
      return { sstable: twins.partner, number: twin }
    }
    return undefined
  }

  /** The number in an SSTable of a row that a memtable has written, or -1. It is looked up only if that is not known. */
  numberOfWritten(sstable: SSTable, key: Binary): number {
    const known = this.known.get(sstable)
    return known?.version === this.table.version ? (known.standing.written.get(key) ?? -1) : sstable.find(key)
  }

  private catchUp(known: Known): void {
    const { standing, seen } = known
    const { memtables, layout, version } = this.table
    for (const memtable of memtables) {
      const { writes } = memtable
      for (let place = seen.get(memtable) ?? 0; place < writes.length; place++) {
        if (layout.isHead(writes[place].key)) standing.noteHead(writes[place])
        else standing.noteWrite(writes[place])
      }
      seen.set(memtable, writes.length)
    }
    known.version = version
  }

  /** Each pair of SSTables is recorded in the overlap file of whichever came later. */
  private read(sstable: SSTable): RowStanding {
    const { definition, entry, sstables } = this.table
    const standing = new RowStanding(sstable)
    sstable.addIrregularRows(definition, standing.tangled)
    entry.sstables.forEach(({ overlap }, place) => {
      if (overlap === undefined || sstables.length === 1) return
      const owner = sstables[place]
      const file = openOverlap(this.tableFiles, overlap)
      const causesAmong = (numbers: readonly number[]): SSTable[] => {
        const partners = sstables.filter(({ number }) => numbers.includes(number))
        return owner === sstable ? partners : partners.includes(sstable) ? [owner] : []
      }
      try {
        for (const cause of causesAmong(file.properties.partners)) readOverlap(file, cause, standing)
        if (causesAmong(file.properties.unread).length > 0) standing.tangled.addRange(0, sstable.rowCount)
      } finally {
        file.close()
      }
    })
    standing.unsettled.addFrom(standing.tangled, 0, sstable.rowCount)
    return standing
  }
}
