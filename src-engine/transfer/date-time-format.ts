import { invalid } from '../errors'

export const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const MONTH_NAME = MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join('|')

/** The directives of Python's strptime that are supported: the part that each gives, and what it matches. */
const DIRECTIVES: Readonly<Record<string, readonly [string, string]>> = {
  Y: ['year', '\\d{4}'],
  y: ['year', '\\d\\d'],
  m: ['month', '1[0-2]|0?[1-9]'],
  b: ['month', MONTH_NAME],
  B: ['month', MONTH_NAME],
  d: ['day', '3[01]|[12]\\d|0?[1-9]'],
  a: ['weekday', '[a-z]{3}'],
  A: ['weekday', '[a-z]{6,9}'],
  H: ['hour', '2[0-3]|[01]?\\d'],
  I: ['hour', '1[0-2]|0?[1-9]'],
  p: ['half', '[ap]m'],
  M: ['minute', '[0-5]?\\d'],
  S: ['second', '[0-5]?\\d'],
  f: ['fraction', '\\d{1,9}'],
  z: ['offset', 'Z|[+-]\\d\\d:?\\d\\d'],
  Z: ['zone', 'UTC|GMT'],
}

/** A moment as CQL spells it: `2024-01-31`, `13:05:00.0` and an offset, which may be empty. */
export interface DateTimeParts {
  readonly date: string
  readonly time: string
  readonly offset: string
}

/**
 * The function gives nothing for text in another format. It leaves the length of months to the column's type. `option` is
 * what an error calls the format.
 */
export function compileDateTimeFormat(
  format: string,
  option: string = 'DATETIMEFORMAT',
): (text: string) => DateTimeParts | undefined {
  const parts = new Set<string>()
  const used = new Set<string>()
  const source = format.replace(/%.?|\s+|[^\w\s]/g, (token) => {
    if (token === '%%') return '%'
    if (token[0] !== '%') return token.trim() === '' ? '\\s+' : `\\${token}`
    if (!Object.hasOwn(DIRECTIVES, token[1])) {
      throw invalid(`${option} does not support ${token}. It supports %${Object.keys(DIRECTIVES).join(', %')}`)
    }
    const [part, pattern] = DIRECTIVES[token[1]]
    if (parts.has(part)) throw invalid(`${option} gives the ${part} twice`)
    parts.add(part)
    used.add(token)
    return `(?<${part}>${pattern})`
  })
  if (!parts.has('year')) throw invalid(`${option} must give the year, with %Y or %y`)
  if (used.has('%I') !== used.has('%p')) throw invalid(`${option} must have both %I and %p, or neither`)
  const pattern = new RegExp(`^${source}$`, 'i')

  return (text) => {
    const found = pattern.exec(text)?.groups
    if (!found) return undefined
    const { year, month = '1', day = '1', hour = '0', half, minute = '0', second = '0', fraction = '0' } = found
    const century = year.length === 4 ? '' : Number(year) < 69 ? '20' : '19'
    const monthNumber = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1
    const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour)
    return {
      date: `${century}${year}-${String(monthNumber).padStart(2, '0')}-${day.padStart(2, '0')}`,
      time: `${hours}:${minute}:${second}.${fraction}`,
      offset: found.offset?.toUpperCase() ?? '',
    }
  }
}
