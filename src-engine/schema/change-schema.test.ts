import { describe, expect, test } from 'vitest'
import { outcomeOf, readAnswers } from '../../test/support/recorded-answers'
import { build, change, KEYSPACE, run } from '../../test/support/schema-changes'
import { parseStatement } from '../cql'
import {
  allTables,
  columnsOf,
  EMPTY_SCHEMA,
  findIndex,
  findKeyspace,
  findTable,
  requireColumn,
  requireKeyspace,
  requireTable,
  SASI_CLASS,
} from '.'

const SASI = `USING '${SASI_CLASS}'`

const tableOf = (schema) => findTable(schema, 'ks', 't')

test.each(['keyspaces', 'tables', 'options', 'indexes', 'index-kinds', 'types', 'views'])(
  "Cassandra's answers on %s",
  (subject) => {
    const answers = readAnswers(new URL(`testdata/${subject}.txt`, import.meta.url))
    expect(answers.length).toBeGreaterThan(50)
    let schema = EMPTY_SCHEMA
    let keyspace
    for (const { cql, expected } of answers) {
      const outcome = outcomeOf(() => {
        if (cql.startsWith('USE ')) keyspace = parseStatement(cql).statement.keyspace
        else schema = change(schema, cql, { keyspace }).schema
      })
      expect.soft(outcome, cql).toEqual({ ...expected, text: expect.stringContaining(expected.text) })
    }
    expect(JSON.parse(JSON.stringify(schema))).toStrictEqual(schema)
  },
)

