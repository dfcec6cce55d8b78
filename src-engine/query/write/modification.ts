import type { InsertStatement, Relation, WriteStatement } from '../../cql'
import { invalid } from '../../errors'
import { isCounterTable, isKeyColumn, requireColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { isEmptyRow, partitionOf, RowBuilder, WriteStamp } from '../../storage'
import type { Row, WriteTime } from '../../storage'
import type { TableStore } from '../../store'
import type { Expression, Scope } from '../terms/scope'
import { keyCombinations, keyRange } from '../where/key-ranges'
import { namesOf } from '../where/restriction'
import type { ColumnRestriction } from '../where/restriction'
import { WhereClause } from '../where/where-clause'
import { compileAssignment, compileDeletion, compileSet } from './operations'
import type { Operation } from './operations'
import { Target } from './target'
import { compileTimestamp, compileTtl } from './using'

/** An INSERT, UPDATE or DELETE that has passed Cassandra's checks. */
export class Modification {
  readonly definition: TableDefinition
  readonly isCounter: boolean
  readonly reads: boolean
  private readonly kind: WriteStatement['kind']
  private readonly where: WhereClause
  private readonly keyed: readonly ColumnRestriction[]
  private readonly onRows: readonly Operation[]
  private readonly onStatics: readonly Operation[]
  private readonly timestamp: Expression<WriteTime | undefined>
  private readonly ttl: Expression<number>

  constructor(statement: WriteStatement, definition: TableDefinition) {
    const { kind, using } = statement
    this.kind = kind
    this.definition = definition
    this.isCounter = isCounterTable(definition)
    const { operations, relations } = this.split(statement)
    this.onRows = operations.filter(({ column }) => column.kind === 'regular')
    this.onStatics = operations.filter(({ column }) => column.kind === 'static')
    this.reads = operations.some(({ reads }) => reads)
    this.where = new WhereClause(definition, relations)
    this.keyed = [...this.where.partition, ...this.where.clustering]
    this.checkWhere()
    if (this.isCounter && using.timestamp) throw invalid('Cannot provide custom timestamp for counter updates')
    if (this.isCounter && using.ttl) throw invalid('Cannot provide custom TTL for counter updates')
    this.timestamp = compileTimestamp(using.timestamp, definition)
    this.ttl = kind === 'delete' ? (): number => 0 : compileTtl(using.ttl, definition)
  }

  /** The rows to merge into the table. `timestamp` serves unless the statement has its own. */
  rows(table: TableStore, scope: Scope, timestamp: WriteTime, counters: Map<string, bigint>): Row[] {
    const { where, kind, onRows, onStatics } = this
    const { layout } = where
    const stamp = new WriteStamp(this.timestamp(scope) ?? timestamp, this.ttl(scope), scope.now)
    const rows: Row[] = []
    const change = (
      key: string,
      values: readonly Uint8Array[],
      operations: readonly Operation[],
      row: RowBuilder,
    ): void => {
      const target = new Target(scope, stamp, table, key, counters)
      for (const operation of operations) {
        const data = operation.apply(target)
        if (data) row.put(operation.column.id, data)
      }
      rows.push(row.build(key, values))
    }

    const deletesRows = kind === 'delete' && onRows.length + onStatics.length === 0
    let lastPartition: string | undefined
    for (const values of keyCombinations(this.keyed, scope)) {
      const key = layout.key(values)
      const partitionValues = values.slice(0, layout.partitionColumns.length)
      const row = new RowBuilder()
      if (deletesRows && !where.namesRows && where.clustering.length > 0) {
        const range = keyRange(layout, values, where.clustering.at(-1), scope)
        const ranges = range.from < range.to ? [{ ...range, deletion: stamp.deletion }] : []
        rows.push({ ...row.build(partitionOf(key), partitionValues), ranges })
        continue
      }
      if (onStatics.length > 0 && partitionOf(key) !== lastPartition) {
        change((lastPartition = partitionOf(key)), partitionValues, onStatics, new RowBuilder())
      }
      if (deletesRows) row.deletion = stamp.deletion
      else if (kind === 'insert' && where.namesRows) row.marker = stamp.liveness
      change(key, values, onRows, row)
    }
    return rows.filter((row) => !isEmptyRow(row))
  }

  private split(statement: WriteStatement): { operations: Operation[]; relations: readonly Relation[] } {
    const { definition } = this
    if (statement.kind === 'insert') return this.splitInsert(statement)
    const operations =
      statement.kind === 'update'
        ? statement.assignments.map((assignment) => compileAssignment(assignment, definition))
        : statement.deletions.map((deletion) => compileDeletion(deletion, definition))
    return { operations, relations: statement.where }
  }

  private splitInsert({ columns, values }: InsertStatement): { operations: Operation[]; relations: Relation[] } {
    if (this.isCounter) throw invalid('INSERT statements are not allowed on counter tables, use UPDATE instead')
    if (columns.length !== values.length) throw invalid('Unmatched column names/values')
    if (new Set(columns).size < columns.length) throw invalid('The column names contains duplicates')
    const operations: Operation[] = []
    const relations: Relation[] = []
    columns.forEach((name, place) => {
      const column = requireColumn(this.definition, name)
      if (isKeyColumn(column)) relations.push({ kind: 'column', column: name, operator: '=', value: values[place] })
      else operations.push(compileSet(column, values[place], this.definition))
    })
    return { operations, relations }
  }

  private checkWhere(): void {
    const { where, kind } = this
    const name = kind.toUpperCase()
    const missing = (columns: readonly ColumnDefinition[]): string =>
      namesOf(columns.filter((column) => !where.all.some((entry) => entry.column === column)))

    if (where.all.some(({ restriction }) => restriction.kind === 'contains'))
      throw invalid(`Cannot use ${name} with CONTAINS`)
    if (where.token) throw invalid(`The token function cannot be used in WHERE clauses for ${name} statements`)
    if (where.partition.length < where.layout.partitionColumns.length) {
      throw invalid(`Some partition key parts are missing: ${missing(where.layout.partitionColumns)}`)
    }
    if (!where.namesPartitions) {
      throw invalid(
        `Only EQ and IN relation are supported on the partition key (unless you use the token() function) for ${name} statements`,
      )
    }

    const onlyStatics = this.onStatics.length > 0 && this.onRows.length === 0
    if (onlyStatics && where.clustering.length > 0 && kind !== 'insert') {
      throw invalid(
        `Invalid restrictions on clustering columns since the ${name} statement modifies only static columns`,
      )
    }
    if (kind === 'delete') {
      where.refuseClusteringGap()
    } else if (where.clustering.some(({ restriction }) => restriction.kind === 'slice')) {
      throw invalid(`Slice restrictions are not supported on the clustering columns in ${name} statements`)
    } else if (!where.namesRows && !(onlyStatics && where.clustering.length === 0)) {
      throw invalid(`Some clustering keys are missing: ${missing(where.layout.clusteringColumns)}`)
    }
    if (where.others.length > 0) {
      throw invalid(
        `Non PRIMARY KEY columns found in where clause: ${namesOf(where.others.map(({ column }) => column))} `,
      )
    }
    if (kind === 'delete' && this.onRows.length > 0 && !where.namesRows) {
      throw invalid('Range deletions are not supported for specific columns')
    }
  }
}
