import { invalid, portabilityNote } from '../../errors'
import { Decimal, magnitude } from './decimal'
import { exponential, logarithm } from './decimal-math'
import {
  decimalBytes,
  floatBytes,
  floatToInteger,
  integerBytes,
  isFloatKind,
  NUMBER_KINDS,
  readDecimal,
  readFloat,
  readInteger,
} from './numbers'
import type { FloatKind, NumberKind } from './numbers'
import { strict } from './overload'
import type { Definitions, ScalarOverload } from './overload'
import type { Scope } from './scope'

const WHOLE_LOG_NOTE = portabilityNote('Cassandra may give log10 of a decimal power of ten with trailing zeros.')

/** One function for each family of types. Its result has its argument's type. */
interface MathFunction {
  float(value: number, kind: FloatKind, scope: Scope): number
  /** `scope` is absent for a varint, whose result loses its fraction. */
  decimal(value: Decimal, scope?: Scope): Decimal
  /** Without it, a varint goes through `decimal` and other integers through `float`, and the fraction is dropped. */
  integer?(value: bigint): bigint
}

function apply(math: MathFunction, kind: NumberKind, bytes: Uint8Array, scope: Scope): Uint8Array {
  if (kind === 'decimal') return decimalBytes(math.decimal(readDecimal(bytes), scope))
  if (isFloatKind(kind)) return floatBytes(kind, math.float(readFloat(bytes), kind, scope))
  const value = readInteger(bytes)
  if (math.integer) return integerBytes(kind, math.integer(value))
  if (kind === 'varint') return integerBytes(kind, math.decimal(new Decimal(value)).truncate())
  return integerBytes(kind, floatToInteger(kind, math.float(Number(value), 'double', scope)))
}

function overloads(math: MathFunction): ScalarOverload[] {
  return NUMBER_KINDS.map((kind) => strict([kind], kind, ([value], scope) => apply(math, kind, value, scope)))
}

function positive(value: Decimal, what: string): Decimal {
  if (value.unscaled <= 0n) throw invalid(`${what} of number zero or less`)
  return value
}

function decimalLog10(value: Decimal, scope?: Scope): Decimal {
  const result = logarithm(positive(value, 'Log10'), 10)
  if (result.scale === 0) scope?.warnings.add(WHOLE_LOG_NOTE)
  return result
}

function roundFloat(value: number, kind: FloatKind, scope: Scope): number {
  const limit = kind === 'float' ? 31 : 63
  if (!(Math.abs(value) <= 2 ** limit)) {
    scope.warnings.add(portabilityNote(`Cassandra's round of a ${kind} stops at ±2^${limit}, and gives 0 for NaN.`))
  }
  // Adding zero turns -0 into 0.
  return Math.round(value) + 0
}

export const MATH_FUNCTIONS: Definitions = {
  abs: overloads({
    float: Math.abs,
    decimal: ({ unscaled, scale }) => new Decimal(magnitude(unscaled), scale),
    integer: magnitude,
  }),
  exp: overloads({ float: Math.exp, decimal: exponential }),
  log: overloads({ float: Math.log, decimal: (value) => logarithm(positive(value, 'Natural log'), 'e') }),
  log10: overloads({ float: Math.log10, decimal: decimalLog10 }),
  round: overloads({ float: roundFloat, decimal: (value) => value.rescale(0, 'half-up'), integer: (value) => value }),
}
