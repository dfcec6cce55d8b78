import { countOf } from '../../plan'
import { CsvText, type CsvStyle } from '../../types'
import { textSpeller, type ExportColumn, type RowValues } from './row-writer'
import type { Records } from './text-writer'

/** CSV or TSV under a header, with every value in its text spelling. */
export class CsvRows implements Records {
  private readonly csv: CsvText
  private readonly spellers: readonly ((bytes: Uint8Array) => string)[]
  private blankRows: number = 0

  constructor(
    columns: readonly ExportColumn[],
    style: CsvStyle,
    private readonly byteOrderMark: boolean,
  ) {
    this.csv = new CsvText(
      columns.map(({ name, type }) => ({ name, type: type.name })),
      style,
    )
    this.spellers = columns.map(({ type }) => textSpeller(type))
  }

  get guarded(): number {
    return this.csv.guarded
  }

  get warnings(): string[] {
    const { warning } = this.csv
    const blanks = `${countOf(this.blankRows, 'row has', 'rows have')} only nulls, which an import passes over as a blank line. JSON and SQLite keep such rows.`
    return [...(warning === undefined ? [] : [warning]), ...(this.blankRows > 0 ? [blanks] : [])]
  }

  start(): string {
    return `${this.byteOrderMark ? '\ufeff' : ''}${this.csv.records([])}\n`
  }

  row(values: RowValues): string {
    if (!values.some(Boolean)) this.blankRows++
    return `${this.csv.record(values.map((value, place) => value && this.spellers[place](value)))}\n`
  }
}
