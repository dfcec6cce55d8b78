import type { Client, QueryOptions, types } from 'cassandra-driver'
import { scanPastComments } from '../../src-engine/cql'
import { cancelled, invalid, misconfigured, SibylError } from '../../src-engine/errors'
import { asBuffer } from '../../src-engine/storage'
import type { TypeSpec } from '../../src-engine/types'
import { CONSISTENCIES, driverOptions } from './driver-options'
import { DriverPool } from './driver-pool'
import { MAY_HAVE_APPLIED, statementFailure, wasCut, wasNotSent } from './failures'
import { rawRowsOf, type RawRow } from './raw-rows'
import { checkWritable, onlyReads } from './read-only'
import { SchemaReader, type ClusterSchema } from './schema-reader'
import { clusterSettingsShape, type ClusterSettings, type ConsistencyLevel } from './settings'
import { specOf } from './wire-types'

export type { ClusterSchema, RawRow }

/** A value's bytes in the native protocol, null, or `undefined` to leave a column unset. */
export type RawValue = Uint8Array | null | undefined

export interface ClientOptions {
  /** How long to wait for an answer. */
  readonly timeoutMilliseconds?: number
  /** The cluster has announced a change of its schema, or the connection that carries such news has broken. */
  readonly onSchemaEvent?: () => void
}

export interface RequestOptions {
  /** For names without a keyspace. */
  readonly keyspace?: string
  /** Whether a write may be sent once more if its connection is cut. A read always may. */
  readonly idempotent?: boolean
  /** Ends the wait. The cluster cannot be told, so a write that was sent may still be applied. */
  readonly signal?: AbortSignal
}

export interface StatementOptions extends RequestOptions {
  /** For the `?` markers. A statement with values is prepared, once. */
  readonly values?: readonly RawValue[]
  /** 5,000 by default, and 0 for all rows in one page. */
  readonly pageSize?: number
  readonly pagingState?: string
  readonly trace?: boolean
  /** In place of the connection's. */
  readonly consistency?: ConsistencyLevel
}

export interface ClusterPage {
  readonly columns: readonly { readonly name: string; readonly type: TypeSpec }[]
  readonly rows: RawRow[]
  readonly warnings: string[]
  /** Present where more rows may follow. The page that it leads to can be empty. */
  readonly pagingState?: string
  /** The session in `system_traces`, where `trace` was asked for. */
  readonly traceId?: string
}

export interface ClusterNode {
  /** Its host id, which lasts as long as its data. */
  readonly id: string | undefined
  readonly dataCentre: string
  readonly tokens: readonly string[]
}

/** The tokens above `start`, up to and including `end`. */
export interface TokenRange {
  readonly start: bigint
  readonly end: bigint
}

const DEFAULT_TIMEOUT_MILLISECONDS = 30_000
const LEAST_TOKEN = -(2n ** 63n)
const GREATEST_TOKEN = 2n ** 63n - 1n

/** A Cassandra cluster, with values as the engine keeps them. Every failure is a `SibylError`. */
export class ClusterClient {
  private readonly schemaReader: SchemaReader = new SchemaReader()

  private constructor(
    readonly settings: ClusterSettings,
    private readonly pool: DriverPool,
  ) {}

  static async connect(given: ClusterSettings, password?: string, options: ClientOptions = {}): Promise<ClusterClient> {
    const { data: settings, error } = clusterSettingsShape.safeParse(given)
    if (!settings) throw misconfigured(error.issues[0].message)
    const { timeoutMilliseconds = DEFAULT_TIMEOUT_MILLISECONDS, onSchemaEvent } = options
    const forDriver = await driverOptions(settings, password, timeoutMilliseconds)
    let connected = false
    const pool = new DriverPool(settings, forDriver, () => connected && onSchemaEvent?.())
    connected = await pool.use(undefined, async () => true)
    return new ClusterClient(settings, pool)
  }

  /** One page of one statement, which cannot be USE. On a read-only connection it must be a read. */
  async execute(cql: string, options: StatementOptions = {}): Promise<ClusterPage> {
    const { values = [], pageSize, pagingState, trace, consistency } = options
    // Leading comments are not sent, so the cluster sees the same first word as the check does.
    const { start, key } = scanPastComments(cql, 0)
    if (key === 'use') throw invalid('USE cannot be sent to a cluster by itself: give each statement its keyspace')
    const query: QueryOptions = {
      prepare: values.length > 0,
      fetchSize: pageSize,
      pageState: pagingState,
      traceQuery: trace,
      consistency: consistency && CONSISTENCIES[consistency],
    }
    const text = cql.slice(start)
    return pageOf(await this.send(!onlyReads(text), options, (client) => client.execute(text, bound(values), query)))
  }

