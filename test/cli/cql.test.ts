import { once } from 'node:events'
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { CREATE_KEYSPACE, SASI, scratchFolder } from '../support/scratch'
import { CLI, node, sibyl, startNode } from './processes'

const SCHEMA = `${CREATE_KEYSPACE}; USE ks; CREATE TABLE t (p int, c int, v text, PRIMARY KEY (p, c));`

function database(script = '') {
  const directory = join(scratchFolder(), 'data')
  expect(sibyl('cql', directory, '-e', SCHEMA + script)).toMatchObject({ status: 0, stdout: '' })
  return directory
}

/** More text than a pipe holds, and more rows than a page. */
function largeDatabase() {
  const file = join(scratchFolder(), 'rows.csv')
  const csv = Array.from({ length: 5500 }, (_, c) => `1,${c},${'x'.repeat(300)}\n`).join('')
  writeFileSync(file, csv)
  return { csv, directory: database(`COPY t (p, c, v) FROM '${file}'`) }
}

function csvOf(directory: string, cql: string) {
  return sibyl('cql', directory, '-k', 'ks', '--format', 'csv', '-e', cql).stdout
}

test('statements come from an argument, a file or standard input', () => {
  const directory = database("INSERT INTO t (p, c, v) VALUES (1, 1, 'argument')")
  const file = join(scratchFolder(), 'script.cql')
  writeFileSync(file, "\ufeff-- a comment;\r\nINSERT INTO ks.t (p, c, v)\r\nVALUES (1, 2, 'file; é');\r\n")
  expect(sibyl('cql', directory, '-f', file).status).toBe(0)
  expect(node([CLI, 'cql', directory, '-k', 'ks'], "INSERT INTO t (p, c, v) VALUES (1, 3, 'input')").status).toBe(0)
  expect(csvOf(directory, 'SELECT v FROM t')).toBe('v\nargument\n"file; é"\ninput\n')
})

test.each([
  ['table', ' c | v\n---+-----------\n 1 | \n 2 | null\n 3 | \\u001b[2J\n\n(3 rows)\n'],
  ['json', '{"c": 1, "v": ""}\n{"c": 2, "v": null}\n{"c": 3, "v": "\\u001B[2J"}\n'],
  ['csv', 'c,v\n1,""\n2,\n3,\x1b[2J\n'],
])('the %s format', (format, stdout) => {
  const inserts = ["''", 'null', "'\x1b[2J'"].map((v, at) => `INSERT INTO t (p, c, v) VALUES (1, ${at + 1}, ${v});`)
  const result = sibyl('cql', database(inserts.join('')), '--format', format, '-e', 'SELECT c, v FROM ks.t')
  expect(result).toEqual({ status: 0, stdout, stderr: '' })
})

test('every page is printed, before the next statement runs', () => {
  const { directory, csv } = largeDatabase()
  expect(csvOf(directory, 'SELECT * FROM t; TRUNCATE t; SELECT count(*) FROM t')).toBe(`p,c,v\n${csv}count\n0\n`)
})

test('warnings go to standard error', () => {
  const result = sibyl('cql', database(), '-e', `CREATE CUSTOM INDEX ON ks.t (v) USING ${SASI}`)
  expect(result).toEqual({ status: 0, stdout: '', stderr: expect.stringMatching(/^Warning: .*SASI/m) })
})

test.each([
  ['SELECT nothing FROM t', /^Error at line 2: .*nothing.*\n$/],
  ['SELECT FROM t', /^Syntax error at line 2, column 8: .*\n$/],
  ['SELECT "\x1b[2J" FROM t', /\\u001b\[2J/],
])('a script stops at %j, and what came before stands', (bad, message) => {
  const directory = database()
  const script = `INSERT INTO t (p, c) VALUES (1, 1);\n${bad};\nINSERT INTO t (p, c) VALUES (1, 2);`
  const result = sibyl('cql', directory, '-k', 'ks', '-e', script)
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(message) })
  expect(csvOf(directory, 'SELECT c FROM t')).toBe('c\n1\n')
})

test('a keyspace argument is a name, never CQL', () => {
  const result = sibyl('cql', database(), '-k', 'ks; DROP TABLE t', '-e', 'SELECT * FROM ks.t')
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining('ks; DROP TABLE t') })
})

test('a script that cannot be read makes no directory', () => {
  const directory = join(scratchFolder(), 'data')
  expect(sibyl('cql', directory, '-f', 'absent.cql')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('absent.cql'),
  })
  expect(node([CLI, 'cql', directory], Buffer.from("'é'", 'latin1'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('utf-8'),
  })
  expect(existsSync(directory)).toBe(false)
})

test('a directory that holds something else is refused by name, and left alone', () => {
  const directory = scratchFolder()
  writeFileSync(join(directory, 'notes.txt'), 'mine')
  expect(sibyl('cql', directory, '-e', 'FLUSH')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(directory),
  })
  expect(readdirSync(directory)).toEqual(['notes.txt'])
})

test.each([
  '',
  'query',
  'cql',
  'cql DIR extra',
  'cql DIR --format xml',
  'cql DIR -e FLUSH -f file',
  'open DIR --port 70000',
  'open DIR --port http',
])('"sibyl %s" is wrong usage', (line) => {
  const directory = join(scratchFolder(), 'data')
  const args = line
    .split(' ')
    .filter(Boolean)
    .map((arg) => (arg === 'DIR' ? directory : arg))
  expect(sibyl(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/usage/i) })
  expect(existsSync(directory)).toBe(false)
})

test('a script that cannot be read is named', () => {
  const folder = scratchFolder()
  expect(sibyl('cql', join(folder, 'data'), '-f', folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${folder} cannot be read`),
  })
})

test('a Node too old for the installed SQLite is refused before anything is made', () => {
  const directory = join(scratchFolder(), 'data')
  const olderNode = "data:text/javascript,Object.defineProperty(process.versions, 'napi', { value: '9' })"
  expect(node(['--import', olderNode, CLI, 'cql', directory, '-e', 'FLUSH'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Use Node 24'),
  })
  expect(existsSync(directory)).toBe(false)
})

test('help is no error', () => {
  expect(sibyl('cql', '--help')).toEqual({ status: 0, stdout: expect.stringContaining('--format'), stderr: '' })
})

const READ_THEN_WRITE = 'SELECT * FROM ks.t; INSERT INTO ks.t (p, c) VALUES (2, 7)'

test('a closed pipe is quiet, and the rest of the script still runs', async () => {
  const { directory } = largeDatabase()
  const child = startNode([CLI, 'cql', directory, '-e', READ_THEN_WRITE])
  child.stdout.once('data', () => child.stdout.destroy())
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]])
  expect(csvOf(directory, 'SELECT c FROM t WHERE p = 2')).toBe('c\n7\n')
})

test('an interrupt cancels the statement and ends the script', async () => {
  const { directory } = largeDatabase()
  const child = startNode([CLI, 'cql', directory, '-e', READ_THEN_WRITE])
  child.stdout.once('data', () => child.kill('SIGINT'))
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual([
    expect.stringContaining('cancelled'),
    [1, null],
  ])
  expect(csvOf(directory, 'SELECT c FROM t WHERE p = 2')).toBe('c\n')
})
