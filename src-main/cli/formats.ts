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
    if (last) lines.push('', `(${this.count} ${this.count === 1 ? 'row' : 'rows'})`)
    return `${lines.join('\n')}\n`
  }

  private line(cells: readonly string[], widths: readonly number[]): string {
    const padded = cells.map((cell, at) => {
      const padding = ' '.repeat(Math.max(0, widths[at] - stringWidth(cell)))
      if (NUMERIC.test(this.columns[at].type)) return padding + cell
      return at === cells.length - 1 ? cell : cell + padding
    })
    return ` ${padded.join(' | ')}`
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
    const { guarded } = this.csv
    if (guarded === 0) return undefined
    return (
      `${guarded} ${guarded === 1 ? 'text was' : 'texts were'} given a leading ' so that a spreadsheet takes no formula ` +
      'from it. --format json gives text exactly.'
    )
  }

  page(rows: readonly SpelledRow[]): string {
    return `${this.csv.records(rows)}\n`
  }
}

export function createFormatter(format: FormatName, columns: readonly ResultColumn[]): Formatter {
  return new { table: TableFormatter, json: JsonFormatter, csv: CsvFormatter }[format](columns)
}
