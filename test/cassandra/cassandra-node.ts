import driver from 'cassandra-driver'
import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { afterAll, beforeAll } from 'vitest'
import { CREATE_KEYSPACE } from '../support/scratch'
import { MOST_PAGES, refusal, type Answer } from './answer'
import { spellColumn } from './result-columns'

const HOST = '127.0.0.1'
const CODES = {
  0x1400: 'function-failure',
  0x2000: 'syntax',
  0x2200: 'invalid',
  0x2300: 'config',
  0x2400: 'already-exists',
}
const { decode } = driver.Encoder.prototype
const DONE: Answer = { code: 'ok', columns: [], rows: [], warnings: [] }

/** The node that scripts/cassandra started. It also takes Sibyl's FLUSH and COMPACT, and the cases' SLEEP. */
export class CassandraNode {
  /** The node's clock, in milliseconds. Each statement but a SELECT moves it on by one. */
  now = 0
  private client!: driver.Client
  private socket!: Socket
  private replies!: AsyncIterator<string>

  /** Connected while the tests of the calling file run. */
  static forFile() {
    const node = new CassandraNode()
    beforeAll(async () => node.connect((await import('./options')).OPTIONS))
    afterAll(() => node.close())
    return node
  }

  /** No other node may be in use meanwhile. */
  async connect({ cqlPort, controlPort }: { cqlPort: number; controlPort: number }) {
    this.socket = connect({ host: HOST, port: controlPort, noDelay: true })
    await once(this.socket, 'connect')
    this.replies = createInterface(this.socket)[Symbol.asyncIterator]()
    this.client = new driver.Client({
      contactPoints: [`${HOST}:${cqlPort}`],
      localDataCenter: 'datacenter1',
      isMetadataSyncEnabled: false,
      socketOptions: { readTimeout: 120_000 },
      policies: { retry: new driver.policies.retry.FallthroughRetryPolicy() },
    })
    driver.Encoder.prototype.decode = decode
    await this.client.connect()
    // The driver needs its decoding to connect. From here on, values are compared as the bytes that were sent.
    driver.Encoder.prototype.decode = (bytes: Buffer | null) => bytes && Buffer.from(bytes)
    await this.moveClock(0)
  }

  async close() {
    this.socket.destroy()
    await this.client.shutdown()
  }

  async control(command: string, details = {}) {
    this.socket.write(`${JSON.stringify({ command, ...details })}\n`)
    const reply = await this.replies.next()
    if (reply.done) throw new Error('Cassandra has stopped')
    const { value, error } = JSON.parse(reply.value)
    if (error) throw new Error(`Cassandra failed to ${command}: ${error}`)
    return value
  }

  private async moveClock(milliseconds: number) {
    this.now = await this.control('time', { atLeast: this.now + milliseconds })
  }

  analyze(options: Record<string, string>, texts: string[]): Promise<string[][]> {
    return this.control('analyze', { options, texts })
  }

  /** Leaves an empty keyspace `ks` in use, and the clock at a whole second. */
  async reset() {
    const { rows } = await this.run('SELECT keyspace_name FROM system_schema.keyspaces')
    const drops = rows.filter(([name]) => !name.startsWith('"system')).map(([name]) => `DROP KEYSPACE ${name}`)
    for (const cql of [...drops, CREATE_KEYSPACE, 'USE ks']) {
      const { message } = await this.run(cql)
      if (message) throw new Error(`${cql} failed: ${message}`)
    }
    await this.moveClock(1000 - (this.now % 1000))
  }

  /** Resolves once the indexes and views that the statement made are built. */
  async run(cql: string, pageSize = 0): Promise<Answer> {
    const [, word, argument] = /^(FLUSH|COMPACT|SLEEP)(?: (\w+))?;?$/.exec(cql) ?? []
    if (word === 'SLEEP') await this.moveClock(Number(argument) * 1000)
    else if (word) await this.control(word.toLowerCase(), { table: argument })
    if (word) return DONE

    if (!/^SELECT/i.test(cql)) await this.moveClock(1)
    try {
      const answer = await this.pages(cql, pageSize)
      if (/^CREATE/i.test(cql)) await this.control('await-builds')
      // A new SASI index misses the rows that are in the memtable, until they are flushed.
      if (/^CREATE .*SASIIndex/.test(cql)) await this.control('flush')
      return answer
    } catch (error) {
      if (!(error instanceof driver.errors.ResponseError)) throw new Error(`${cql} failed`, { cause: error })
      return refusal(CODES[error.code] ?? 'server', error.message)
    }
  }

  /** The activities in the trace of a query. */
  async trace(cql: string) {
    const { info } = await this.client.execute(cql, [], { traceQuery: true, fetchSize: 0 })
    const ofSession = async (what: string) =>
      (await this.run(`SELECT ${what} WHERE session_id = ${info.traceId}`)).rows.flat()
    // The node writes a trace in the background, and its duration last.
    while (((await ofSession('duration FROM system_traces.sessions')).at(0) ?? 'null') === 'null') await setTimeout(10)
    return (await ofSession('activity FROM system_traces.events')).map((text): string => JSON.parse(text))
  }

  private async pages(cql: string, fetchSize: number): Promise<Answer> {
    const timestamp = driver.types.Long.fromNumber(this.now * 1000)
    const rows: string[][] = []
    for (let pages = 0, pageState; pages < MOST_PAGES; pages += 1) {
      const page = await this.client.execute(cql, [], { fetchSize, pageState, timestamp })
      const columns = (page.columns ?? []).map(spellColumn)
      for (const row of page.rows ?? []) rows.push(columns.map(({ name, json }) => json(row[name])))
      pageState = page.pageState
      if (!pageState) return { code: 'ok', columns, rows, warnings: page.info.warnings ?? [] }
    }
    return refusal('server', 'The pages never end')
  }
}
