import { invalid } from '../errors'
import { DECIMAL_SPELLING } from './big-number-types'
import type { ByteWriter } from './byte-writer'
import { readInt32 } from './bytes'
import { cannotEncode, ScalarType } from './scalar-type'
import { excerpt } from './spelling'

const NOT_FINITE = /^[+-]?(?:nan|inf|infinity)$/i
const scratch = new DataView(new ArrayBuffer(8))

export class FloatingType extends ScalarType {
  private readonly width: 4 | 8

  constructor(name: 'float' | 'double') {
    super(name, false)
    this.width = name === 'float' ? 4 : 8
  }

  encode(value: unknown, out: ByteWriter): void {
    const number = typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value
    if (typeof number !== 'number') throw cannotEncode(this, value, 'a number')
    const stored = this.width === 4 ? Math.fround(number) : number
    if (Number.isFinite(number) && (!Number.isFinite(stored) || (stored === 0 && number !== 0))) {
      throw cannotEncode(this, value, 'a number within its range')
    }
    this.write(stored, out)
  }

  parse(text: string, out: ByteWriter): void {
    const value = this.scan(text)
    if ((Math.abs(value) === Infinity && !NOT_FINITE.test(text)) || (value === 0 && /^[^e]*[1-9]/i.test(text))) {
      throw invalid(`Unable to make ${this.name} from '${excerpt(text)}': it is out of range`)
    }
    this.write(value, out)
  }

  /** In CQL a number out of range is rounded to infinity or zero, as it does in Cassandra. */
  override parseConstant(text: string, out: ByteWriter): void {
    this.write(this.scan(text), out)
  }

  validate({ length }: Uint8Array): void {
    if (length !== this.width && length !== 0) {
      throw invalid(`Expected ${this.width} or 0 byte value for a ${this.name} (${length})`)
    }
  }

  /** -0 sorts before 0, and every NaN is one value, after Infinity. */
  override writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    out.reserve(this.width)
    const target = out.bytes
    const to = out.length
    out.length += this.width
    if (start === end || Number.isNaN(this.read(bytes, start))) {
      target.fill(start === end ? 0 : 0xff, to, out.length)
      return
    }
    const flip = bytes[start] & 0x80 ? 0xff : 0
    target[to] = bytes[start] ^ (flip | 0x80)
    for (let at = 1; at < this.width; at++) target[to + at] = bytes[start + at] ^ flip
  }

  protected read(bytes: Uint8Array, start: number): number {
    scratch.setInt32(0, readInt32(bytes, start))
    if (this.width === 4) return scratch.getFloat32(0)
    scratch.setInt32(4, readInt32(bytes, start + 4))
    return scratch.getFloat64(0)
  }

  /** The fewest digits that give the value back, but for large whole numbers, laid out as Java does: 100.0, 1.0E7. */
  protected override spell(bytes: Uint8Array): string {
    const value = this.read(bytes, 0)
    if (!Number.isFinite(value)) return String(value)
    if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0'
    if (Math.abs(value) >= 2 ** 24 && Math.abs(value) < 2 ** 63 && Number.isInteger(value))
      return spellWhole(value, this.width === 4 ? 24 : 53)
    const short = this.width === 4 ? shortenFloat(value) : value
    const plain = Math.abs(short) >= 1e-3 && Math.abs(short) < 1e7
    if (plain) return Number.isInteger(short) ? `${short}.0` : String(short)
    const scientific = short.toExponential()
    return (scientific.includes('.') ? scientific : short.toExponential(1)).replace(/e\+?/, 'E')
  }

  protected override spellJson(bytes: Uint8Array): string {
    return this.losesInJson(bytes) ? 'null' : this.spell(bytes)
  }

  protected override losesInJson(bytes: Uint8Array): boolean {
    return !Number.isFinite(this.read(bytes, 0))
  }

  private scan(text: string): number {
    if (DECIMAL_SPELLING.test(text)) return this.width === 4 ? nearestFloat(text) : Number(text)
    if (!NOT_FINITE.test(text)) throw invalid(`Unable to make ${this.name} from '${excerpt(text)}'`)
    if (/nan/i.test(text)) return NaN
    return text.startsWith('-') ? -Infinity : Infinity
  }

  private write(value: number, out: ByteWriter): void {
    // JavaScript leaves a NaN's bits open, but a key's token depends on them.
    if (Number.isNaN(value)) {
      out.int32(this.width === 4 ? 0x7fc00000 : 0x7ff80000)
      if (this.width === 8) out.int32(0)
    } else if (this.width === 4) {
      out.float32(value)
    } else {
      out.float64(value)
    }
  }
}

/** Java 11 and 17 round away only the digits that lie well below the last of the `precision` bits. */
function spellWhole(value: number, precision: number): string {
  const whole = BigInt(Math.abs(value))
  const slackBits = whole.toString(2).length - precision - 2
  const unit = 10n ** BigInt(Math.max(0, Math.floor(slackBits * Math.log10(2))))
  const digits = String(((whole + unit / 2n) / unit) * unit)
  return `${value < 0 ? '-' : ''}${digits[0]}.${digits.slice(1).replace(/0+$/, '') || '0'}E${digits.length - 1}`
}

function shortenFloat(value: number): number {
  for (let digits = 2; digits < 9; digits++) {
    const text = value.toPrecision(digits)
    if (nearestFloat(text) === value) return Number(text)
  }
  return Number(value.toPrecision(9))
}

/** Rounding to a double first goes wrong where that double lies midway between two floats. There the digits decide. */
function nearestFloat(text: string): number {
  const double = Number(text)
  const float = Math.fround(double)
  const other = 2 * double - float
  if (float === double || !Number.isFinite(float) || Math.fround(other) !== other) return float

  // Every midpoint is a whole multiple of 2^-150.
  const [, whole, fraction = '', exponent = '0'] = /^[+-]?(\d*)(?:\.(\d*))?(?:e(.+))?$/i.exec(text) ?? []
  const power = Number(exponent) - fraction.length
  const written = (BigInt(whole + fraction) * 10n ** BigInt(Math.max(power, 0))) << 150n
  const midpoint = BigInt(Math.abs(double) * 2 ** 150) * 10n ** BigInt(Math.max(-power, 0))
  if (written === midpoint) return float
  return written > midpoint === Math.abs(other) > Math.abs(float) ? other : float
}
