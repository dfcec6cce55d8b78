import { toEpochDay } from '../../types'
import { compileDateTimeFormat, type DateTimeParts } from '../date-time-format'
import { isFinerThanMilliseconds, scanDate, standardDate, type DateOrder } from './date-spelling'
import type { Example } from './number-tally'

/** Makes 00 a leap year, so that no real day is ruled out before the century is settled. */
export const ANY_CENTURY = 2000

/** What the dates of one field tell about their order and their type. */
export class DateTally {
  /** The first date that only this order can read. */
  readonly only: Partial<Record<DateOrder, Example>> = {}
  /** The first, such as 03/04/2025, that the orders read differently. */
  either: Example | undefined
  allDotted: boolean = true
  shortYear: Example | undefined
  /** The first with digits past the millisecond. */
  fine: Example | undefined
  hasTime: boolean = false
  /** Whether all are spelled as 2025-04-03. */
  standard: boolean = true
  private readonly formatted: ((text: string) => DateTimeParts | undefined) | undefined
  private readonly formatHasTime: boolean

  constructor(format?: string) {
    this.formatted = format === undefined ? undefined : compileDateTimeFormat(format)
    this.formatHasTime = /%[HI]/.test(format ?? '')
  }

  /** As `add`, for a date in the format that was given. */
  addFormatted(text: string, line: number): boolean {
    const parts = this.formatted?.(text)
    if (!parts) return false
    const [year, month, day] = parts.date.split('-').map(Number)
    if (Number.isNaN(toEpochDay(year, month, day))) return false
    if (isFinerThanMilliseconds(parts.time)) this.fine ??= { line, text }
    this.hasTime ||= this.formatHasTime
    this.standard = false
    return true
  }

  /** False, with nothing noted, unless the text is a date that exists. */
  add(text: string, line: number): boolean {
    const date = scanDate(text)
    if (!date) return false
    const dmy = standardDate(date, 'dmy', ANY_CENTURY)
    const mdy = date.order ? dmy : standardDate(date, 'mdy', ANY_CENTURY)
    if (!dmy && !mdy) return false
    if (!dmy || !mdy) {
      this.only[dmy ? 'dmy' : 'mdy'] ??= { line, text }
    } else if (dmy !== mdy) {
      this.either ??= { line, text }
      this.allDotted &&= date.dotted === true
    }
    if (date.year.length === 2) this.shortYear ??= { line, text }
    if (date.time.length > 13 && isFinerThanMilliseconds(date.time)) this.fine ??= { line, text }
    this.hasTime ||= date.time !== ''
    this.standard &&= text === dmy
    return true
  }
}
