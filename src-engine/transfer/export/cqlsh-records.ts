import { quoteString } from '../../cql'
import { countOf } from '../../plan'
import { isText } from '../../types'
import type { CqlshDialect } from './copy-to-options'
import { CqlshValues, type Speller } from './cqlsh-values'
import type { ExportColumn, RowValues } from './row-writer'
import type { Records } from './text-writer'

/** The lines of cqlsh's COPY TO, in the dialect of Python's `csv.writer`: escapes, few quotes, and CRLF. */
export class CqlshRecords implements Records {
  private readonly notes: Set<string> = new Set()
  private readonly spellers: readonly Speller[]
  private readonly needsQuotes: RegExp
  private readonly needsEscape: RegExp
  /** Values that read back as null. */
  private nullLookalikes: number = 0

  constructor(
    private readonly columns: readonly ExportColumn[],
    private readonly dialect: CqlshDialect,
  ) {
    const values = new CqlshValues(dialect, this.notes)
    this.spellers = columns.map(({ type }) => values.speller(type))
    const { delimiter, quote, escape } = dialect
    this.needsQuotes = new RegExp(anyOf(`\r\n${delimiter}${escape === quote ? quote : ''}`), 'u')
    this.needsEscape = new RegExp(anyOf(quote + escape), 'gu')
  }

  get warnings(): string[] {
    const { nullText } = this.dialect
    if (this.nullLookalikes === 0) return [...this.notes]
    const values = countOf(this.nullLookalikes, nullText === '' ? 'empty value' : 'value')
    const remedy = nullText === '' ? "A marker, as in NULL = 'null', keeps empty text apart" : 'Choose another marker'
    return [...this.notes, `COPY FROM will take ${values} for null, with NULL = ${quoteString(nullText)}. ${remedy}.`]
  }

  start(): string {
    return this.dialect.header ? this.line(this.columns.map(({ name }) => name)) : ''
  }

  row(values: RowValues): string {
    const { nullText } = this.dialect
    return this.line(
      values.map((value, place) => {
        if (!value) return nullText
        const spelled = this.spellers[place](value)
        const text = spelled === '' && !isText(this.columns[place].type.spec) ? nullText : spelled
        if (text === nullText) this.nullLookalikes++
        return text
      }),
    )
  }

  private line(fields: readonly string[]): string {
    const { delimiter, quote, escape } = this.dialect
    const written = fields.map((field) => {
      const escaped = field.replace(this.needsEscape, (mark) => escape + mark)
      const isQuoted = this.needsQuotes.test(field) || (field === '' && fields.length === 1)
      return isQuoted ? quote + escaped + quote : escaped
    })
    return `${written.join(delimiter)}\r\n`
  }
}

function anyOf(chars: string): string {
  return `[${[...chars].map((char) => `\\u{${char.codePointAt(0)?.toString(16)}}`).join('')}]`
}
