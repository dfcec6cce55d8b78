// Exponentials and logarithms of decimals, by series in fixed point: a bigint that counts units of 1 / `one`.
import { invalid } from '../../errors'
import { Decimal, magnitude, powerOfTen } from './decimal'

export const MIN_DIGITS = 32
export const MAX_DIGITS = 10_000
const GUARD_DIGITS = 30

function resultDigits({ precision }: Decimal): number {
  return Math.min(Math.max(precision, MIN_DIGITS), MAX_DIGITS)
}

/** ln((q + p) / (q - p)), which is 2 atanh(p / q). It converges quickly where p / q is small. */
function logRatio(p: bigint, q: bigint, one: bigint): bigint {
  const [pSquared, qSquared] = [p * p, q * q]
  let sum = 0n
  for (let power = (p * one) / q, odd = 1n; power !== 0n; power = (power * pSquared) / qSquared, odd += 2n) {
    sum += power / odd
  }
  return 2n * sum
}

function logTwo(one: bigint): bigint {
  return logRatio(1n, 3n, one)
}

function logTen(one: bigint): bigint {
  return 3n * logTwo(one) + logRatio(1n, 9n, one)
}

function fixedLog(value: Decimal, one: bigint): bigint {
  const { unscaled, precision, scale } = value
  const unit = powerOfTen(precision - 1)
  const twos = BigInt(Math.round(Math.log2(Number((unscaled * 1000n) / unit) / 1000)))
  const near = unit << twos
  const tens = BigInt(precision - 1 - scale)
  return logRatio(unscaled - near, unscaled + near, one) + twos * logTwo(one) + tens * logTen(one)
}

/** `value` must be above zero. */
export function logarithm(value: Decimal, base: 'e' | 10): Decimal {
  const digits = resultDigits(value)
  const rounded = value.round(digits + GUARD_DIGITS, 'half-even')
  // Near 1, the result starts with as many zeros as the value has digits.
  const scale = digits + rounded.precision + GUARD_DIGITS
  const one = powerOfTen(scale)
  const natural = fixedLog(rounded, one)
  if (natural === 0n) return new Decimal(0n)
  if (base === 'e') return new Decimal(natural, scale).round(digits, 'half-even')
  const ten = logTen(one)
  if (natural % ten === 0n) return new Decimal(natural / ten)
  return new Decimal((natural * one) / ten, scale).round(digits, 'half-even')
}

export function exponential(value: Decimal): Decimal {
  if (value.unscaled === 0n) return new Decimal(1n)
  if (value.precision - value.scale > 9) throw invalid('The result of exp is beyond the range of a decimal')
  const digits = resultDigits(value)
  const scale = digits + GUARD_DIGITS
  const one = powerOfTen(scale)
  const exponent = value.rescale(scale).unscaled
  const ten = logTen(one)
  const rest = exponent % ten
  let sum = 0n
  for (let term = one, count = 1n; magnitude(term) > 0n; term = (term * rest) / (one * count++)) sum += term
  return new Decimal(sum, scale - Number(exponent / ten)).round(digits, 'half-even')
}
