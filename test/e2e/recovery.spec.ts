import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'
import { contents, spoil } from './folder-contents'

test('a snapshot is restored, and a damaged directory is checked and salvaged', async ({ app, scratch }) => {
  const { page, cql, results, palette, start } = app
  const directory = join(scratch, 'data')
  const file = join(directory, 'sstables/00000001.data')
  const outcome = cql.dialog.getByRole('status', { name: 'Outcome' })
  const names = async () => (await cql.run('SELECT name FROM ks.plants'), (await results.allRows()).flat().sort())
  const done = async () => (await cql.button('Done').click(), expect(cql.dialog).toHaveCount(0))
  await cql.run(`CREATE TABLE plants (name text PRIMARY KEY); CREATE TABLE orders (id int PRIMARY KEY, note text);
INSERT INTO orders (id, note) VALUES (1, 'Two ferns'); FLUSH orders; INSERT INTO plants (name) VALUES ('fern');`)

  await palette.run('take a snapshot')
  await cql.button('Take the snapshot').click()
  await expect(outcome).toHaveText('The snapshot is taken')
  await done()
  await cql.run("INSERT INTO plants (name) VALUES ('moss')")
  expect(await names()).toEqual(['fern', 'moss'])
  await cql.button('Check, snapshot or restore').click()
  await page.getByRole('menuitem', { name: 'Restore a snapshot…' }).click()
  await expect(cql.button('Replace data')).toBeDisabled()
  await cql.dialog.getByRole('radio').check()
  await checkScreen(app, 'recovery-restore')
  await cql.button('Replace data').click()
  await expect(outcome).toHaveText('The snapshot is restored')
  expect(readdirSync(scratch).filter((name) => name.startsWith('data-snapshot-'))).toHaveLength(2)
  await done()
  expect(await names()).toEqual(['fern'])

  await cql.button('Close directory').click()
  await expect(start.recent).toContainText(directory)
  await expect(page.getByText('Closing…')).toHaveCount(0)
  spoil(file, readFileSync(file).indexOf('Two ferns'))
  await start.openRecent(directory)
  await cql.attempt('SELECT * FROM ks.orders')
  await cql.button('Check the directory…').click()
  await expect(outcome).toHaveText('Some data cannot be read')
  await expect(cql.dialog.getByRole('alert')).toContainText(/ks\.orders\s*sstables\/00000001\.data/)
  await checkScreen(app, 'recovery-check')
  await cql.dialog.getByRole('button', { name: 'Close' }).click()

  await cql.button('Close directory').click()
  await expect(start.recent).toContainText(directory)
  await expect(page.getByText('Closing…')).toHaveCount(0)
  spoil(join(directory, 'sibyl.manifest'), 40)
  const damaged = contents(directory)
  await start.openRecent(directory)
  await expect(start.refusal).toContainText('That directory is damaged')
  await checkScreen(app, 'recovery-start')
  await cql.button('Check the directory…').click()
  await cql.button('Salvage…').click()
  await expect(cql.dialog.getByRole('textbox', { name: 'New directory' })).toHaveValue(`${directory}-salvaged`)
  await cql.button('Salvage').click()
  await expect(cql.dialog.getByRole('region', { name: 'Lost' })).toContainText('ks.orders')
  await checkScreen(app, 'recovery-salvage')
  await cql.button('Open the new directory').click()
  expect(await names()).toEqual(['fern'])
  await palette.run('check the directory')
  await expect(outcome).toHaveText('No damage was found')
  expect(contents(directory)).toEqual(damaged)
})

test('a check, a snapshot, a restore and a salvage are cancelled, and leave all as it was', async ({
  app,
  scratch,
}) => {
  const { page, cql, results, palette } = app
  const csv = join(scratch, 'rows.csv')
  writeFileSync(csv, Array.from({ length: 150_000 }, (_, id) => `${id},row ${id}\n`).join(''))
  await cql.run(`CREATE TABLE t (id int PRIMARY KEY, v text); COPY t FROM '${csv}'`)
  const dismiss = async () => (await page.keyboard.press('Escape'), expect(cql.dialog).toHaveCount(0))
  const outcome = cql.dialog.getByRole('status', { name: 'Outcome' })
  /** The page cancels as soon as it can, since the work could end during a slow round trip. */
  const cancelled = async (start: () => Promise<void>, left: string) => {
    const before = readdirSync(scratch)
    await page.evaluate(() => {
      new MutationObserver((_, observer) => {
        const cancel = document.querySelector<HTMLElement>('.step[aria-busy=true] footer button')
        if (!cancel) return
        observer.disconnect()
        cancel.click()
      }).observe(document.body, { subtree: true, childList: true })
    })
    await start()
    await expect(cql.dialog.getByRole('note').last()).toHaveText(`Cancelled. ${left}`)
    expect(readdirSync(scratch)).toEqual(before)
  }

  await cancelled(() => palette.run('check the directory'), 'The check is incomplete.')
  await dismiss()
  await palette.run('take a snapshot')
  await cancelled(() => cql.button('Take the snapshot').click(), 'Nothing was kept.')
  await cql.button('Take the snapshot').click()
  await expect(outcome).toHaveText('The snapshot is taken')
  await dismiss()

  await cql.run('INSERT INTO ks.t (id) VALUES (-1)')
  await palette.run('restore a snapshot')
  await cql.dialog.getByRole('radio').check()
  await cql.dialog.getByRole('checkbox').uncheck()
  await cancelled(() => cql.button('Replace data').click(), 'The directory is as it was.')
  await dismiss()
  await cql.run('SELECT id FROM ks.t WHERE id = -1')
  expect(await results.allRows()).toEqual([['-1']])

  spoil(join(scratch, 'data', 'sibyl.manifest.spare'), 40)
  await palette.run('check the directory')
  await cql.button('Salvage…').click()
  await cancelled(() => cql.button('Salvage').click(), 'Nothing was kept.')
})
