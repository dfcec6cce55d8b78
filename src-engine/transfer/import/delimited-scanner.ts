import { formatCount } from '../../plan'
import { FileFault, MOST_FIELDS } from './records'
import { countLineBreaks, type TextWindow } from './text-window'

const LF = 0x0a
const CR = 0x0d
const SPACE = 0x20
/** A spreadsheet may pad each line with empty fields to its own width, which is less than this. */
const MOST_SCANNED = 100_000

export const NO_QUOTES = { label: 'Quotes are ordinary text', options: { quote: '' } }

export interface Dialect {
  readonly delimiter: string
  /** Empty for none. */
  readonly quote: string
  readonly trim: boolean
}

export interface ScannedRecord {
  readonly line: number
  /** Null for an empty field without quotes. */
  readonly values: (string | null)[]
  /** How many of the fields have quotes. */
  readonly quoted: number
  /** Whether text follows a closing quote. */
  readonly strayQuote: boolean
}

/**
 * Splits text into records by RFC 4180, with any mix of line ends. Unlike papaparse, which COPY uses, it tells `""` from
 * an empty field, keeps line breaks within quotes as they are, and goes on after a malformed record.
 */
export class DelimitedScanner {
  private readonly delimiter: number
  private readonly quote: number

  constructor(
    private readonly window: TextWindow,
    private readonly dialect: Dialect,
  ) {
    this.delimiter = dialect.delimiter.charCodeAt(0)
    this.quote = dialect.quote === '' ? -1 : dialect.quote.charCodeAt(0)
  }

  next(): ScannedRecord | undefined {
    const { window } = this
    while (!window.ended || window.at < window.text.length) {
      const record = this.scan()
      if (record) return record
      window.more()
    }
    return undefined
  }

  /** Undefined where the record may go on beyond the window. */
  private scan(): ScannedRecord | undefined {
    const { window } = this
    const { text, line, ended } = window
    const { quote, trim } = this.dialect
    const values: (string | null)[] = []
    let breaks = 0
    let quoted = 0
    let strayQuote = false

    for (let at = window.at; ;) {
      if (trim) while (text.charCodeAt(at) === SPACE && this.delimiter !== SPACE) at++
      let end: number
      if (text.charCodeAt(at) === this.quote) {
        const first = text.indexOf(quote, at + 1)
        let close = first
        while (close >= 0 && text.charCodeAt(close + 1) === this.quote) close = text.indexOf(quote, close + 2)
        if (close < 0 && !ended) return undefined
        if (close < 0) throw new FileFault(`A quote is opened on line ${line + breaks} and never closed.`, [NO_QUOTES])
        const value = text.slice(at + 1, close)
        values.push(close === first ? value : value.replaceAll(quote + quote, () => quote))
        breaks += countLineBreaks(value)
        quoted++
        end = this.fieldEnd(text, close + 1)
        strayQuote ||= end > close + 1 && text.slice(close + 1, end).trim() !== ''
      } else {
        end = this.fieldEnd(text, at)
        values.push((trim ? text.slice(at, end).trimEnd() : text.slice(at, end)) || null)
      }
      if (values.length > MOST_SCANNED)
        throw new FileFault(
          `Line ${line} has over ${formatCount(MOST_SCANNED)} fields, and the most is ${MOST_FIELDS}.`,
        )
      if (end + 1 >= text.length && !ended) return undefined
      const char = end < text.length ? text.charCodeAt(end) : LF
      at = end + 1
      if (char === this.delimiter) continue
      window.at = char === CR && text.charCodeAt(at) === LF ? at + 1 : at
      window.line += breaks + 1
      return { line, values, quoted, strayQuote }
    }
  }

  private fieldEnd(text: string, from: number): number {
    const { delimiter } = this
    let at = from
    for (; at < text.length; at++) {
      const char = text.charCodeAt(at)
      if (char === delimiter || char === LF || char === CR) break
    }
    return at
  }
}

export function isBlank(value: string | null | undefined): boolean {
  return !value || value.trim() === ''
}

/** A line with nothing on it but delimiters and spaces, as spreadsheets leave them. */
export function isBlankRecord({ values, quoted }: ScannedRecord): boolean {
  return quoted === 0 && values.every((value) => value === null || /^[ \t]*$/.test(value))
}
