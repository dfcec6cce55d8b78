import { quoteName } from '../../cql'
import { invalid } from '../../errors'
import { dropTimes, isKeyColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { coveringDeletion, isCollectionData, liveValue } from '../../storage'
import type { Binary, Deletion, Liveness, Row } from '../../storage'
import { RowReader } from '../../store'
import type { TableStore } from '../../store'
import { compareBytes, excerpt } from '../../types'
import { keyRelations, literalOf } from './row-key'
import type { Key } from './row-key'

export interface Edit {
  readonly column: ColumnDefinition
  readonly value: Uint8Array | null
  readonly was: Uint8Array | null
}

export function isSame(a: Uint8Array | null, b: Uint8Array | null): boolean {
  return a && b ? compareBytes(a, b) === 0 : a === b
}

/**
 * CQL's writes never fail for what is stored. This refuses, with an `invalid` error, those of a change set that would
 * lose data or have no effect.
 */
export class ChangeGuard {
  private readonly reader: RowReader
  private readonly dropTimes: ReadonlyMap<string, bigint>
  /** The keys of the rows that earlier changes add, and the static cells that they set. */
  private readonly newRows: Set<Binary> = new Set()
  private readonly newStatics: Map<string, Uint8Array | null> = new Map()

  constructor(
    private readonly table: TableStore,
    private readonly now: number,
    private readonly writeTime: number,
  ) {
    this.reader = new RowReader(table, now)
    this.dropTimes = dropTimes(table.definition)
  }

  /** A counter is changed by a difference, which holds whatever was added meanwhile. */
  checkUnchanged(row: Row | undefined, { column, was }: Edit): void {
    const present = row ? liveValue(row, column, this.now) : null
    if (column.type.kind === 'counter' || isSame(present, was)) return
    throw invalid(
      `${quoteName(column.name)} has become ${excerpt(literalOf(column, present))} since it was read. ` +
        'Undo this change, refresh, and edit it again.',
    )
  }

  claimRow(key: Key): void {
    const where = excerpt(keyRelations(this.table.definition, key))
    if (this.liveRow(key)) {
      throw invalid(
        `A row with ${where} exists, and would be overwritten. Edit that row, or delete it and apply first.`,
      )
    }
    const identity = this.table.layout.key(key)
    if (this.newRows.has(identity)) throw invalid(`Another pending change also makes a row with ${where}.`)
    this.checkWriteTimes(key, this.table.definition.columns)
    this.newRows.add(identity)
  }

  claimStatics(partition: Key, edits: readonly Edit[]): void {
    for (const { column, value } of edits) {
      const cell = `${column.id} ${this.table.layout.key(partition)}`
      const earlier = this.newStatics.get(cell)
      if (earlier !== undefined && (column.type.kind === 'counter' || !isSame(earlier, value)))
        throw invalid(`Another pending change also sets ${quoteName(column.name)}, which the partition's rows share.`)
      this.checkWriteTimes(partition, [column])
      this.newStatics.set(cell, value)
    }
  }

  /** A column that was added again ignores writes up to the time of its drop. */
  checkDropTime({ column, value }: Edit): void {
    const droppedAt = this.dropTimes.get(column.name)
    if (!value || droppedAt === undefined || droppedAt < this.writeTime) return
    throw invalid(
      `${quoteName(column.name)} was dropped with the future timestamp ${droppedAt}, so the change would have no effect. ` +
        'Make it in a console, with a later USING TIMESTAMP.',
    )
  }

  /** A write loses, without an error, to a cell or a tombstone that has a later time. */
  checkWriteTimes(key: Key, columns: readonly ColumnDefinition[]): void {
    const identity = this.table.layout.key(key)
    const row = this.reader.storedRow(identity)
    const stamped = [
      coveringDeletion(this.reader.headOf(identity), identity),
      row?.deletion,
      columns.some(isKeyColumn) ? row?.marker : undefined,
      ...columns.flatMap(({ id }): (Deletion | Liveness | undefined)[] => {
        const data = row?.cells[id]
        return data && isCollectionData(data) ? [data.deletion, ...data.elements] : [data]
      }),
    ]
    const later = stamped.find((part) => part && part.timestamp >= this.writeTime)
    if (!later) return
    throw invalid(
      `This row was written with the future timestamp ${later.timestamp}, so the change would have no effect. ` +
        'Make it in a console, with a later USING TIMESTAMP.',
    )
  }

  liveRow(key: Key): Row | undefined {
    return this.reader.liveRow(this.table.layout.key(key))
  }

  hasStatics(partition: Key): boolean {
    return this.isHead(partition) && this.liveRow(partition) !== undefined
  }

  isHead(key: Key): boolean {
    return key.length < this.table.layout.length
  }

  partitionOf(key: Key): Key {
    return key.slice(0, this.table.layout.partitionColumns.length)
  }
}
