import { quoteName } from '../../cql'
import type { ColumnDefinition } from '../../schema'
import type { SelectRun } from '../select/select-run'
import type { BoundSlice } from '../where/predicate'
import { eachMatch } from './reading'
import { floorDivide } from './scales'
import type { Scale, Width } from './scales'

/** The most rows that a partition should have. */
export const MODERATE_ROWS = 50_000
/** A smaller table is still spread over about this many partitions, so that several nodes hold it. */
const FEWEST_BUCKETS = 16
const FEWEST_ROWS = 100
/** A query lists its buckets, so their number is bounded even where partitions must grow. */
const MOST_BUCKETS = 1000
const SAMPLE_SIZE = 2 ** 14
/** Buckets past the greatest value, as a share of those with data. */
const HEADROOM = 0.25

/** Splits a column's values among partitions. The first and last buckets have no outer end, so every value has one. */
export interface Buckets {
  readonly scale: Scale
  readonly width: Width
  readonly first: number
  readonly last: number
}

export interface Spread {
  readonly count: number
  /** The finite positions of evenly spaced rows, sorted. */
  readonly sample: readonly number[]
}

export async function surveySpread(run: SelectRun, column: ColumnDefinition, scale: Scale): Promise<Spread> {
  let sample: number[] = []
  let [count, stride] = [0, 1]
  await eachMatch(run, (row) => {
    const value = row.value(column)
    if (!value?.length || count++ % stride !== 0) return true
    if (sample.push(Number(scale.position(value))) === SAMPLE_SIZE * 2) {
      sample = sample.filter((_, place) => place % 2 === 0)
      stride *= 2
    }
    return true
  })
  return { count, sample: sample.filter(Number.isFinite).sort((a, b) => a - b) }
}

/** Stands in for the data of an empty table. */
export function spreadOfBounds(scale: Scale, { lower, upper }: BoundSlice): Spread {
  const positions = [lower, upper].flatMap((bound) => (bound?.value.length ? Number(scale.position(bound.value)) : []))
  return { count: positions.length, sample: positions.filter(Number.isFinite).sort((a, b) => a - b) }
}

/** The widest buckets that keep the fullest partition moderate. Undefined without values that they could count. */
export function chooseBuckets(scale: Scale, { count, sample }: Spread): Buckets | undefined {
  if (sample.length === 0) return undefined
  const rows = Math.min(MODERATE_ROWS, Math.max(FEWEST_ROWS, count / FEWEST_BUCKETS))
  const most = (rows * sample.length) / count
  // Outliers share the outer buckets, and do not stretch the others.
  const outliers = Math.floor(Math.min(most / 4, sample.length / 100))
  const [low, high] = [sample[outliers], sample[sample.length - 1 - outliers]]
  const range = high - low

  let chosen: Buckets | undefined
  for (const width of scale.widths) {
    const [first, top] = [Math.floor(low / width.units), Math.floor(high / width.units)]
    const last = top + Math.ceil((top - first + 1) * HEADROOM)
    if (last - first >= MOST_BUCKETS || ![first, last].every(Number.isSafeInteger)) break
    chosen = { scale, width, first, last }
    if (range === 0 && width.units <= scale.usual) break
    // Wider buckets than the data would take all that comes later, too.
    if (width.units <= range && fullest(sample, chosen) <= most) break
  }
  return chosen
}

function fullest(sample: readonly number[], { width, first, last }: Buckets): number {
  const counts = new Uint32Array(last - first + 1)
  for (const position of sample) counts[Math.min(last, Math.max(first, Math.floor(position / width.units))) - first]++
  return Math.max(...counts)
}

/** As in Cassandra's order, the empty value comes first and NaN last. */
export function bucketOf({ scale, width, first, last }: Buckets, value: Uint8Array): number {
  if (value.length === 0) return first
  const position = scale.position(value)
  const bucket =
    typeof position === 'bigint'
      ? Number(floorDivide(position, BigInt(width.units)))
      : Math.floor(position / width.units)
  return Number.isNaN(bucket) ? last : Math.min(last, Math.max(first, bucket))
}

/** At least one, even for bounds that contradict each other. */
export function bucketsWithin(buckets: Buckets, { lower, upper }: BoundSlice): number[] {
  const from = lower ? bucketOf(buckets, lower.value) : buckets.first
  const to = upper ? bucketOf(buckets, upper.value) : buckets.last
  return Array.from({ length: Math.max(1, to - from + 1) }, (_, place) => from + place)
}

/** How an application works a bucket out. */
export function bucketFormula({ scale, width, first, last }: Buckets, column: string): string {
  return `floor(${quoteName(column)}${scale.unit} / ${width.units}), but no less than ${first} and no more than ${last}`
}
