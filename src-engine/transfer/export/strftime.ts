import { invalid } from '../../errors'

const namer = (options: Intl.DateTimeFormatOptions): ((date: Date) => string) => {
  let format: Intl.DateTimeFormat | undefined
  return (date) => (format ??= new Intl.DateTimeFormat('en-US', { ...options, timeZone: 'UTC' })).format(date)
}

/** The directives of Python's strftime that are supported, from a date and its ISO 8601 spelling. */
const DIRECTIVES: Readonly<Record<string, (date: Date, iso: string) => string>> = {
  Y: (_, iso) => iso.slice(0, 4),
  y: (_, iso) => iso.slice(2, 4),
  m: (_, iso) => iso.slice(5, 7),
  b: namer({ month: 'short' }),
  B: namer({ month: 'long' }),
  d: (_, iso) => iso.slice(8, 10),
  a: namer({ weekday: 'short' }),
  A: namer({ weekday: 'long' }),
  H: (_, iso) => iso.slice(11, 13),
  I: (date) => String(date.getUTCHours() % 12 || 12).padStart(2, '0'),
  p: (date) => (date.getUTCHours() < 12 ? 'AM' : 'PM'),
  M: (_, iso) => iso.slice(14, 16),
  S: (_, iso) => iso.slice(17, 19),
  f: (_, iso) => `${iso.slice(20, 23)}000`,
  z: () => '+0000',
  Z: () => 'UTC',
  F: (_, iso) => iso.slice(0, 10),
  T: (_, iso) => iso.slice(11, 19),
  '%': () => '%',
}

/** Spells a date of the years 1 to 9999 in UTC. As in cqlsh's COPY TO, `.%f` gives three digits, and a bare `%f` six. */
export function compileStrftime(format: string): (date: Date) => string {
  const parts = (format.match(/\.%f|%.?|[^%.]+|\./gs) ?? []).map((token): ((date: Date, iso: string) => string) => {
    if (token === '.%f') return (_, iso) => iso.slice(19, 23)
    if (token[0] !== '%') return () => token
    if (Object.hasOwn(DIRECTIVES, token[1])) return DIRECTIVES[token[1]]
    throw invalid(`DATETIMEFORMAT does not support ${token}. It supports %${Object.keys(DIRECTIVES).join(', %')}`)
  })
  return (date) => {
    const iso = date.toISOString()
    return parts.reduce((text, part) => text + part(date, iso), '')
  }
}
