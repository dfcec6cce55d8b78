import { SibylError } from '../../../src-engine/errors'
import { asBuffer } from '../../../src-engine/storage'
import { Semaphore } from '../../../src-engine/store/semaphore'
import { ClusterClient, type ClusterSchema } from '../client'
import type { ClusterSettings } from '../settings'
import { forEachBounded } from './bounded'
import type { Page, Query, Side, Statement, WriteOptions } from './side'

/** For each token range. */
const WRITES_AT_ONCE = 16
/** A row with more statements takes several batches, one after the other. */
const BATCH_STATEMENTS = 100

/** `signal` ends reads. A write is always waited for, and is sent once: the copy knows which may be repeated. */
export class ClusterSide implements Side {
  readonly name: Side['name'] = 'the cluster'
  readonly showsMarkers: boolean = false
  readonly writesLate: boolean = true
  private readonly turns: Semaphore = new Semaphore()

  private constructor(
    private readonly client: ClusterClient,
    private readonly signal: AbortSignal,
  ) {}

  static async connect(
    settings: ClusterSettings,
    password: string | undefined,
    signal: AbortSignal,
  ): Promise<ClusterSide> {
    return new ClusterSide(await ClusterClient.connect(settings, password), signal)
  }

  /** The same through every node. Any one tells the cluster from all others, which may share its name and tables' ids. */
  async nodeIds(): Promise<string[]> {
    const ids = (await this.client.nodes()).flatMap(({ id }) => id ?? []).sort()
    if (ids.length === 0) throw new SibylError('unsupported', 'The cluster does not tell the host ids of its nodes')
    return ids
  }

  async schema(): Promise<ClusterSchema> {
    // Fails unless the cluster's tokens are Murmur3's.
    await this.client.tokenRanges()
    return this.client.readSchema(this.signal)
  }

  async tableIds(keyspace: string): Promise<ReadonlyMap<string, string>> {
    const cql = 'SELECT table_name, id FROM system_schema.tables WHERE keyspace_name = ?'
    const ids = new Map<string, string>()
    for await (const { rows } of this.client.pages(cql, { values: [Buffer.from(keyspace)], signal: this.signal })) {
      for (const [name, id] of rows) if (name && id) ids.set(asBuffer(name).toString(), asBuffer(id).toString('hex'))
    }
    return ids
  }

  read({ cql, values, pageSize, pagingState, everyReplica }: Query): Promise<Page> {
    const consistency = everyReplica ? 'ALL' : undefined
    return this.client.execute(cql, { values, pageSize, pagingState, consistency, signal: this.signal })
  }

  async define(cql: string): Promise<readonly string[]> {
    return (await this.client.execute(cql)).warnings
  }

  write(rows: readonly (readonly Statement[])[], { vectorIndex }: WriteOptions): Promise<void> {
    // Cassandra 5.0.9 fails some of the writes that reach a vector index at once, and never indexes their rows.
    const writeAll = (atOnce: number): Promise<void> => forEachBounded(rows, atOnce, (row) => this.writeRow(row))
    return vectorIndex ? this.turns.run(() => writeAll(1), this.signal) : writeAll(WRITES_AT_ONCE)
  }

  close(): Promise<void> {
    return this.client.close()
  }

  private async writeRow(statements: readonly Statement[]): Promise<void> {
    for (let at = 0; at < statements.length; at += BATCH_STATEMENTS) {
      const batch = statements.slice(at, at + BATCH_STATEMENTS)
      if (batch.length > 1) await this.client.batch('unlogged', batch)
      else await this.client.execute(batch[0].cql, { values: batch[0].values })
    }
  }
}
