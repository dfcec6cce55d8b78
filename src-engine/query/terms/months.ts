// Times are milliseconds since 1970, in UTC. `Date` spans too few years, so it only ever sees one 400-year cycle.

export const DAY = 86_400_000n
const CYCLE = 146_097n * DAY
const CYCLE_MONTHS = 4800n

/** `divisor` must be above zero. */
export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n)
}

/** Counts from January of the year 0. */
export function monthNumber(time: bigint): bigint {
  const date = new Date(Number(time % CYCLE))
  return (time / CYCLE) * CYCLE_MONTHS + BigInt(date.getUTCFullYear() * 12 + date.getUTCMonth())
}

/** A day that the new month lacks becomes its last. */
export function addMonths(time: bigint, months: bigint): bigint {
  const date = new Date(Number(time % CYCLE))
  const day = date.getUTCDate()
  date.setUTCMonth(date.getUTCMonth() + Number(months % CYCLE_MONTHS))
  if (date.getUTCDate() !== day) date.setUTCDate(0)
  return (time / CYCLE + months / CYCLE_MONTHS) * CYCLE + BigInt(date.getTime())
}

/** A duration's months, days and nanoseconds: three zigzag integers, whose leading one bits count their extra bytes. */
export function durationParts(bytes: Uint8Array): bigint[] {
  const parts: bigint[] = []
  for (let at = 0; at < bytes.length;) {
    const extra = Math.clz32(~(bytes[at] << 24))
    const rest = bytes.subarray(at + 1, at + 1 + extra)
    const zigzag = rest.reduce((sum, byte) => (sum << 8n) | BigInt(byte), BigInt(bytes[at] & (0xff >> extra)))
    parts.push((zigzag >> 1n) ^ -(zigzag & 1n))
    at += 1 + extra
  }
  return parts
}
