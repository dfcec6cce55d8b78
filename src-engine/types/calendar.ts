// The Gregorian calendar, extended backwards and with a year 0, in plain arithmetic: `Date` spans too few years.
import { pad } from './spelling'

export const DAY_MILLIS = 86_400_000

const ERA_DAYS = 146_097
/** From 0000-03-01 to 1970-01-01. Counting years from March puts the leap day last. */
const EPOCH_DAY = 719_468
const MONTH_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

/** 0 for a month that does not exist. */
export function daysInMonth(year: number, month: number): number {
  if (month === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)) return 29
  return month >= 1 && month <= 12 ? MONTH_DAYS[month - 1] : 0
}

/** Days since 1970-01-01, or NaN if there is no such day. */
export function toEpochDay(year: number, month: number, day: number): number {
  if (!(day >= 1 && day <= daysInMonth(year, month))) return NaN
  const marchYear = month > 2 ? year : year - 1
  return daysBeforeYear(marchYear) + daysBeforeMonth((month + 9) % 12) + day - 1 - EPOCH_DAY
}

/** ISO 8601: a year outside 0000 to 9999 has a sign. */
export function spellEpochDay(epochDay: number): string {
  const days = epochDay + EPOCH_DAY
  let marchYear = Math.floor((days * 400) / ERA_DAYS) + 1
  while (daysBeforeYear(marchYear) > days) marchYear--
  const dayOfYear = days - daysBeforeYear(marchYear)
  const marchMonth = Math.floor((5 * dayOfYear + 2) / 153)
  const year = marchMonth < 10 ? marchYear : marchYear + 1
  const sign = year < 0 ? '-' : year > 9999 ? '+' : ''
  const day = dayOfYear - daysBeforeMonth(marchMonth) + 1
  return `${sign}${pad(Math.abs(year), 4)}-${pad(((marchMonth + 2) % 12) + 1, 2)}-${pad(day, 2)}`
}

/** HH:MM:SS */
export function spellSeconds(seconds: number): string {
  return `${pad(Math.floor(seconds / 3600), 2)}:${pad(Math.floor(seconds / 60) % 60, 2)}:${pad(seconds % 60, 2)}`
}

function daysBeforeYear(year: number): number {
  return 365 * year + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400)
}

function daysBeforeMonth(marchMonth: number): number {
  return Math.floor((153 * marchMonth + 2) / 5)
}
