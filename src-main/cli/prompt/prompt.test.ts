import { PassThrough } from 'node:stream'
import { expect, onTestFinished, test, vi } from 'vitest'
import { CREATE_KEYSPACE, scratchFolder } from '../../../test/support/scratch'
import { openDatabase } from '../../../src-engine/query'
import { ScriptRunner } from '../script-runner'
import { History, runPrompt } from '.'

const [CTRL_C, CTRL_D] = ['\x03', '\x04']

async function start() {
  const db = await openDatabase(scratchFolder())
  onTestFinished(() => db.close())
  await db.execute(CREATE_KEYSPACE)
  await db.execute('CREATE TABLE ks.t (k int PRIMARY KEY, v text)')
  const [keys, output] = [new PassThrough(), new PassThrough()]
  const terminal = Object.assign(new PassThrough(), { isTTY: true })
  const seen = { rows: '', screen: '' }
  output.on('data', (text) => (seen.rows += text))
  terminal.on('data', (text) => (seen.screen += text))
  const done = runPrompt({
    database: db,
    runner: new ScriptRunner(db, 'csv', output, terminal),
    history: new History(scratchFolder(), expect.fail),
    input: keys,
    terminal,
    showsRows: false,
  })
  const shows = (text: string) => vi.waitFor(() => expect(seen.screen).toContain(text), { timeout: 60_000 })
  return { db, keys, output, seen, done, shows }
}

test('statements span lines and share them, and an error does not end the prompt', async () => {
  const { keys, seen, done } = await start()
  keys.write("USE ks; INSERT INTO t (k, v)\rVALUES (1, 'a;\rexit\r');\rSELEKT 1;\rSELECT * FROM t;\rexit\r")
  await done
  expect(seen.rows).toBe('k,v\n1,"a;\nexit\n"\n')
  expect(seen.screen).toContain('sibyl:ks> ')
  expect(seen.screen).toContain('Syntax error at line 1, column 1')
})

test('Ctrl-C drops what was typed, and the end of input does not run half a statement', async () => {
  const { db, keys, seen, done, shows } = await start()
  keys.write('DROP TABLE\r')
  await shows('...> ')
  keys.write(`ks.${CTRL_C}SELECT k FROM ks.t;\rDROP TABLE ks.t\r${CTRL_D}`)
  await done
  expect(seen.rows).toBe('k\n')
  expect(seen.screen).toContain('was not run')
  expect((await db.execute('SELECT k FROM ks.t')).rows).toEqual([])
})

test('Ctrl-C cancels a running statement, and the prompt goes on', async () => {
  const { db, keys, output, seen, done, shows } = await start()
  await Promise.all(Array.from({ length: 2500 }, (_, k) => db.execute('INSERT INTO ks.t (k) VALUES (?)', [k])))
  output.once('data', () => keys.write(CTRL_C))
  keys.write('SELECT k FROM ks.t;\r')
  await shows('cancelled')
  expect(seen.rows.split('\n').length).toBeLessThan(2500)
  keys.write(`SELECT count(*) FROM ks.t;\r${CTRL_D}`)
  await done
  expect(seen.rows).toMatch(/count\n2500\n$/)
})

test('a paste keeps its tabs and runs line by line, with or without the terminal’s marks', async () => {
  const { keys, seen, done, shows } = await start()
  keys.write("INSERT INTO ks.t (k, v)\r\n\tVALUES (1, 'a\tb\r\nc');\r\n\x1b[200~INSERT INTO ks.t (k, v) VALUES (2,\t")
  await shows('(2,\t')
  keys.write("'d');\r\x1b[201~SELECT v FROM ks.t WHERE k IN (1, 2); exit; DROP TABLE ks.t;\r")
  await done
  expect(seen.rows).toBe('v\n"a\tb\nc"\nd\n')
})

test('a recalled statement keeps the line breaks in its strings', async () => {
  const { keys, seen, done } = await start()
  keys.write("INSERT INTO ks.t (k, v) -- why\rVALUES (1, 'a\rb');\rTRUNCATE ks.t;\r\x1b[A\x1b[A\r")
  keys.end("INSERT INTO ks.t (k, v) VALUES (2, '\u2424');\rSELECT v FROM ks.t WHERE k IN (1, 2);\r")
  await done
  expect(seen.rows).toBe('v\n"a\nb"\n\u2424\n')
})

test('a command says what it takes', async () => {
  const { keys, seen, done } = await start()
  keys.end('expand\rEXPAND maybe\rpaging off;\rexit now\r')
  await done
  expect(seen.screen).toMatch(/EXPAND is OFF.*EXPAND takes ON or OFF.*PAGING is OFF.*Nothing may follow EXIT/s)
})
