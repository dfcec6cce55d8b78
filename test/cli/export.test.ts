import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { sibyl } from './processes'

const SCRIPT = `${CREATE_KEYSPACE};
CREATE TABLE ks."T" (id int PRIMARY KEY, "Note" text);
INSERT INTO ks."T" (id, "Note") VALUES (1, '=a\\\r\nb');
INSERT INTO ks."T" (id, "Note") VALUES (2, '');`

test('a table goes to a file as sibyl cql prints it, and comes back by the option that the export names', () => {
  const folder = scratchFolder()
  const [directory, file] = [join(folder, 'data'), join(folder, 'a.csv')]
  const csvOf = (table: string) => sibyl('cql', directory, '--format', 'csv', '-e', `SELECT * FROM ks.${table}`).stdout
  const copied = sibyl('cql', directory, '-e', `${SCRIPT} COPY ks."T" (id) TO STDOUT WITH HEADER = true`)
  expect(copied.stdout).toBe('id\r\n1\r\n2\r\n')

  expect(sibyl('export', directory, 'KS."T"', file)).toEqual({
    status: 0,
    stdout: '',
    stderr: expect.stringMatching(/1 cell was guarded.*--unguard.*\n2 rows exported to /),
  })
  const text = `id,Note\n1,"'=a\\\r\nb"\n2,""\n`
  expect([readFileSync(file, 'utf8'), csvOf('"T"')]).toEqual([text, text])
  expect(sibyl('import', directory, 'ks.again', file, '--unguard').status).toBe(0)
  expect(csvOf('again').toLowerCase()).toBe(text.toLowerCase())

  const options = ['--format', 'tsv', '--columns', '"Note", id', '--no-guard', '--bom']
  expect(sibyl('export', directory, 'ks."T"', file, ...options).stderr).not.toContain('guarded')
  expect(readFileSync(file, 'utf8')).toBe('\ufeffNote\tid\n"=a\\\r\nb"\t1\n""\t2\n')
  expect(sibyl('export', directory, 'ks.absent', file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('absent'),
  })
})

test.each([
  [['t', 'a.csv'], 2, 'KEYSPACE.TABLE'],
  [['ks.t', 'a.xlsx'], 2, '--format'],
  [['ks.t', '-'], 2, 'sibyl cql'],
  [['ks.t', 'a.csv'], 1, 'does not exist'],
])('sibyl export DIR %j ends with status %i, and makes no directory', (args, status, message) => {
  const directory = join(scratchFolder(), 'data')
  expect(sibyl('export', directory, ...args)).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) })
  expect(existsSync(directory)).toBe(false)
})
