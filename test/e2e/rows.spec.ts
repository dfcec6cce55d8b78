import type { Page } from '@playwright/test'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'

const READINGS = `CREATE TABLE readings (
  sensor text, at timestamp, site text STATIC, celsius decimal, note text, tags set<text>, PRIMARY KEY (sensor, at));`

const FILLED = `${READINGS}
INSERT INTO readings (sensor, at, site, celsius, note, tags)
  VALUES ('north', '2025-03-01 06:00:00.125Z', 'Glasshouse', 4.50, 'Frost on the vents', {'cold', 'dawn'}) USING TTL 86400;
INSERT INTO readings (sensor, at, celsius) VALUES ('north', '2025-03-01 06:00:00.250Z', 4.75);
INSERT INTO readings (sensor, at, celsius, note) VALUES ('north', '2025-03-01 12:00:00.000Z', 18.20, '');
INSERT INTO readings (sensor, at, celsius, tags) VALUES ('north', '2025-03-01 18:00:00.500Z', 11.05, {'dusk'});`

/** Types into one cell after another, with Tab between them. */
async function type({ keyboard }: Page, ...texts: string[]): Promise<void> {
  for (const [place, text] of texts.entries()) {
    if (place > 0) await keyboard.press('Tab')
    await keyboard.type(text)
  }
}

test('an empty table gets its first row, and values are checked as they are typed', async ({ app }) => {
  const { cql, rows, page } = app
  await cql.run(READINGS)
  await rows.open('readings')
  await expect(rows.rowCount).toHaveText('0 rows, no more')
  await checkScreen(app, 'rows-empty')

  await rows.button('Add the first row').click()
  await expect(rows.editor).toBeFocused()
  await type(page, 'north', '2025-02-30')
  await expect(rows.hint).toContainText("Unable to parse a date/time from '2025-02-30'")
  await page.keyboard.press('Enter')
  await expect(rows.changes).toContainText('The key column at needs a value')
  await checkScreen(app, 'rows-typing')
  await rows.editor.fill('2025-03-01 07:00:00.125+01')
  await expect(rows.hint).toHaveText('Stored as 2025-03-01 06:00:00.125Z')
  await type(page, '', '', '4.50', '', '{dawn, cold}\n')
  await expect(rows.preview).toHaveText(
    "INSERT INTO ks.readings (sensor, at, celsius, tags) VALUES ('north', '2025-03-01 06:00:00.125Z', 4.50, {'cold', 'dawn'});",
  )
  await page.keyboard.press('ControlOrMeta+s')
  await expect(rows.rowCount).toHaveText('1 row, no more')
  const first = ['north', '2025-03-01 06:00:00.125Z', null, '4.50', null, "{'cold', 'dawn'}"]
  expect(await rows.allRows()).toEqual([first])

  await rows.insert({ sensor: 'north', at: '2025-03-01 06:00:00.125', note: 'again' })
  await rows.button('Apply').click()
  await expect(rows.error).toContainText(/Nothing was applied.* exists, and would be overwritten/)
  await expect(rows.cell(0, 'row')).toHaveText('! new')
  await rows.edit(0, 'at', '2025-03-01 06:00:00.126')
  await rows.apply()
  expect(await rows.allRows()).toEqual([first, ['north', '2025-03-01 06:00:00.126Z', null, null, 'again', null]])
})

