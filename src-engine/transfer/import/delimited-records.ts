import { countOf } from '../../plan'
import type { ReadableFile } from '../../storage'
import { excerpt } from '../../types'
import type { ImportNote, ImportOptions } from '../import-options'
import { DelimitedScanner, isBlank, isBlankRecord, NO_QUOTES, type ScannedRecord } from './delimited-scanner'
import { distinctName, FileFault, MOST_FIELDS, type FileRecord, type RecordSource, type SourceField } from './records'
import { TextWindow } from './text-window'

const APOSTROPHE = 0x27
const MARKED = /^\ufeff(?:"(.*)"|(.*))$/
const GUARDED = /^'+[=+\-@\t\r]/

/** The records of a CSV or TSV file. The header, or else the first record, sets how many fields each must have. */
export class DelimitedRecords implements RecordSource {
  readonly fields: SourceField[] = []
  readonly warnings: ImportNote[] = []
  private readonly window: TextWindow
  private readonly scanner: DelimitedScanner
  private header: (string | null)[] | undefined
  /** The fields up to the last that has a name. */
  private required: number = 0
  private started: boolean = false

  constructor(
    private readonly file: ReadableFile,
    private readonly options: ImportOptions,
  ) {
    const { delimiter = ',', quote = '"', trim = false } = options
    this.window = new TextWindow(file, options.encoding)
    this.scanner = new DelimitedScanner(this.window, { delimiter, quote, trim })
  }

  get progress(): number {
    return this.window.progress
  }

  next(): FileRecord | undefined {
    const record = this.started ? this.nextFilled() : this.start()
    if (!record) return undefined
    const { line, values } = record
    const fault = this.faultOf(record)
    if (fault) return { line, values, fault }
    const { header } = this
    // Where files were joined, each header may come with its byte order mark.
    const isName = (name: string | null, at: number): boolean =>
      name === values[at] || (at === 0 && values[0]?.replace(MARKED, '$1$2') === name)
    const repeatsHeader = header?.every(isName)
    this.unguard(record)
    return { line, values, repeatsHeader }
  }

  close(): void {
    this.file.close()
  }

  private start(): ScannedRecord | undefined {
    const { skipLines = 0, header = true } = this.options
    this.started = true
    for (let line = 0; line < skipLines && this.window.takeLine() !== '';) line++
    const first = this.nextFilled()
    if (!first) return undefined
    if (first.values.length > MOST_FIELDS) {
      throw new FileFault(
        `Line ${first.line} has ${countOf(first.values.length, 'field')}, and the most is ${MOST_FIELDS}.`,
      )
    }
    if (header) {
      if (first.strayQuote) throw new FileFault(`The header on line ${first.line} has a stray quote.`, [NO_QUOTES])
      this.header = [...first.values]
      this.unguard(first)
    }
    const taken = new Set<string>()
    first.values.forEach((value, at) => {
      const given = header ? value?.trim() : undefined
      const name = distinctName(given || `column_${at + 1}`, (candidate) => taken.has(candidate))
      taken.add(name)
      this.fields.push({ name, unnamed: header && !given })
      if (given || !header) this.required = at + 1
    })
    return header ? this.nextFilled() : first
  }

  private nextFilled(): ScannedRecord | undefined {
    for (let record = this.scanner.next(); record; record = this.scanner.next()) {
      const empty = this.options.emptyIsNull ? record.values.every(isBlank) : isBlankRecord(record)
      if (!empty) return record
    }
    return undefined
  }

  private faultOf({ values, strayQuote }: ScannedRecord): ImportNote | undefined {
    if (strayQuote) {
      return { message: 'Text follows a closing quote. A quote within quotes must be doubled.', choices: [NO_QUOTES] }
    }
    const { length } = this.fields
    if (values.length === length || (values.length >= this.required && values.slice(length).every(isBlank))) {
      return undefined
    }
    const { delimiter = ',' } = this.options
    const found = `${countOf(values.length, 'field')} in place of ${length}: '${excerpt(values.join(delimiter))}'`
    const hint = values.length > length ? ' A value that holds the delimiter needs quotes.' : ''
    return { message: `The record has ${found}.${hint}`, choices: [] }
  }

  private unguard({ line, values }: ScannedRecord): void {
    for (let at = 0; at < values.length; at++) {
      const value = values[at]
      if (value?.charCodeAt(0) !== APOSTROPHE || !GUARDED.test(value)) continue
      if (this.options.unguard) {
        values[at] = value.slice(1)
      } else if (this.options.unguard === undefined && this.warnings.length === 0) {
        this.warnings.push({
          message: `Line ${line} has ${excerpt(value)}, whose apostrophe may be a guard against spreadsheet formulas. It was kept.`,
          choices: [{ label: 'Take such apostrophes off', options: { unguard: true } }],
        })
      }
    }
  }
}
