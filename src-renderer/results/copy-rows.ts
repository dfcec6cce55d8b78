import { printQualifiedName, quoteName } from '../../src-engine/cql'
import type { HexRow } from '../../src-engine/query/browse/model'
import { isCounterTable } from '../../src-engine/schema'
import { CsvText, fromHex, typeOf } from '../../src-engine/types'
import type { QueryOrigin } from './query-origin'
import { literalOf, textOf, type GridColumn } from './values'

export type CopyFormat = 'CSV' | 'JSON' | 'INSERT'

export interface CopiedRows {
  readonly text: string
  /** What the user must know of the text. */
  readonly warning?: string
}

const RETURN_WARNING = 'A value has a carriage return, which a console would turn into a line feed'

/** Why a result cannot be written as INSERT statements, if so. */
export function insertObstacle(origin: QueryOrigin | undefined): string | undefined {
  if (!origin?.keyPlaces) return "the result lacks a table's whole primary key"
  if (origin.table.view) return 'a view takes no INSERT'
  return isCounterTable(origin.table) ? 'a counter table takes no INSERT' : undefined
}

/** For `INSERT`, there must be no `insertObstacle`. */
export function spellRows(
  format: CopyFormat,
  columns: readonly GridColumn[],
  rows: readonly HexRow[],
  origin: QueryOrigin | undefined,
): CopiedRows {
  if (format === 'JSON') return { text: `[\n${rows.map((row) => `  ${jsonObject(columns, row)}`).join(',\n')}\n]` }
  if (format === 'INSERT' && origin) {
    const text = rows.map((row) => insert(columns, row, origin)).join('\n')
    return { text, warning: text.includes('\r') ? RETURN_WARNING : undefined }
  }
  const csv = new CsvText(columns)
  const text = csv.records(rows.map((row) => row.map((value, place) => textOf(columns[place].spec, value))))
  return { text, warning: csv.warning }
}

function jsonObject(columns: readonly GridColumn[], row: HexRow): string {
  const members = row.map((value, place) => {
    const { name, spec } = columns[place]
    return `${JSON.stringify(name)}: ${value === null ? 'null' : typeOf(spec).json(fromHex(value), true)}`
  })
  return `{${members.join(', ')}}`
}

/** A null is left out, since writing it would make a tombstone. So are computed values. */
function insert(columns: readonly GridColumn[], row: HexRow, origin: QueryOrigin): string {
  const literals = new Map<string, string>()
  origin.columns.forEach((name, place) => {
    if (name !== undefined && row[place] !== null)
      literals.set(quoteName(name), literalOf(columns[place].spec, row[place]))
  })
  const [names, values] = [literals.keys(), literals.values()].map((parts) => [...parts].join(', '))
  return `INSERT INTO ${printQualifiedName(origin.table)} (${names}) VALUES (${values});`
}
