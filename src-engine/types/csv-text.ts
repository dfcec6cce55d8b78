/** Text that has apostrophes already gets one more, so that taking one away always undoes the guard. */
const FORMULA_START = /^'*[=+\-@\t\r]/
/** A spreadsheet may split at any of these marks, and a reader may trim what is not in quotes. */
const NEEDS_QUOTES = /[",;|\t\r\n]|^(?:\s|$)|\s$/
const TEXT_TYPES: readonly string[] = ['text', 'ascii']

export interface CsvStyle {
  /** A comma by default. */
  readonly delimiter?: ',' | '\t'
  /** Whether text that a spreadsheet would take for a formula gets a leading apostrophe. True by default. */
  readonly guard?: boolean
}

/**
 * Writes spelled rows as CSV, with the quoting of RFC 4180 and no escapes. Null is an empty field, and an empty value
 * is `""`. The guard applies to names and to text, and never to a negative number.
 */
export class CsvText {
  /** How many names and values have been given an apostrophe. */
  guarded: number = 0
  private readonly guards: readonly boolean[]
  private readonly delimiter: string
  private header: string[]

  constructor(
    columns: readonly { readonly name: string; readonly type: string }[],
    { delimiter = ',', guard = true }: CsvStyle = {},
  ) {
    this.guards = columns.map(({ type }) => guard && TEXT_TYPES.includes(type))
    this.delimiter = delimiter
    this.header = [columns.map(({ name }) => this.field(name, guard)).join(delimiter)]
  }

  /** What the user must know of the records so far. */
  get warning(): string | undefined {
    const { guarded } = this
    if (guarded === 0) return undefined
    return (
      `${guarded.toLocaleString('en-US')} ${guarded === 1 ? 'cell was' : 'cells were'} guarded with a leading ' so ` +
      'that a spreadsheet keeps text as text. To take it off again, import with --unguard ("Undo the formula guard").'
    )
  }

  /** The first call gives the header too. No line break follows the last record. */
  records(rows: readonly (readonly (string | null)[])[]): string {
    const records = [...this.header, ...rows.map((row) => this.record(row))]
    this.header = []
    return records.join('\n')
  }

  record(row: readonly (string | null)[]): string {
    return row.map((value, place) => (value === null ? '' : this.field(value, this.guards[place]))).join(this.delimiter)
  }

  private field(value: string, guard: boolean): string {
    const isFormula = guard && FORMULA_START.test(value)
    if (isFormula) this.guarded++
    const text = isFormula ? `'${value}` : value
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text
  }
}
