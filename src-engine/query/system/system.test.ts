import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseStatement, quoteName, quoteString, quoteTypeName, splitScript } from '../../cql'
import { changeSchema, EMPTY_SCHEMA } from '../../schema'
import { ByteWriter, typeOf } from '../../types'
import { describe, findSystemTable, systemRows } from '.'

const CONTEXT = { keyspace: undefined, sasiEnabled: true, viewsEnabled: true, defaultIndex: 'legacy' }
const KEYSPACE = "WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"

const read = (name) => readFileSync(new URL(`testdata/${name}`, import.meta.url), 'utf8')
const build = (script) =>
  splitScript(script).reduce(
    (schema, { text }) => changeSchema(schema, parseStatement(text).statement, CONTEXT).schema,
    EMPTY_SCHEMA,
  )
const systemTable = (name) => findSystemTable({ keyspace: 'system_schema', name }, undefined)

/** The two files hold what a Cassandra 5.0.9 node answered after schema.cql, without its system keyspaces' rows. */
const recorded = (name) =>
  read(name)
    .split(/^> /m)
    .slice(1)
    .map((section) => section.trimEnd().split('\n'))
    .map(([question, ...lines]) => ({ question, lines }))

const shop = build(read('schema.cql'))

function ask(schema, cql, keyspace) {
  const { columns, rows } = describe(schema, parseStatement(cql).statement, keyspace)
  return [columns.map(({ name }) => name), ...rows.map((row) => row.map((cell, at) => columns[at].type.format(cell)))]
}

const exported = (schema, suffix = '') =>
  ask(schema, `DESCRIBE SCHEMA ${suffix}`)
    .slice(1)
    .map((row) => row[3])
    .join('\n')

/** As SELECT JSON would give them, in the order of the primary key. */
function jsonRows(schema, name) {
  const table = systemTable(name)
  const toJson = ({ type }, value) => {
    if (value === null) return null
    const out = new ByteWriter()
    typeOf(type).encode(value, out)
    return JSON.parse(typeOf(type).json(out.written()))
  }
  const key = (row) => Buffer.from(Object.values(row).slice(0, 3).join('\0'))
  return systemRows(schema, table)
    .map((row) => Object.fromEntries(table.columns.map((column) => [column.name, toJson(column, row[column.name])])))
    .sort((a, b) => Buffer.compare(key(a), key(b)))
}

const describes = recorded('describe.txt')
const usePlace = describes.findIndex(({ question }) => question === 'USE shop')

test.each([
  ...describes.slice(0, usePlace).map((answer) => ({ ...answer, keyspace: undefined })),
  ...describes.slice(usePlace + 1).map((answer) => ({ ...answer, keyspace: 'shop' })),
])('$question in $keyspace', ({ question, keyspace, lines }) => {
  if (lines[0].startsWith('! ')) {
    expect(() => ask(shop, question, keyspace)).toThrow(
      expect.objectContaining({ code: 'invalid', message: lines[0].slice(2) }),
    )
    return
  }
  const rows = ask(shop, question, keyspace).filter(([owner]) => owner !== 'system_schema' || question.includes(owner))
  expect(rows.map((row) => row.join(' | ')).join('\n')).toBe(lines.join('\n'))
})

const systemAnswers = recorded('system-schema.txt')

test.each(systemAnswers.slice(0, -1))('system_schema.$question', ({ question, lines }) => {
  const comparable = (row) =>
    Object.entries(row).filter(([name]) => !['id', 'base_table_id', 'dropped_time'].includes(name))
  const rows = jsonRows(shop, question).filter((row) => row.keyspace_name !== 'system_schema')
  expect(rows.map(comparable)).toEqual(lines.map((line) => comparable(JSON.parse(line))))
})

test("system_schema has Cassandra's columns, and lists them", () => {
  const lines = jsonRows(EMPTY_SCHEMA, 'columns').map(
    (row) => `${row.table_name} ${row.column_name} ${row.kind} ${row.position} ${row.type}`,
  )
  expect(lines).toEqual(systemAnswers.at(-1).lines)
})

