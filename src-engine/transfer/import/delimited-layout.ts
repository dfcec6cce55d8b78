import type { ReadableFile } from '../../storage'
import { excerpt } from '../../types'
import type { ImportNote, ImportOptions } from '../import-options'
import { DelimitedScanner, isBlank, isBlankRecord, type Dialect, type ScannedRecord } from './delimited-scanner'
import { looseName } from './names'
import { FileFault } from './records'
import { TextWindow } from './text-window'
import { countTitles, looksLikeValue, mayBeOneColumn, MOST_TITLES, titleNotes } from './title-lines'

const SAMPLE_RECORDS = 200
const SAMPLE_RECORD_LENGTH = 2 ** 19
/** Excel takes the delimiter from a first line such as `sep=;`. */
const SEP_LINE_BYTES = 4096
/** Of two that fit as well, the earlier is the less likely to be part of a name or a value. */
const DELIMITERS = ['\t', ';', ',', '|']

export interface DelimitedLayout {
  readonly options: ImportOptions
  readonly questions: ImportNote[]
  readonly warnings: ImportNote[]
  /** Whether its writer puts quotes around all text, and so may spell a null as `""`. */
  readonly quotesAllText: boolean
}

interface Reading {
  readonly dialect: Dialect
  /** Without the blank ones. */
  readonly records: readonly ScannedRecord[]
  /** The place of the header among them. */
  readonly first: number
  readonly namesColumns: boolean
  readonly score: number
}

/** Works out the options that are not given from the first records. `columns` are those of the table, if it exists. */
export function delimitedLayout(file: ReadableFile, given: ImportOptions, columns: readonly string[]): DelimitedLayout {
  const firstLine = new TextDecoder(given.encoding).decode(file.read(0, SEP_LINE_BYTES))
  const separator = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(firstLine)?.[1]
  const skipped = given.skipLines ?? (separator ? 1 : 0)
  const usual = given.format === 'tsv' ? '\t' : ','
  const known = new Set(columns.map(looseName))
  const read = (delimiter: string, trim: boolean = given.trim ?? false): Reading => {
    const dialect = { delimiter, quote: given.quote ?? '"', trim }
    return judge(dialect, sample(file, given, skipped, dialect, SAMPLE_RECORDS), given, known, usual)
  }
  const stated = given.delimiter ?? separator
  const readings = (stated ? [stated] : DELIMITERS.filter((one) => one !== given.quote)).map((delimiter) => {
    const plain = read(delimiter)
    const padded = given.trim === undefined && isPadded(plain.records.at(plain.first))
    return padded ? read(delimiter, true) : plain
  })
  const { dialect, records, first, namesColumns } = readings.reduce((best, one) =>
    one.score > best.score ? one : best,
  )

  const top = records.at(first)
  const header = given.header ?? true
  const fullyQuoted = ({ values, quoted }: ScannedRecord): boolean => quoted === values.length
  const quotesAllText = top !== undefined && fullyQuoted(top) && top.values.some((name) => /^\w+$/.test(name ?? ''))
  const options: ImportOptions = {
    ...given,
    ...dialect,
    header,
    skipLines: top && first > 0 ? top.line - 1 : skipped,
    emptyIsNull: given.emptyIsNull ?? (quotesAllText && records.slice(first).every(fullyQuoted)),
  }
  const doubts = top && given.header === undefined && !namesColumns ? doubtHeader(top) : []
  const { questions, warnings } =
    first > 0
      ? titleNotes(records, first, { skipped, isCertain: namesColumns, isPadded: dialect.trim && !given.trim })
      : { questions: [], warnings: [] }
  return { options, questions: questions.length > 0 ? questions : doubts, warnings, quotesAllText }
}

/** A fault ends the sample. It comes up again when the file is read. */
function sample(
  file: ReadableFile,
  { encoding }: ImportOptions,
  skipped: number,
  dialect: Dialect,
  most: number,
): ScannedRecord[] {
  const window = new TextWindow(file, encoding, SAMPLE_RECORD_LENGTH)
  const scanner = new DelimitedScanner(window, dialect)
  const records: ScannedRecord[] = []
  try {
    for (let line = 0; line < skipped && window.takeLine() !== '';) line++
    for (let record = scanner.next(); record; record = scanner.next()) {
      if (!isBlankRecord(record)) records.push(record)
      if (records.length === most || window.progress * file.size > SAMPLE_RECORD_LENGTH) break
    }
  } catch (error) {
    if (!(error instanceof FileFault)) throw error
  }
  return records
}

/** The score is the share of records that are as wide as the header. A single column scores less than most tables. */
function judge(
  dialect: Dialect,
  records: ScannedRecord[],
  given: ImportOptions,
  known: ReadonlySet<string>,
  usual: string,
): Reading {
  // Without a header, a short first record is a row.
  const seeksTitles = given.skipLines === undefined && given.header !== false
  const titles = seeksTitles ? records.slice(0, MOST_TITLES) : records.slice(0, 1)
  const namesOnlyColumns = ({ values }: ScannedRecord): boolean =>
    values.every((name) => isBlank(name) || known.has(looseName(name ?? '')))
  const shaped = seeksTitles ? countTitles(records) : 0
  const named = titles.findIndex(
    (record, at) =>
      namesOnlyColumns(record) && (at === shaped || new Set(record.values.filter(Boolean)).size === known.size),
  )
  const first = named < 0 ? shaped : named
  const width = records.at(first)?.values.length ?? 0
  const fitting = records.filter(({ values, strayQuote }, at) => at >= first && values.length === width && !strayQuote)
  const share = fitting.length / (records.length - first / 2 || 1)
  const underName = first === 1 && dialect.delimiter !== usual && mayBeOneColumn(records)
  // A malformed record must not favour a mark that all the rows hold and the header lacks, which would make it a title.
  const fitsFromTop = first === 0 && share > 0.5 && (records.at(1)?.values.length ?? width) > 1
  const fit = width > 1 && !underName ? 1 + share + Number(fitsFromTop) / 2 : Number(dialect.delimiter === usual) / 2
  return { dialect, records, first, namesColumns: named >= 0, score: fit + (named < 0 ? 0 : 2) }
}

/** As in `id, name, age`. */
function isPadded(header: ScannedRecord | undefined): boolean {
  const later = header?.values.slice(1) ?? []
  return (
    later.length > 0 && later.every((name) => name?.startsWith(' ') && (header?.quoted === 0 || name.endsWith('"')))
  )
}

function doubtHeader({ line, values }: ScannedRecord): ImportNote[] {
  const value = values.find(looksLikeValue)
  if (!value) return []
  const choices = [
    { label: 'It is the first row', options: { header: false } },
    { label: 'It is the header', options: { header: true } },
  ]
  return [{ message: `Line ${line} may not be a header: '${excerpt(value)}' looks like a value.`, choices }]
}