describe('definitions', () => {
  test('a table', () => {
    const schema = build(`CREATE TABLE t (v frozen<list<set<int>>>, s varchar STATIC, d int, c int, b int, a int,
      PRIMARY KEY ((b, a), d, c)) WITH CLUSTERING ORDER BY (d DESC) AND gc_grace_seconds = '5' AND cdc = 'no'`)
    const int = { kind: 'int' }
    const nested = { kind: 'list', element: { kind: 'set', element: int, frozen: true }, frozen: true }
    expect(tableOf(schema)).toEqual({
      id: 1,
      keyspace: 'ks',
      name: 't',
      columns: [
        { id: 0, name: 'b', type: int, kind: 'partition', descending: false },
        { id: 1, name: 'a', type: int, kind: 'partition', descending: false },
        { id: 2, name: 'd', type: int, kind: 'clustering', descending: true },
        { id: 3, name: 'c', type: int, kind: 'clustering', descending: false },
        { id: 5, name: 's', type: { kind: 'text' }, kind: 'static', descending: false },
        { id: 4, name: 'v', type: nested, kind: 'regular', descending: false },
      ],
      nextColumnId: 6,
      droppedColumns: [],
      indexes: [],
      options: {
        defaultTimeToLive: 0,
        gcGraceSeconds: 5,
        compaction: { class: 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy' },
        others: { cdc: false },
      },
    })
  })

  test("columns come in the order of Cassandra's SELECT *", () => {
    const schema = build(
      'CREATE TABLE t (z int, y int, b int, a list<int>, "B" int, "😀" int, sb int STATIC, PRIMARY KEY (z, y))',
      'ALTER TABLE t ADD (aa int, "é" int, "\uffff" int, fz frozen<list<int>>, sa set<int> STATIC, zz int STATIC)',
    )
    const names = tableOf(schema).columns.map(({ name }) => name)
    expect(names).toEqual(['z', 'y', 'sa', 'sb', 'zz', 'é', '\uffff', '😀', 'B', 'a', 'aa', 'b', 'fz'])
  })

  test('no id is used twice, and a renamed column keeps its own', () => {
    const create = 'CREATE TABLE t (k int PRIMARY KEY, v text)'
    const index = `CREATE CUSTOM INDEX ON t (v) ${SASI} WITH OPTIONS = {'mode': 'contains'}`
    const schema = build(create, index, 'DROP KEYSPACE ks', KEYSPACE, create)
    const altered = run(
      schema,
      'ALTER TABLE t DROP v',
      'ALTER TABLE t ADD v text',
      'ALTER TABLE t RENAME k TO j',
      index,
    )
    expect(altered.nextId).toBe(5)
    expect(findIndex(altered, 'ks', 't_v_idx')).toMatchObject({
      table: {
        id: 3,
        columns: [
          { id: 0, name: 'j' },
          { id: 2, name: 'v' },
        ],
        droppedColumns: [{ id: 1, name: 'v' }],
      },
      index: { id: 4, kind: 'sasi', columnId: 2, target: 'simple', options: { mode: 'contains' } },
    })
  })

  test('ALTER keeps the options that it does not name', () => {
    const schema = build(
      "CREATE TABLE t (k int PRIMARY KEY) WITH comment = 'a' AND default_time_to_live = 9 AND caching = {'keys': 'ALL'}",
      "ALTER TABLE t WITH caching = {'rows_per_partition': 5} AND compaction = {'class': 'LeveledCompactionStrategy'}",
      'ALTER KEYSPACE ks WITH durable_writes = false',
      "ALTER KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy', '__proto__': 3}",
    )
    expect(tableOf(schema).options).toEqual({
      defaultTimeToLive: 9,
      gcGraceSeconds: 864_000,
      compaction: { class: 'LeveledCompactionStrategy' },
      others: { bloom_filter_fp_chance: 0.01, comment: 'a', caching: { rows_per_partition: '5' } },
    })
    const { durableWrites, replication } = findKeyspace(schema, 'ks')
    expect(durableWrites).toBe(false)
    expect(Object.entries(replication)).toEqual([
      ['class', 'org.apache.cassandra.locator.NetworkTopologyStrategy'],
      ['__proto__', '3'],
    ])
  })

  // As a Cassandra 5.0.9 node answered.
  test.each([
    ['ascii', 'text', 'ok'],
    ['text', 'ascii', 'invalid'],
    ['timestamp', 'bigint', 'ok'],
    ['timeuuid', 'uuid', 'ok'],
    ['int', 'varint', 'invalid'],
    ['int', 'blob', 'invalid'],
    ['smallint', 'blob', 'ok'],
    ['frozen<list<int>>', 'blob', 'invalid'],
    ['list<varint>', 'list<blob>', 'ok'],
    ['list<int>', 'set<int>', 'invalid'],
    ['set<varint>', 'set<blob>', 'invalid'],
    ['set<text>', 'set<blob>', 'ok'],
    ['set<timeuuid>', 'set<uuid>', 'invalid'],
    ['map<int, varint>', 'map<int, blob>', 'ok'],
    ['map<varint, int>', 'map<blob, int>', 'invalid'],
    ['list<frozen<list<ascii>>>', 'list<frozen<list<text>>>', 'ok'],
  ])('a dropped %s column added again as %s: %s', (dropped, added, code) => {
    const schema = build(`CREATE TABLE t (k int PRIMARY KEY, v ${dropped})`, 'ALTER TABLE t DROP v')
    expect(outcomeOf(() => change(schema, `ALTER TABLE t ADD v ${added}`)).code).toBe(code)
  })
})

describe('on a table with an index', () => {
  const schema = build(
    'CREATE TABLE t (k int PRIMARY KEY, v text, w int) WITH gc_grace_seconds = 5',
    'CREATE TABLE other (k int PRIMARY KEY)',
    `CREATE CUSTOM INDEX i ON t (v) ${SASI} WITH OPTIONS = {'mode': 'PREFIX', 'analyzed': 'false'}`,
  )

  test.each([
    KEYSPACE.replace('ks', 'IF NOT EXISTS ks'),
    KEYSPACE.replace('CREATE', 'ALTER'),
    'ALTER KEYSPACE IF EXISTS nope WITH durable_writes = false',
    'DROP KEYSPACE IF EXISTS nope',
    'CREATE TABLE IF NOT EXISTS t (a int PRIMARY KEY)',
    'ALTER TABLE IF EXISTS nope ADD a int',
    'ALTER TABLE t ADD IF NOT EXISTS v int',
    'ALTER TABLE t DROP IF EXISTS nope',
    'ALTER TABLE t WITH gc_grace_seconds = 5',
    'DROP TABLE IF EXISTS nope',
    `CREATE CUSTOM INDEX IF NOT EXISTS i ON t (w) ${SASI}`,
    `CREATE CUSTOM INDEX IF NOT EXISTS ON t (v) ${SASI} WITH OPTIONS = {'analyzed': 'false', 'mode': 'PREFIX'}`,
    'DROP INDEX IF EXISTS nope',
  ])('%s changes nothing', (cql) => {
    const result = change(schema, cql)
    expect(result.schema).toBe(schema)
    expect(result.warnings).toEqual([])
  })

  test('an untouched table keeps its identity', () => {
    expect(findTable(run(schema, 'DROP INDEX i'), 'ks', 'other')).toBe(findTable(schema, 'ks', 'other'))
  })

  test.each([
    ['ALTER TABLE t RENAME IF EXISTS nope TO a', /^Portability: .*nope/],
    ["ALTER TABLE t WITH memtable = 'mine'", /^Portability: .*'mine'/],
    ['ALTER TABLE t WITH auto_repair = {}', /^Portability: .*auto_repair/],
    [`CREATE CUSTOM INDEX ON t (w) ${SASI}`, /sasi_indexes_enabled/],
  ])('%s warns', (cql, warning) => {
    expect(change(schema, cql).warnings).toEqual([expect.stringMatching(warning)])
  })

  test('SASI can be switched off', () => {
    const create = () => change(schema, `CREATE CUSTOM INDEX ON t (w) ${SASI}`, { keyspace: 'ks', sasiEnabled: false })
    expect(create).toThrow('SASI indexes are disabled. Enable in cassandra.yaml to use.')
  })

  test('look-ups', () => {
    const table = requireTable(schema, { keyspace: 'ks', name: 't' }, 'elsewhere')
    expect(requireTable(schema, { name: 't' }, 'ks')).toBe(table)
    expect(allTables(schema).map(({ name }) => name)).toEqual(['t', 'other'])
    expect(columnsOf(table, 'regular')).toEqual([requireColumn(table, 'v'), requireColumn(table, 'w')])
    expect(() => requireTable(schema, { name: 't' }, undefined)).toThrow('No keyspace has been specified.')
    expect(() => requireTable(schema, { name: 't' }, 'nope')).toThrow('keyspace nope does not exist')
    expect(() => requireTable(schema, { name: 'No' }, 'ks')).toThrow('table No does not exist')
    expect(() => requireTable(schema, { name: 'local' }, 'system')).toThrow('System keyspaces are not supported')
    expect(() => requireKeyspace(schema, 'nope')).toThrow("Keyspace 'nope' does not exist")
    expect(requireKeyspace(schema, 'system_schema').name).toBe('system_schema')
    expect(() => change(schema, 'CREATE TABLE system_schema.t (k int PRIMARY KEY)')).toThrow('not user-modifiable')
    expect(() => requireColumn(table, 'X')).toThrow('Undefined column name "X" in table ks.t')
  })
})
