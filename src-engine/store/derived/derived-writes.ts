import { viewsOf } from '../../schema'
import type { Schema } from '../../schema'
import { Memtable, mergeRows, underHead, WHOLE_RANGE } from '../../storage'
import type { Row, WriteClock } from '../../storage'
import type { Catalog } from '../catalog'
import { RowReader } from '../row-reader'
import type { TableStore } from '../table-store'
import { decodeWrites, encodeWrite } from '../write-record'
import type { Mutation } from '../write-record'
import { derivedChanges } from './derivation'
import type { Derivation, ViewFilter } from './derivation'
import { derivedFrom, derivationOf } from './derived-tables'
import { respelled } from './respelled'
import { sweptKeys } from './swept-keys'
import { tombstonesOver } from './tombstones-over'

/** Mutations are encoded so many at a time, so that a wide delete does not hold them all as objects. */
const RECORD_MUTATIONS = 1000

interface Follower {
  readonly tableId: number
  readonly derivation: Derivation
}

/**
 * Keeps derived tables in step. It runs as a commit log frame is put together, when all earlier writes have been applied
 * and no later one has, and adds its writes to that frame. They are therefore atomic with their cause, and need no lock.
 */
export class DerivedWrites {
  private schema: Schema | undefined = undefined
  /** By the base table's id. */
  private followers: ReadonlyMap<number, readonly Follower[]> = new Map()
  /** The tables that have a view, and a decimal among their clustering columns. */
  private withDecimals: ReadonlyMap<number, TableStore> = new Map()

  constructor(
    private readonly catalog: Catalog,
    private readonly clock: WriteClock,
    private readonly filter: ViewFilter,
  ) {}

  /** The writes, followed by all that they imply. */
  complete(given: Buffer): Buffer {
    const followers = this.currentFollowers()
    if (followers.size === 0) return given
    const writes = this.withDecimals.size > 0 ? respelled(given, this.withDecimals, this.clock.seconds()) : given
    const pending = new Map<number, Memtable>()
    decodeWrites(writes, (tableId, row) => {
      if (!followers.has(tableId)) return
      const memtable = pending.get(tableId) ?? new Memtable()
      pending.set(tableId, memtable)
      memtable.apply(row, 0, 0, () => true)
    })

    const timestamp = this.clock.next(2) + 1
    const now = this.clock.seconds()
    const records = [writes]
    const mutations: Mutation[] = []
    const encode = (): void => void records.push(encodeWrite(mutations.splice(0), this.clock.last, Infinity))
    for (const [id, table] of this.catalog.tables) {
      const written = pending.get(id)
      if (!written) continue
      for (const mutation of consequences(table, written, followers.get(id) ?? [], timestamp, now)) {
        if (mutations.push(mutation) === RECORD_MUTATIONS) encode()
      }
    }
    if (mutations.length > 0) encode()
    return records.length === 1 ? writes : Buffer.concat(records)
  }

  private currentFollowers(): DerivedWrites['followers'] {
    const { schema } = this.catalog.manifest
    if (schema === this.schema) return this.followers
    const entries = [...this.catalog.tables.values()].map(({ definition }) => {
      const follow = derivedFrom(schema, definition).map((derived) => ({
        tableId: derived.table.id,
        derivation: derivationOf(derived, definition, this.filter),
      }))
      return [definition.id, follow] as const
    })
    const hasDecimals = ({ definition, layout }: TableStore): boolean =>
      layout.clusteringColumns.some(({ type }) => type.kind === 'decimal') && viewsOf(schema, definition).length > 0
    this.withDecimals = new Map([...this.catalog.tables].filter(([, table]) => hasDecimals(table)))
    this.schema = schema
    return (this.followers = new Map(entries.filter(([, follow]) => follow.length > 0)))
  }
}

/** All that follows from one frame's writes to one table. */
function* consequences(
  table: TableStore,
  written: Memtable,
  followers: readonly Follower[],
  timestamp: number,
  now: number,
): Generator<Mutation> {
  const reader = new RowReader(table, now)
  const changes = (before: Row | undefined, after: Row | undefined): Mutation[] =>
    followers.flatMap(({ tableId, derivation }) =>
      derivedChanges(derivation, before, after, timestamp, now).map((row) => ({ tableId, row })),
    )

  // A partition's head comes before its rows.
  let writtenHead: Row | undefined
  for (const row of written.range(WHOLE_RANGE)) {
    if (writtenHead && !row.key.startsWith(writtenHead.key)) writtenHead = undefined
    const head = reader.headOf(row.key)
    const before = reader.storedRow(row.key)
    const merged = before ? mergeRows(before, row) : row
    const isHead = table.layout.isHead(row.key)
    yield* changes(before, isHead ? merged : underHead(underHead(merged, head), writtenHead))
    const tombstones = tombstonesOver(row, before, head, now)
    if (tombstones) yield { tableId: table.definition.id, row: tombstones }
    if (!isHead) continue

    writtenHead = row
    for (const key of new Set(sweptKeys(table, row, head, now))) {
      const swept = written.get(key) ? undefined : reader.storedRow(key)
      if (swept) yield* changes(swept, underHead(swept, row))
    }
  }
}
