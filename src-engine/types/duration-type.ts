import { invalid, type SibylError } from '../errors'
import type { ByteWriter } from './byte-writer'
import { ScalarType } from './scalar-type'
import { excerpt } from './spelling'

/** Months, days and nanoseconds, which never differ in sign. */
type Parts = [bigint, bigint, bigint]

const PART_NAMES = ['months', 'days', 'nanoseconds']
const PART_LIMITS = [2n ** 31n - 1n, 2n ** 31n - 1n, 2n ** 63n - 1n]
const LONGEST_TEXT = 256

const UNITS: readonly {
  readonly symbol: string
  readonly name: string
  readonly part: number
  readonly size: bigint
}[] = [
  { symbol: 'y', name: 'years', part: 0, size: 12n },
  { symbol: 'mo', name: 'months', part: 0, size: 1n },
  { symbol: 'w', name: 'weeks', part: 1, size: 7n },
  { symbol: 'd', name: 'days', part: 1, size: 1n },
  { symbol: 'h', name: 'hours', part: 2, size: 3_600_000_000_000n },
  { symbol: 'm', name: 'minutes', part: 2, size: 60_000_000_000n },
  { symbol: 's', name: 'seconds', part: 2, size: 1_000_000_000n },
  { symbol: 'ms', name: 'milliseconds', part: 2, size: 1_000_000n },
  { symbol: 'us', name: 'microseconds', part: 2, size: 1000n },
  { symbol: 'ns', name: 'nanoseconds', part: 2, size: 1n },
]

const ISO_FORMS: readonly [RegExp, string[]][] = [
  [/^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/, ['y', 'mo', 'd', 'h', 'm', 's']],
  [/^P(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)$/, ['y', 'mo', 'd', 'h', 'm', 's']],
  [/^P(\d+)W$/, ['w']],
]

export class DurationType extends ScalarType {
  constructor() {
    super('duration', false)
  }

  encode(value: unknown, out: ByteWriter): void {
    this.encodeString(value, out)
  }

  parse(text: string, out: ByteWriter): void {
    const negative = text.startsWith('-')
    const body = negative ? text.slice(1) : text
    const terms = text.length > LONGEST_TEXT ? undefined : scanTerms(body)
    if (!terms) throw invalid(`Unable to convert '${excerpt(body)}' to a duration`)
    const parts: Parts = [0n, 0n, 0n]
    let previous = -1
    for (const [count, symbol] of terms) {
      const rank = UNITS.findIndex((unit) => unit.symbol === symbol)
      const { name, part, size } = UNITS[rank]
      if (rank === previous) throw badDuration(`The ${name} are specified multiple times`)
      if (rank < previous) throw badDuration(`The ${UNITS[previous].name} should be after ${name}`)
      previous = rank
      parts[part] += BigInt(count) * size
      if (parts[part] > PART_LIMITS[part]) {
        throw badDuration(`The total number of ${PART_NAMES[part]} must be less or equal to ${PART_LIMITS[part]}`)
      }
    }
    for (const part of parts) writeVint(negative ? -part : part, out)
  }

  validate(bytes: Uint8Array): void {
    if (bytes.length < 3) throw invalid(`Expected at least 3 bytes for a duration (${bytes.length})`)
    const parts = readParts(bytes, 0, bytes.length)
    for (const at of [0, 1]) {
      if (BigInt.asIntN(32, parts[at]) !== parts[at]) {
        throw invalid(`The duration ${PART_NAMES[at]} must be a 32 bits integer but was: ${parts[at]}`)
      }
    }
    if (parts.some((part) => part < 0n) && parts.some((part) => part > 0n)) {
      throw invalid(`The duration months, days and nanoseconds must be all of the same sign (${parts.join(', ')})`)
    }
  }

  protected read(bytes: Uint8Array, start: number, end: number): string {
    const parts = readParts(bytes, start, end)
    const left = parts.map((part) => (part < 0n ? -part : part))
    let text = parts.some((part) => part < 0n) ? '-' : ''
    for (const { symbol, part, size } of UNITS) {
      if (symbol === 'w' || left[part] < size) continue
      text += `${left[part] / size}${symbol}`
      left[part] %= size
    }
    return text || '0s'
  }

  /** Cassandra spells no time at all as the empty string. */
  protected override spellJson(bytes: Uint8Array): string {
    return this.losesInJson(bytes) ? '""' : `"${this.spell(bytes)}"`
  }

  protected override losesInJson(bytes: Uint8Array): boolean {
    return bytes.every((byte) => byte === 0)
  }
}

function badDuration(cause: string): SibylError {
  return invalid(`Invalid duration. ${cause}`)
}

/** Pairs of a count and a unit's symbol. */
function scanTerms(text: string): [string, string][] | undefined {
  for (const [form, symbols] of ISO_FORMS) {
    const match = form.exec(text)
    if (match && /\d/.test(text)) return symbols.map((symbol, at) => [match[at + 1] ?? '0', symbol])
  }
  const terms = [
    ...text
      .replaceAll('µ', 'u')
      .toLowerCase()
      .matchAll(/(\d+)(y|mo|w|d|h|ms|us|ns|m|s)/gy),
  ]
  const scanned = terms.reduce((length, [term]) => length + term.length, 0)
  return scanned > 0 && scanned === text.length ? terms.map(([, count, symbol]) => [count, symbol]) : undefined
}

/** The protocol's signed vint: zigzag, then big-endian, after as many leading one bits as there are extra bytes. */
function writeVint(value: bigint, out: ByteWriter): void {
  const zigzag = (value << 1n) ^ (value >> 63n)
  const extra = Math.min(8, Math.floor((zigzag.toString(2).length - 1) / 7))
  out.byte((0xff00 >> extra) | Number(zigzag >> BigInt(8 * extra)))
  for (let at = extra - 1; at >= 0; at--) out.byte(Number((zigzag >> BigInt(8 * at)) & 0xffn))
}

function readParts(bytes: Uint8Array, start: number, end: number): Parts {
  let at = start
  const readVint = (): bigint => {
    const extra = Math.clz32(~(bytes[at] << 24))
    if (at + extra >= end) throw invalid('Not enough bytes to read a duration')
    let zigzag = BigInt(bytes[at++] & (0xff >> extra))
    for (let left = extra; left > 0; left--) zigzag = (zigzag << 8n) | BigInt(bytes[at++])
    return (zigzag >> 1n) ^ -(zigzag & 1n)
  }
  return [readVint(), readVint(), readVint()]
}
