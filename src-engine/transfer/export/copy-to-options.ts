import { invalid, portabilityNote } from '../../errors'
import { FILE_FORMATS, fileFormatOf, isDelimited, type FileFormat } from '../../types'
import { badValue, csvOptions, IGNORED_OPTIONS, toCount, toFormat, toList } from '../csv-options'
import { compileStrftime } from './strftime'

/** How cqlsh's CSV is spelled. */
export interface CqlshDialect {
  readonly header: boolean
  readonly delimiter: string
  readonly quote: string
  /** The quote itself means that there is no escape character. */
  readonly escape: string
  readonly nullText: string
  readonly dateTimeFormat: string
  readonly decimalSeparator: string
  readonly thousandsSeparator: string
  readonly booleanWords: readonly string[]
  /** Absent where it was not given. */
  readonly floatPrecision?: number
  readonly doublePrecision?: number
}

export interface CopyToOptions {
  /** Absent for cqlsh's CSV. */
  readonly format?: Exclude<FileFormat, 'csv' | 'tsv'>
  readonly dialect: CqlshDialect
  /** The tokens to write lie above the first, and up to the second. */
  readonly beginToken?: bigint
  readonly endToken?: bigint
  readonly rowsPerFile?: number
}

const SHARED = ['header', 'delimiter', 'quote', 'escape', 'null', 'decimalsep', 'thousandssep', 'boolstyle']
const CSV_ONLY = [...SHARED, 'datetimeformat', 'floatprecision', 'doubleprecision', 'maxoutputsize']
const KNOWN = [...CSV_ONLY, 'begintoken', 'endtoken', 'format']
/** cqlsh takes these in COPY TO, and does not use them. */
const IGNORED = [...IGNORED_OPTIONS, 'skiprows', 'maxrows', 'skipcols', 'ttl', 'encoding']
const MOST_PRECISION = 50

/** `given` has lower-case names, and values without their quotes. */
export function copyToOptions(
  given: ReadonlyMap<string, string>,
  file: string,
): { options: CopyToOptions; warnings: string[] } {
  const read = <Value>(name: string, convert: (text: string, name: string) => Value): Value | undefined => {
    const text = given.get(name)
    return text === undefined ? undefined : convert(text, name)
  }
  const { options: shared, warnings } = csvOptions(
    Object.fromEntries([...given].filter(([name]) => SHARED.includes(name))),
  )
  warnings.push(...[...given].flatMap(warnIfIgnored))

  const named = read('format', toFormat)
  const csvOption = CSV_ONLY.find((name) => given.has(name))
  const format = named ?? fileFormatOf(file) ?? 'csv'
  const isCsv = isDelimited(format)
  if (!isCsv && csvOption) {
    const { label } = FILE_FORMATS[format]
    throw invalid(`The COPY option ${csvOption.toUpperCase()} is for CSV, not ${label}. For CSV, use FORMAT = 'csv'`)
  }
  const takesTabs = format === 'tsv' && !given.has('delimiter')
  if (named) {
    warnings.push(portabilityNote('cqlsh has no FORMAT option, and writes only CSV.'))
  } else if (!isCsv || takesTabs) {
    const { label } = FILE_FORMATS[format]
    warnings.push(portabilityNote(`The file's extension chose ${label}. cqlsh writes CSV, as FORMAT = 'csv' does.`))
  }

  const dialect: CqlshDialect = {
    header: shared.header ?? false,
    delimiter: takesTabs ? '\t' : shared.delimiter,
    quote: shared.quote,
    escape: shared.escape ?? '\\',
    nullText: shared.nullText,
    dateTimeFormat: given.get('datetimeformat') ?? '%Y-%m-%d %H:%M:%S.%f%z',
    decimalSeparator: shared.decimalSeparator,
    thousandsSeparator: shared.thousandsSeparator,
    booleanWords: read('boolstyle', toList) ?? ['True', 'False'],
    floatPrecision: read('floatprecision', toPrecision),
    doublePrecision: read('doubleprecision', toPrecision),
  }
  compileStrftime(dialect.dateTimeFormat)
  const [beginToken, endToken] = [read('begintoken', toToken), read('endtoken', toToken)]
  if (beginToken !== undefined && endToken !== undefined && beginToken > endToken) {
    throw invalid(`Begin token ${beginToken} must be smaller than end token ${endToken}`)
  }
  const rowsPerFile = read('maxoutputsize', toCount) || undefined
  return { options: { format: isCsv ? undefined : format, dialect, beginToken, endToken, rowsPerFile }, warnings }
}

function warnIfIgnored([name, value]: [string, string]): string[] {
  if (KNOWN.includes(name) || (name === 'encoding' && /^utf-?8$/i.test(value))) return []
  if (name === 'encoding') return ['The COPY option ENCODING has no effect on COPY TO, as in cqlsh. The file is UTF-8.']
  if (IGNORED.includes(name)) return [`The COPY option ${name.toUpperCase()} has no effect on COPY TO in Sibyl.`]
  throw invalid(`Unrecognized COPY TO options: ${name}. The options are ${KNOWN.join(', ').toUpperCase()}`)
}

function toPrecision(text: string, name: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MOST_PRECISION) return Number(text)
  throw badValue(name, text, `a whole number from 0 to ${MOST_PRECISION}`)
}

function toToken(text: string, name: string): bigint | undefined {
  if (text === '') return undefined
  if (/^-?\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)) return BigInt(text)
  throw badValue(name, text, 'a token, which is a 64-bit integer')
}
