import { printQualifiedName } from '../../../src-engine/cql'
import { cancelled } from '../../../src-engine/errors'
import { bigintBytes } from '../../../src-engine/query/terms/numbers'
import { columnsOf, type TableDefinition } from '../../../src-engine/schema'
import { quoteName } from '../../../src-engine/types'
import type { RangeProgress } from './checkpoint'
import { bigintOf, tokenOf } from './layer'
import { MOST_CONCURRENCY } from './model'
import type { Side } from './side'

/** Murmur3 gives no key the least token. */
const LEAST_TOKEN = -(2n ** 63n)
const GREATEST_TOKEN = 2n ** 63n - 1n
const RANGES = BigInt(MOST_CONCURRENCY)
const TOKEN_PAGE = 5000

/** Equal ranges that hold the whole table, or its first `sample` partitions. Tokens are hashes, so those are a fair sample. */
export async function tokenRanges(
  source: Side,
  table: TableDefinition,
  sample: number | undefined,
  signal: AbortSignal,
): Promise<RangeProgress[]> {
  const width = (sample === undefined ? GREATEST_TOKEN : await endOfSample(source, table, sample, signal)) - LEAST_TOKEN
  const bound = (place: number): string => String(LEAST_TOKEN + (width * BigInt(place)) / RANGES)
  const layers = columnsOf(table, 'static').length > 0 ? (['static', 'regular'] as const) : (['regular'] as const)
  return layers.flatMap((layer) =>
    Array.from({ length: Number(RANGES) }, (_, place) => ({
      layer,
      from: bound(place),
      to: bound(place + 1),
      done: 0,
    })),
  )
}

/** The values for a scan of the range. */
export function boundsOf({ from, to }: RangeProgress): Uint8Array[] {
  return [from, to].map((token) => bigintBytes(BigInt(token)))
}

/** How much of a range lies up to `token`: less than 1, since its partition may go on. */
export function shareOf({ from, to }: RangeProgress, token: bigint): number {
  return Math.min(Number(token - BigInt(from)) / Number(BigInt(to) - BigInt(from)), 0.999)
}

async function endOfSample(source: Side, table: TableDefinition, sample: number, signal: AbortSignal): Promise<bigint> {
  const key = columnsOf(table, 'partition').map(({ name }) => quoteName(name))
  const cql = `SELECT DISTINCT ${tokenOf(table)}, ${key.join(', ')} FROM ${printQualifiedName(table)}`
  let pagingState: string | undefined
  let left = sample
  do {
    if (signal.aborted) throw cancelled()
    const page = await source.read({ cql, values: [], pageSize: Math.min(left, TOKEN_PAGE), pagingState })
    const last = page.rows[left - 1]?.[0]
    if (last) return bigintOf(last)
    left -= page.rows.length
    pagingState = page.pagingState
  } while (pagingState !== undefined)
  return GREATEST_TOKEN
}
