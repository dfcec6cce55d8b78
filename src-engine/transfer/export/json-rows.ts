import { distinctNames, type ExportColumn, type RowValues } from './row-writer'
import type { Records } from './text-writer'

/** An object on each line, keyed by the plain names of the columns. `inArray` makes the lines one JSON array. */
export class JsonRows implements Records {
  readonly warnings: string[] = []
  /** What comes before each value. */
  private readonly leads: readonly string[]
  private isFirst: boolean = true

  constructor(
    private readonly columns: readonly ExportColumn[],
    private readonly inArray: boolean,
  ) {
    const names = distinctNames(columns, this.warnings)
    this.leads = names.map((name, place) => `${place === 0 ? '{' : ', '}${JSON.stringify(name)}: `)
  }

  start(): string {
    return this.inArray ? '[' : ''
  }

  row(values: RowValues): string {
    let text = ''
    for (let place = 0; place < values.length; place++) {
      const value = values[place]
      text += this.leads[place] + (value ? this.columns[place].type.json(value, true) : 'null')
    }
    if (!this.inArray) return `${text}}\n`
    const separator = this.isFirst ? '\n' : ',\n'
    this.isFirst = false
    return `${separator}${text}}`
  }

  end(): string {
    return this.inArray ? '\n]\n' : ''
  }
}
