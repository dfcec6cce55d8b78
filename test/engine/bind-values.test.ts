import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { splitScript } from '../../src-engine/cql'
import type { Database } from '../../src-engine/query'
import { fieldsOf } from '../../src-renderer/console/bind/fields'
import { bound } from '../../src-renderer/console/bind/literals'
import { keyOf, markersIn, movedValues, withUses } from '../../src-renderer/console/bind/markers'
import { scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'

async function opened() {
  const { db } = await TestDatabase.create(scratchFolder())
  onTestFinished(() => db.close())
  await db.execute(`CREATE TABLE t (k int, c text, v text, n bigint, small tinyint, at timestamp, tags set<text>,
    m map<text, decimal>, PRIMARY KEY (k, c))`)
  return db
}

/** The console's form for a script, filled in from top to bottom. */
async function filled(db: Database, script: string, given: (string | null)[]) {
  const statements = splitScript(script)
  const report = await db.ask('check', { keyspace: 'ks', statements })
  const markers = withUses(markersIn(statements), report.markers)
  const keys = [...new Set(markers.map(keyOf))]
  const values = Object.fromEntries(given.map((value, place) => [keys[place], value]))
  return { fields: fieldsOf(markers, values), cql: bound(script, { from: 0, to: script.length }, markers, values) }
}

test('any text that is bound comes back as it was typed', async () => {
  const db = await opened()
  const unit = fc.constantFrom("'", '"', '$$', ';', '--', '/*', '?', ':a', '\\', ' ', 'null', 'é', '😀', ')')
  const property = fc.asyncProperty(fc.string({ unit }), async (text) => {
    await db.execute((await filled(db, "INSERT INTO t (k, c, v) VALUES (1, 'c', ?)", [text])).cql)
    const { cql } = await filled(db, 'SELECT v FROM t WHERE v=:v AND k=1 ALLOW FILTERING', [text])
    expect((await db.execute(cql)).rows).toEqual([{ v: text }])
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test('a literal takes the place of a marker wherever the grammar has one', async () => {
  const db = await opened()
  for (const [script, given, expected] of [
    [
      "UPDATE t USING TTL ? SET n=?, at=?, tags=tags+?, m[?]=?, v=? WHERE k=:k AND c='?'",
      ['60', '9223372036854775807', '2025-01-02 03:04:05.006Z', "{b, 'a,'}", '', '0.10', null, '-1'],
      "UPDATE t USING TTL 60 SET n= 9223372036854775807, at= '2025-01-02 03:04:05.006Z', tags=tags+ {'a,', 'b'}, m['']= 0.10, v= NULL WHERE k= -1 AND c='?'",
    ],
    [
      'SELECT * FROM t WHERE k IN ? AND c IN:c LIMIT?',
      ['1, 2', "a, 'b''s'", '5'],
      "SELECT * FROM t WHERE k IN (1, 2) AND c IN ('a', 'b''s') LIMIT 5",
    ],
    [
      'SELECT * FROM t WHERE k = :K AND (c) > ? LIMIT :k',
      ['3', '(x)'],
      "SELECT * FROM t WHERE k = 3 AND (c) > ('x') LIMIT 3",
    ],
    ['SELECT small-(tinyint)? FROM t', ['-1'], 'SELECT small-(tinyint) -1 FROM t'],
    [
      'SELECT * FROM t WHERE k = blob_as_int(?)',
      ['0x00000001'],
      'SELECT * FROM t WHERE k = blob_as_int((blob) 0x00000001)',
    ],
    ['INSERT INTO t JSON ?', ['{"k": 1, "c": "\'"}'], 'INSERT INTO t JSON \'{"k": 1, "c": "\'\'"}\''],
  ] as [string, (string | null)[], string][]) {
    const { cql } = await filled(db, script, given)
    expect.soft(cql).toBe(expected)
    await db.execute(cql)
  }
})

test('a field names its marker and type, and says what is wrong with its value', async () => {
  const db = await opened()
  const script =
    'SELECT * FROM t WHERE k = :key\nAND c IN ? LIMIT ?;\nDELETE FROM t WHERE k = ?; DELETE FROM u WHERE k = ?'
  const { fields } = await filled(db, script, ['1; DROP TABLE t', '', null])
  expect(fields.map(({ label, type, line, fault }) => [label, type, line, fault])).toEqual([
    [':key', 'int', 1, "Unable to make int from '1; DROP TABLE t'"],
    ['? c', 'list of text', 2, undefined],
    ['? [limit]', 'int', 2, 'This value cannot be null'],
    ['? k', 'int', 3, 'Give a value'],
    ['?', '', 3, undefined],
  ])
})

test("a ? keeps its value through an edit, and a deleted one's value goes to no other", () => {
  const deleteFirstTen = (offset: number) => (offset < 10 ? null : offset - 10)
  expect(movedValues({ '?5': 'a', '?15': null, ':n': 'b' }, deleteFirstTen)).toEqual({ '?5': null, ':n': 'b' })
})
