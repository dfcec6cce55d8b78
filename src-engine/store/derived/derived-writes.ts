import type { Schema } from '../../schema'
import { Memtable, prefixRange, WHOLE_RANGE } from '../../storage'
import type { Binary, WriteClock } from '../../storage'
import type { Catalog } from '../catalog'
import { RowReader } from '../row-reader'
import type { TableStore } from '../table-store'
import { decodeWrites, encodeWrite } from '../write-record'
import type { Mutation } from '../write-record'
import { derivedChanges } from './derivation'
import type { Derive, ViewFilter } from './derivation'
import { derivedFrom, deriveOf } from './derived-tables'

interface Follower {
  readonly tableId: number
  readonly derive: Derive
}

/**
 * Keeps derived tables in step. It runs as a commit log frame is put together, when all earlier writes have been applied
 * and no later one has, and adds its writes to that frame. They are therefore atomic with their cause, and need no lock.
 */
export class DerivedWrites {
  private schema: Schema | undefined = undefined
  /** By the base table's id. */
  private followers: ReadonlyMap<number, readonly Follower[]> = new Map()

  constructor(
    private readonly catalog: Catalog,
    private readonly clock: WriteClock,
    private readonly filter: ViewFilter,
  ) {}

  /** The writes, followed by all that they imply. */
  complete(writes: Buffer): Buffer {
    const followers = this.currentFollowers()
    if (followers.size === 0) return writes
    const pending = new Map<number, Memtable>()
    decodeWrites(writes, (tableId, row) => {
      if (!followers.has(tableId)) return
      const memtable = pending.get(tableId) ?? new Memtable()
      pending.set(tableId, memtable)
      memtable.apply(row, 0, 0)
    })

    const timestamp = this.clock.next(2) + 1
    const now = this.clock.seconds()
    const mutations: Mutation[] = []
    for (const [id, table] of this.catalog.tables) {
      const written = pending.get(id)
      if (!written) continue
      const before = new RowReader(table, now)
      const after = new RowReader(table, now, undefined, written)
      for (const key of affectedKeys(table, written)) {
        const [was, is] = [before.storedRow(key), after.storedRow(key)]
        for (const { tableId, derive } of followers.get(id) ?? []) {
          for (const row of derivedChanges(derive, was, is, timestamp, now)) mutations.push({ tableId, row })
        }
      }
    }
    return mutations.length === 0 ? writes : Buffer.concat([writes, encodeWrite(mutations, this.clock.last, Infinity)])
  }

  private currentFollowers(): DerivedWrites['followers'] {
    const { schema } = this.catalog.manifest
    if (schema === this.schema) return this.followers
    const entries = [...this.catalog.tables.values()].map(({ definition }) => {
      const follow = derivedFrom(schema, definition).map((derived) => ({
        tableId: derived.table.id,
        derive: deriveOf(derived, definition, this.filter),
      }))
      return [definition.id, follow] as const
    })
    this.schema = schema
    return (this.followers = new Map(entries.filter(([, follow]) => follow.length > 0)))
  }
}

/** The keys that were written, and those under the partition and range tombstones that were. */
function affectedKeys(table: TableStore, written: Memtable): Set<Binary> {
  const keys = new Set<Binary>()
  for (const row of written.range(WHOLE_RANGE)) {
    keys.add(row.key)
    if (!table.layout.isHead(row.key)) continue
    for (const range of row.deletion ? [prefixRange(row.key)] : row.ranges) {
      for (const memtable of table.memtables) for (const { key } of memtable.range(range)) keys.add(key)
      for (const sstable of table.sstables.filter((one) => one.mayContain(row.key))) {
        const [from, to] = sstable.rowsIn(range)
        for (let number = from; number < to; number++) keys.add(sstable.keys.binary(number))
      }
    }
  }
  return keys
}
