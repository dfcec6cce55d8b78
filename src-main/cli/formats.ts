import stringWidth from 'string-width'
import { printable } from '../../src-engine/plan/show'
import type { ResultColumn, SpelledRow } from '../../src-engine/query'
import { CsvText } from '../../src-engine/types'

export const FORMAT_NAMES = ['table', 'json', 'csv'] as const
export type FormatName = (typeof FORMAT_NAMES)[number]

/** Turns one result into text, a page at a time. It keeps no rows. */
export interface Formatter {
  page(rows: readonly SpelledRow[], last: boolean): string
  /** What the user must know of the pages so far. */
  readonly warning?: string
}

/** A longer value is printed whole, but the other rows are not padded to match it. */
const WIDEST_COLUMN = 60
const NUMERIC = /^(tinyint|smallint|int|bigint|varint|counter|float|double|decimal)$/

function tally(count: number): string {
  return `(${count} ${count === 1 ? 'row' : 'rows'})`
}

function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - stringWidth(text)))
}

/** The first page sets the widths of the columns. */
class TableFormatter implements Formatter {
  private widths: number[] | undefined
  private count: number = 0

  constructor(private readonly columns: readonly ResultColumn[]) {}

  page(rows: readonly SpelledRow[], last: boolean): string {
    const cells = rows.map((row) => row.map((value) => printable(value ?? 'null')))
    const lines: string[] = []
    if (!this.widths) {
      const names = this.columns.map(({ name }) => printable(name))
      this.widths = names.map((name, at) =>
        Math.min(WIDEST_COLUMN, Math.max(stringWidth(name), ...cells.map((row) => stringWidth(row[at])))),
      )
      lines.push(this.line(names, this.widths), this.widths.map((width) => '-'.repeat(width + 2)).join('+'))
    }
    for (const row of cells) lines.push(this.line(row, this.widths))
    this.count += rows.length
    if (last) lines.push('', tally(this.count))
    return `${lines.join('\n')}\n`
  }

  private line(cells: readonly string[], widths: readonly number[]): string {
    const aligned = cells.map((cell, at) => {
      if (NUMERIC.test(this.columns[at].type)) return padded('', widths[at] - stringWidth(cell)) + cell
      return at === cells.length - 1 ? cell : padded(cell, widths[at])
    })
    return ` ${aligned.join(' | ')}`
  }
}

/** As cqlsh prints rows after EXPAND ON: a line for each column. */
class ExpandedFormatter implements Formatter {
  private readonly names: string[]
  private readonly width: number
  private count: number = 0

  constructor(columns: readonly ResultColumn[]) {
    this.names = columns.map(({ name }) => printable(name))
    this.width = Math.max(...this.names.map((name) => stringWidth(name)))
  }

  page(rows: readonly SpelledRow[], last: boolean): string {
    const blocks = rows.map((row) => {
      const values = row.map((value) => printable(value ?? 'null'))
      const widest = Math.min(WIDEST_COLUMN, Math.max(...values.map((value) => stringWidth(value))))
      const rule = `${'-'.repeat(this.width + 2)}+${'-'.repeat(widest + 2)}`
      const lines = values.map((value, at) => ` ${padded(this.names[at], this.width)} | ${value}\n`)
      return `@ Row ${++this.count}\n${rule}\n${lines.join('')}\n`
    })
    return blocks.join('') + (last ? `${tally(this.count)}\n` : '')
  }
}

class JsonFormatter implements Formatter {
  private readonly keys: string[]

  constructor(columns: readonly ResultColumn[]) {
    // SELECT JSON quotes a name that has capitals, and no other.
    this.keys = columns.map(({ name }) => JSON.stringify(name === name.toLowerCase() ? name : `"${name}"`))
  }

  page(rows: readonly SpelledRow[]): string {
    return rows.map((row) => `{${this.keys.map((key, at) => `${key}: ${row[at] ?? 'null'}`).join(', ')}}\n`).join('')
  }
}

class CsvFormatter implements Formatter {
  private readonly csv: CsvText

  constructor(columns: readonly ResultColumn[]) {
    this.csv = new CsvText(columns)
  }

  get warning(): string | undefined {
    return this.csv.warning
  }

  page(rows: readonly SpelledRow[]): string {
    return `${this.csv.records(rows)}\n`
  }
}

/** The rows of COPY TO STDOUT are records of CSV already. */
export const COPY_LINES: Formatter = { page: (rows) => rows.map(([line]) => `${line}\r\n`).join('') }

/** A terminal obeys the control characters that CSV and JSON may hold. The escapes are JSON's, so that stays valid. */
export function forTerminal(text: string): string {
  return text.split(/\r?\n/).map(printable).join('\n')
}

/** `expanded` applies to tables only. */
export function createFormatter(
  format: FormatName,
  columns: readonly ResultColumn[],
  expanded: boolean = false,
): Formatter {
  if (expanded && format === 'table') return new ExpandedFormatter(columns)
  return new { table: TableFormatter, json: JsonFormatter, csv: CsvFormatter }[format](columns)
}
