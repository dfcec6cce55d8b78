import type { ArithmeticOperator } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import type { ScalarKind } from '../../types'
import { Decimal } from './decimal'
import { MAX_DIGITS, MIN_DIGITS } from './decimal-math'
import {
  decimalBytes,
  floatBytes,
  floatToDecimal,
  integerBytes,
  isFloatKind,
  NUMBER_KINDS,
  readDecimal,
  readFloat,
  readInteger,
  readNumeric,
  toFloat,
  WIDTHS,
} from './numbers'
import type { NumberKind, Numeric } from './numbers'
import { failingAs, strict } from './overload'
import type { Definitions, ScalarOverload } from './overload'
import type { Scope } from './scope'
import { shiftTime } from './time-functions'

/** Cassandra makes each operator a function, whose name shows in some errors. */
export const OPERATOR_NAMES: Readonly<Record<ArithmeticOperator, string>> = {
  '+': '_add',
  '-': '_substract',
  '*': '_multiply',
  '/': '_divide',
  '%': '_modulo',
}
export const NEGATION_NAME = '_negate'

const MAX_QUOTIENT_SCALE = 1000

type Operations<T> = Readonly<Record<ArithmeticOperator, (left: T, right: T) => T>>
type Compute = (left: Uint8Array, right: Uint8Array, scope: Scope) => Uint8Array

const ON_INTEGERS: Operations<bigint> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
}

const ON_FLOATS: Operations<number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
}

const ON_DECIMALS: Operations<Decimal> = {
  '+': (left, right) => left.add(right).round(MAX_DIGITS, 'half-up'),
  '-': (left, right) => left.subtract(right).round(MAX_DIGITS, 'half-up'),
  '*': (left, right) => left.multiply(right).round(MAX_DIGITS, 'half-up'),
  '/'(left, right): Decimal {
    if (right.unscaled === 0n) throw invalid('BigInteger divide by zero')
    const wholeDigits = left.precision - left.scale - (right.precision - right.scale)
    const scale = Math.max(MIN_DIGITS - wholeDigits, MIN_DIGITS, left.scale, right.scale)
    return left.divide(right, Math.min(scale, MAX_QUOTIENT_SCALE), 'half-up').stripZeros()
  },
  '%'(left, right): Decimal {
    if (right.unscaled === 0n) throw invalid(left.unscaled === 0n ? 'Division undefined' : 'Division by zero')
    return left.remainder(right)
  },
}

/** As wide as the wider operand, and fractional if either is. */
function promote(left: NumberKind, right: NumberKind): NumberKind {
  const isFractional = [left, right].some((kind) => isFloatKind(kind) || kind === 'decimal')
  const kinds: NumberKind[] = isFractional
    ? ['float', 'double', 'decimal']
    : ['tinyint', 'smallint', 'int', 'bigint', 'varint']
  return kinds.filter((kind) => WIDTHS[kind] >= Math.max(WIDTHS[left], WIDTHS[right]))[0]
}

/** Cassandra takes any type of fixed width through a double, which shows in the scale: 1 + 2 is 3.0. */
function decimalOperand(kind: NumberKind, bytes: Uint8Array, scope: Scope): Decimal {
  const value: Numeric = readNumeric(kind, bytes)
  if (value instanceof Decimal) return value
  if (typeof value === 'number') return floatToDecimal('double', value)
  if (kind === 'varint') return new Decimal(value)
  if (Number.isSafeInteger(Number(value))) return floatToDecimal('double', Number(value))
  scope.warnings.add(
    portabilityNote('beside a decimal, Cassandra rounds a bigint above 2^53 to a double. CAST it AS decimal first.'),
  )
  return new Decimal(value)
}

function numeric(operator: ArithmeticOperator, left: NumberKind, right: NumberKind, kind: NumberKind): Compute {
  if (kind === 'decimal') {
    const operate = ON_DECIMALS[operator]
    return (a, b, scope) => decimalBytes(operate(decimalOperand(left, a, scope), decimalOperand(right, b, scope)))
  }
  if (isFloatKind(kind)) {
    const operate = ON_FLOATS[operator]
    return (a, b) =>
      floatBytes(kind, operate(toFloat(kind, readNumeric(left, a)), toFloat(kind, readNumeric(right, b))))
  }
  const divides = operator === '/' || operator === '%'
  return (a, b) => {
    const second = readInteger(b)
    if (divides && second === 0n) throw invalid(kind === 'varint' ? 'BigInteger divide by zero' : '/ by zero')
    return integerBytes(kind, ON_INTEGERS[operator](readInteger(a), second))
  }
}

function overloadsOf(operator: ArithmeticOperator): ScalarOverload[] {
  const overload = (left: ScalarKind, right: ScalarKind, returns: ScalarKind, compute: Compute): ScalarOverload => {
    const what = `the operation '${left} ${operator} ${right}'`
    return {
      ...strict([left, right], returns, ([a, b], scope) => failingAs(what, () => compute(a, b, scope))),
      spell: (args) => args.join(` ${operator} `),
    }
  }
  const overloads = NUMBER_KINDS.flatMap((left) =>
    NUMBER_KINDS.map((right) => {
      const kind = promote(left, right)
      return overload(left, right, kind, numeric(operator, left, right, kind))
    }),
  )
  if (operator !== '+' && operator !== '-') return overloads
  for (const kind of ['timestamp', 'date'] as const) {
    overloads.push(overload(kind, 'duration', kind, (a, b, scope) => shiftTime(kind, a, operator, b, scope)))
  }
  for (const left of operator === '+' ? (['text', 'ascii'] as const) : []) {
    for (const right of ['text', 'ascii'] as const) {
      overloads.push(overload(left, right, left === right ? left : 'text', (a, b) => Buffer.concat([a, b])))
    }
  }
  return overloads
}

function negate(kind: NumberKind, bytes: Uint8Array): Uint8Array {
  if (kind === 'decimal') return decimalBytes(readDecimal(bytes).negate())
  return isFloatKind(kind) ? floatBytes(kind, -readFloat(bytes)) : integerBytes(kind, -readInteger(bytes))
}

export const OPERATORS: Definitions = {
  ...Object.fromEntries(
    Object.entries(OPERATOR_NAMES).map(([operator, name]) => [name, overloadsOf(operator as ArithmeticOperator)]),
  ),
  [NEGATION_NAME]: NUMBER_KINDS.map((kind): ScalarOverload => ({
    ...strict([kind], kind, ([value]) => negate(kind, value)),
    spell: ([name]) => `-${name}`,
  })),
}
