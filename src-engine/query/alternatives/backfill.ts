import { printQualifiedName } from '../../cql'
import { requireColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import {
  cellsIn,
  expiring,
  isCollectionData,
  isLiveCell,
  liveUntil,
  NEVER,
  RowBuilder,
  WriteStamp,
} from '../../storage'
import type { Cell, ColumnData, Row } from '../../storage'
import { encodeWrite, RowReader } from '../../store'
import type { Mutation, TableStore } from '../../store'
import { isMultiCell } from '../../types'
import { parseSelect } from '../explain/query-edits'
import { withNewTable } from '../import/new-table'
import type { RowView } from '../scan/row-view'
import type { PagePosition } from '../select/paging-state'
import { pacerOf } from '../select/select-run'
import { visitRows } from '../select/visit-rows'
import type { CopyDesign } from './copy-design'
import { entryKeys, movingColumns, sourceColumns, spreadColumn } from './copy-entries'
import { selecting, startRun } from './reading'
import type { Place } from './reading'

/** About how much is read before it is written. */
const BATCH_BYTES = 2 ** 18

/**
 * Makes a denormalized table by its statements and fills it from its base, in one commit. All cells get the write time
 * of the start. Each cell and entry expires when its source does.
 */
export function createFilled(place: Place, design: CopyDesign, statements: readonly string[]): Promise<void> {
  const { store } = place
  return store.schemaChanges.addFilled(
    (before) => {
      const { schema, table } = withNewTable(store, before, design.name, statements)
      return { schema, table: store.transientTable(table, []) }
    },
    (copy, add) => backfill(place, design, copy, add),
    place,
  )
}

async function backfill(
  place: Place,
  design: CopyDesign,
  copy: TableStore,
  add: (record: Buffer) => Promise<void>,
): Promise<void> {
  const { store, onProgress } = place
  const everything = parseSelect(`SELECT * FROM ${printQualifiedName(design.base)}`)
  const run = startRun(place, { ...selecting(everything, sourceColumns(design)), distinct: design.ofPartitions })
  const maker = new EntryMaker(design, run.plan.table, copy, store.writeClock.next(), run.scope.now)
  const activity = `Filling ${printQualifiedName(design.name)}`
  const pacer = pacerOf(run)

  let start: PagePosition | undefined
  do {
    const records: Buffer[] = []
    let bytes = 0
    const from = start
    start = undefined
    await visitRows(run, from, design.ofPartitions ? 1 : Infinity, (row, range, returnedFromPartition) => {
      const mutations = maker.entriesOf(row).map((entry): Mutation => ({ tableId: copy.definition.id, row: entry }))
      if (mutations.length > 0) records.push(encodeWrite(mutations, store.writeClock.last, Infinity))
      if (mutations.length > 0) bytes += records[records.length - 1].length
      if (bytes >= BATCH_BYTES) start = { range, key: row.key(), returned: 0, returnedFromPartition }
      return !start
    })
    await add(Buffer.concat(records))
    onProgress?.({ activity, fraction: fractionAt(start) })
    await pacer.pause()
  } while (start)
}

/** Tokens are spread evenly, and a key starts with its token. */
function fractionAt(position: PagePosition | undefined): number {
  return position ? (position.key.charCodeAt(0) * 256 + position.key.charCodeAt(1)) / 2 ** 16 : 1
}

class EntryMaker {
  private readonly spread: ColumnDefinition | undefined
  /** The columns whose expiry ends an entry, but for a spread collection that expires element by element. */
  private readonly moving: readonly ColumnDefinition[]
  private readonly cells: readonly { readonly id: number; readonly source: ColumnDefinition }[]
  private readonly lasting: WriteStamp

  constructor(
    private readonly design: CopyDesign,
    private readonly base: TableStore,
    private readonly copy: TableStore,
    private readonly timestamp: number,
    private readonly now: number,
  ) {
    const spread = spreadColumn(design)
    this.spread = spread && isMultiCell(spread.type) ? spread : undefined
    this.moving = movingColumns(design).filter((column) => column !== this.spread)
    this.cells = design.others.map(({ name }) => ({
      id: requireColumn(copy.definition, name).id,
      source: requireColumn(design.base, name),
    }))
    this.lasting = new WriteStamp(timestamp, 0, now)
  }

  entriesOf(row: RowView): Row[] {
    const keys = entryKeys(this.design, row)
    if (!keys.some((values) => values)) return []
    const rowEnd = this.endOf(row)
    const elements = this.spread && this.liveCells(row.data(this.spread))
    const data = this.cells.map(({ source }) => this.dataOf(row, source))

    // A list, or a map's values, can hold one element twice.
    const entries = new Map<string, Row>()
    keys.forEach((values, place) => {
      if (!values) return
      const key = this.copy.layout.key(values)
      const end = Math.min(rowEnd, elements?.[place].expiresAt ?? NEVER)
      if (end > (entries.get(key)?.marker?.expiresAt ?? this.now)) entries.set(key, this.entry(key, values, data, end))
    })
    return [...entries.values()]
  }

  private entry(
    key: string,
    values: readonly Uint8Array[],
    data: readonly (ColumnData | undefined)[],
    end: number,
  ): Row {
    const { timestamp, now } = this
    const restamp = <T extends Cell>(cell: T): T => ({
      ...cell,
      ...expiring(timestamp, Math.min(cell.expiresAt, end), now),
    })
    const builder = new RowBuilder()
    builder.marker = expiring(timestamp, end, now)
    data.forEach((one, place) => {
      const { id } = this.cells[place]
      if (one && isCollectionData(one)) {
        const elements = one.elements.filter((element) => isLiveCell(element, now)).map(restamp)
        if (elements.length > 0) builder.put(id, { deletion: undefined, elements })
      } else if (one && isLiveCell(one, now)) {
        builder.put(id, restamp(one))
      }
    })
    return builder.build(key, values)
  }

  /** When the row stops implying its entries. */
  private endOf(row: RowView): number {
    const { base, moving, now } = this
    const ends = moving.map((column) => this.liveCells(this.dataOf(row, column)).at(0)?.expiresAt ?? now)
    // A row that is read in place has no TTL.
    const whole = this.design.ofPartitions || row.storedAt() ? undefined : new RowReader(base, now).liveRow(row.key())
    return Math.min(whole ? liveUntil(whole, base.definition.columns) : NEVER, ...ends)
  }

  private dataOf(row: RowView, column: ColumnDefinition): ColumnData | undefined {
    if (column.kind === 'static' || isMultiCell(column.type) || !row.storedAt()) return row.data(column)
    const value = row.value(column)
    return value ? this.lasting.cell(value) : undefined
  }

  private liveCells(data: ColumnData | undefined): Cell[] {
    return cellsIn(data).filter((cell) => isLiveCell(cell, this.now))
  }
}
