import Papa from 'papaparse'

const FORMULA_START = /^[=+\-@\t\r]/
const TEXT_TYPES: readonly string[] = ['text', 'ascii']

/**
 * Writes spelled rows as CSV. Null is an empty field, and empty text is `""`. Text that a spreadsheet would take for a
 * formula gets a leading apostrophe; a negative number does not.
 */
export class CsvText {
  /** How many names and values have been given an apostrophe. */
  guarded: number = 0
  private readonly holdsText: readonly boolean[]
  private header: string[][]

  constructor(columns: readonly { readonly name: string; readonly type: string }[]) {
    this.holdsText = columns.map(({ type }) => TEXT_TYPES.includes(type))
    this.header = [columns.map(({ name }) => this.guard(name))]
  }

  /** The first call gives the header too. No line break follows the last record. */
  records(rows: readonly (readonly (string | null)[])[]): string {
    const body = rows.map((row) =>
      row.map((value, place) => (value && this.holdsText[place] ? this.guard(value) : value)),
    )
    const records = [...this.header, ...body]
    this.header = []
    // A spreadsheet may split at tabs and semicolons too.
    return Papa.unparse(records, {
      newline: '\n',
      quotes: (value: string): boolean => value === '' || /[\t;]/.test(value),
    })
  }

  private guard(text: string): string {
    if (!FORMULA_START.test(text)) return text
    this.guarded++
    return `'${text}`
  }
}
