import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openDatabase, type Database } from '../../src-engine/query'
import { COPY_RECORD, encodeText } from '../../src-engine/storage/directory/checked-text'
import { repeat, run } from '../engine/open-table'
import { Random } from '../support/random.mjs'
import { ANALYZERS, CREATE_KEYSPACE, SASI } from '../support/scratch'

/** When the directory is made. It is read an hour later, when the short TTLs have run out and the long ones have not. */
export const MADE_AT = Date.UTC(2030, 0, 1)
export const READ_AT = MADE_AT + 3_600_000

/** Small blocks and segments give several of each. */
const SETTINGS = { blockBytes: 1024, logSegmentBytes: 500, segmentRows: 1100 }
const WORDS = ['apple', 'Banana', 'cherry', 'Dätteln', 'elder', 'running', 'runs', 'the', '東京']

const VALUES = {
  ascii: "'plain'",
  bigint: '-9223372036854775808',
  blob: '0x00ff10',
  boolean: 'true',
  date: "'2024-02-29'",
  decimal: '-12.50',
  double: '0.1',
  duration: '1y2mo3d4h5ns',
  float: '1.5',
  inet: "'2001:db8::1'",
  int: '2147483647',
  smallint: '-32768',
  text: "'it''s 東京'",
  time: "'23:59:59.999999999'",
  timestamp: "'1969-12-31 23:59:59.999+0000'",
  timeuuid: '50554d6e-29bb-11e5-b345-feff819cdc9f',
  tinyint: '-128',
  uuid: '12345678-1234-4234-8234-123456789e12',
  varint: '123456789012345678901234567890',
  'list<text>': "['b', 'a', 'b']",
  'set<int>': '{3, -1}',
  'map<text, frozen<list<int>>>': "{'k': [1, 2]}",
  'frozen<map<int, text>>': "{1: 'one'}",
  'tuple<int, text>': '(1, null)',
  point: "{x: 1.5, label: 'p'}",
  'frozen<point>': '{x: -1}',
  'vector<float, 2>': '[0.5, -2]',
  'vector<text, 2>': "['u', 'v']",
}
const columns = Object.keys(VALUES).map((_, at) => `c${at}`)
const everyType = (id: number) => `INSERT INTO types (id, ${columns}) VALUES (${id}, ${Object.values(VALUES)});`

const sasi = (name: string, column: string, options: string) =>
  `CREATE CUSTOM INDEX ${name} ON events (${column}) USING ${SASI} WITH OPTIONS = {${options}};`

const SCHEMA = `${CREATE_KEYSPACE}; USE ks;
  CREATE TYPE point (x double, label text);
  CREATE TABLE types (id int PRIMARY KEY, ${Object.keys(VALUES).map((type, at) => `c${at} ${type}`)}, gone int);
  CREATE TABLE events (a int, b text, c int, shared text STATIC, name text, body text, note text, at bigint, n int,
    kind int, tags set<text>, sizes map<text, int>, PRIMARY KEY ((a, b), c)) WITH CLUSTERING ORDER BY (c DESC);
  ${sasi('by_prefix', 'name', `'mode': 'PREFIX', 'analyzer_class': '${ANALYZERS}.NonTokenizingAnalyzer', 'case_sensitive': 'false'`)}
  ${sasi('by_word', 'body', `'analyzer_class': '${ANALYZERS}.StandardAnalyzer', 'tokenization_enable_stemming': 'true'`)}
  ${sasi('by_part', 'note', "'mode': 'CONTAINS'")}
  ${sasi('by_time', 'at', "'mode': 'SPARSE'")}
  CREATE INDEX by_n ON events (n) USING 'sai';
  CREATE INDEX by_tag ON events (tags) USING 'sai';
  CREATE INDEX by_entry ON events (entries(sizes)) USING 'sai';
  CREATE INDEX by_kind ON events (kind);
  CREATE TABLE people (id int PRIMARY KEY, city text, age int, pets list<text>);
  CREATE MATERIALIZED VIEW by_city AS SELECT * FROM people WHERE city IS NOT NULL AND id IS NOT NULL PRIMARY KEY (city, id);
  CREATE TABLE tallies (id int PRIMARY KEY, total counter);
  CREATE TABLE places (id int PRIMARY KEY, at vector<float, 2>);
  CREATE INDEX by_place ON places (at) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'};`

