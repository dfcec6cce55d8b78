import type { CounterShard } from '../../../cassandra-files'
import { ByteReader, asBuffer, toBinary, writeBinary } from '../../../storage'
import type { Cell, Deletion, Row } from '../../../storage'
import { ByteWriter } from '../../../types'

// A counter has a shard for each node that has changed it. Every SSTable and every replica may hold a version of each
// shard, so versions are merged shard by shard, and only the outcome is added up.

/** A later one beats an earlier. */
const KINDS: readonly CounterShard['kind'][] = ['remote', 'local', 'global']

export function packShards(shards: Iterable<CounterShard>): Uint8Array {
  const out = new ByteWriter()
  for (const { id, clock, count, kind } of shards) {
    out.varint(id.length)
    writeBinary(id, out)
    out.int64(clock)
    out.int64(count)
    out.byte(KINDS.indexOf(kind))
  }
  return out.written()
}

function unpackShards(packed: Uint8Array): CounterShard[] {
  const shards: CounterShard[] = []
  for (const reader = new ByteReader(asBuffer(packed)); !reader.done;) {
    const id = toBinary(reader.sized())
    shards.push({ id, clock: BigInt(reader.int64()), count: BigInt(reader.int64()), kind: KINDS[reader.byte()] })
  }
  return shards
}

function mergeShards(a: CounterShard, b: CounterShard): CounterShard {
  if (a.kind !== b.kind) return KINDS.indexOf(a.kind) > KINDS.indexOf(b.kind) ? a : b
  if (a.kind === 'local') return { ...a, clock: a.clock + b.clock, count: BigInt.asIntN(64, a.count + b.count) }
  return a.clock > b.clock || (a.clock === b.clock && a.count >= b.count) ? a : b
}

/** As in Cassandra, a counter's tombstone beats its other versions, however new they are. */
function mergeVersions(versions: readonly Cell[]): Cell | undefined {
  if (versions.length < 2) return versions.at(0)
  const tombstones = versions.filter(({ value }) => !value)
  const newest = (tombstones.length > 0 ? tombstones : versions).reduce((a, b) => (b.timestamp > a.timestamp ? b : a))
  if (!newest.value) return newest
  const shards = new Map<string, CounterShard>()
  for (const shard of versions.flatMap(({ value }) => unpackShards(value as Uint8Array))) {
    const known = shards.get(shard.id)
    shards.set(shard.id, known ? mergeShards(known, shard) : shard)
  }
  return { ...newest, value: packShards(shards.values()) }
}

/** The cells of a row of counters, from all its versions, without those that `deletion` covers. */
export function mergeCounters(versions: readonly Row[], deletion: Deletion | undefined): Row['cells'] {
  const length = Math.max(...versions.map(({ cells }) => cells.length))
  return Array.from({ length }, (_, id) =>
    mergeVersions(
      versions
        .flatMap(({ cells }) => (cells[id] as Cell | undefined) ?? [])
        .filter(({ timestamp }) => !deletion || timestamp > deletion.timestamp),
    ),
  )
}

/** The row as Sibyl stores it, with each counter's total in place of its shards. */
export function withTotals(row: Row): Row {
  const cells = (row.cells as readonly (Cell | undefined)[]).map((cell) => {
    if (!cell?.value) return cell
    const value = Buffer.alloc(8)
    const total = unpackShards(cell.value).reduce((sum, { count }) => sum + count, 0n)
    value.writeBigInt64BE(BigInt.asIntN(64, total))
    return { ...cell, value }
  })
  return { ...row, cells }
}
