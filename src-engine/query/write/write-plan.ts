import type { BatchStatement, WriteStatement } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import { overLimit } from '../../limits'
import { requireTable } from '../../schema'
import type { Schema } from '../../schema'
import { partitionOf } from '../../storage'
import type { WriteTime } from '../../storage'
import { encodeWrite } from '../../store'
import type { Mutation, Store } from '../../store'
import type { Expression, Scope } from '../terms/scope'
import type { Tabular } from '../tabular'
import { Modification } from './modification'
import { Transaction } from './transaction'
import { compileTimestamp } from './using'
import { RECORD_COPIES, WriteBudget } from './write-budget'

/** Cassandra's default `batch_size_fail_threshold`, which binds a batch over several partitions. */
const PORTABLE_BATCH_BYTES = 50 * 1024
/** INSERT JSON is compiled for each column of its table, however short its text. */
const MOST_JSON_COLUMNS = 250_000

const COUNTER_BATCH_NOTE = portabilityNote(
  'where one batch deletes and changes a counter, Sibyl keeps the change and Cassandra the deletion. Send them apart.',
)

/** One write, or a batch of them, which is atomic whatever its type. */
export class WritePlan {
  /** Whether it looks at stored values. If so, `encode` and write it within `Store.readThenWrite`. */
  readonly reads: boolean
  readonly modifications: readonly Modification[]
  private readonly isBatch: boolean
  private readonly isConditional: boolean
  private readonly batchTimestamp: Expression<WriteTime | undefined> | undefined = undefined

  constructor(statement: WriteStatement | BatchStatement, schema: Schema, keyspace: string | undefined) {
    const statements = statement.kind === 'batch' ? statement.statements : [statement]
    let jsonColumns = 0
    this.modifications = statements.map((one) => {
      const table = requireTable(schema, one.table, keyspace)
      if (one.kind === 'insert' && one.json && (jsonColumns += table.columns.length) > MOST_JSON_COLUMNS)
        throw overLimit("A batch's INSERT JSON statements together", MOST_JSON_COLUMNS, 'columns', 'Send fewer at once')
      return new Modification(one, table, schema)
    })
    this.isBatch = statement.kind === 'batch'
    this.isConditional = this.modifications.some(({ isConditional }) => isConditional)
    this.reads = this.isConditional || this.modifications.some(({ reads }) => reads)
    if (statement.kind !== 'batch') return
    this.checkBatch(statement)
    if (statements.length > 0)
      this.batchTimestamp = compileTimestamp(statement.using.timestamp, this.modifications[0].definition)
  }

  /** Resolves when the write is durable, with its rows if it gives any. */
  async run(store: Store, scope: Scope, signal: AbortSignal | undefined): Promise<Tabular | undefined> {
    if (!this.reads) return void (await store.write(this.encode(store, scope)))
    const task = async (): Promise<Tabular | undefined> => {
      const present = { ...scope, now: scope.clock.seconds() }
      if (this.isConditional) return new Transaction(this.modifications, this.isBatch, store, present).run(store)
      await store.write(this.encode(store, present))
      return undefined
    }
    const tableIds = this.modifications.map(({ definition }) => definition.id)
    return store.readThenWrite(tableIds, task, signal)
  }

  /** Works out all that does not depend on stored rows, for its refusals and warnings. It writes nothing. */
  rehearse(tables: Pick<Store, 'table'>, scope: Scope): void {
    if (this.isConditional) new Transaction(this.modifications, this.isBatch, tables, scope)
    if (!this.modifications.some(({ reads }) => reads)) this.encode(tables, scope)
    else for (const modification of this.modifications) modification.keys(scope)
  }

  /** The record for `Store.write` of a write without conditions. Nothing has changed yet on return. */
  encode(store: Pick<Store, 'table'>, scope: Scope): Buffer {
    const timestamp = this.batchTimestamp?.(scope) ?? scope.timestamp ?? scope.clock.next()
    const counters = new Map<string, bigint>()
    const budget = new WriteBudget()
    const changes = this.modifications.map((modification): Mutation[] => {
      const { definition } = modification
      const rows = modification.rows(
        store.table(definition),
        scope,
        modification.writeTime(scope) ?? timestamp,
        counters,
        budget,
      )
      return rows.map((row) => ({ tableId: definition.id, row }))
    })
    if (counters.size > 0 && this.deletesWhereItCounts(changes)) scope.warnings.add(COUNTER_BATCH_NOTE)
    const mutations = changes.flat()
    const record = encodeWrite(mutations, scope.clock.last)
    scope.hold?.(RECORD_COPIES * record.length)
    if (this.batchTimestamp && record.length > PORTABLE_BATCH_BYTES && spansPartitions(mutations)) {
      scope.warnings.add(
        portabilityNote(
          'by default Cassandra refuses a batch of about 50 KiB or more over several partitions. Send smaller ones.',
        ),
      )
    }
    return record
  }

  /** `changes` holds the mutations of each statement. */
  private deletesWhereItCounts(changes: readonly Mutation[][]): boolean {
    const partitions = (kind: WriteStatement['kind']): string[] =>
      changes
        .filter((_, place) => this.modifications[place].kind === kind)
        .flatMap((mutations) => mutations.map(({ tableId, row }) => `${tableId} ${partitionOf(row.key)}`))
    const deleted = new Set(partitions('delete'))
    return deleted.size > 0 && partitions('update').some((partition) => deleted.has(partition))
  }

  private checkBatch({ type, using, statements }: BatchStatement): void {
    const counters = this.modifications.filter(({ isCounter }) => isCounter).length
    if (using.ttl) throw invalid('Global TTL on the BATCH statement is not supported.')
    if (using.timestamp && this.isConditional) throw invalid('Cannot provide custom timestamp for conditional BATCH')
    if (using.timestamp && type === 'counter') throw invalid('Cannot provide custom timestamp for counter BATCH')
    if (using.timestamp && statements.some((statement) => statement.using.timestamp)) {
      throw invalid('Timestamp must be set either on BATCH or individual statements')
    }
    if (using.timestamp && counters > 0)
      throw invalid('Cannot provide custom timestamp for a BATCH containing counters')
    if (type === 'counter' && counters < statements.length)
      throw invalid('Cannot include non-counter statement in a counter batch')
    if (counters > 0 && counters < statements.length)
      throw invalid('Counter and non-counter mutations cannot exist in the same batch')
    if (type === 'logged' && counters > 0) throw invalid('Cannot include a counter statement in a logged batch')
    if (this.isConditional && new Set(this.modifications.map(({ definition }) => definition)).size > 1) {
      throw invalid('Batch with conditions cannot span multiple tables')
    }
  }
}

function spansPartitions(mutations: readonly Mutation[]): boolean {
  const first = partitionOf(mutations[0].row.key)
  return mutations.some(({ row }) => !row.key.startsWith(first))
}
