import type { InsertStatement, JsonRow, Relation, WriteStatement } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import { isCounterTable, isKeyColumn, requireColumn } from '../../schema'
import type { ColumnDefinition, Schema, TableDefinition } from '../../schema'
import { isEmptyRow, partitionOf, RowBuilder, WriteStamp } from '../../storage'
import type { Row, WriteTime } from '../../storage'
import type { TableStore } from '../../store'
import { compileTerm } from '../terms/compile-term'
import type { Expression, Scope } from '../terms/scope'
import type { TermTable } from '../terms/term-node'
import { keyCombinations, keyRanges } from '../where/key-ranges'
import { namesOf } from '../where/restriction'
import type { ColumnRestriction } from '../where/restriction'
import { columnsIn, WhereClause } from '../where/where-clause'
import { compileCondition } from './conditions'
import type { ColumnCondition } from './conditions'
import { compileDropCheck, hasValue } from './drop-times'
import type { DropCheck } from './drop-times'
import { compileJsonRow } from './insert-json'
import { compileAssignment, compileDeletion, compileSet } from './operations'
import type { Operation } from './operations'
import { compileRowLimits } from './row-limits'
import type { RowCheck } from './row-limits'
import { Target } from './target'
import { compileTimestamp, compileTtl } from './using'
import type { WriteBudget } from './write-budget'

const REPEATED_STATIC_NOTE = portabilityNote(
  'Cassandra repeats the change of a static list or counter for each row that IN names. Change it in a statement of its own.',
)

const CUSTOM_TIMESTAMP = 'Cannot provide custom timestamp for conditional updates'

/** What a statement sets, and where. */
interface Parts {
  readonly operations: readonly Operation[]
  readonly relations: readonly Relation[]
  /** The key's values, where they are not those of the relations. */
  readonly keyed?: readonly ColumnRestriction[]
}

/** An INSERT, UPDATE or DELETE that has passed Cassandra's checks. */
export class Modification {
  readonly definition: TableDefinition
  readonly isCounter: boolean
  readonly reads: boolean
  readonly kind: WriteStatement['kind']
  readonly where: WhereClause
  /** Whether the row must exist, for IF EXISTS and IF NOT EXISTS. */
  readonly mustExist: boolean | undefined
  /** Those on regular columns come first. */
  readonly conditions: readonly ColumnCondition[]
  readonly isConditional: boolean
  private readonly keyed: readonly ColumnRestriction[]
  private readonly onRows: readonly Operation[]
  private readonly onStatics: readonly Operation[]
  private readonly timestamp: Expression<WriteTime | undefined>
  private readonly ttl: Expression<number>
  /** With the schema, in which a type hint may name a user type. */
  private readonly termTable: TermTable
  private readonly checkLimits: RowCheck
  private readonly checkDrop: DropCheck

  constructor(statement: WriteStatement, definition: TableDefinition, schema: Schema) {
    const { kind, using } = statement
    this.kind = kind
    this.definition = definition
    this.termTable = { ...definition, schema }
    this.isCounter = isCounterTable(definition)
    this.mustExist = (statement.kind === 'insert' ? statement.ifNotExists : statement.ifExists)
      ? kind !== 'insert'
      : undefined
    const written = statement.kind === 'insert' ? [] : statement.conditions
    this.isConditional = this.mustExist !== undefined || written.length > 0
    if (written.length > 0 && using.timestamp) throw invalid(CUSTOM_TIMESTAMP)
    const conditions = written.map((condition) => compileCondition(condition, this.termTable))
    this.conditions = ['regular', 'static'].flatMap((part) => conditions.filter(({ column }) => column.kind === part))

    const { operations, relations, keyed } = this.split(statement)
    this.onRows = operations.filter(({ column }) => column.kind === 'regular')
    this.onStatics = operations.filter(({ column }) => column.kind === 'static')
    this.reads = operations.some(({ reads }) => reads)
    this.where = new WhereClause(this.termTable, relations)
    this.keyed = keyed ?? [...this.where.partition, ...this.where.clustering]
    this.checkWhere()
    if (this.isConditional) this.checkConditional(statement)
    if (this.isCounter && using.timestamp) throw invalid('Cannot provide custom timestamp for counter updates')
    if (this.isCounter && using.ttl) throw invalid('Cannot provide custom TTL for counter updates')
    if (definition.view) throw invalid('Cannot directly modify a materialized view')
    this.checkLimits = compileRowLimits(definition, schema)
    this.checkDrop = compileDropCheck(definition)
    this.timestamp = compileTimestamp(using.timestamp, definition)
    this.ttl = kind === 'delete' ? (): number => 0 : compileTtl(using.ttl, definition)
  }

  get changesStatics(): boolean {
    return this.onStatics.length > 0
  }

  /** The values of each key, or start of one, that it names. */
  keys(scope: Scope): Uint8Array[][] {
    return keyCombinations(this.keyed, scope)
  }

  /** The statement's own, if it has one. */
  writeTime(scope: Scope): WriteTime | undefined {
    return this.timestamp(scope)
  }