test('changes are marked, undone one by one, kept over a restart, and applied together', async ({
  app,
  launch,
  scratch,
}) => {
  const { cql, rows, page } = app
  await cql.run(FILLED)
  await rows.open('readings')
  await rows.edit(0, 'celsius', '3.90')
  await rows.edit(0, 'at', '2025-03-01 06:00:00.001')
  await rows.edit(1, 'note', 'Two\nlines')
  await rows.edit(1, 'site', 'Cold frame')
  await expect(rows.cell(3, 2)).toHaveText('Cold frame')
  await rows.edit(2, 'note', null)
  await page.keyboard.press('ControlOrMeta+z')
  await expect(rows.cell(2, 4)).toHaveText('')
  await rows.edit(2, 'celsius', '99')
  await rows.button("Undo: Set celsius to 99 in sensor = 'north', at = '2025-03-01 12:00:00.000Z' (was 18.20)").click()
  await expect(rows.cell(2, 3)).toHaveText('18.20')
  await rows.cell(3, 'row').click()
  await rows.button('Delete').click()
  await rows.insert({ sensor: 'north', at: '2025-03-02', celsius: '-1.5' })
  await expect(rows.changeCount).toHaveText('6 pending changes')
  await expect(rows.cell(1, 3)).toHaveClass(/changed-value/)
  await expect(rows.cell(4, 'row')).toHaveText('− 4')
  await rows.cell(1, 5).click()
  await rows.button('Inspector').click()
  await expect(rows.field('tags')).toContainText(/TTL 86,\d+ s/)
  await checkScreen(app, 'rows')

  await rows.cell(2, 4).dblclick()
  await expect(rows.editor).toHaveValue('Two\nlines')
  await checkScreen(app, 'rows-editor')
  await page.keyboard.press('Escape')
  await app.palette.run('Close the tab')
  await expect(page.getByRole('dialog')).toContainText('6 pending changes will be lost')
  await page.keyboard.press('Escape')
  await app.quit()

  const again = await launch(`${scratch}/data`)
  await again.rows.button('Apply').click()
  await expect(again.page.getByRole('dialog')).toContainText("sensor = 'north', at = '2025-03-01 18:00:00.500Z'")
  await checkScreen(again, 'rows-delete')
  await again.page.getByRole('button', { name: 'Cancel' }).click()
  await expect(again.rows.changeCount).toHaveText('6 pending changes')
  await again.rows.apply('Delete 1 row and apply the rest')
  expect(await again.rows.allRows()).toEqual([
    ['north', '2025-03-01 06:00:00.001Z', 'Cold frame', '3.90', 'Frost on the vents', "{'cold', 'dawn'}"],
    ['north', '2025-03-01 06:00:00.250Z', 'Cold frame', '4.75', 'Two↵lines', null],
    ['north', '2025-03-01 12:00:00.000Z', 'Cold frame', '18.20', '', null],
    ['north', '2025-03-02 00:00:00.000Z', 'Cold frame', '-1.5', null, null],
  ])
  await again.rows.focus(0, 0)
  await again.page.keyboard.press('Alt+Enter')
  await expect(again.rows.field('celsius')).toContainText(/TTL 86,\d+ s/)
})

test('a filter narrows the rows, a result leads to them, and a view says why it is read-only', async ({ app }) => {
  const { cql, results, rows, page } = app
  await cql.run(`${FILLED}
CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t (k, v) VALUES (1, 2);
CREATE MATERIALIZED VIEW by_v AS SELECT * FROM t WHERE k IS NOT NULL AND v IS NOT NULL PRIMARY KEY (v, k);
SELECT celsius FROM readings WHERE sensor = 'north' ORDER BY at DESC LIMIT 2;`)
  await results.button('Edit rows').click()
  await expect(rows.filter).toHaveValue("sensor = 'north' ORDER BY at DESC LIMIT 2")
  await expect(rows.cell(0, 3)).toHaveText('11.05')

  await rows.where('celsius < 5')
  await expect(rows.error).toContainText('ALLOW FILTERING')
  await checkScreen(app, 'rows-refused')
  await rows.button('Allow filtering').click()
  await expect(rows.rowCount).toHaveText('2 rows, no more')
  await rows.where("sensor = 'south'")
  await rows.button('Clear the filter').click()
  await expect(rows.rowCount).toHaveText('4 rows, no more')

  await rows.edit(1, 'celsius', '5')
  await cql.tab('Query 1').click()
  await cql.run("UPDATE readings SET celsius = 6 WHERE sensor = 'north' AND at = '2025-03-01 06:00:00.250Z';")
  await cql.tab('readings').click()
  await expect(rows.changes).toContainText('celsius has become 6 since it was read')
  await rows.button('Discard').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click()
  await expect(rows.cell(1, 3)).toHaveText('6')

  await rows.open('by_v')
  await expect(rows.notes).toContainText('read-only: a materialized view is derived from its base table')
  await rows.cell(0, 0).dblclick()
  await expect(rows.inspector).toBeVisible()
  await expect(rows.editor).toHaveCount(0)
  await rows.button('Edit t').click()
  await expect(rows.button('Add a row')).toBeEnabled()
  await expect(rows.rowCount).toHaveText('1 row, no more')
  await app.schema.act('t', 'Truncate…')
  await page.getByRole('dialog').getByRole('button', { name: 'Truncate' }).click()
  await expect(rows.rowCount).toHaveText('0 rows, no more')
})