function writes() {
  const random = new Random(1)
  const word = () => random.pick(WORDS)
  const key = (a: number, c?: number) => `a = ${a} AND b = 'b${a}'${c === undefined ? '' : ` AND c = ${c}`}`
  const event = (i: number) =>
    `INSERT INTO events (a, b, c, name, body, note, at, n, kind, tags, sizes) VALUES (${i % 8}, 'b${i % 8}', ${i >> 3},
    '${word()}${i}', '${word()} ${word()} ${word()}', '${word()}', ${i * 1000}, ${i % 13}, ${i % 5}, {'${word()}', 't'},
    {'w': ${i % 3}})`
  const person = (i: number) =>
    `INSERT INTO people (id, city, age, pets) VALUES (${i}, '${word()}', ${20 + i}, ['cat'])`
  const place = (i: number) => `INSERT INTO places (id, at) VALUES (${i}, [${(i % 1009) % 32}, ${(i % 1009) >> 5}]);`
  return [
    `${everyType(1)} INSERT INTO types (id) VALUES (2); UPDATE types SET gone = 1 WHERE id = 3;
    ${repeat(96, (i) => `${event(i)};`)} ${repeat(8, (a) => `UPDATE events SET shared = 's${a}' WHERE ${key(a)};`)}
    ${repeat(20, (i) => `${person(i)};`)} ${repeat(1020, place)}
    UPDATE tallies SET total = total + 5 WHERE id = 1; UPDATE tallies SET total = total - 2 WHERE id = 2; FLUSH;`,
    `ALTER TABLE types DROP gone; ALTER TABLE types ADD gone int; UPDATE types SET c23 = null, c24.x = 7 WHERE id = 1;
    DELETE FROM events WHERE ${key(0)}; DELETE FROM events WHERE ${key(1)} AND c > 2 AND c <= 6;
    DELETE FROM events WHERE ${key(2, 3)}; DELETE name, sizes['w'] FROM events WHERE ${key(2, 4)};
    UPDATE events SET tags = {'new'}, n = 99 WHERE ${key(3, 1)}; UPDATE events SET note = 'split' WHERE ${key(3, 2)};
    ${event(44)}; ${event(100)} USING TTL 60; ${event(101)} USING TTL 86400; ${event(102)} USING TIMESTAMP 9007199254740993;
    UPDATE people SET city = 'moved' WHERE id = 1; DELETE FROM people WHERE id = 2; ${person(20)} USING TTL 86400;
    UPDATE places SET at = [3.25, 3.25] WHERE id = 5; UPDATE tallies SET total = total + 1 WHERE id = 1; FLUSH;`,
    `${everyType(4)}`,
    `${event(110)}; DELETE FROM events WHERE ${key(5)} AND c < 2; DELETE FROM events WHERE ${key(7)};`,
    `UPDATE events USING TTL 86400 SET kind = 77 WHERE ${key(6, 2)}; DELETE shared FROM events WHERE ${key(6)};`,
    "UPDATE people SET city = 'logged', pets = pets + ['dog'] WHERE id = 3;",
    'UPDATE tallies SET total = total + 10 WHERE id = 1;',
    'UPDATE places SET at = [3.1, 3.1] WHERE id = 2000; DELETE FROM places WHERE id = 99;',
  ]
}

/** With `plan`, the index that must be used. */
export const QUESTIONS: { table: string; cql: string; plan?: string }[] = [
  ['types', 'SELECT * FROM ks.types'],
  ['types', 'SELECT id, writetime(c0), ttl(c0) FROM ks.types'],
  ['events', 'SELECT * FROM ks.events'],
  ['events', 'SELECT a, c, writetime(n), ttl(n), ttl(kind) FROM ks.events WHERE n >= 9 ALLOW FILTERING'],
  ['events', "SELECT c, name FROM ks.events WHERE a = 1 AND b = 'b1' ORDER BY c ASC"],
  ['events', 'SELECT count(*) FROM ks.events'],
  ...[
    ['by_prefix', "name LIKE 'ban%'"],
    ['by_word', "body LIKE 'run'"],
    ['by_part', "note LIKE '%pl%'"],
    ['by_part', "note LIKE '%erry'"],
    ['by_time', 'at >= 0 AND at < 70000'],
    ['by_n', 'n > 10'],
    ['by_tag', "tags CONTAINS 'cherry'"],
    ['by_entry', "sizes['w'] = 0"],
    ['by_kind', 'kind = 2'],
    ['by_kind', 'kind = 77'],
  ].map(([index, where]) => ['events', `SELECT a, c FROM ks.events WHERE ${where}`, `index:${index}`]),
  ['people', 'SELECT id, city, age, pets, ttl(age) FROM ks.people'],
  ['people', 'SELECT city, id, age, pets, writetime(age) FROM ks.by_city'],
  ['tallies', 'SELECT * FROM ks.tallies'],
  ['places', 'SELECT count(at), sum(id) FROM ks.places'],
  ['places', 'SELECT id FROM ks.places ORDER BY at ANN OF [3.02, 2.9] LIMIT 3'],
].map(([table, cql, plan]) => ({ table: `ks.${table}`, cql, ...(plan && { plan }) }))

/** A line for each row. */
export async function answerOf(db: Database, { cql, plan }: { cql: string; plan?: string }) {
  const { rows } = await db.executeSpelled(cql, [], { spelling: 'text', plan })
  return rows.map((row) => row.map((value) => value ?? 'null').join(' | '))
}

/** Makes a directory that uses every feature of the formats. Gives the answers, from before its log was ever replayed. */
export async function makeEveryFeature(directory: string) {
  let now = MADE_AT
  mkdirSync(directory, { recursive: true })
  const record = join('sibyl.copies', `${'0'.repeat(32)}.progress`)
  writeFileSync(join(directory, 'sibyl.yaml'), 'memtable_heap_space: 32MiB\n')
  const db = await openDatabase(directory, { clock: { now: () => now }, settings: SETTINGS })
  mkdirSync(join(directory, 'sibyl.copies'))
  writeFileSync(join(directory, record), encodeText(COPY_RECORD, { table: {} }))
  for (const script of [SCHEMA, ...writes()]) await run(db, script)
  now = READ_AT
  const answers = []
  for (const question of QUESTIONS) answers.push({ ...question, rows: await answerOf(db, question) })
  await db.close()
  return answers
}
