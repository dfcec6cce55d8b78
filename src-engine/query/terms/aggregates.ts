import { ByteWriter, compareBytes, typeOf } from '../../types'
import type { TypeSpec } from '../../types'
import { Decimal } from './decimal'
import {
  bigintBytes,
  decimalBytes,
  floatBytes,
  floatToDecimal,
  integerBytes,
  isFloatKind,
  NUMBER_KINDS,
  readDecimal,
  readFloat,
  readInteger,
  toFloat,
} from './numbers'
import type { FloatKind, IntegerKind, NumberKind } from './numbers'
import { generic } from './overload'
import type { Accumulator, AggregateOverload, Definition, Definitions } from './overload'
import { ANY_OR_RECEIVER } from './parameters'
import type { Value } from './scope'

export type Total = 'sum' | 'avg'
export type Extreme = 'min' | 'max'

export const COUNT_ROWS_NAME = 'count_rows'

const form = new ByteWriter()

function counter(): Accumulator {
  let count = 0
  return { add: () => void count++, result: () => bigintBytes(BigInt(count)) }
}

/** Of equal values, the first stands. */
export function startExtreme(extreme: Extreme, spec: TypeSpec): Accumulator {
  const type = typeOf(spec)
  const sign = extreme === 'min' ? -1 : 1
  let best: Value = null
  let bestForm: Uint8Array | undefined
  return {
    add(value): void {
      form.length = 0
      type.writeOrdered(value, 0, value.length, form)
      if (bestForm && sign * compareBytes(form.written(), bestForm) <= 0) return
      bestForm = form.take()
      best = Buffer.from(value)
    },
    result: () => best,
  }
}

/** A sum wraps around in its type. A mean is taken of the exact sum, and loses its fraction. */
function integerTotal(total: Total, kind: IntegerKind): Accumulator {
  let sum = 0n
  let count = 0
  return {
    add(value): void {
      if (value.length === 0) return
      sum += readInteger(value)
      count++
    },
    result: () => integerBytes(kind, total === 'avg' && count > 0 ? sum / BigInt(count) : sum),
  }
}

/** Kahan's summation, finished as Cassandra finishes it, so that the last bit agrees. */
function floatTotal(total: Total, kind: FloatKind): Accumulator {
  let [sum, error, plainSum, count] = [0, 0, 0, 0]
  /** The sum for a mean, once it has left the range of a double. */
  let large: Decimal | undefined
  return {
    add(bytes): void {
      if (bytes.length === 0) return
      const value = readFloat(bytes)
      const next = sum + (value - error)
      count++
      if (total === 'avg' && Number.isFinite(value)) {
        if (!large && Number.isFinite(sum) && Math.abs(next) === Infinity) large = floatToDecimal('double', sum)
        if (large) return void (large = large.add(floatToDecimal('double', value)))
      }
      error = next - sum - (value - error)
      sum = next
      plainSum += value
    },
    result(): Value {
      if (large && Number.isFinite(plainSum)) {
        return floatBytes(kind, toFloat(kind, large.divide(new Decimal(BigInt(count)), large.scale, 'half-even')))
      }
      const whole = Number.isNaN(sum + error) && Math.abs(plainSum) === Infinity ? plainSum : sum + error
      return floatBytes(kind, total === 'avg' && count > 0 ? whole / count : whole)
    },
  }
}

/** As in Cassandra, the mean is a running one, rounded at each step to the scale of the values so far. */
function decimalTotal(total: Total): Accumulator {
  let result = new Decimal(0n)
  let count = 0n
  return {
    add(bytes): void {
      if (bytes.length === 0) return
      const value = readDecimal(bytes)
      if (total === 'sum') return void (result = result.add(value))
      const gap = value.subtract(result)
      result = result.add(gap.divide(new Decimal(++count), gap.scale, 'half-even'))
    },
    result: () => decimalBytes(result),
  }
}

/** Without values, both totals are zero. */
export function startTotal(total: Total, kind: NumberKind): Accumulator {
  if (kind === 'decimal') return decimalTotal(total)
  return isFloatKind(kind) ? floatTotal(total, kind) : integerTotal(total, kind)
}

function totals(total: Total): AggregateOverload[] {
  return NUMBER_KINDS.map((kind) => ({
    parameters: [{ kind }],
    returns: { kind },
    start: () => startTotal(total, kind),
  }))
}

function extremes(extreme: Extreme): Definition {
  return generic([ANY_OR_RECEIVER], ([type]) => ({
    parameters: [type],
    returns: type,
    start: () => startExtreme(extreme, type),
  }))
}

export const AGGREGATES: Definitions = {
  [COUNT_ROWS_NAME]: [{ parameters: [], returns: { kind: 'bigint' }, spell: () => 'count', start: counter }],
  count: [{ parameters: [{ kind: 'blob' }], returns: { kind: 'bigint' }, start: counter }],
  sum: totals('sum'),
  avg: totals('avg'),
  min: extremes('min'),
  max: extremes('max'),
}