  /** The rows to merge into the table. A transaction gives the `keys` that it has tested, since `now()` would differ. */
  rows(
    table: TableStore,
    scope: Scope,
    timestamp: WriteTime,
    counters: Map<string, bigint>,
    budget: WriteBudget,
    keys: readonly Uint8Array[][] = this.keys(scope),
  ): Row[] {
    const { where, kind, onRows, onStatics } = this
    const { layout } = where
    if (keys.length === 0 && keyCombinations(where.clustering, scope).length === 0) {
      // With an empty IN on a clustering column, Cassandra checks the partition keys and nothing else.
      for (const values of keyCombinations(where.partition, scope)) layout.key(values)
      return []
    }
    budget.addKeys(keys.length)
    const stamp = new WriteStamp(timestamp, this.ttl(scope), scope.now)
    const rows: Row[] = []
    const add = (row: Row): void => {
      budget.addRow(row)
      rows.push(row)
    }
    const change = (
      key: string,
      values: readonly Uint8Array[],
      operations: readonly Operation[],
      row: RowBuilder,
    ): void => {
      const target = new Target(scope, stamp, table, key, row, counters)
      for (const operation of operations) {
        const data = operation.apply(target)
        if (!data) continue
        budget.addData(data)
        const ignored = this.checkDrop(operation.column.name, timestamp)
        if (!ignored) row.put(operation.column.id, data)
        else if (hasValue(data)) scope.warnings.add(ignored)
      }
      add(row.build(key, values))
    }

    const deletesRows = kind === 'delete' && onRows.length + onStatics.length === 0
    let lastPartition: string | undefined
    for (const values of keys) {
      const key = layout.key(values)
      const partitionValues = values.slice(0, layout.partitionColumns.length)
      const row = new RowBuilder()
      if (deletesRows && !where.namesRows && where.clustering.length > 0) {
        const ranges = keyRanges(layout, values, where.clustering.at(-1), scope).map((range) => ({
          ...range,
          deletion: stamp.deletion,
        }))
        add({ ...row.build(partitionOf(key), partitionValues), ranges })
        continue
      }
      if (onStatics.length > 0 && partitionOf(key) !== lastPartition) {
        change((lastPartition = partitionOf(key)), partitionValues, onStatics, new RowBuilder())
      } else if (
        onStatics.some(({ column: { type } }) => type.kind === 'counter' || (type.kind === 'list' && !type.frozen))
      ) {
        scope.warnings.add(REPEATED_STATIC_NOTE)
      }
      if (deletesRows) row.deletion = stamp.deletion
      else if (kind === 'insert' && where.namesRows) row.marker = stamp.liveness
      change(key, values, onRows, row)
    }
    for (const row of rows) this.checkLimits(row, scope)
    return rows.filter((row) => !isEmptyRow(row))
  }

  private split(statement: WriteStatement): Parts {
    const { termTable } = this
    if (statement.kind === 'insert') return this.splitInsert(statement)
    const operations =
      statement.kind === 'update'
        ? statement.assignments.map((assignment) => compileAssignment(assignment, termTable, this.isConditional))
        : statement.deletions.map((deletion) => compileDeletion(deletion, termTable))
    return { operations, relations: statement.where }
  }

  private splitInsert({ columns, values, json }: InsertStatement): Parts {
    if (this.isCounter) throw invalid('INSERT statements are not allowed on counter tables, use UPDATE instead')
    if (json) return this.splitJson(json)
    if (columns.length !== values.length) throw invalid('Unmatched column names/values')
    if (new Set(columns).size < columns.length) throw invalid('The column names contains duplicates')
    const operations: Operation[] = []
    const relations: Relation[] = []
    columns.forEach((name, place) => {
      const column = requireColumn(this.definition, name)
      if (isKeyColumn(column)) relations.push({ kind: 'column', column: name, operator: '=', value: values[place] })
      else operations.push(compileSet(column, compileTerm(values[place], column, this.termTable)))
    })
    return { operations, relations }
  }

  private splitJson(json: JsonRow): Parts {
    const { columns } = this.definition
    const valueOf = compileJsonRow(json, this.definition)
    const key = columns.filter(isKeyColumn)
    return {
      operations: columns.slice(key.length).map((column) => compileSet(column, valueOf(column))),
      relations: key.map(({ name }) => ({ kind: 'column', column: name, operator: '=', value: { kind: 'null' } })),
      keyed: key.map((column) => ({ column, restriction: { kind: 'eq', value: valueOf(column) } })),
    }
  }

  private checkConditional({ using }: WriteStatement): void {
    if (this.isCounter) throw invalid('Conditional updates are not supported on counter tables')
    if (using.timestamp) throw invalid(CUSTOM_TIMESTAMP)
    if (this.kind !== 'delete' || this.where.namesRows) return
    const rule = 'DELETE statements must restrict all PRIMARY KEY columns with equality relations in order to'
    if (this.onStatics.length === 0 || this.onRows.length > 0) throw invalid(`${rule} delete non static columns`)
    if (this.conditions.at(0)?.column.kind === 'regular')
      throw invalid(`${rule} use IF condition on non static columns`)
  }

  private checkWhere(): void {
    const { where, kind } = this
    const name = kind.toUpperCase()
    const missing = (columns: readonly ColumnDefinition[]): string =>
      namesOf(columns.filter((column) => !columnsIn(where.all).includes(column)))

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

    const touched = [...this.onRows, ...this.onStatics, ...this.conditions]
    const onlyStatics = this.onStatics.length > 0 && touched.every(({ column }) => column.kind === 'static')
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
    if (kind === 'delete' && this.onRows.length > 0 && !where.namesRows && !this.isConditional) {
      throw invalid('Range deletions are not supported for specific columns')
    }
  }
}
