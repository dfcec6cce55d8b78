import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { outcomeOf } from '../../test/support/recorded-answers'
import { build, change } from '../../test/support/schema-changes'
import { findTable, indexSupport, requireColumn, saiSettings, SASI_CLASS } from '.'

const USING = { legacy: '', sai: "USING 'sai'", sasi: `USING '${SASI_CLASS}'` }
const OPERATORS = ['eq', 'in', 'range', 'like-prefix', 'contains', 'contains-key', 'entry', 'ann'] as const

const withColumn = (type) => build(`CREATE TABLE t (k int PRIMARY KEY, v ${type})`)
const indexOf = ({ schema }) => findTable(schema, 'ks', 't').indexes[0]

test('each kind of index serves what it serves in Cassandra, on every type', () => {
  const lines = readFileSync(new URL('testdata/index-support.txt', import.meta.url), 'utf8').split(/\r?\n/)
  const cases = lines.filter((line) => line.includes('|') && !line.startsWith('#'))
  expect(cases.length).toBeGreaterThan(150)
  for (const line of cases) {
    const [declared, target, kind, answer] = line.split('|').map((part) => part.trim())
    const type = declared.replace(' DESC', '')
    const key = type === declared ? '(k))' : '(k, v)) WITH CLUSTERING ORDER BY (v DESC)'
    const schema = build('CREATE TYPE a (x int)', `CREATE TABLE t (k int, v ${type}, PRIMARY KEY ${key}`)
    const create = () => change(schema, `CREATE INDEX ON t (${target}) ${USING[kind]}`)
    if (answer.startsWith('!')) {
      const { code, text } = outcomeOf(create)
      expect.soft(`! ${code}: ${text}`, line).toContain(answer)
      continue
    }
    const table = findTable(create().schema, 'ks', 't')
    const support = (operator) => indexSupport(table.indexes[0], requireColumn(table, 'v'), operator)
    expect.soft(OPERATORS.filter((operator) => support(operator) === 'served').join(' '), line).toBe(answer)
    expect.soft(indexSupport(table.indexes[0], requireColumn(table, 'k'), 'eq'), line).toBe('no')
  }
})

test('the default kind of index is a setting, and a bare collection stands for its values', () => {
  const create = (using, defaultIndex) =>
    indexOf(change(withColumn('map<int, int>'), `CREATE INDEX ON t (v) ${using}`, { defaultIndex }))
  expect(create('', 'legacy')).toMatchObject({ kind: 'legacy', target: 'values' })
  expect(create('', 'sai')).toMatchObject({ kind: 'sai', target: 'values', className: 'sai' })
  expect(create("USING 'SAI'", 'legacy').className).toBe('SAI')
  expect(create("USING 'legacy_local_table'", 'sai').kind).toBe('legacy')
})

test.each([
  ['text', '', { kind: 'noop' }, 'cosine', []],
  ['text', "'case_sensitive': 'true'", { kind: 'noop' }, 'cosine', []],
  ['set<text>', "'case_sensitive': 'False'", { letterCase: 'lower', nfc: false, ascii: false }, 'cosine', []],
  ['map<int, ascii>', "'normalize': true", { letterCase: undefined, nfc: true, ascii: false }, 'cosine', []],
  ['text', "'ascii_only': true", { nfc: false, ascii: true }, 'cosine', [/^Portability: .*'ascii'/]],
  ['vector<float, 2>', "'similarity_function': 'Dot_Product'", { kind: 'noop' }, 'dot_product', [/experimental/]],
])('SAI on %s with {%s}', (type, options, analyzer, similarity, warnings) => {
  const result = change(withColumn(type), `CREATE INDEX ON t (v) USING 'sai' WITH OPTIONS = {${options}}`)
  const column = requireColumn(findTable(result.schema, 'ks', 't'), 'v')
  expect(saiSettings(column.type, indexOf(result).options)).toMatchObject({ analyzer, similarity })
  expect(result.warnings).toEqual(warnings.map((warning) => expect.stringMatching(warning)))
})
