import type { WriteTime } from '../storage'
import type { ByteInput } from './byte-input'
import type { CounterShard, StoredCells } from './cassandra-sstable'

const ID_BYTES = 16
const SHARD_BYTES = ID_BYTES + 16
/** Added to a shard's number, in the list of those that are not remote, if it is global. */
const GLOBAL = -0x8000

export class CellList implements StoredCells {
  count: number = 0
  bytes: Buffer = Buffer.alloc(0)
  columns: Int32Array = new Int32Array(0)
  starts: Int32Array = new Int32Array(0)
  ends: Int32Array = new Int32Array(0)
  pathStarts: Int32Array = new Int32Array(0)
  pathEnds: Int32Array = new Int32Array(0)
  ttls: Int32Array = new Int32Array(0)
  expiries: Float64Array = new Float64Array(0)
  readonly timestamps: WriteTime[] = []
  private totals: Buffer = Buffer.alloc(0)
  private readonly counters: CounterShard[][] = []

  /** Gives the place of a new cell. The lists may be replaced. */
  add(): number {
    if (this.count === this.columns.length) {
      const length = Math.max(16, this.count * 2)
      for (const name of ['columns', 'starts', 'ends', 'pathStarts', 'pathEnds', 'ttls'] as const) {
        const grown = new Int32Array(length)
        grown.set(this[name])
        this[name] = grown
      }
      const expiries = new Float64Array(length)
      expiries.set(this.expiries)
      this.expiries = expiries
    }
    return this.count++
  }

  shards(cell: number): CounterShard[] {
    return this.starts[cell] < 0 ? [] : (this.counters.at(cell) ?? [])
  }

  /** Replaces each value, which is a counter as Cassandra stores it, by the sum of its shards. */
  sumCounters(input: ByteInput): void {
    if (this.totals.length < this.count * 8) this.totals = Buffer.alloc(this.columns.length * 8)
    for (let cell = 0; cell < this.count; cell++) {
      if (this.starts[cell] < 0) continue
      const shards = readShards(this.bytes.subarray(this.starts[cell], this.ends[cell]))
      if (!shards) throw input.damaged('a counter is malformed')
      this.counters[cell] = shards
      const total = shards.reduce((sum, { count }) => sum + count, 0n)
      this.starts[cell] = cell * 8
      this.ends[cell] = this.totals.writeBigInt64BE(BigInt.asIntN(64, total), cell * 8)
    }
    this.bytes = this.totals
  }
}

/** A count, the numbers of that many shards that are not remote, and then each shard's id, clock and count. */
function readShards(counter: Buffer): CounterShard[] | undefined {
  if (counter.length < 2) return undefined
  const first = 2 + Math.abs(counter.readInt16BE()) * 2
  if (first > counter.length || (counter.length - first) % SHARD_BYTES !== 0) return undefined
  const shards: CounterShard[] = []
  for (let at = first, listed = 2; at < counter.length; at += SHARD_BYTES) {
    const entry = listed < first ? counter.readInt16BE(listed) : undefined
    const kind = entry === shards.length + GLOBAL ? 'global' : entry === shards.length ? 'local' : 'remote'
    if (kind !== 'remote') listed += 2
    shards.push({
      id: counter.toString('hex', at, at + ID_BYTES),
      clock: counter.readBigInt64BE(at + ID_BYTES),
      count: counter.readBigInt64BE(at + ID_BYTES + 8),
      kind,
    })
  }
  return shards
}
