import type { Binary, Deletion, Row, SimpleRow } from '../../../storage'

/**
 * Rows in the order of their keys, and among them the *edges* at which range tombstones begin and end. An edge comes
 * before the row with the same key. What describes an item lasts until `advance`, which is also due before the first.
 */
export interface RowSource {
  /** False at the end. */
  advance(): boolean
  readonly key: Binary
  readonly isEdge: boolean
  /** That of the range tombstone which is in force from the last edge on. */
  readonly rangeDeletion: Deletion | undefined
  /** Without ranges. A counter's value is its shards. */
  row(): Row
  /** The same row, where it can be copied with no object for it. */
  readonly simple: SimpleRow | undefined
  /** The memory that the item takes. */
  readonly heldBytes: number
  /** The bytes of Cassandra's data that are behind it. */
  readonly position: number
  close(): void
}

const RANK_BYTES = 6

/** A source that can be merged. Ranks order most of its items, whose keys then need never be made. */
export interface RankedSource extends RowSource {
  /** The start of the key, as a number. */
  readonly rank: number
  /** That of the item before. */
  readonly keyBefore: Binary
}

export function rankOf(key: Binary): number {
  let rank = 0
  for (let at = 0; at < RANK_BYTES; at++) rank = rank * 256 + (key.charCodeAt(at) || 0)
  return rank
}

/** For the bytes of a row's key. */
export function rankOfBytes(key: DataView): number {
  return key.getUint16(0) * 2 ** 32 + key.getUint32(2)
}
