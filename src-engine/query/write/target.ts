import { portabilityNote } from '../../errors'
import type { ColumnDefinition } from '../../schema'
import { isCollectionData, isLiveCell } from '../../storage'
import type { Binary, ColumnData, Element, WriteStamp } from '../../storage'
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
    /** The counters that the same batch has changed already. */
    private readonly counters: Map<string, bigint>,
  ) {}

  liveElements(column: ColumnDefinition): (Element & { value: Uint8Array })[] {
    const data = this.stored(column)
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
