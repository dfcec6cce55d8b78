import { invalid } from '../../errors'
import type { ColumnDefinition } from '../../schema'
import {
  compareBinary,
  intersectRanges,
  prefixEnd,
  prefixRange,
  toBinary,
  tokenPrefix,
  WHOLE_RANGE,
} from '../../storage'
import type { Binary, BinaryRange, KeyLayout } from '../../storage'
import { ByteWriter, typeOf } from '../../types'
import type { TypeSpec } from '../../types'
import type { Bound, Expression, Scope } from '../terms/scope'
import type { ColumnRestriction, Restriction, Slice } from './restriction'

/** The most keys that the IN lists of one statement may name together. */
export const MAX_KEY_COMBINATIONS = 100_000

const scratch = new ByteWriter()

export function orderedForm(type: TypeSpec, value: Uint8Array): Binary {
  scratch.length = 0
  typeOf(type).writeOrdered(value, 0, value.length, scratch)
  return toBinary(scratch.bytes, 0, scratch.length)
}

function keyValue(value: Bound, column: ColumnDefinition): Uint8Array {
  if (value) return value
  throw invalid(
    value === null
      ? `Invalid null value in condition for column ${column.name}`
      : `Invalid unset value for column ${column.name}`,
  )
}

/** The values of `=` or IN, each once and in the column's order. */
function choicesOf({ column, restriction }: ColumnRestriction, scope: Scope): Uint8Array[] {
  if (restriction.kind === 'eq') return [keyValue(restriction.value(scope), column)]
  const values = restriction.kind === 'in' ? restriction.values(scope).map((value) => keyValue(value, column)) : []
  const sorted = [...new Map(values.map((value) => [orderedForm(column.type, value), value]))]
    .sort(([a], [b]) => compareBinary(a, b))
    .map(([, value]) => value)
  return column.descending ? sorted.reverse() : sorted
}

/**
 * Every combination of the values that the restrictions name, in the order in which Cassandra reads them. They start at
 * the primary key's first column. A slice, which can only come last, is left out.
 */
export function keyCombinations(restrictions: readonly ColumnRestriction[], scope: Scope): Uint8Array[][] {
  let combinations: Uint8Array[][] = [[]]
  for (const entry of restrictions) {
    if (entry.restriction.kind === 'slice') break
    const choices = choicesOf(entry, scope)
    if (choices.length === 1) {
      for (const combination of combinations) combination.push(choices[0])
      continue
    }
    if (combinations.length * choices.length > MAX_KEY_COMBINATIONS) {
      throw invalid(`The IN lists of a statement may name at most ${MAX_KEY_COMBINATIONS} keys together`)
    }
    combinations = combinations.flatMap((combination) => choices.map((choice) => [...combination, choice]))
  }
  return combinations
}

/** The keys that start with `values`, and that `last` admits if it is a slice. */
export function keyRange(
  layout: KeyLayout,
  values: readonly Uint8Array[],
  last: ColumnRestriction | undefined,
  scope: Scope,
): BinaryRange {
  const whole = prefixRange(layout.key(values))
  if (last?.restriction.kind !== 'slice') return whole
  const { column, restriction } = last
  const slice: Slice = column.descending
    ? { kind: 'slice', lower: restriction.upper, upper: restriction.lower }
    : restriction
  return sliceRange(slice, whole, (value) => layout.key([...values, keyValue(value(scope), column)]))
}

export function tokenRange(restriction: Restriction | undefined, scope: Scope): BinaryRange {
  const prefixOf = (value: Expression): Binary => {
    const token = value(scope)
    if (!token || token.length === 0) throw invalid(`Invalid ${token === undefined ? 'unset' : 'null'} token value`)
    return tokenPrefix(token)
  }
  if (restriction?.kind === 'eq') return prefixRange(prefixOf(restriction.value))
  if (restriction?.kind !== 'slice') return WHOLE_RANGE
  // As in Cassandra, where it marks both ends of the ring, the least token is no upper bound.
  const { upper } = restriction
  const unbounded = upper && prefixOf(upper.value) === '\0'.repeat(8)
  return sliceRange(unbounded ? { ...restriction, upper: undefined } : restriction, WHOLE_RANGE, prefixOf)
}

/** `prefixOf` gives what the keys with a bound's value start with. */
function sliceRange(
  { lower, upper }: Slice,
  within: BinaryRange,
  prefixOf: (value: Expression) => Binary,
): BinaryRange {
  let { from, to } = within
  if (lower) from = lower.inclusive ? prefixOf(lower.value) : prefixEnd(prefixOf(lower.value))
  if (upper) to = upper.inclusive ? prefixEnd(prefixOf(upper.value)) : prefixOf(upper.value)
  return intersectRanges({ from, to }, within)
}