  async *pages(cql: string, options: StatementOptions = {}): AsyncGenerator<ClusterPage, void> {
    let { pagingState } = options
    do {
      const page = await this.execute(cql, { ...options, pagingState })
      pagingState = page.pagingState
      yield page
    } while (pagingState !== undefined)
  }

  /** Prepares each statement, and sends them as one batch. */
  async batch(
    kind: 'logged' | 'unlogged' | 'counter',
    statements: readonly { readonly cql: string; readonly values: readonly RawValue[] }[],
    options: RequestOptions = {},
  ): Promise<ClusterPage> {
    const queries = statements.map(({ cql, values }) => ({ query: cql, params: bound(values) }))
    const query: QueryOptions = { prepare: true, logged: kind === 'logged', counter: kind === 'counter' }
    return pageOf(await this.send(true, options, (client) => client.batch(queries, query)))
  }

  /** The same object for as long as the schema stays the same. It has no system keyspaces. */
  async readSchema(signal?: AbortSignal): Promise<ClusterSchema> {
    const rows: RawRow[] = []
    try {
      // In one page, since the cluster refuses the next page once its schema has changed.
      for await (const page of this.pages('DESCRIBE SCHEMA', { pageSize: 0, signal })) rows.push(...page.rows)
    } catch (error) {
      if (!(error instanceof SibylError) || error.code !== 'syntax') throw error
      throw new SibylError('unsupported', `${this.settings.name} lacks DESCRIBE: Sibyl needs Cassandra 4.0 or later`)
    }
    return this.schemaReader.read(rows.map((row) => row.map((value) => (value ? asBuffer(value).toString() : ''))))
  }

  nodes(): Promise<ClusterNode[]> {
    return this.pool.use(undefined, async ({ hosts }) =>
      hosts.values().map(({ hostId, datacenter, tokens }) => ({
        id: hostId?.toString(),
        dataCentre: datacenter,
        tokens: tokens ?? [],
      })),
    )
  }

  /** The whole ring in order, cut at the nodes' tokens. None wraps around. */
  async tokenRanges(): Promise<TokenRange[]> {
    const [[bytes]] = (await this.execute('SELECT partitioner FROM system.local')).rows
    const partitioner = bytes ? asBuffer(bytes).toString() : 'an unknown partitioner'
    if (!partitioner.endsWith('Murmur3Partitioner')) {
      throw new SibylError('unsupported', `${this.settings.name} uses ${partitioner}, and Sibyl knows only Murmur3`)
    }
    const tokens = (await this.nodes()).flatMap((node) => node.tokens.map(BigInt))
    const cuts = [...new Set([LEAST_TOKEN, ...tokens, GREATEST_TOKEN])].sort((a, b) => (a < b ? -1 : 1))
    return cuts.slice(1).map((end, place) => ({ start: cuts[place], end }))
  }

  /** Requests that are under way fail. */
  close(): Promise<void> {
    return this.pool.close()
  }

  private async send<T>(writes: boolean, options: RequestOptions, request: (client: Client) => Promise<T>): Promise<T> {
    const { keyspace, idempotent = !writes, signal } = options
    if (writes) checkWritable(this.settings)
    let sent = false
    const attempt = (): Promise<T> =>
      this.pool.use(keyspace, (client) => {
        if (signal?.aborted) throw cancelled()
        sent = true
        return request(client)
      })
    const answer = (): Promise<T> =>
      attempt()
        .catch((error: unknown) => {
          if (wasNotSent(error)) return attempt()
          if (!idempotent || !wasCut(error)) throw error
          return attempt().catch((again: unknown) => Promise.reject(again instanceof SibylError ? error : again))
        })
        .catch((error: unknown) => Promise.reject(statementFailure(error, this.settings, writes)))
    return untilAborted(answer, signal, () =>
      writes && sent
        ? new SibylError('cancelled', `The statement was cancelled after it was sent. ${MAY_HAVE_APPLIED}`)
        : cancelled(),
    )
  }
}

function untilAborted<T>(work: () => Promise<T>, signal: AbortSignal | undefined, failure: () => Error): Promise<T> {
  if (signal?.aborted) return Promise.reject(failure())
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(failure())
    signal?.addEventListener('abort', abort)
    work()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', abort))
  })
}

/** The driver sends a Buffer as it is, whatever the marker's type. */
function bound(values: readonly RawValue[]): (Buffer | null | undefined)[] {
  return values.map((value) => value && asBuffer(value))
}

function pageOf({ columns, pageState, info }: types.ResultSet): ClusterPage {
  return {
    columns: (columns ?? []).map(({ name, type }) => ({ name, type: specOf(type) })),
    rows: rawRowsOf(columns),
    warnings: info.warnings ?? [],
    ...(pageState && { pagingState: pageState }),
    ...(info.traceId && { traceId: info.traceId.toString() }),
  }
}
