import { isSchemaStatement } from '../cql'
import type { DescribeStatement, SchemaStatement } from '../cql'
import { invalid, SibylError } from '../errors'
import type { Result } from '../query'
import type { Executor, RunOptions } from '../query/executor'
import { SelectPlan } from '../query/select/select-plan'
import { describe } from '../query/system'
import { WritePlan } from '../query/write/write-plan'
import { bodyOf } from './body'
import { bindValues } from './bound-values'
import { awaitClients, followClient } from './client-time'
import type { Response } from './frames'
import { VALUE_BYTES } from './limits'
import type { Limits } from './limits'
import { withNodeTables } from './node-tables'
import { ERROR, Refusal } from './refusal'
import type { Parameters } from './requests'
import { listColumns, NO_COLUMNS, rowsResult, schemaChangeResult, VOID } from './responses'
import { RowBuffer } from './row-buffer'
import type { RowSpan } from './row-buffer'
import { eventOf } from './schema-events'
import type { ServedStatement } from './statement'

/** What running a statement needs of the server. */
export interface Engine {
  readonly executor: Executor
  readonly limits: Limits
  /** Tells those who listen how the schema has changed since the last call. */
  announceSchema(): void
}

/** What running a statement needs of its connection. */
export interface Client {
  /** Aborts when the connection has closed. It stops only a statement that changes nothing. */
  readonly signal: AbortSignal
  /** Counts the bytes of rows being made or written against the server's memory. A negative number frees them. */
  hold(bytes: number): void
  /** Counts a compiled statement likewise, once for all its runs. Each start (1) must be followed by an end (-1). */
  use(statement: ServedStatement, change: 1 | -1): void
}

/** Whether the answer can be much larger than the request. */
export function givesRows({ parsed: { statement }, prepared: { plan } }: ServedStatement): boolean {
  if (plan instanceof WritePlan) return plan.modifications.some(({ isConditional }) => isConditional)
  return statement.kind === 'select' || statement.kind === 'explain' || statement.kind === 'describe'
}

/** Runs anything but USE. */
export function runStatement(
  engine: Engine,
  served: ServedStatement,
  parameters: Parameters,
  client: Client,
): Promise<Response> {
  let held = 0
  const hold = (bytes: number): void => {
    held += bytes
    client.hold(bytes)
  }
  client.use(served, 1)
  return runHolding(engine, served, parameters, { signal: client.signal, hold }).finally(() => {
    client.use(served, -1)
    client.hold(-held)
  })
}

async function runHolding(
  engine: Engine,
  served: ServedStatement,
  parameters: Parameters,
  { signal, hold }: Omit<Client, 'use'>,
): Promise<Response> {
  const buffer = new RowBuffer(engine.limits.resultBytes, hold)
  const { parsed, prepared, origin } = served
  const { statement } = parsed
  const values = bindValues(served.variables, parameters)
  for (const value of values) if (Array.isArray(value)) hold(value.length * VALUE_BYTES)
  const run = (options: RunOptions): Promise<Result<RowSpan>> =>
    engine.executor.run(() => prepared, values, buffer.shape, { keyspace: prepared.keyspace }, options)
  if (statement.kind === 'describe') return describeResult(engine, served, statement, buffer)
  if (isSchemaStatement(statement)) return changeSchema(engine, statement, prepared.keyspace, () => run({}))

  const { plan } = prepared
  const { writeClock } = engine.executor.store
  const { consistency, pageSize, pagingState, timestamp } = parameters
  let options: RunOptions = {}
  if (plan instanceof WritePlan) {
    if (consistency.endsWith('SERIAL') && !givesRows(served))
      throw invalid('You must use conditional updates for serializable writes')
    if (timestamp !== undefined) followClient(writeClock, timestamp)
    // A counter's cells always take the server's time, so its deletions must too.
    options = { timestamp: plan.modifications.some(({ isCounter }) => isCounter) ? undefined : timestamp, hold }
  } else if (givesRows(served)) {
    if (consistency === 'ANY') throw invalid('ANY ConsistencyLevel is only supported for writes')
    const endsPage = (): boolean => buffer.length >= engine.limits.pageBytes
    options = {
      pageSize,
      pagingState,
      signal,
      hold,
      endsPage: pageSize !== undefined && pagesByKey(served) ? endsPage : undefined,
    }
  }
  const result = await run(options)
  if (plan instanceof WritePlan && givesRows(served)) await awaitClients(writeClock)
  const { columns, types, rows, warnings } = result
  if (columns.length === 0) return { ...VOID, warnings }
  const list =
    served.columns === NO_COLUMNS
      ? listColumns(columns.map(({ name }, place) => ({ ...origin, name, type: types[place] })))
      : served.columns
  return { ...rowsResult(list, buffer, rows, result.pagingState), warnings }
}

/** A query that sorts across partitions reads all its rows for each page, and must not be cut short. */
function pagesByKey({ prepared: { plan } }: ServedStatement): boolean {
  return plan instanceof SelectPlan && !plan.order.acrossPartitions
}

function describeResult(
  { executor: { store } }: Engine,
  { prepared, origin }: ServedStatement,
  statement: DescribeStatement,
  buffer: RowBuffer,
): Response {
  const { target } = statement
  const schema = target.kind === 'schema' && !target.full ? store.schema : withNodeTables(store.schema)
  const { columns, rows } = describe(schema, statement, prepared.keyspace)
  const list = listColumns(columns.map(({ name, type }) => ({ ...origin, name, type: type.spec })))
  const spans = rows.map((row) => buffer.add(row))
  return rowsResult(list, buffer, spans)
}

async function changeSchema(
  engine: Engine,
  statement: SchemaStatement,
  inUse: string | undefined,
  run: () => Promise<Result<RowSpan>>,
): Promise<Response> {
  const { store } = engine.executor
  const before = store.schema
  try {
    const { warnings } = await run()
    // The drop of a column takes a write time, which the client's next must follow.
    await awaitClients(store.writeClock)
    return { ...(store.schema === before ? VOID : schemaChangeResult(eventOf(statement, before, inUse))), warnings }
  } catch (error) {
    if (!(error instanceof SibylError && error.code === 'already-exists')) throw error
    const { keyspace, name = '' } = eventOf(statement, before, inUse)
    const details = bodyOf((out) => [keyspace, name].forEach((text) => out.string(text)))
    throw new Refusal(ERROR.alreadyExists, error.message, details)
  } finally {
    engine.announceSchema()
  }
}
