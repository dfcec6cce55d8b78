import { invalid, portabilityNote } from '../../errors'
import { MAX_BUILT_BYTES, overLimit } from '../../limits'
import type { ColumnDefinition } from '../../schema'
import {
  compareBinary,
  intersectRanges,
  partitionOf,
  partitionPoint,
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
import type { ColumnRestriction, Limit, Restriction } from './restriction'
import { tupleValues } from './tuple-restriction'

/** The most keys that the IN lists of one statement may name together. */
export const MAX_KEY_COMBINATIONS = 100_000
/** What a key takes in memory beside its values: for each of them, and for the range that it becomes. */
const PLACE_BYTES = 8
const RANGE_BYTES = 200

const LEAST_TOKEN = '\0'.repeat(8)
const LEAST_TOKEN_NOTE = portabilityNote(
  'no partition has the least token, but Cassandra takes it for the whole ring and gives every row.',
)

const scratch = new ByteWriter()

export function orderedForm(type: TypeSpec, value: Uint8Array): Binary {
  scratch.length = 0
  typeOf(type).writeOrdered(value, 0, value.length, scratch)
  return toBinary(scratch.bytes, 0, scratch.length)
}

/** Sorts as the values do in their columns' declared directions. A null comes first. */
export function sortKey(columns: readonly ColumnDefinition[], values: readonly (Uint8Array | null)[]): Binary {
  scratch.length = 0
  columns.forEach(({ type, descending }, place) => {
    const value = values[place]
    scratch.byte(value ? 1 : 0)
    const from = scratch.length
    if (value) typeOf(type).writeOrdered(value, 0, value.length, scratch)
    if (descending) for (let i = from; i < scratch.length; i++) scratch.bytes[i] ^= 0xff
  })
  return toBinary(scratch.bytes, 0, scratch.length)
}

function keyValue(value: Bound, { name }: ColumnDefinition): Uint8Array {
  if (value) return value
  throw invalid(
    value === null ? `Invalid null value in condition for column ${name}` : `Invalid unset value for column ${name}`,
  )
}

/** With a `span`, the value is a tuple. */
function keyValues(value: Bound, column: ColumnDefinition, span: ColumnRestriction['span']): Uint8Array[] {
  return span ? tupleValues(value, span).map((one, place) => keyValue(one, span[place])) : [keyValue(value, column)]
}

/** What `=` or IN names, in the columns' order. Of equal values, such as 1.5 and 1.50, the first stands. */
function choicesOf({ column, span, restriction }: ColumnRestriction, scope: Scope): Uint8Array[][] {
  if (restriction.kind === 'eq') return [[keyValue(restriction.value(scope), column)]]
  const choices =
    restriction.kind === 'in' ? restriction.values(scope).map((value) => keyValues(value, column, span)) : []
  return [...new Map(choices.reverse().map((choice) => [sortKey(span ?? [column], choice), choice]))]
    .sort(([a], [b]) => compareBinary(a, b))
    .map(([, choice]) => choice)
}

/**
 * Every combination of the values that the restrictions name, in the order in which Cassandra reads them. They start at
 * the primary key's first column, or follow `first`. A slice, which can only come last, is left out.
 */
export function keyCombinations(
  restrictions: readonly ColumnRestriction[],
  scope: Scope,
  first: Uint8Array[] = [],
): Uint8Array[][] {
  let combinations = [first]
  let bytes = 0
  for (const entry of restrictions) {
    if (entry.restriction.kind === 'slice') break
    const choices = choicesOf(entry, scope)
    if (combinations.length * choices.length > MAX_KEY_COMBINATIONS) {
      throw invalid(`The IN lists of a statement may name at most ${MAX_KEY_COMBINATIONS} keys together`)
    }
    bytes *= choices.length
    for (const choice of choices)
      for (const value of choice) bytes += combinations.length * (value.length + PLACE_BYTES)
    if (bytes > MAX_BUILT_BYTES) throw overLimit('The keys that IN lists name together', MAX_BUILT_BYTES, 'bytes')
    if (choices.length === 1) for (const combination of combinations) combination.push(...choices[0])
    else combinations = combinations.flatMap((combination) => choices.map((choice) => [...combination, ...choice]))
  }
  if (combinations.length > 1) scope.hold?.(bytes + combinations.length * RANGE_BYTES)
  return combinations
}

/** The keys that start with `values`, and that `last` admits if it is a slice: sorted, and none of the ranges empty. */
export function keyRanges(
  layout: KeyLayout,
  values: readonly Uint8Array[],
  last: ColumnRestriction | undefined,
  scope: Scope,
): BinaryRange[] {
  if (last?.restriction.kind !== 'slice') return [prefixRange(layout.key(values))]
  // An empty partition key is an error only if the slice admits something.
  const isEmptyKey = layout.partitionColumns.length === 1 && values[0].length === 0
  if (isEmptyKey && keyRanges(layout, [new Uint8Array(1), ...values.slice(1)], last, scope).length === 0) return []
  const whole = prefixRange(layout.key(values))

  /** (a, b) > (1, 2) is a > 1, or a = 1 and b > 2. Each of these is one range, whichever way its column is sorted. */
  const beyond = (limit: Limit | undefined, isLower: boolean): BinaryRange[] => {
    if (!limit) return [whole]
    const bound = keyValues(limit.value(scope), last.column, limit.span)
    return (limit.span ?? [last.column]).map(({ descending }, place) => {
      const within = prefixRange(layout.key([...values, ...bound.slice(0, place)]))
      const at = layout.key([...values, ...bound.slice(0, place + 1)])
      return sideOf(within, at, isLower !== descending, limit.inclusive && place === bound.length - 1)
    })
  }
  const uppers = beyond(last.restriction.upper, false)
  return beyond(last.restriction.lower, true)
    .flatMap((lower) => uppers.map((upper) => intersectRanges(lower, upper)))
    .filter(({ from, to }) => from < to)
    .sort((a, b) => compareBinary(a.from, b.from))
}

/** The part of a range after, or before, the keys that start with `at`. */
function sideOf({ from, to }: BinaryRange, at: Binary, after: boolean, inclusive: boolean): BinaryRange {
  return after ? { from: inclusive ? at : prefixEnd(at), to } : { from, to: inclusive ? prefixEnd(at) : at }
}

/** Whether a row's key, in any partition, is one that the restrictions on a prefix of the clustering columns pick. */
export function clusteringTest(
  layout: KeyLayout,
  prefix: readonly ColumnRestriction[],
  scope: Scope,
): (key: Binary) => boolean {
  const anyPartition = layout.partitionColumns.map(() => new Uint8Array(1))
  const partition = layout.key(anyPartition)
  const ranges = keyCombinations(prefix, scope, anyPartition).flatMap((values) =>
    keyRanges(layout, values, prefix.at(-1), scope),
  )
  return (key) => {
    const moved = partition + key.slice(partitionOf(key).length)
    const range = ranges.at(partitionPoint(0, ranges.length, (place) => ranges[place].to <= moved))
    return range !== undefined && range.from <= moved
  }
}

export function tokenRange(restriction: Restriction | undefined, scope: Scope): BinaryRange {
  const prefixOf = (value: Expression): Binary => {
    const token = value(scope)
    if (!token?.length) throw invalid(`Invalid ${token === undefined ? 'unset' : 'null'} token value`)
    return tokenPrefix(token)
  }
  if (restriction?.kind === 'eq') {
    const token = prefixOf(restriction.value)
    if (token === LEAST_TOKEN) scope.warnings.add(LEAST_TOKEN_NOTE)
    return prefixRange(token)
  }
  if (restriction?.kind !== 'slice') return WHOLE_RANGE
  const { lower, upper } = restriction
  const after = lower ? sideOf(WHOLE_RANGE, prefixOf(lower.value), true, lower.inclusive) : WHOLE_RANGE
  // As in Cassandra, where it marks both ends of the ring, the least token is no upper bound.
  return !upper || prefixOf(upper.value) === LEAST_TOKEN
    ? after
    : sideOf(after, prefixOf(upper.value), false, upper.inclusive)
}
