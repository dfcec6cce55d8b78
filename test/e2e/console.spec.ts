import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, type App } from './fixtures'

const TABLE = 'CREATE TABLE t (id int PRIMARY KEY, v text);'
const ROWS = 200_000

/** Starts a script that would run for minutes, and returns when its first statements are done. */
async function startLongScript({ cql, results }: App, scratch: string): Promise<void> {
  const file = join(scratch, 'rows.csv')
  writeFileSync(file, Array.from({ length: ROWS }, (_, id) => `${id},value ${id}\n`).join(''))
  await cql.run(`${TABLE} COPY t (id, v) FROM '${file}';`)
  const scans = "SELECT id FROM t WHERE v = 'absent' ALLOW FILTERING;\n".repeat(50_000)
  await cql.write(`INSERT INTO t (id) VALUES (-1);\n${scans}TRUNCATE t;`)
  await cql.button('Run script').click()
  await expect(results.scriptSummary).toHaveText(/^[1-9][\d,]* of 50,002 statements done/)
}

test('Run takes the statement at the cursor, or the selection', async ({ app: { cql, results, page } }) => {
  await cql.run(`${TABLE} INSERT INTO t (id, v) VALUES (1, 'a;b');`)
  await cql.write(
    "SELECT id FROM t;\n-- not; here\nSELECT v FROM t\n  WHERE v = 'a;b' ALLOW FILTERING;\nSELECT * FROM t\nWHERE id = 2;",
  )
  await expect(cql.editor.locator('.cql-string')).toHaveText("'a;b'")
  await page.keyboard.press('ArrowUp')
  await page.keyboard.press('ArrowUp')
  await cql.runAtCursor()
  expect(await results.allRows()).toEqual([['a;b']])

  for (const key of ['ArrowDown', 'Home', 'Shift+End']) await page.keyboard.press(key)
  await cql.finish(() => cql.button('Run selection').click())
  expect(await results.allRows()).toEqual([['1', 'a;b']])
})

test('a syntax error is underlined, and reported at its place in the editor', async ({
  app: { cql, results, page },
}) => {
  await cql.write(`${TABLE}\n\n  SELECT * FORM t;`)
  await expect(cql.underlined).toHaveText(['FORM'])
  await cql.runAtCursor()
  await expect(results.error).toContainText(/line 3, column 12.*expected.*FROM/)
  await cql.button('Go to line 3').click()
  await expect(page.getByRole('contentinfo')).toContainText('Line 3, column 12')
  await cql.write('SELECT * FROM t;')
  await expect(cql.underlined).toHaveCount(0)
})

test('a script stops at its first failure, and says what ran', async ({ app: { cql, results } }) => {
  await cql.attempt(`${TABLE}\nINSERT INTO t (id) VALUES (1);\nINSERT INTO t (id) VALUES ('x');\nTRUNCATE t;`)
  await expect(results.error).toContainText('Go to line 3')
  await expect(results.root).toContainText(
    '2 statements before it ran, and stay in effect. 1 statement after it did not run.',
  )
  await cql.run('SELECT id FROM t;')
  expect(await results.allRows()).toEqual([['1']])
})

test('a long script shows progress, and Cancel stops it', async ({ app, scratch }) => {
  const { cql, results } = app
  await startLongScript(app, scratch)
  await expect(cql.activity).toContainText('Query 1: ')
  await cql.button('Cancel').click()
  await expect(results.root).toContainText('The statement was stopped')
  await expect(cql.activity).toHaveText('Ready')
  await cql.run('SELECT count(*) FROM t;')
  expect(await results.allRows()).toEqual([[String(ROWS + 1)]])
})

test('quitting during a script frees the directory, and keeps what was done', async ({ app, launch, scratch }) => {
  await startLongScript(app, scratch)
  await app.quit()
  const { cql, results } = await launch(join(scratch, 'data'))
  await cql.run('SELECT count(*) FROM t;')
  expect(await results.allRows()).toEqual([[String(ROWS + 1)]])
})

test('a worker that dies is reported, and the directory is opened again', async ({ app, scratch }) => {
  const { cql, results, host, page } = app
  await startLongScript(app, scratch)
  await host.killDirectoryWorker()
  await expect(results.error).toContainText('The engine stopped unexpectedly')
  await expect(results.root).toContainText('may or may not have taken effect')
  await expect(page.getByRole('alert').first()).toContainText('The directory is open again')
  await cql.run('SELECT count(*) FROM t;')
  expect(await results.allRows()).toEqual([[String(ROWS + 1)]])
})

test('history, tabs, unsaved text and the theme survive a restart', async ({ app, launch, scratch }) => {
  await app.cql.run(TABLE)
  await app.cql.run("INSERT INTO t (id, v) VALUES (1, 'Ærø 100%');")
  await app.cql.attempt('SELECT nothing FROM t;')
  for (const from of ['system', 'light']) await app.page.getByRole('button', { name: `Theme: ${from}` }).click()
  await app.cql.button('New tab').click()
  await app.cql.tab('Query 2').press('F2')
  await app.page.keyboard.type('Notes\n')
  await app.cql.editor.pressSequentially('-- never run')
  await app.quit()

  const { cql, page } = await launch(join(scratch, 'data'))
  await expect(cql.tabs).toHaveText(['Query 1', 'Notes'])
  await expect(cql.editor).toHaveText('-- never run')
  await expect(cql.keyspace).toHaveValue('ks')
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')

  await page.keyboard.press('ControlOrMeta+Shift+h')
  const entries = cql.history.getByRole('option')
  await expect(entries).toHaveText([/SELECT nothing.*failed/s, /INSERT/, /CREATE TABLE/, /CREATE KEYSPACE/])
  await page.keyboard.type('æRØ insert')
  await expect(entries).toHaveCount(1)
  await page.keyboard.press('Enter')
  await expect(cql.editor).toHaveText("INSERT INTO t (id, v) VALUES (1, 'Ærø 100%');")

  await cql.tab('Notes').press('Delete')
  await cql.button('Keep it').click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await expect(cql.tabs).toHaveCount(3)
  await cql.tab('Notes').press('Delete')
  await cql.button('Close the tab').click()
  await expect(cql.tabs).toHaveText(['Query 1', 'From history'])
})
