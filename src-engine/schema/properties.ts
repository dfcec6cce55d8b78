import type { Properties } from '../cql'
import { SibylError } from '../errors'

// Readers of what follows WITH. Each gives undefined for an absent property. Cassandra counts an unknown name or a
// value of the wrong shape as a syntax error.

export type OptionMap = ReadonlyMap<string, string>

/** Table options that Cassandra 3 has in the output of DESCRIBE. */
const RETIRED_NAMES = ['dclocal_read_repair_chance', 'read_repair_chance']
const RETIRED_HINT = `. Remove ${RETIRED_NAMES.join(' and ')}, which Cassandra has not had since 4.0.`

export function checkPropertyNames(properties: Properties, known: readonly string[]): void {
  for (const name of properties.keys()) {
    if (known.includes(name)) continue
    throw malformed(`Unknown property '${name}'${RETIRED_NAMES.includes(name) ? RETIRED_HINT : ''}`)
  }
}

export function readText(properties: Properties, name: string): string | undefined {
  const value = properties.get(name)
  if (typeof value === 'object') throw malformed(`Invalid value for property '${name}'. It should be a string`)
  return value
}

export function readMap(properties: Properties, name: string): OptionMap | undefined {
  const value = properties.get(name)
  if (typeof value === 'string') throw malformed(`Invalid value for property '${name}'. It should be a map.`)
  return value
}

export function readBoolean(properties: Properties, name: string): boolean | undefined {
  const text = readText(properties, name)
  if (text === undefined) return undefined
  if (/^(1|true|yes)$/i.test(text)) return true
  if (/^(0|false|no)$/i.test(text)) return false
  throw malformed(
    `Invalid boolean value ${text} for '${name}'. Positive values can be '1', 'true' or 'yes'. ` +
      "Negative values can be '0', 'false' or 'no'.",
  )
}

export function readInteger(properties: Properties, name: string): number | undefined {
  const text = readText(properties, name)
  if (text === undefined) return undefined
  const value = toInteger(text)
  if (value === undefined) throw malformed(`Invalid integer value ${text} for '${name}'`)
  return value
}

export function readDouble(properties: Properties, name: string): number | undefined {
  const text = readText(properties, name)
  if (text === undefined) return undefined
  const value = toDouble(text)
  if (value === undefined) throw malformed(`Invalid double value ${text} for '${name}'`)
  return value
}

/** Undefined unless the text is a signed integer of so many bits. */
export function toInteger(text: string, bits: 32 | 64 = 32): number | undefined {
  if (!/^[+-]?\d+$/.test(text)) return undefined
  const value = Number(text)
  // `|| 0` turns -0 into 0.
  return value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1) ? value || 0 : undefined
}

/** Undefined unless the text is a finite decimal number, since a schema is stored as JSON. */
export function toDouble(text: string): number | undefined {
  const decimal = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text.trim())
  return decimal && Number.isFinite(Number(text)) ? Number(text) : undefined
}

/** As Java prints a double, for error texts: `2.0`, `1.0E-5`. */
export function printDouble(value: number): string {
  const size = Math.abs(value)
  const plain = value === 0 || (size >= 1e-3 && size < 1e7)
  const [digits, exponent] = plain ? [String(value)] : value.toExponential().split('e')
  return `${digits.includes('.') ? digits : `${digits}.0`}${plain ? '' : `E${Number(exponent)}`}`
}

/** A class may be named without its package. */
export function fullClassName(name: string, packageName: string): string {
  return name.includes('.') ? name : `${packageName}.${name}`
}

function malformed(message: string): SibylError {
  return new SibylError('syntax', message)
}
