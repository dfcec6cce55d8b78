// Writes src-engine/cassandra-files/testdata/replicas: the folders of two nodes, and what the first answered.
import driver from 'cassandra-driver'
import { once } from 'node:events'
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { basename, join } from 'node:path'
import { createInterface } from 'node:readline'
import { startCassandra } from '../../scripts/cassandra/node.mjs'
import { ROOT } from '../../scripts/set-up.mjs'

const TARGET = join(ROOT, 'src-engine', 'cassandra-files', 'testdata', 'replicas')
const SCHEMA_TABLES = /^(keyspaces|tables|columns|types|indexes|views|dropped_columns|column_masks)-/
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))

const ON_BOTH = [
  `CREATE KEYSPACE "Odd" WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1}`,
  'USE "Odd"',
  'CREATE TABLE notes (k int, c int, v text, PRIMARY KEY (k, c)) WITH ID = 00000000-0000-0000-0000-000000000001 AND gc_grace_seconds = 0',
  'CREATE TABLE hits (k int, c int, n counter, total counter STATIC, PRIMARY KEY (k, c)) WITH ID = 00000000-0000-0000-0000-000000000002',
]

const FIRST = [
  ...ON_BOTH,
  'CREATE TABLE flat (k text PRIMARY KEY, a int, b text) WITH COMPACT STORAGE',
  'CREATE TABLE dense (k int, c int, d text, v text, PRIMARY KEY (k, c, d)) WITH COMPACT STORAGE AND CLUSTERING ORDER BY (c DESC, d ASC)',
  'CREATE TABLE bare (k int, c int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE',
  'CREATE TYPE zone (code int)',
  'CREATE TYPE "Area" ("Zone" frozen<zone>)',
  `CREATE TABLE "People" (id int PRIMARY KEY, "FullName" text MASKED WITH mask_inner(1, null), age int,
    area frozen<"Area">, tags map<text, int>, old text, again set<int>)`,
  'CREATE TABLE events (k int, c int, v int, s int STATIC, steps list<int>, PRIMARY KEY (k, c))',
  'CREATE TABLE emptied (k int PRIMARY KEY)',
  'CREATE TABLE reborn (k text PRIMARY KEY)',

  ...times(4, (n) => `INSERT INTO flat (k, a, b) VALUES ('k${n}', ${n}, 'b')`),
  ...times(4, (n) => `INSERT INTO dense (k, c, d, v) VALUES (1, ${n}, 'd', 'v${n}')`),
  ...times(4, (n) => `INSERT INTO bare (k, c) VALUES (1, ${n})`),
  ...times(
    8,
    (n) =>
      `INSERT INTO "People" (id, "FullName", age, area, tags, old, again) VALUES (${n}, 'P${n}', 30, {"Zone": {code: ${n}}}, {'t': ${n % 2}}, 'x', {1})`,
  ),
  ...times(
    72,
    (n) => `INSERT INTO events (k, c, v, s, steps) VALUES (${n % 6}, ${n}, 0, 0, [1, 2]) USING TIMESTAMP 1000`,
  ),
  'INSERT INTO emptied (k) VALUES (1)',
  "INSERT INTO reborn (k) VALUES ('before')",
  'DELETE FROM notes USING TIMESTAMP 20 WHERE k = 1',
  'DELETE FROM notes USING TIMESTAMP 20 WHERE k = 2 AND c = 1',
  'DELETE FROM notes USING TIMESTAMP 20 WHERE k = 3 AND c < 2',
  'DELETE v FROM notes USING TIMESTAMP 20 WHERE k = 4 AND c = 1',
  "INSERT INTO notes (k, c, v) VALUES (5, 1, 'brief') USING TIMESTAMP 20 AND TTL 86400",
  'UPDATE hits SET n = n + 3, total = total + 1 WHERE k = 1 AND c = 1',
  'UPDATE hits SET n = n + 1 WHERE k = 1 AND c = 2',
  'FLUSH',

  "DELETE FROM flat WHERE k = 'k1'",
  "UPDATE flat SET a = null, b = null WHERE k = 'k2'",
  'DELETE FROM dense WHERE k = 1 AND c = 2',
  'DELETE FROM bare WHERE k = 1 AND c = 2',
  'ALTER TABLE "People" DROP (old, again)',
  'ALTER TABLE "People" ADD again set<int>',
  'UPDATE "People" SET again = again + {2} WHERE id = 1',
  'CREATE INDEX by_tag ON "People" (entries(tags))',
  'CREATE INDEX by_name ON "People" ("FullName")',
  'CREATE MATERIALIZED VIEW by_age AS SELECT id, age FROM "People" WHERE age IS NOT NULL AND id >= 3 PRIMARY KEY (age, id)',
  ...times(6, (k) => `DELETE FROM events USING TIMESTAMP 2000 WHERE k = ${k} AND c > ${k * 5} AND c <= ${k * 5 + 30}`),
  ...times(
    36,
    (n) =>
      `UPDATE events USING TIMESTAMP 3000 SET v = 1, steps = [0] + steps WHERE k = ${n % 6} AND c = ${n * 2 - (n % 6)}`,
  ),
  'TRUNCATE emptied',
  'DROP TABLE reborn',
  'CREATE TABLE reborn (k int PRIMARY KEY)',
  'INSERT INTO reborn (k) VALUES (2)',
  'UPDATE hits SET n = n + 4 WHERE k = 1 AND c = 1',
  'DELETE n FROM hits WHERE k = 1 AND c = 2',
  'FLUSH',

  ...times(6, (k) => `DELETE FROM events USING TIMESTAMP ${k % 2 ? 1500 : 4000} WHERE k = ${k} AND c >= 24 AND c < 50`),
  'DELETE FROM events USING TIMESTAMP 2500 WHERE k = 4',
  'UPDATE events USING TIMESTAMP 5000 SET s = 9 WHERE k = 7',
  'UPDATE events USING TIMESTAMP 5000 SET steps = steps + [3] WHERE k = 0 AND c = 0',
  'FLUSH',
]

