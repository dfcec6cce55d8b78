import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'
import { contents } from './folder-contents'
import { startOpenCommand } from './hosts/open-command'

test('a folder of other files is refused by name, and left as it was', async ({ launch, scratch }) => {
  const folder = join(scratch, 'letters')
  mkdirSync(folder)
  writeFileSync(join(folder, 'letter.txt'), 'rows')
  const before = contents(folder)
  const { start } = await launch()
  await start.open(folder)
  await expect(start.refusal).toContainText('That is not a Sibyl directory')
  await expect(start.refusal).toContainText(folder)
  await expect(start.recent.getByRole('listitem')).toHaveCount(0)
  expect(contents(folder)).toEqual(before)
})

test('a directory of a newer version is refused, and can be taken off the list', async ({ app, scratch }) => {
  const { start, cql } = app
  const directory = join(scratch, 'data')
  await cql.button('Close directory').click()
  await expect(start.recent).not.toHaveAttribute('inert')
  const manifest = join(directory, 'sibyl.manifest')
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace(/ \d+ /, ' 999 '))
  const before = contents(directory)
  await start.openRecent(directory)
  await expect(start.refusal).toContainText(`${manifest} was written by a newer Sibyl`)
  expect(contents(directory)).toEqual(before)
  await cql.button('Remove data from this list').click()
  await expect(start.recent.getByRole('listitem')).toHaveCount(0)
})

test('a directory is refused while another Sibyl has it open, and is listed once by any spelling', async ({
  launch,
  scratch,
}) => {
  const directory = join(scratch, 'shared')
  const { start, cql } = await launch()
  const other = startOpenCommand(['--browser', directory], { SIBYL_HOME: join(scratch, 'home') })
  try {
    expect(await other.url).toContain('http://')
    await start.open(directory)
    await expect(start.refusal).toContainText('That directory is in use')
    await expect(start.refusal).toContainText(directory)
  } finally {
    other.stop('SIGTERM')
  }
  expect((await other.ended).status).toBe(0)
  const link = join(scratch, 'link')
  symlinkSync(directory, link, 'junction')
  await start.open(link)
  await expect(cql.editor).toBeVisible()
  await cql.button('Close directory').click()
  await expect(start.recent.getByRole('listitem')).toHaveCount(1)
  await expect(start.recent).toContainText(directory)
})

test('a CQL file on the command line waits for a directory', async ({ launch, scratch }) => {
  const path = join(scratch, 'report.cql')
  writeFileSync(path, 'SELECT * FROM system.local;')
  const app = await launch(path)
  await expect(app.page.getByRole('note')).toContainText(path)
  await checkScreen(app, 'start-with-script')
  await app.start.create(join(scratch, 'data'))
  await expect(app.cql.editor).toHaveText('SELECT * FROM system.local;')
})
