import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { sibyl } from './processes'

const QUERY = 'SELECT id FROM t WHERE v > 1'

function explainer() {
  const directory = join(scratchFolder(), 'data')
  const rows = Array.from({ length: 50 }, (_, id) => `INSERT INTO t (id, v) VALUES (${id}, ${id});`).join('')
  const schema = `${CREATE_KEYSPACE}; USE ks; CREATE TABLE t (id int PRIMARY KEY, v int); CREATE INDEX ON t (v) USING 'sai';`
  expect(sibyl('cql', directory, '-e', schema + rows).status).toBe(0)
  return (cql: string, ...options: string[]) => sibyl('explain', directory, '-k', 'ks', '-e', cql, ...options)
}

test('a plan is printed in each format, with the options that were given', () => {
  const explain = explainer()
  const { stdout } = explain(
    QUERY,
    '--analyze',
    '--format',
    'json',
    '--plan',
    'cassandra',
    '--nodes',
    '3',
    '--tokens',
    '4',
  )
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    statement: QUERY,
    root: { actual: { rows: 48 } },
    findings: [{ id: 'low-selectivity' }],
    chosen: { id: 'index:t_v_idx' },
    cluster: { nodesAsked: 3, tokenRangesAsked: 13 },
  })
  expect(explain(QUERY)).toMatchObject({ status: 0, stdout: expect.stringContaining('96% of the table'), stderr: '' })
  expect(explain(QUERY, '--format', 'svg').stdout).toMatch(/^<\?xml.*v &gt; 1.*<\/svg>\n$/s)
  expect(explain(QUERY, '--format', 'html').stdout).toMatch(/^<!doctype html>.*v &gt; 1.*<\/html>\n$/s)
})

test('a write is not performed, and a mistake is named', () => {
  const explain = explainer()
  expect(explain('DELETE FROM t WHERE id = 7', '--analyze').stdout).toContain('DELETE on ks.t')
  expect(JSON.parse(explain(QUERY, '--analyze', '--format', 'json').stdout).root.actual.rows).toBe(48)
  const failure = (status: number, text: string) => ({ status, stdout: '', stderr: expect.stringContaining(text) })
  expect(explain('SELECT nothing FROM t')).toEqual(failure(1, 'nothing'))
  expect(explain(QUERY, '--plan', 'index:x')).toEqual(failure(1, 'index:t_v_idx'))
  expect(explain(QUERY, '--nodes', '0')).toEqual(failure(2, 'from 1 to 1000'))

  const absent = join(scratchFolder(), 'absent')
  expect(sibyl('explain', absent, '-e', QUERY)).toEqual(failure(1, absent))
  expect(existsSync(absent)).toBe(false)
})
