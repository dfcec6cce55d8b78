import { PassThrough } from 'node:stream'
import { expect, test } from 'vitest'
import { openInKeyspace, run } from '../../test/engine/open-table'
import { FORMAT_NAMES, type FormatName } from './formats'
import { describeError } from './messages'
import { ScriptRunner } from './script-runner'

const VALUE = '=\u001b]0;title\u0007\u009b2J\u202e\rx'
const CONTROLS = /[^\P{Cc}\n]|\u202e/u

async function printer() {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t ("[csv]" text PRIMARY KEY, "${VALUE}" int); INSERT INTO t ("[csv]") VALUES ('${VALUE}')`,
  )
  return async (cql: string, format: FormatName, isTTY: boolean) => {
    const [output, messages] = [Object.assign(new PassThrough(), { isTTY }), new PassThrough()]
    const runner = new ScriptRunner(db, format, output, messages)
    await runner.run(cql, new AbortController().signal).catch((error) => output.write(describeError(error)))
    return String(output.read())
  }
}

test('no name, value or error drives a terminal, in any format', async () => {
  const print = await printer()
  const statements = [
    'SELECT * FROM t',
    'SELECT JSON * FROM t',
    'COPY t TO STDOUT WITH HEADER = true',
    'DESCRIBE TABLE t',
    `EXPLAIN SELECT * FROM t WHERE "[csv]" = '${VALUE}'`,
    `SELECT "no${VALUE}" FROM t`,
  ]
  for (const format of FORMAT_NAMES) {
    for (const cql of statements) {
      const shown = await print(cql, format, true)
      expect(shown, `${format}: ${cql}`).toContain('title')
      expect(shown, `${format}: ${cql}`).not.toMatch(CONTROLS)
    }
  }
  expect(JSON.parse(await print('SELECT "[csv]" FROM t', 'json', true))).toEqual({ '[csv]': VALUE })
})

test('a pipe gets CSV exactly and guarded, even from a column that is named as the result of COPY is', async () => {
  const print = await printer()
  expect(await print('SELECT "[csv]" FROM t', 'csv', false)).toBe(`[csv]\n"'${VALUE}"\n`)
  expect(await print('SELECT "[csv]" FROM t', 'table', false)).not.toMatch(CONTROLS)
})
