import { invalid } from '../../errors'
import { isKeyColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { compareBinary, isLiveRow, liveValue, prefixRange } from '../../storage'
import type { Binary, Row } from '../../storage'
import { encodeWrite, RowReader } from '../../store'
import type { Store, TableStore } from '../../store'
import { typeOf } from '../../types'
import type { Tabular } from '../tabular'
import type { Scope } from '../terms/scope'
import type { ColumnRestriction } from '../where/restriction'
import { asCommitted } from './as-committed'
import type { ValueTest } from './conditions'
import type { Modification } from './modification'
import { RECORD_COPIES, WriteBudget } from './write-budget'

/** What a transaction asks of one row, or of the head: that it exists or does not, or that its columns pass tests. */
type Expectation = boolean | { readonly column: ColumnDefinition; readonly holds: ValueTest }[]

const APPLIED = { name: '[applied]', type: typeOf({ kind: 'boolean' }) }

/** One run of a conditional statement or batch. It is made and run within `Store.readThenWrite`. */
export class Transaction {
  private readonly table: TableStore
  private readonly reader: RowReader
  private readonly partition: Binary
  /** The key of each statement. */
  private readonly keys: readonly Uint8Array[][]
  private readonly expectations: Map<Binary, Expectation> = new Map()

  constructor(
    private readonly modifications: readonly Modification[],
    private readonly isBatch: boolean,
    tables: Pick<Store, 'table'>,
    private readonly scope: Scope,
  ) {
    this.table = tables.table(modifications[0].definition)
    this.reader = new RowReader(this.table, scope.now)
    const { layout } = this.table
    const partitionOf = (key: Uint8Array[]): Binary => layout.key(key.slice(0, layout.partitionColumns.length))
    this.keys = modifications.map((modification) => this.keyOf(modification))
    this.partition = partitionOf(this.keys[0])
    if (this.keys.some((key) => partitionOf(key) !== this.partition)) {
      throw invalid('Batch with conditions cannot span multiple partitions')
    }
    modifications.forEach((modification, place) => this.expect(modification, layout.key(this.keys[place])))
  }

  async run(store: Store): Promise<Tabular> {
    const { table, scope } = this
    const expectations = [...this.expectations].sort(([a], [b]) => compareBinary(a, b))
    if (!expectations.every(([key, expectation]) => this.meets(key, expectation))) return this.refusal()
    // As in Cassandra, this time also stands in for a statement's own.
    const timestamp = scope.clock.next()
    const budget = new WriteBudget()
    const rows = this.modifications.flatMap((one, place) =>
      one.rows(table, scope, timestamp, new Map(), budget, [this.keys[place]]),
    )
    const mutations = asCommitted(rows, this.partition, timestamp).map((row) => ({ tableId: table.definition.id, row }))
    const record = encodeWrite(mutations, scope.clock.last)
    scope.hold?.(RECORD_COPIES * record.length)
    await store.write(record)
    return { columns: [APPLIED], rows: [[Uint8Array.of(1)]] }
  }

  private keyOf(modification: Modification): Uint8Array[] {
    const { where, kind } = modification
    const isIn = ({ restriction }: ColumnRestriction): boolean => restriction.kind === 'in'
    const rule = `is not supported with conditional ${kind === 'update' ? 'updates' : 'deletions'}`
    if (where.partition.some(isIn)) {
      if (!this.isBatch) throw invalid(`IN on the partition key ${rule}`)
      throw invalid('Batch with conditions cannot span multiple partitions (you cannot use IN on the partition key)')
    }
    const keys = modification.keys(this.scope)
    if (where.clustering.some(isIn) || keys.length !== 1) throw invalid(`IN on the clustering key columns ${rule}`)
    return keys[0]
  }

  private expect({ mustExist, conditions }: Modification, key: Binary): void {
    const { expectations } = this
    if (mustExist !== undefined) {
      const earlier = expectations.get(key) ?? mustExist
      if (earlier === !mustExist) throw invalid('Cannot mix IF EXISTS and IF NOT EXISTS conditions for the same row')
      if (earlier !== mustExist)
        throw invalid(`Cannot mix IF conditions and IF ${mustExist ? '' : 'NOT '}EXISTS for the same row`)
      expectations.set(key, mustExist)
    }
    for (const { column, test } of conditions) {
      const holder = column.kind === 'static' ? this.partition : key
      const tests = expectations.get(holder) ?? []
      if (typeof tests === 'boolean') throw invalid('Cannot mix IF conditions and IF NOT EXISTS for the same row')
      tests.push({ column, holds: test(this.scope) })
      expectations.set(holder, tests)
    }
  }

  private meets(key: Binary, expectation: Expectation): boolean {
    const row = this.reader.liveRow(key)
    if (typeof expectation === 'boolean') return expectation === (row !== undefined)
    return expectation.every(({ column, holds }) => holds(row ? liveValue(row, column, this.scope.now) : null))
  }

  /**
   * Cassandra shows just what it has read: the rows that have conditions, or else the partition's first. It reads the
   * columns that are tested, and all of a kind, static or regular, of which one may be changed.
   */
  private refusal(): Tabular {
    const { modifications, table, reader, scope } = this
    const { columns } = table.definition
    const tested = modifications.flatMap(({ conditions }) => conditions.map(({ column }) => column))
    const readsStatics = modifications.some((one) => one.isConditional && one.changesStatics)
    const readsRegulars =
      table.layout.clusteringColumns.length === 0 || modifications.some(({ where }) => where.clustering.length > 0)
    const read = columns.filter(
      (column) =>
        isKeyColumn(column) || tested.includes(column) || (column.kind === 'static' ? readsStatics : readsRegulars),
    )
    const shown = modifications.some(({ mustExist }) => mustExist !== undefined)
      ? columns
      : [...new Set([...(this.isBatch ? columns.filter(isKeyColumn) : []), ...tested])]

    const valueOf = (row: Row | undefined, column: ColumnDefinition): Uint8Array | null =>
      row && read.includes(column) ? liveValue(row, column, scope.now) : null
    const head = table.layout.isHead(this.partition) ? reader.liveRow(this.partition) : undefined
    const named = [...this.expectations.keys()].filter((key) => !table.layout.isHead(key)).sort(compareBinary)
    const rows = named.length > 0 ? named.flatMap((key) => reader.liveRow(key) ?? []) : this.firstRow(read)
    if (rows.length === 0 && head && read.some((column) => column.kind === 'static' && valueOf(head, column)))
      rows.push(head)
    if (rows.length === 0) return { columns: [APPLIED], rows: [[Uint8Array.of(0)]] }
    return {
      columns: [APPLIED, ...shown.map(({ name, type }) => ({ name, type: typeOf(type) }))],
      rows: rows.map((row) => [
        Uint8Array.of(0),
        ...shown.map((column) => valueOf(column.kind === 'static' ? head : row, column)),
      ]),
    }
  }

  /** The partition's first row that its marker or one of the columns keeps alive, if it has one. */
  private firstRow(columns: readonly ColumnDefinition[]): Row[] {
    const { table, reader, partition } = this
    const range = prefixRange(partition)
    let first: Row | undefined
    const visit = (key: Binary): boolean => {
      if (first && key >= first.key) return false
      const row = key === partition ? undefined : reader.liveRow(key)
      if (!row || !isLiveRow(row, columns, this.scope.now)) return true
      first = row
      return false
    }
    for (const memtable of table.memtables) for (const { key } of memtable.range(range)) if (!visit(key)) break
    for (const sstable of table.sstables.filter((one) => one.mayContain(partition))) {
      const [from, to] = sstable.rowsIn(range)
      for (let number = from; number < to; number++) if (!visit(sstable.keys.binary(number))) break
    }
    return first ? [first] : []
  }
}
