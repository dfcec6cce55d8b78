import { invalid } from '../../errors'

export type Rounding = 'down' | 'half-up' | 'half-even'

/** An exponent is never expanded into more digits than this. */
const MAX_SHIFT = 100_000

export function powerOfTen(exponent: number): bigint {
  if (exponent > MAX_SHIFT) throw invalid(`A varint or decimal can have at most ${MAX_SHIFT} digits`)
  return 10n ** BigInt(exponent)
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value
}

function divideRounding(dividend: bigint, divisor: bigint, rounding: Rounding): bigint {
  const quotient = dividend / divisor
  const excess = 2n * magnitude(dividend % divisor) - magnitude(divisor)
  const tieGoesUp = rounding === 'half-up' || quotient % 2n !== 0n
  if (rounding === 'down' || excess < 0n || (excess === 0n && !tieGoesUp)) return quotient
  return quotient + (dividend < 0n === divisor < 0n ? 1n : -1n)
}

/** `unscaled` × 10^-`scale`. Results have the scales that Java's BigDecimal gives them, since Cassandra shows those. */
export class Decimal {
  constructor(
    readonly unscaled: bigint,
    readonly scale: number = 0,
  ) {}

  /** `text` must be digits, perhaps with a sign, a point and an exponent. */
  static parse(text: string): Decimal {
    const [mantissa, exponent = '0'] = text.split(/e/i)
    const [whole, fraction = ''] = mantissa.split('.')
    return new Decimal(BigInt(whole + fraction), fraction.length - Number(exponent))
  }

  get precision(): number {
    return String(magnitude(this.unscaled)).length
  }

  negate(): Decimal {
    return new Decimal(-this.unscaled, this.scale)
  }

  add(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale)
    return new Decimal(this.rescale(scale).unscaled + other.rescale(scale).unscaled, scale)
  }

  subtract(other: Decimal): Decimal {
    return this.add(other.negate())
  }

  multiply(other: Decimal): Decimal {
    return new Decimal(this.unscaled * other.unscaled, this.scale + other.scale)
  }

  /** `other` must not be zero. */
  divide(other: Decimal, scale: number, rounding: Rounding): Decimal {
    const shift = scale - this.scale + other.scale
    if (this.unscaled === 0n || (shift < 0 && -shift > this.precision)) return new Decimal(0n, scale)
    const dividend = this.unscaled * powerOfTen(Math.max(shift, 0))
    return new Decimal(divideRounding(dividend, other.unscaled * powerOfTen(Math.max(-shift, 0)), rounding), scale)
  }

  /** It has the sign of this number. `other` must not be zero. */
  remainder(other: Decimal): Decimal {
    const whole = this.divide(other, 0, 'down')
    if (whole.unscaled === 0n) return this
    return this.subtract(whole.stripZeros(this.scale - other.scale).multiply(other))
  }

  rescale(scale: number, rounding: Rounding = 'down'): Decimal {
    return scale === this.scale ? this : this.divide(ONE, scale, rounding)
  }

  /** To at most so many significant digits. */
  round(digits: number, rounding: Rounding): Decimal {
    const excess = this.precision - digits
    return excess > 0 ? this.rescale(this.scale - excess, rounding).round(digits, rounding) : this
  }

  /** Drops trailing zeros, down to the given scale. */
  stripZeros(leastScale: number = -Infinity): Decimal {
    if (this.unscaled === 0n) return new Decimal(0n)
    const digits = String(this.unscaled)
    let zeros = 0
    while (digits[digits.length - 1 - zeros] === '0' && this.scale - zeros > leastScale) zeros++
    return this.rescale(this.scale - zeros)
  }

  truncate(): bigint {
    return this.rescale(0).unscaled
  }

  toString(): string {
    return `${this.unscaled}e${-this.scale}`
  }
}

const ONE = new Decimal(1n)
