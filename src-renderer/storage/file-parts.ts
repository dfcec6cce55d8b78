import type { Holdings, SSTableFiles, StorageOverview, StoredFile } from '../../src-engine/query/inspect/model'

const INDEX_COLOURS = ['--syntax-number', '--success', '--syntax-name', '--danger', '--warning']
/** A table of no more stored rows is scanned without being asked, and again when it changes. */
const FEW_ROWS = 20_000

/** A file, as one stretch of its SSTable's bar. */
export interface FilePart extends StoredFile {
  /** The index whose file it is. */
  readonly index?: string
  readonly colour: string
}

export function indexColour({ indexes }: StorageOverview, name: string): string {
  return `var(${INDEX_COLOURS[indexes.findIndex((index) => index.name === name) % INDEX_COLOURS.length]})`
}

/** `owner` names the legacy index of whose hidden table it is an SSTable. */
export function partsOf(overview: StorageOverview, sstable: SSTableFiles, owner?: string): FilePart[] {
  const { data, indexes, overlap } = sstable
  return [
    { ...data, colour: owner === undefined ? 'var(--accent)' : indexColour(overview, owner) },
    ...indexes.map((file) => ({ ...file, colour: indexColour(overview, file.index) })),
    ...(overlap ? [{ ...overlap, colour: 'var(--muted)' }] : []),
  ]
}

export function bytesOf({ data, indexes, overlap }: SSTableFiles): number {
  return indexes.reduce((sum, { bytes }) => sum + bytes, data.bytes + (overlap?.bytes ?? 0))
}

/** The table's own, and those of its hidden tables. */
function allHoldings(overview: StorageOverview): Holdings[] {
  return [overview, ...overview.indexes.flatMap(({ hidden }) => hidden ?? [])]
}

export interface StorageTotals {
  readonly diskBytes: number
  /** Of the SSTable that takes a whole bar. */
  readonly largestBytes: number
  readonly canFlush: boolean
  readonly canCompact: boolean
  readonly isSmall: boolean
}

export function totalsOf(overview: StorageOverview): StorageTotals {
  const holdings = allHoldings(overview)
  const sizes = holdings.flatMap(({ sstables }) => sstables.map(bytesOf))
  return {
    diskBytes: sizes.reduce((sum, bytes) => sum + bytes, 0),
    largestBytes: Math.max(0, ...sizes),
    canFlush: holdings.some(({ memtableRows }) => memtableRows > 0),
    canCompact: sizes.length > 0,
    isSmall: overview.sstables.reduce((sum, { rows }) => sum + rows, overview.memtableRows) <= FEW_ROWS,
  }
}
