import { CsvText, type CsvStyle } from '../../types'
import { textSpeller, type ExportColumn, type RowValues } from './row-writer'
import type { Records } from './text-writer'

/** CSV or TSV under a header, with every value in its text spelling. */
export class CsvRows implements Records {
  private readonly csv: CsvText
  private readonly spellers: readonly ((bytes: Uint8Array) => string)[]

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
    return warning === undefined ? [] : [warning]
  }

  start(): string {
    return `${this.byteOrderMark ? '\ufeff' : ''}${this.csv.records([])}\n`
  }

  row(values: RowValues): string {
    return `${this.csv.record(values.map((value, place) => value && this.spellers[place](value)))}\n`
  }
}
