const EXCERPT_LENGTH = 100

/** Text short enough for a message. */
export function excerpt(text: string): string {
  return text.length <= EXCERPT_LENGTH ? text : `${text.slice(0, EXCERPT_LENGTH)}…`
}

/** A bound value of any kind, for a message. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return `the string '${excerpt(value)}'`
  if (value instanceof Date)
    return Number.isNaN(value.getTime()) ? 'an invalid Date' : `the Date ${value.toISOString()}`
  if (value === null || value === undefined) return String(value)
  if (typeof value === 'object') return `a value of class ${Object.prototype.toString.call(value).slice(8, -1)}`
  return `the ${typeof value} ${excerpt(String(value))}`
}

export function quoteCql(text: string): string {
  return `'${text.replaceAll("'", "''")}'`
}

/** As JSON.stringify, but with the capital hexadecimal digits of Cassandra's escapes. */
export function quoteJson(text: string): string {
  const json = JSON.stringify(text)
  if (!json.includes('\\u')) return json
  return json.replace(/\\(?:u(\w{4})|.)/g, (escape, code?: string) => (code ? `\\u${code.toUpperCase()}` : escape))
}

export function pad(value: number, width: number): string {
  return String(value).padStart(width, '0')
}
