import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test, type App } from './fixtures'

const TABLE = 'CREATE TABLE t (id int PRIMARY KEY, v text);'
const ROWS = 200_000

/** Starts a script that would run for minutes, and returns when its first statements are done. */
async function startLongScript({ cql, results }: App, scratch: string): Promise<void> {
  const file = join(scratch, 'rows.csv')
  writeFileSync(file, Array.from({ length: ROWS }, (_, id) => `${id},value ${id}\n`).join(''))
  await cql.run(`${TABLE} COPY t (id, v) FROM '${file}';`)
  // A sum needs every row. A filter would not do, since a column's bounds can rule out all of them at once.
  const scans = 'SELECT sum(id) FROM t;\n'.repeat(50_000)
  await cql.write(`INSERT INTO t (id) VALUES (-1);\n${scans}TRUNCATE t;`)
  await cql.startScript()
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

const USERS = 'CREATE TABLE users (id int PRIMARY KEY, name text, email text, born date, tags set<text>);'

test('mistakes are underlined while typing, and fixed by keyboard and by mouse', async ({ app }) => {
  const { cql, page, results } = app
  await cql.run(`${USERS} INSERT INTO users (id, email) VALUES (1, 'a@example.org');`)
  await cql.write(`${TABLE}\nCREATE INDEX ON t (v);\nSELECT * FROM t WHERE v = 'a';`)
  await expect(cql.problems).toHaveAttribute('aria-busy', 'false')
  await expect(cql.problems).toHaveText('No problems')

  await cql.write("UPDATE users SET born = 'today' WHERE id = 1;\nSELECT id FROM users WHERE emial = 'a@example.org';")
  await expect(cql.underlined).toHaveText(["'today'", 'emial'])
  await page.keyboard.press('F8')
  await expect(cql.problems).toContainText(/today.*2 errors/)
  await page.keyboard.press('F8')
  await expect(cql.problems).toContainText('Did you mean email?')
  await page.keyboard.press('ControlOrMeta+.')
  await page.keyboard.press('Enter')
  await expect(cql.underlined).toHaveText(["'today'", "email = 'a@example.org'"])
  await expect(cql.editor).toBeFocused()

  await cql.underlined.last().locator('.cql-string').hover()
  const tip = page.locator('.cm-tooltip-lint')
  await expect(tip).toContainText('This query needs ALLOW FILTERING')
  await checkScreen(app, 'console-problems')
  await tip.getByRole('button', { name: 'Add ALLOW FILTERING' }).click()
  await cql.runAtCursor()
  expect(await results.allRows()).toEqual([['1']])

  await expect(cql.problems).toContainText('Every partition is read')
  await app.palette.run('Fix: Create an index on email')
  await expect(app.wizard.cql).toContainText('ON ks.users (email)')
})

test('keywords, tables, columns and index options are completed', async ({ app }) => {
  const { cql, page } = app
  await cql.write(USERS)
  await page.keyboard.press('Enter')
  const accept = async (typed: string, offer: string, key: string): Promise<void> => {
    await page.keyboard.type(typed)
    await expect(cql.offers.first()).toHaveText(offer)
    await expect(page.locator('.cm-tooltip-autocomplete-disabled')).toHaveCount(0)
    await page.keyboard.press(key)
    await expect(cql.offers).toHaveCount(0)
  }
  await accept('sel', 'SELECT', 'Enter')
  await accept(' * FROM us', 'users', 'Tab')
  await accept(' WHERE em', 'email', 'Tab')
  await expect(cql.editor).toContainText('SELECT * FROM users WHERE email')

  await cql.write(
    `${USERS}\nCREATE CUSTOM INDEX ON users (name) USING 'org.apache.cassandra.index.sasi.SASIIndex'\nWITH OPTIONS = {`,
  )
  await page.keyboard.press('Control+Space')
  await expect(cql.offers.filter({ hasText: 'mode' }).first()).toHaveText('mode')
  await checkScreen(app, 'console-completion')
})

test('markers take checked values, which stay text, follow edits and survive a restart', async ({
  app,
  launch,
  scratch,
}) => {
  const { cql, page, results, explain } = app
  const hostile = "O'Neil'); DROP TABLE users; -- ?"
  await cql.run(USERS)
  await cql.write('INSERT INTO users (id, name, email, born) VALUES (:id, ?, ?, ?);')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(cql.value(':id').getByRole('textbox')).toBeFocused()
  await expect(cql.value(':id')).toContainText(/int.*Give a value/)
  await page.keyboard.type('seven')
  await expect(cql.value(':id')).toContainText(/Unable to make int/)
  await cql.value('? name').getByRole('textbox').fill(hostile)
  await cql.value('? email').getByRole('button', { name: 'Empty' }).click()
  await cql.value('? born').getByRole('button', { name: 'Null' }).click()
  await checkScreen(app, 'console-values')
  await cql.value(':id').getByRole('textbox').fill('7')
  await expect(cql.values).toContainText("VALUES (7, 'O''Neil''); DROP TABLE users; -- ?', '', NULL);")
  await cql.finish(() => page.keyboard.press('Enter'))

  await cql.editor.press('ControlOrMeta+Home')
  await page.keyboard.insertText('SELECT name, email, born FROM users WHERE id IN ?;\n')
  await page.keyboard.press('ArrowUp')
  await cql.value('? id').getByRole('textbox').fill('7, 8')
  await cql.runAtCursor()
  expect(await results.allRows()).toEqual([[hostile, '', null]])
  await cql.button('Explain').click()
  await expect(explain.root).toContainText('WHERE id IN (7, 8)')
  await app.quit()

  const again = await launch(join(scratch, 'data'))
  await expect(again.cql.value('? name').getByRole('textbox')).toHaveValue(hostile)
  await expect(again.cql.value('? born').getByRole('button', { name: 'Null' })).toHaveAttribute('aria-pressed', 'true')
  await expect(again.explain.root).toContainText('WHERE id IN (7, 8)')
})

test('further pages and an export keep the values that a query ran with', async ({ app, scratch }) => {
  const { cql, results, host } = app
  const [source, target] = [join(scratch, 'in.csv'), join(scratch, 'out.csv')]
  writeFileSync(source, Array.from({ length: 1200 }, (_, id) => `${id},${id % 2 ? "it's" : 'other'}\n`).join(''))
  await cql.run(`${TABLE} COPY t (id, v) FROM '${source}';`)
  await cql.write('SELECT v FROM t WHERE v = :v ALLOW FILTERING;')
  await cql.value(':v').getByRole('textbox').fill("it's")
  await cql.runAtCursor()
  await expect(results.rowCount).toContainText('500 rows, more exist')
  await cql.value(':v').getByRole('textbox').fill('other')
  await results.scrollToEnd()
  await expect(results.rowCount).toContainText('600 rows, no more')

  await results.root.getByRole('button', { name: 'Export…' }).click()
  await host.chooseFile(target, () => cql.dialog.getByRole('button', { name: 'Export…' }).click())
  await expect(cql.dialog.getByRole('status')).toContainText('600 rows')
  expect(readFileSync(target, 'utf8').trim().split(/\r?\n/)).toEqual(['v', ...Array(600).fill("it's")])
})

test('a script that removes something asks once, and names it', async ({ app }) => {
  const { cql, results } = app
  await cql.run(`${USERS} ${TABLE} INSERT INTO t (id) VALUES (1);`)
  await cql.write(
    'INSERT INTO t (id) VALUES (2);\nALTER TABLE users DROP email;\nDROP TABLE IF EXISTS absent;\nTRUNCATE t;',
  )
  await cql.button('Run script').click()
  await expect(cql.dialog.getByRole('listitem')).toHaveText([
    'The column email of ks.users, with all its values',
    'All rows of ks.t',
  ])
  await checkScreen(app, 'console-losses')
  await cql.dialog.getByRole('button', { name: 'Cancel' }).click()
  await expect(cql.dialog).toHaveCount(0)
  await cql.run('SELECT id FROM t;')
  expect(await results.allRows()).toEqual([['1']])
})

test('a file keeps its line ends, and a change on disk is not overwritten unasked', async ({ app, scratch }) => {
  const { cql, host, page } = app
  const [path, copy] = [join(scratch, 'schema.cql'), join(scratch, 'copy.cql')]
  const unsaved = page.getByRole('tab', { selected: true }).getByTitle('Not saved')
  const append = async (text: string): Promise<void> => {
    await cql.editor.press('ControlOrMeta+End')
    await page.keyboard.insertText(text)
    await expect(unsaved).toBeVisible()
  }
  writeFileSync(path, '-- Ærø\r\nUSE ks;\r\n')
  await host.chooseFile(path, () => cql.button('Open a CQL file').click())
  await expect(cql.tab('schema.cql')).toHaveAttribute('aria-selected', 'true')
  await expect(cql.editor).toContainText('-- Ærø')
  await expect(cql.dialog).toHaveCount(0)
  await append('-- one\n')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(unsaved).toHaveCount(0)
  expect(readFileSync(path, 'utf8')).toBe('-- Ærø\r\nUSE ks;\r\n-- one\r\n')

  writeFileSync(path, '-- theirs\n')
  await append('-- two')
  await cql.button('Save to a file').click()
  await expect(cql.dialog).toContainText('schema.cql has changed on disk')
  await cql.dialog.getByRole('button', { name: 'Cancel' }).click()
  await expect(cql.dialog).toHaveCount(0)
  await host.chooseFile(copy, () => page.keyboard.press('ControlOrMeta+Shift+s'))
  await expect(cql.tab('copy.cql')).toBeVisible()
  expect([path, copy].map((file) => readFileSync(file, 'utf8'))).toEqual([
    '-- theirs\n',
    '-- Ærø\r\nUSE ks;\r\n-- one\r\n-- two',
  ])

  writeFileSync(copy, '-- reloaded')
  await app.palette.run('Reload the file')
  await expect(cql.editor).toHaveText('-- reloaded')
})

test('a query is saved by name, found beside the history, replaced and deleted', async ({ app }) => {
  const { cql, page } = app
  const entries = cql.history.getByRole('option')
  const saveAs = async (name: string, button: string): Promise<void> => {
    await cql.button('Save as a named query').click()
    await cql.dialog.getByRole('textbox', { name: 'Name' }).fill(name)
    if (button === 'Replace') await checkScreen(app, 'console-save-query')
    await cql.dialog.getByRole('button', { name: button }).click()
    await expect(cql.tab(name)).toBeVisible()
    await expect(cql.dialog).toHaveCount(0)
  }
  await cql.run(USERS)
  await cql.button('History').click()
  await expect(entries).toHaveCount(2)
  await checkScreen(app, 'console-history')
  await saveAs('Schema', 'Save')
  await cql.write('SELECT id FROM users;')
  await saveAs('Everyone', 'Save')
  await cql.write('SELECT email FROM users;')
  await saveAs('Everyone', 'Replace')
  await expect(entries).toHaveText([/Everyone.*SELECT email/s, /Schema.*CREATE TABLE/s])
  await checkScreen(app, 'console-saved')

  await cql.history.getByRole('searchbox').fill('schema TAGS')
  await expect(entries).toHaveCount(1)
  await page.keyboard.press('Enter')
  await expect(cql.editor).toHaveText(USERS)
  await cql.history.getByRole('listbox').press('Delete')
  await expect(cql.dialog).toContainText('"Everyone"')
  await cql.dialog.getByRole('button', { name: 'Delete' }).click()
  await expect(entries).toHaveText([/Schema/])
})

test("the sample's query runs in a console that has no fault", async ({ launch }) => {
  const app = await launch()
  await app.start.openSample()
  await app.cql.tab('Intersection').click()
  await app.cql.runAtCursor()
  await expect(app.results.cell(0, 0)).toBeVisible()
  await expect(app.cql.problems).toHaveAttribute('aria-busy', 'false')
  await expect(app.cql.underlined).toHaveCount(0)
  await checkScreen(app, 'console')

  await app.cql.tab('A bad index').click()
  await app.cql.button('Explain analyze').click()
  await expect(app.explain.findings).toBeVisible()
  await checkScreen(app, 'explain')
})
