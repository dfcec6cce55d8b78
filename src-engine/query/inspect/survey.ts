import { quoteName } from '../../cql'
import { columnsOf } from '../../schema'
import type { TableDefinition } from '../../schema'
import { isCollectionData, isLiveRow, mergeRows, partitionOf, underHead } from '../../storage'
import type { Binary, Cell, Row } from '../../storage'
import { Pacer, throwIfCancelled } from '../../store'
import type { Control, Store } from '../../store'
import { typeOf } from '../../types'
import type { PartitionSize, StorageSurvey, TombstoneKind } from './model'
import { visitStoredRows } from './stored-rows'

const LARGEST_PARTITIONS = 10

interface Partition {
  readonly key: Binary
  readonly keyValues: readonly Uint8Array[]
  head: Row | undefined
  isLive: boolean
  rows: number
  bytes: number
  tombstones: number
}

/** Adds up a table's rows, which must come in key order. */
class Tally {
  readonly tombstones: Record<TombstoneKind, number> = {
    partition: 0,
    range: 0,
    row: 0,
    cell: 0,
    collection: 0,
    expired: 0,
  }
  readonly largest: Partition[] = []
  liveRows: number = 0
  livePartitions: number = 0
  pastGrace: number = 0
  private readonly isClustered: boolean
  private partition: Partition | undefined = undefined

  constructor(
    private readonly table: TableDefinition,
    private readonly now: number,
  ) {
    this.isClustered = columnsOf(table, 'clustering').length > 0
  }

  add(key: Binary, versions: readonly Row[]): void {
    if (this.partition && !key.startsWith(this.partition.key)) this.endPartition()
    const { keyValues } = versions[0]
    const partition = (this.partition ??= {
      key: partitionOf(key),
      keyValues,
      head: undefined,
      isLive: false,
      rows: 0,
      bytes: 0,
      tombstones: 0,
    })
    const isWhole = key === partition.key
    for (const version of versions) this.measure(version, isWhole ? 'partition' : 'row', partition)
    const merged = underHead(versions.reduce(mergeRows), partition.head)
    const isLive = isLiveRow(merged, this.table.columns, this.now)
    partition.isLive ||= isLive
    if (isWhole && this.isClustered) partition.head = merged
    else if (isLive) partition.rows++
  }

  endPartition(): void {
    const { partition, largest } = this
    if (!partition) return
    this.partition = undefined
    this.liveRows += partition.rows
    if (partition.isLive) this.livePartitions++
    if (largest.length === LARGEST_PARTITIONS && partition.bytes <= largest[largest.length - 1].bytes) return
    largest.push(partition)
    largest.sort((a, b) => b.bytes - a.bytes).splice(LARGEST_PARTITIONS)
  }

  private measure(row: Row, deletes: 'partition' | 'row', partition: Partition): void {
    for (const value of row.keyValues) partition.bytes += value.length
    if (row.deletion) this.count(deletes, row.deletion.deletedAt, partition)
    for (const { deletion } of row.ranges) this.count('range', deletion.deletedAt, partition)
    let hasCells = false
    for (const { id } of this.table.columns) {
      const data = row.cells[id]
      if (!data) continue
      hasCells = true
      if (!isCollectionData(data)) {
        this.measureCell(data, partition)
        continue
      }
      if (data.deletion) this.count('collection', data.deletion.deletedAt, partition)
      for (const element of data.elements) {
        partition.bytes += element.path.length
        this.measureCell(element, partition)
      }
    }
    if (!hasCells && row.marker && row.marker.expiresAt <= this.now)
      this.count('expired', row.marker.expiresAt, partition)
  }

  private measureCell({ value, ttl, expiresAt }: Cell, partition: Partition): void {
    partition.bytes += value?.length ?? 0
    if (!value || expiresAt <= this.now) this.count(ttl > 0 ? 'expired' : 'cell', expiresAt, partition)
  }

  private count(kind: TombstoneKind, deadSince: number, partition: Partition): void {
    this.tombstones[kind]++
    partition.tombstones++
    if (deadSince + this.table.options.gcGraceSeconds < this.now) this.pastGrace++
  }
}

function sizeOf(table: TableDefinition, { keyValues, rows, bytes, tombstones }: Partition): PartitionSize {
  const relations = columnsOf(table, 'partition').map(
    ({ id, name, type }) => `${quoteName(name)} = ${typeOf(type).literal(keyValues[id])}`,
  )
  return { where: relations.join(' AND '), rows, bytes, tombstones }
}

/** Reads every stored row. Like a long query, it can see writes that are made meanwhile, but sees each row once. */
export async function surveyStorage(store: Store, table: TableDefinition, control: Control): Promise<StorageSurvey> {
  const { version } = store.table(table)
  const tally = new Tally(table, store.writeClock.seconds())
  await visitStoredRows(
    store,
    table,
    new Pacer(() => throwIfCancelled(control.signal)),
    (fraction) => control.onProgress?.({ activity: `Scanning ${table.keyspace}.${table.name}`, fraction }),
    (key, versions) => tally.add(key, versions()),
  )
  tally.endPartition()
  const { liveRows, livePartitions, tombstones, pastGrace, largest } = tally
  // A type may have gained fields meanwhile, and keys values for them.
  const { definition } = store.table(table)
  const sizes = largest.map((partition) => sizeOf(definition, partition))
  return { version, liveRows, livePartitions, tombstones, pastGrace, largest: sizes }
}
