import type { ColDef } from 'ag-grid-community'
import type { TypeSpec } from '../../src-engine/types'
import { CellRenderer, ROW_NUMBERS } from './cell-renderer'
import ColumnHeader from './ColumnHeader.vue'
import type { PagedRows } from './paged-rows'
import { textOf, type GridColumn } from './values'

const NUMBER_TYPES: readonly string[] = 'tinyint smallint int bigint varint float double decimal counter'.split(' ')
const CHARACTER_WIDTH = 7.3
const PADDING = 24
const WIDEST = 620
const SAMPLE_ROWS = 100
/** The characters that a column leaves room for when it has no value yet. */
const USUAL_LENGTHS: Partial<Record<TypeSpec['kind'], number>> = { uuid: 36, timeuuid: 36, timestamp: 24, time: 18 }

function width({ name, type, kind, spec }: GridColumn, lengths: readonly number[]): number {
  const header = Math.max(name.length + (kind && kind !== 'regular' ? 4 : 1), type.length)
  const values = lengths.length > 0 ? Math.max(6, ...lengths) : (USUAL_LENGTHS[spec.kind] ?? 14)
  return Math.min(WIDEST, Math.ceil(Math.max(header, values) * CHARACTER_WIDTH) + PADDING)
}

/** A row number, then the result's columns, sized to its first rows. */
export function gridColumns(pages: PagedRows): ColDef[] {
  const sample = Array.from({ length: SAMPLE_ROWS }, (_, index) => pages.rowAt(index))
  const rowNumber: ColDef = {
    colId: ROW_NUMBERS,
    headerName: '#',
    headerClass: 'ag-right-aligned-header',
    cellRenderer: CellRenderer,
    cellClass: 'row-number',
    width: 76,
    pinned: 'left',
    resizable: false,
    suppressNavigable: true,
  }
  const values = pages.columns.map((column: GridColumn, place: number): ColDef => ({
    colId: String(place),
    headerName: column.name,
    headerComponent: ColumnHeader,
    headerComponentParams: { resultColumn: column, numeric: NUMBER_TYPES.includes(column.type) },
    cellRenderer: CellRenderer,
    cellClass: NUMBER_TYPES.includes(column.type) ? 'number-value' : undefined,
    width: width(
      column,
      sample.flatMap((row) => textOf(column.spec, row?.[place] ?? null)?.length ?? []),
    ),
  }))
  return [rowNumber, ...values]
}
