import Papa from 'papaparse'
import type { ResultColumn, SpelledRow } from '../../src-main/workbench/api'

const FORMULA_START = /^[=+\-@\t\r]/
const TEXT_TYPES: readonly string[] = ['text', 'ascii']

function guard(text: string): string {
  return FORMULA_START.test(text) ? `'${text}` : text
}

/**
 * Rows as CSV for the clipboard, under a header. Null is an empty field, and empty text is `""`. Text that a
 * spreadsheet would take for a formula gets a leading apostrophe; a negative number does not.
 */
export function csvText(columns: readonly ResultColumn[], rows: readonly SpelledRow[]): string {
  const holdsText = columns.map(({ type }: ResultColumn) => TEXT_TYPES.includes(type))
  const header = columns.map(({ name }: ResultColumn) => guard(name))
  const body = rows.map((row: SpelledRow) =>
    row.map((value, index) => (value && holdsText[index] ? guard(value) : value)),
  )
  // A spreadsheet splits pasted text at tabs and semicolons too.
  const quotes = (value: string): boolean => value === '' || /[\t;]/.test(value)
  return Papa.unparse([header, ...body], { newline: '\n', quotes })
}
