import { invalid, SibylError } from '../../errors'
import { compositeParser, isComposite, isText, validate, type ByteWriter, type CqlType } from '../../types'
import { compileDateTimeFormat } from '../date-time-format'
import { mayBypassFormat, NUMBER_KINDS, type FieldParser } from '../field-parser'
import type { ImportChoice, ImportOptions } from '../import-options'
import { isFinerThanMilliseconds, scanDate, standardDate, standardTime } from './date-spelling'
import { ANY_CENTURY } from './date-tally'
import { nullChoices } from './infer-type'
import { standardNumber } from './number-spelling'
import { CENTURY_CHOICES, markChoices, orderChoices } from './settle-spelling'

/** How one field spells its values. Whatever is absent and would be needed makes a value fail. */
export type Spelling = Pick<ImportOptions, 'decimalMark' | 'dateOrder' | 'firstYear' | 'dateFormat'>

/** Takes what is doubtful about a value that was read, as words to follow its column's name. */
export type Warn = (what: string) => void

const BOOLEANS: ReadonlyMap<string, number> = new Map(
  ['false f no n 0', 'true t yes y 1'].flatMap((words, value) =>
    words.split(' ').map((word) => [word, value] as const),
  ),
)
const FRACTIONAL = ['float', 'double', 'decimal']
/** As milliseconds it is before 1974, so it may well be seconds, or a spreadsheet's count of days. */
const SMALL_COUNT = /^[1-9]\d{0,10}$/
const PLAIN_INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{3})?Z?$/

export function isNumberType({ spec }: Pick<CqlType, 'spec'>): boolean {
  return NUMBER_KINDS.includes(spec.kind)
}

export function isDateType({ spec }: Pick<CqlType, 'spec'>): boolean {
  return spec.kind === 'date' || spec.kind === 'timestamp'
}

/** Whether the type has a value of no bytes. */
export function mayBeEmpty(type: CqlType): boolean {
  try {
    validate(type, new Uint8Array(0))
    return !isComposite(type.spec)
  } catch (error) {
    if (error instanceof SibylError) return false
    throw error
  }
}

/** Takes the type's own spelling, and those that files commonly have. */
export function valueParser(type: CqlType, spelling: Spelling, warn: Warn): FieldParser {
  const { spec } = type
  if (isComposite(spec)) return compositeParser(spec, (part) => partParser(part, warn))
  if (isNumberType(type)) return numberParser(type, spelling)
  if (isDateType(type)) return dateParser(type, spelling, warn)
  if (spec.kind === 'time') return { parse: (text, out): void => type.parse(standardTime(text) ?? text, out) }
  if (spec.kind !== 'boolean') return type
  return {
    parse(text: string, out: ByteWriter): void {
      const value = BOOLEANS.get(text.toLowerCase())
      if (value === undefined) throw invalid('A boolean is true or false, yes or no, or 1 or 0')
      out.byte(value)
    },
  }
}

/** The options that might make a value fit which did not. */
export function remedies(type: CqlType, text: string, spelling: Spelling): ImportChoice[] {
  if (isNumberType(type) && !spelling.decimalMark && text.includes(',')) {
    return markChoices(text).filter(({ options }) => standardNumber(text, options.decimalMark ?? '.') !== undefined)
  }
  const date = isDateType(type) ? scanDate(text) : undefined
  if (date?.year.length === 2 && spelling.firstYear === undefined) return [...CENTURY_CHOICES]
  if (date && !date.order && !spelling.dateOrder) return orderChoices(text, spelling.firstYear)
  if (isDateType(type) && /^\d{8}$/.test(text))
    return [{ label: 'Year, month and day', options: { dateFormat: '%Y%m%d' } }]
  return nullChoices(text)
}

/** Within JSON, `""` is a part's zero-length value. */
function partParser(type: CqlType, warn: Warn): FieldParser {
  const parser = valueParser(type, {}, warn)
  if (isText(type.spec) || !mayBeEmpty(type)) return parser
  return { parse: (text, out): void => (text === '' ? undefined : parser.parse(text, out)) }
}

function numberParser(type: CqlType, { decimalMark }: Spelling): FieldParser {
  const isWhole = !FRACTIONAL.includes(type.spec.kind)
  return {
    parse(text: string, out: ByteWriter): void {
      let number = text
      if (/[^\d.eE+-]/.test(text) || (decimalMark === ',' && text.includes('.'))) {
        const standard = standardNumber(text, decimalMark ?? '.')
        if (!standard && decimalMark === ',' && text.includes('.')) throw invalid('The decimal mark is a comma')
        if (standard && (decimalMark || !text.includes(','))) number = standard
      }
      // Data frames write whole numbers as 5.0 where a column has gaps.
      type.parse(isWhole && number.includes('.') ? number.replace(/(?<=\d)\.0+$/, '') : number, out)
    },
  }
}

function dateParser(type: CqlType, { dateOrder, firstYear, dateFormat }: Spelling, warn: Warn): FieldParser {
  const formatted = dateFormat === undefined ? undefined : compileDateTimeFormat(dateFormat)
  const isDate = type.spec.kind === 'date'
  const write = (day: string, time: string, out: ByteWriter): void => {
    if (isDate && /[1-9]/.test(time)) throw invalid('A date column cannot hold a time of day')
    if (time.length > 10 && isFinerThanMilliseconds(time))
      warn('has digits past the millisecond, which a timestamp drops')
    type.parse(isDate ? day : day + time, out)
  }
  return {
    parse(text: string, out: ByteWriter): void {
      const parts = formatted?.(text)
      if (parts) return write(parts.date, ` ${parts.time}${parts.offset}`, out)
      if (formatted && !mayBypassFormat(text, dateFormat ?? '')) throw invalid('It does not follow the date format')
      const date = !isDate && PLAIN_INSTANT.test(text) ? undefined : scanDate(text)
      if (!date && !isDate && SMALL_COUNT.test(text))
        warn('has a small number, which was read as milliseconds since 1970')
      if (!date) return type.parse(text, out)
      if (date.year.length === 2 && firstYear === undefined) throw invalid('Its year has no century')
      const [dmy, mdy] = (['dmy', 'mdy'] as const).map((either) =>
        standardDate(date, dateOrder ?? either, firstYear ?? ANY_CENTURY),
      )
      if (dmy && mdy && dmy !== mdy) throw invalid('It may have the day or the month first')
      const day = dmy ?? mdy
      const order = dateOrder && !date.order ? ` with the ${dateOrder === 'dmy' ? 'day' : 'month'} first` : ''
      if (!day) throw invalid(`There is no such day${order}`)
      write(day, date.time, out)
    },
  }
}