/** A replica that missed the deletions, and counted by itself. */
const SECOND = [
  ...ON_BOTH,
  ...times(6, (n) => `INSERT INTO notes (k, c, v) VALUES (${n + 1}, 1, 'stale') USING TIMESTAMP 10`),
  'UPDATE hits SET n = n + 100, total = total + 10 WHERE k = 1 AND c = 1',
  'UPDATE hits SET n = n + 100 WHERE k = 1 AND c = 2',
  'FLUSH',
]

async function record(name, settings, statements, afterwards) {
  const node = await startCassandra({ settings, name: 'replica' })
  const [cqlPort, controlPort] = node.ports.split(',')
  const client = new driver.Client({
    contactPoints: [`127.0.0.1:${cqlPort}`],
    localDataCenter: 'datacenter1',
    isMetadataSyncEnabled: false,
    socketOptions: { readTimeout: 0 },
  })
  const socket = connect(Number(controlPort), '127.0.0.1')
  await once(socket, 'connect')
  const replies = createInterface(socket)[Symbol.asyncIterator]()
  const control = async (command, details) => {
    socket.write(`${JSON.stringify({ command, ...details })}\n`)
    const { value, error } = JSON.parse((await replies.next()).value)
    if (error) throw new Error(`Cassandra failed to ${command}: ${error}`)
    return value
  }
  let now = 0
  for (const cql of statements) {
    now = await control('time', { atLeast: now + 1 })
    const timestamp = driver.types.Long.fromNumber(now * 1000)
    await (cql === 'FLUSH' ? control('flush') : client.execute(cql, [], { timestamp }))
    if (/^CREATE (MAT|.*INDEX)/.test(cql)) await control('await-builds')
  }
  await afterwards?.(client, control, now)
  await control('await-deletions')
  const files = readdirSync(node.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  for (const { parentPath, name: file } of files) {
    const [, keyspace, table] = parentPath.slice(node.data.length).split(/[/\\]/)
    const isKept = keyspace === 'Odd' || (afterwards && keyspace === 'system_schema' && SCHEMA_TABLES.test(table))
    if (isKept && !basename(parentPath).startsWith('.'))
      cpSync(join(parentPath, file), join(TARGET, name, parentPath.slice(node.data.length), file))
  }
  socket.destroy()
  await client.shutdown()
  node.stop()
}

rmSync(TARGET, { recursive: true, force: true })
const settings = {
  partitioner: 'org.apache.cassandra.dht.RandomPartitioner',
  dynamic_data_masking_enabled: true,
  auto_snapshot: true,
}
await record('first', settings, FIRST, async (client, control, now) => {
  const tables = {}
  for (const table of ['flat', 'dense', 'bare', '"People"', 'by_age', 'events', 'emptied', 'reborn', 'notes', 'hits']) {
    tables[table] = (await client.execute(`SELECT JSON * FROM ${table}`)).rows.map((row) => row['[json]'])
  }
  writeFileSync(`${TARGET}.json`, `${JSON.stringify({ now, tables }, null, 1)}\n`)
  for (const table of ['flat', 'bare', 'People', 'by_age']) await control('snapshot', { table, name: 'some' })
  await control('flush', { keyspace: 'system_schema' })
  await control('compact', { keyspace: 'system_schema' })
})
await record('second', {}, SECOND)
