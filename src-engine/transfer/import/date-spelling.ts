import { toEpochDay } from '../../types'
import { MONTHS } from '../date-time-format'

export type DateOrder = 'dmy' | 'mdy'

/** A date as it is written, which may leave the order and the century open. */
export interface SpelledDate {
  /** Two digits or four. */
  readonly year: string
  readonly first: number
  readonly second: number
  /** The order of `first` and `second`, where the spelling tells it. */
  readonly order?: DateOrder
  /** As in 03.04.2025, which hardly anyone writes with the month first. */
  readonly dotted?: boolean
  /** As CQL spells it after a date, from the space on. Empty for none. */
  readonly time: string
}

const CLOCK = /(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?(?:\s?([ap])\.?m\.?)?/.source
const ZONE = /(?: ?(?:Z|UTC|GMT)| ?(?:UTC|GMT)?([+-](?:0\d|1[0-4])(?::?[0-5]\d)?))?/.source
const TIME_AFTER_DATE = new RegExp(`^(?:T|,? +| at )${CLOCK}${ZONE}$`, 'i')
const TIME_ALONE = new RegExp(`^${CLOCK}$`, 'i')
const WEEKDAY = '(?:(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\\.?,? )?'

const YEAR_FIRST = /^(\d{4})(?:([-/])(\d\d?)\2(\d\d?)|\.(\d\d)\.(\d\d))(?!\d)/
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)/
const DAY_THEN_NAME = new RegExp(
  `^${WEEKDAY}(\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]([a-z]{3,9})\\.?,?[-/ ](\\d{4}|\\d\\d)(?![\\d:])`,
  'i',
)
const NAME_THEN_DAY = new RegExp(`^${WEEKDAY}([a-z]{3,9})\\.? (\\d\\d?)(?:st|nd|rd|th)?,? (\\d{4})(?!\\d)`, 'i')

/** Nothing for text that has none of the common spellings. Whether the day exists is left to `standardDate`. */
export function scanDate(text: string): SpelledDate | undefined {
  if (text.length < 6 || text.length > 60) return undefined
  let match = YEAR_FIRST.exec(text)
  if (match) return withTime(match, match[1], Number(match[3] ?? match[5]), Number(match[4] ?? match[6]), 'mdy')
  if ((match = YEAR_LAST.exec(text))) {
    const [whole, first, mark, second, year] = match
    // 10-11-12 and 1.2.10 are more often codes and versions.
    if (year.length === 2 && (mark === '-' || (mark === '.' && whole.length < 8))) return undefined
    const date = withTime(match, year, Number(first), Number(second))
    return date && { ...date, dotted: mark === '.' }
  }
  if ((match = DAY_THEN_NAME.exec(text))) return withTime(match, match[3], Number(match[1]), monthOf(match[2]), 'dmy')
  if ((match = NAME_THEN_DAY.exec(text))) return withTime(match, match[3], monthOf(match[1]), Number(match[2]), 'mdy')
  return undefined
}

/** As `2025-04-03`, or nothing if there is no such day. `order` serves where the spelling has none. */
export function standardDate(date: SpelledDate, order: DateOrder, firstYear: number): string | undefined {
  const [month, day] = (date.order ?? order) === 'mdy' ? [date.first, date.second] : [date.second, date.first]
  const year =
    date.year.length === 4 ? date.year : String(firstYear + ((Number(date.year) + 100 - (firstYear % 100)) % 100))
  if (Number.isNaN(toEpochDay(Number(year), month, day))) return undefined
  return `${year}-${month < 10 ? '0' : ''}${month}-${day < 10 ? '0' : ''}${day}`
}

/** "3 April 2025", from what `standardDate` gives. */
export function dateInWords(date: string): string {
  const [year, month, day] = date.split('-').map(Number)
  return `${day} ${MONTHS[month - 1].replace(/./, (letter) => letter.toUpperCase())} ${year}`
}

/** A time of day as CQL spells it, from `13:05` or `1:05 PM`. */
export function standardTime(text: string): string | undefined {
  const match = TIME_ALONE.exec(text)
  return match ? clockOf(match) : undefined
}

/** Whether a timestamp would drop some of its digits. */
export function isFinerThanMilliseconds(time: string): boolean {
  return /\.\d{3}0*[1-9]/.test(time)
}

function withTime(
  match: RegExpExecArray,
  year: string,
  first: number,
  second: number,
  order?: DateOrder,
): SpelledDate | undefined {
  const rest = match.input.slice(match[0].length)
  if (rest === '') return { year, first, second, order, time: '' }
  const time = TIME_AFTER_DATE.exec(rest)
  const clock = time && clockOf(time)
  return clock ? { year, first, second, order, time: ` ${clock}${time[6] ?? ''}` } : undefined
}

function clockOf([, hour, minute, second = '00', fraction, half]: RegExpExecArray): string | undefined {
  if (Number(hour) > (half ? 12 : 23)) return undefined
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour)
  return `${hours < 10 ? '0' : ''}${hours}:${minute}:${second}${fraction ? `.${fraction}` : ''}`
}

/** 0 for no month. */
function monthOf(name: string): number {
  const start = name.toLowerCase()
  return MONTHS.findIndex((month) => month.startsWith(start)) + 1
}
