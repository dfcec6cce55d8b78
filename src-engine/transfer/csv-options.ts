import { invalid, portabilityNote, type SibylError } from '../errors'
import { excerpt, FILE_FORMAT_NAMES, type FileFormat } from '../types'
import { compileDateTimeFormat } from './date-time-format'

/** The options of COPY FROM, as plain data. An absent one was not given, which some checks of the file depend on. */
export interface CsvOptions {
  readonly header?: boolean
  readonly delimiter: string
  readonly quote: string
  /** A backslash if absent. The quote itself means that there is no escape character. */
  readonly escape?: string
  readonly nullText: string
  /** Rows to pass over after the header. */
  readonly skipRows: number
  /** The most rows to read after the header, skipped ones included. */
  readonly maxRows?: number
  /** Names in the column list whose fields are not loaded. They need not be columns of the table. */
  readonly skipColumns: readonly string[]
  readonly dateTimeFormat?: string
  readonly decimalSeparator: string
  /** Empty for none. */
  readonly thousandsSeparator: string
  /** The words for true and false, in lower case. */
  readonly booleanWords: readonly [string, string]
  /** A name that `TextDecoder` knows. UTF-8 if absent. */
  readonly encoding?: string
  /** Seconds. The caller applies it. */
  readonly ttl?: number
}

const MAX_TTL = 630_720_000

const FORMAT_OPTIONS = [
  ...['header', 'delimiter', 'quote', 'escape', 'null', 'skiprows', 'maxrows', 'skipcols', 'datetimeformat'],
  ...['decimalsep', 'thousandssep', 'boolstyle', 'encoding', 'ttl', 'format', 'sourcetable'],
]
const ERROR_OPTIONS = ['maxparseerrors', 'maxinserterrors', 'errfile']
/** cqlsh takes the options of COPY TO in COPY FROM too, and ignores them. */
const TUNING_OPTIONS = [
  ...['chunksize', 'ingestrate', 'maxbatchsize', 'minbatchsize', 'numprocesses', 'maxattempts', 'reportfrequency'],
  ...['ratefile', 'preparedstatements', 'maxinflightmessages', 'maxbackoffattempts', 'maxpendingchunks'],
  ...['requesttimeout', 'childtimeout', 'maxrequests', 'pagesize', 'pagetimeout', 'floatprecision'],
  ...['doubleprecision', 'begintoken', 'endtoken', 'maxoutputsize'],
]
export const IGNORED_OPTIONS: readonly string[] = [...ERROR_OPTIONS, ...TUNING_OPTIONS]

/** `given` has lower-case names, and values without their quotes. */
export function csvOptions(given: Readonly<Record<string, string>>): { options: CsvOptions; warnings: string[] } {
  const warnings = Object.keys(given).flatMap(warnIfIgnored)
  const read = <Value>(name: string, convert: (text: string, name: string) => Value): Value | undefined =>
    Object.hasOwn(given, name) ? convert(given[name], name) : undefined

  const quote = read('quote', toMark) ?? '"'
  const options: CsvOptions = {
    header: read('header', toBoolean),
    delimiter: read('delimiter', (text, name) => toMark(text === '\\t' ? '\t' : text, name)) ?? ',',
    quote,
    escape: read('escape', toMark),
    nullText: read('null', String) ?? '',
    skipRows: read('skiprows', toCount) ?? 0,
    maxRows: read('maxrows', toCount),
    skipColumns: read('skipcols', toList) ?? [],
    dateTimeFormat: read('datetimeformat', String),
    decimalSeparator: read('decimalsep', toSeparator) || '.',
    thousandsSeparator: read('thousandssep', toSeparator) ?? '',
    booleanWords: read('boolstyle', toBooleanWords) ?? ['true', 'false'],
    encoding: read('encoding', toEncoding),
    ttl: read('ttl', toCount),
  }

  if (options.delimiter === quote || options.delimiter === (options.escape ?? '\\')) {
    throw invalid('The COPY option DELIMITER must differ from QUOTE and ESCAPE')
  }
  if (options.decimalSeparator === options.thousandsSeparator) {
    throw invalid('The COPY options DECIMALSEP and THOUSANDSSEP must differ')
  }
  if ((options.ttl ?? 0) > MAX_TTL) throw invalid(`ttl is too large. requested (${options.ttl}) maximum (${MAX_TTL})`)
  if (options.dateTimeFormat !== undefined) compileDateTimeFormat(options.dateTimeFormat)
  if (given.delimiter === '\\t') {
    warnings.push(portabilityNote("cqlsh refuses DELIMITER = '\\t'. Put a tab character itself between the quotes."))
  }
  if ((options.encoding ?? 'utf-8') !== 'utf-8') {
    warnings.push(portabilityNote('cqlsh ignores ENCODING when it reads a file. Convert the file to UTF-8 for it.'))
  }
  return { options, warnings }
}

function warnIfIgnored(name: string): string[] {
  const shown = name.toUpperCase()
  if (FORMAT_OPTIONS.includes(name)) return []
  if (TUNING_OPTIONS.includes(name)) return [`The COPY option ${shown} tunes cqlsh, and has no effect in Sibyl.`]
  if (ERROR_OPTIONS.includes(name)) {
    return [`The COPY option ${shown} has no effect in Sibyl, where one bad record fails the whole COPY.`]
  }
  throw invalid(`Unrecognized COPY FROM options: ${name}. The options are ${FORMAT_OPTIONS.join(', ').toUpperCase()}`)
}

export function badValue(name: string, text: string, expected: string): SibylError {
  return invalid(`The COPY option ${name.toUpperCase()} must be ${expected}, not '${excerpt(text)}'`)
}

export function toFormat(text: string, name: string): FileFormat {
  const format = FILE_FORMAT_NAMES.find((known) => known === text.toLowerCase())
  if (format) return format
  throw badValue(name, text, `one of ${FILE_FORMAT_NAMES.join(', ')}`)
}

function toBoolean(text: string, name: string): boolean {
  if (!/^(?:true|false)$/i.test(text)) throw badValue(name, text, 'true or false')
  return text.toLowerCase() === 'true'
}

function toMark(text: string, name: string): string {
  if (!/^[^\r\n\ufeff]$/.test(text)) throw badValue(name, text, 'one character other than a line break')
  return text
}

function toSeparator(text: string, name: string): string {
  if (!/^[^\d+\-eE]?$/.test(text)) throw badValue(name, text, 'one character that is no part of a number')
  return text
}

/** -1 is cqlsh's spelling of "none". */
export function toCount(text: string, name: string): number | undefined {
  if (!/^(?:\d{1,15}|-1)$/.test(text)) throw badValue(name, text, 'a whole number, 0 or more')
  return text === '-1' ? undefined : Number(text)
}

export function toList(text: string): string[] {
  return text.split(',').flatMap((item) => item.trim() || [])
}

function toBooleanWords(text: string, name: string): [string, string] {
  const words = toList(text.toLowerCase())
  if (words.length !== 2 || words[0] === words[1]) throw badValue(name, text, "two different words, such as 'yes,no'")
  return [words[0], words[1]]
}

function toEncoding(text: string, name: string): string {
  try {
    return new TextDecoder(text).encoding
  } catch {
    throw badValue(name, text, "an encoding's name, such as 'utf-8', 'utf-16le' or 'windows-1252'")
  }
}
