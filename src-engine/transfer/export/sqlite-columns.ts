import type { CqlType } from '../../types'
import { textSpeller } from './row-writer'

export type SqliteValue = bigint | number | string | Uint8Array

/** How the values of one CQL type lie in SQLite. */
export interface SqliteColumn {
  /** The declared type, before quoting. SQLite takes the column's affinity from the words in it. */
  readonly declared: string
  convert(bytes: Uint8Array): SqliteValue
}

/**
 * Affinity must never convert a value. `INT` anywhere in the declared type would turn a long varint into a REAL, and
 * no word at all would do so to a decimal. A REAL column would store the text `-0.0` as zero.
 */
export function sqliteColumn(type: CqlType): SqliteColumn {
  const { name, spec } = type
  const decode = (bytes: Uint8Array): unknown => type.decode(bytes, 0, bytes.length)
  switch (spec.kind) {
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'counter':
    case 'boolean':
      return { declared: name, convert: (bytes) => (bytes.length ? BigInt(decode(bytes) as bigint) : '') }
    case 'float':
    case 'double':
      return { declared: `${name} BLOB`, convert: (bytes) => asReal(type, bytes) }
    case 'blob':
      return { declared: name, convert: (bytes) => bytes }
    case 'varint':
      return { declared: 'TEXT', convert: textSpeller(type) }
    case 'decimal':
    case 'timestamp':
    case 'ascii':
      return { declared: `${name} TEXT`, convert: textSpeller(type) }
    default:
      return { declared: name, convert: textSpeller(type) }
  }
}

/** A float is stored by its shortest digits, so that 0.1 stays 0.1. */
function asReal(type: CqlType, bytes: Uint8Array): number | string {
  const value = type.decode(bytes, 0, bytes.length) as number | null
  if (value === null || !Number.isFinite(value) || Object.is(value, -0)) return type.format(bytes)
  if (type.spec.kind === 'double') return value
  const short = Number(type.format(bytes))
  return Math.fround(short) === value ? short : value
}