test('a system table is found only in system_schema', () => {
  const name = { keyspace: undefined, name: 'tables' }
  expect(findSystemTable(name, 'system_schema')).toBe(systemTable('tables'))
  expect(systemTable('tables').id).toBeLessThan(0)
  expect(findSystemTable(name, 'shop')).toBeUndefined()
  expect(systemTable('constructor')).toBeUndefined()
  expect(() => ask(shop, 'DESCRIBE system.local')).toThrow('not supported')
})

test('each table has an id of its own, by which its views name it', () => {
  const [tables, views] = [jsonRows(shop, 'tables'), jsonRows(shop, 'views')]
  expect(new Set([...tables, ...views].map(({ id }) => id)).size).toBe(tables.length + views.length)
  for (const view of views)
    expect(tables.find(({ id }) => id === view.base_table_id).table_name).toBe(view.base_table_name)
  expect(tables.find((row) => row.table_name === 'Zed').id).toBe('5a1c395e-b41f-11e5-9f22-ba0be0483c18')
})

test('DESCRIBE CLUSTER adds the owners of the ring when a keyspace is in use', () => {
  expect(ask(shop, 'DESCRIBE CLUSTER')).toEqual([
    ['cluster', 'partitioner', 'snitch'],
    ['Sibyl', 'Murmur3Partitioner', 'SimpleSnitch'],
  ])
  expect(ask(shop, 'DESCRIBE CLUSTER', 'shop').map((row) => row[3])).toEqual([
    'range_ownership',
    "{'9223372036854775807': ['localhost']}",
  ])
})

test('a description runs again, and WITH INTERNALS keeps ids and dropped columns', () => {
  expect(exported(build(exported(shop)))).toBe(exported(shop))
  const copy = build(exported(shop, 'WITH INTERNALS'))
  for (const name of ['keyspaces', 'types', 'tables', 'views', 'columns', 'dropped_columns', 'indexes']) {
    expect(jsonRows(copy, name)).toEqual(jsonRows(shop, name))
  }
})

// Cassandra's own description of a type named "text", or of a quote in a view's WHERE clause, does not run again.
test('any names and texts come back unchanged', async () => {
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...`'"$&;-/*\\ aP1D\né😀`), minLength: 1 }),
    fc.constantFrom('text', 'json', 'list', 'select', 'true', 'nan', 'P1D', 'exists', 'static', '__proto__'),
  )
  const word = fc.constantFrom('Up', 'table', '1st', '_x', 'true', 'cluster', 'P1D', 'key')
  const names = fc.uniqueArray(text, { minLength: 4, maxLength: 4 })
  await fc.assert(
    fc.property(word, names, text, (plain, [typeName, ...columns], note) => {
      const [ks, type, string] = [quoteName(plain), quoteTypeName(typeName), quoteString(note)]
      const [k, c, v] = columns.map(quoteName)
      const schema = build(`CREATE KEYSPACE ${ks} ${KEYSPACE};
        CREATE TYPE ${ks}.${type} (${k} int, ${c} text);
        CREATE TABLE ${ks}.${ks} (${k} int, ${c} text, ${v} set<frozen<${type}>>, PRIMARY KEY (${k}, ${c})) WITH comment = ${string};
        CREATE INDEX ${ks} ON ${ks}.${ks} (${v});
        CREATE MATERIALIZED VIEW ${ks}.v AS SELECT ${k}, ${c} FROM ${ks}.${ks}
          WHERE ${k} = 1 + 2 AND ${c} > ${string} PRIMARY KEY (${k}, ${c})`)
      const copy = build(exported(schema))
      const parts = ({ keyspaces: [{ name, types, tables }] }) => [
        name,
        types,
        tables.map((table) => [
          table.name,
          table.columns,
          table.indexes,
          table.view,
          table.options.others.comment ?? '',
        ]),
      ]
      expect(parts(copy)).toEqual(parts(schema))
    }),
    { seed: 19, numRuns: 100 },
  )
})
