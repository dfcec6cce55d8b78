import { portabilityNote } from '../../errors'
import type { ColumnDefinition } from '../../schema'
import { isCollectionData, isLiveCell } from '../../storage'
import type { Binary, ColumnData, Element, RowBuilder, WriteStamp } from '../../storage'
import { RowReader } from '../../store'
import type { TableStore } from '../../store'
import type { Scope } from '../terms/scope'

/** The row, or head, that an operation changes. */
export class Target {
  constructor(
    readonly scope: Scope,
    readonly stamp: WriteStamp,
    private readonly table: TableStore,
    private readonly key: Binary,
    /** What the statement's earlier operations have done, which its later ones see. */
    private readonly pending: RowBuilder,
    /** The counters that the same batch has changed already. */
    private readonly counters: Map<string, bigint>,
  ) {}

  liveCell(column: ColumnDefinition): Uint8Array | null {
    const data = this.pending.over(column.id, this.stored(column))
    return data && !isCollectionData(data) && isLiveCell(data, this.scope.now) ? data.value : null
  }

  liveElements(column: ColumnDefinition): (Element & { value: Uint8Array })[] {
    const data = this.pending.over(column.id, this.stored(column))
    const { now } = this.scope
    return data && isCollectionData(data) ? data.elements.flatMap((one) => (isLiveCell(one, now) ? [one] : [])) : []
  }

  /** Gives the counter's new value. */
  count(column: ColumnDefinition, delta: bigint): bigint {
    const name = `${this.table.definition.id} ${column.id} ${this.key}`
    const data = this.stored(column)
    const stored = data && !isCollectionData(data) && data.value ? Buffer.from(data.value).readBigInt64BE() : 0n
    const value = (this.counters.get(name) ?? stored) + delta
    this.counters.set(name, value)
    if (this.reader().wasDeleted(this.key, column.id)) {
      this.scope.warnings.add(
        portabilityNote('this counter was deleted. Sibyl counts from 0 again; in Cassandra its value is undefined.'),
      )
    }
    return value
  }

  private stored({ id }: ColumnDefinition): ColumnData | undefined {
    return this.reader().liveRow(this.key)?.cells[id]
  }

  private reader(): RowReader {
    return new RowReader(this.table, this.scope.now)
  }
}
