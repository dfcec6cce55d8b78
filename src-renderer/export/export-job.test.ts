import { expect, test } from 'vitest'
import { exportRequest, extensionFault, fileRequest } from './export-job'

const source = { cql: 'SELECT * FROM t', keyspace: 'ks', name: 'a/b: c' }

test('the suggested name is one file of the chosen format', () => {
  expect(fileRequest(source, 'jsonl')).toMatchObject({ name: 'a_b_ c.jsonl', extensions: ['jsonl', 'ndjson'] })
})

test("only another format's extension is refused", () => {
  expect(extensionFault('/a/b.CSV', 'csv')).toBeUndefined()
  expect(extensionFault('/a/b.txt', 'tsv')).toBeUndefined()
  expect(extensionFault('/a/b.json', 'csv')).toContain('Choose JSON')
})

test('a blank table name leaves the choice to the engine', () => {
  const form = { format: 'sqlite', guard: true, byteOrderMark: false, table: ' ' } as const
  expect(exportRequest(source, form, '/a.db')).toMatchObject({ keyspace: 'ks', path: '/a.db', table: undefined })
})
