import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { sibyl } from './processes'
import { atTerminal, KEYS } from './pseudo-terminal'

const PROMPT = /sibyl:ks> $/

function prepare(rows: number) {
  const [home, data, csv] = ['home', 'data', 'rows.csv'].map((name) => join(scratchFolder(), name))
  writeFileSync(csv, Array.from({ length: rows }, (_, n) => `1,${n},city ${n}\n`).join(''))
  const script = `${CREATE_KEYSPACE}; USE ks; CREATE TABLE towns (p int, n int, "Name" text, PRIMARY KEY (p, n));
    COPY towns (p, n, "Name") FROM '${csv}'`
  expect(sibyl('cql', data, '-e', script).status).toBe(0)
  const start = async () => {
    const terminal = atTerminal(home, 'cql', data, '-k', 'ks')
    await terminal.type('', PROMPT)
    return terminal
  }
  return { home, start }
}

test('a statement is completed over several lines, and comes back as one in the next run', async () => {
  const { home, start } = prepare(3)
  const first = await start()
  await first.type('sel\t', 'SELECT ')
  await first.type('n FROM t\t', 'towns')
  await first.type('\r', /\.\.\.> $/)
  expect(await first.type('WHERE \t', /TOKEN.*> WHERE $/s)).toMatch(/\np +n +"Name" +TOKEN\n/)
  expect(await first.type('p = 1 AND n < 2;\r', PROMPT)).toContain(' n\n---\n 0\n 1\n\n(2 rows)\n')
  await first.type('DROP TABLE\r', /\.\.\.> $/)
  await first.type(`towns;${KEYS.interrupt}`, PROMPT)
  await first.type(KEYS.end, '\n')
  expect(await first.status).toBe(0)

  const file = join(home, 'cql-history')
  expect(readFileSync(file, 'utf8')).toBe('SELECT n FROM towns WHERE p = 1 AND n < 2;\n')
  expect([statSync(home).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600])

  const second = await start()
  expect(await second.type('help\r', PROMPT)).toContain('EXPAND [ON | OFF]')
  await second.type('expand on\r', /is ON.*> $/s)
  await second.type(`SE${KEYS.up}`, 'n < 2;')
  await second.type(`${KEYS.left.repeat(' FROM towns WHERE p = 1 AND n < 2;'.length)}, na\t`, '"Name" FROM')
  expect(await second.type('\r', PROMPT)).toContain('@ Row 2\n------+--------\n n    | 1\n Name | city 1\n\n(2 rows)\n')
  await second.type('EXIT\r', 'EXIT')
  expect(await second.status).toBe(0)
})

test('a long table waits after each screenful, and Ctrl-C ends the statement but not the prompt', async () => {
  const terminal = await prepare(1500).start()
  const numbers = (text: string) => [...text.matchAll(/city (\d+)/g)].map(([, n]) => Number(n))
  const range = (from: number, count: number) => Array.from({ length: count }, (_, at) => from + at)
  const MORE = /---MORE---.*stop$/

  expect(numbers(await terminal.type('SELECT * FROM towns;\r', MORE))).toEqual(range(0, 16))
  expect(numbers(await terminal.type(' ', MORE))).toEqual(range(16, 18))
  expect(numbers(await terminal.type('\r', MORE))).toEqual([34])
  const rest = await terminal.type('a', PROMPT)
  expect(numbers(rest)).toEqual(range(35, 1465))
  expect(rest).toContain('(1500 rows)')

  await terminal.type('SELECT * FROM towns;\rSELECT count(*) FROM towns WHERE p = 1;\r', MORE)
  expect(await terminal.type('q', /\(1 row\)\nsibyl:ks> $/)).toMatch(/^\(more rows follow\).* 1500\n/s)

  await terminal.type('SELECT * FROM towns; TRUNCATE towns;\rTRUNCATE towns;\r', MORE)
  expect(await terminal.type(KEYS.interrupt, PROMPT)).toContain('cancelled')
  await terminal.type('PAGING OFF\r', /is OFF.*> $/s)
  expect(numbers(await terminal.type('SELECT * FROM towns;\r', PROMPT))).toHaveLength(1500)
})
