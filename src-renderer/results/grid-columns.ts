import type { ColDef } from 'ag-grid-community'
import type { ResultColumn, SpelledRow } from '../../src-main/workbench/api'
import ColumnHeader from './ColumnHeader.vue'

const NUMBER_TYPES: readonly string[] = 'tinyint smallint int bigint varint float double decimal counter'.split(' ')
const CHARACTER_WIDTH = 7.3
const PADDING = 24
const WIDEST = 620
/** A cell draws no more than this many characters. Copying and the value's dialog have them all. */
const DRAWN_LENGTH = 500

function drawn(value: string | null | undefined): string {
  if (value === null) return 'null'
  if (value === undefined) return ''
  return (value.length > DRAWN_LENGTH ? `${value.slice(0, DRAWN_LENGTH)}…` : value).replace(/\r\n?|\n/g, '↵')
}

function width({ name, type, kind }: ResultColumn, values: readonly (string | null)[]): number {
  const header = Math.max(name.length + (kind && kind !== 'regular' ? 4 : 1), type.length)
  const characters = Math.max(header, 6, ...values.map((value) => drawn(value).length))
  return Math.min(WIDEST, Math.ceil(characters * CHARACTER_WIDTH) + PADDING)
}

/** A row number, then the result's columns, sized to `sample`. The grid writes what a formatter gives as text. */
export function gridColumns(columns: readonly ResultColumn[], sample: readonly SpelledRow[]): ColDef<SpelledRow>[] {
  const rowNumber: ColDef<SpelledRow> = {
    colId: 'row',
    headerName: '#',
    headerClass: 'ag-right-aligned-header',
    valueGetter: ({ node }) => (node?.rowIndex ?? 0) + 1,
    cellClass: 'row-number',
    width: 68,
    pinned: 'left',
    resizable: false,
  }
  const values = columns.map((column: ResultColumn, index: number): ColDef<SpelledRow> => ({
    colId: String(index),
    headerName: column.name,
    headerComponent: ColumnHeader,
    headerComponentParams: { resultColumn: column, numeric: NUMBER_TYPES.includes(column.type) },
    valueGetter: ({ data }) => data?.[index],
    valueFormatter: ({ value }) => drawn(value),
    cellClass: NUMBER_TYPES.includes(column.type) ? 'number-value' : undefined,
    cellClassRules: { 'null-value': ({ value }) => value === null },
    width: width(
      column,
      sample.map((row: SpelledRow) => row[index]),
    ),
  }))
  return [rowNumber, ...values]
}
