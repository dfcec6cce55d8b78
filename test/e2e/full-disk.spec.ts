import { mkdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Ext4Disk } from '../ext4/disk'
import { checkScreen } from './check-screen'
import { CREATE_KEYSPACE, expect, test } from './fixtures'

let disk: Ext4Disk
test.beforeEach(() => void (disk = new Ext4Disk(64)))
test.afterEach(() => disk.remove())

for (const when of ['before the first start', 'before a later start', 'while the app runs']) {
  test(`a disk that fills ${when} is read, refuses writes, and takes them once there is room`, async ({ launch }) => {
    const [directory, home, temporary] = ['data', 'home', 'tmp'].map((name) => join(disk.path, name))
    mkdirSync(temporary)
    let app = await launch(directory, when.includes('first') ? undefined : { home, temporary })
    await app.cql.run(`${CREATE_KEYSPACE} CREATE TABLE t (k int PRIMARY KEY, v text); INSERT INTO t (k) VALUES (1);`)
    if (when.includes('start')) await app.quit()
    disk.fill()
    if (when.includes('start')) app = await launch(directory, { home, temporary })

    const { cql, results, page } = app
    const insert = `INSERT INTO ks.t (k, v) VALUES (2, '${'v'.repeat(9000)}')`
    const keys = async () => (await cql.run('SELECT k FROM ks.t'), (await results.allRows()).flat().sort())
    await cql.attempt(insert)
    await expect(page.getByRole('alert').filter({ hasText: 'commitlog' })).toContainText('is full')
    await expect(page.getByRole('alert').filter({ hasText: 'workbench.sqlite' })).toContainText('the disk is full')
    await checkScreen(app, 'full-disk')
    await cql.attempt('SELECT k FROM ks.t')
    expect(await results.allRows()).toEqual([['1']])

    disk.makeRoom()
    await cql.run(insert)
    expect(await keys()).toEqual(['1', '2'])
    await app.quit()
    const again = await launch(directory, { home, temporary })
    await expect(again.cql.editor).toHaveText('SELECT k FROM ks.t')
    await again.quit()
    expect(statSync(home).mode & 0o777).toBe(0o700)
  })
}

test('what was typed on a full disk is kept once there is room', async ({ launch }) => {
  const [directory, home] = ['data', 'home'].map((name) => join(disk.path, name))
  const { cql, page, quit } = await launch(directory, { home })
  await cql.write('SELECT before')
  disk.fill()
  await cql.write('SELECT during')
  await expect(page.getByRole('alert').filter({ hasText: 'workbench.sqlite' })).toContainText('the disk is full')
  disk.makeRoom()
  await expect.poll(() => readFileSync(join(home, 'workbench.sqlite-wal')).includes('SELECT during')).toBe(true)
  await quit()
  const again = await launch(directory, { home })
  await expect(again.cql.editor).toHaveText('SELECT during')
  await again.quit()
})
