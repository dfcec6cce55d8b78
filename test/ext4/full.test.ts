import '../support/built-workers'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { nodeFileSystem } from '../../src-engine/storage'
import { openWithWorkers } from '../../src-engine/threads/open'
import { UserStore } from '../../src-main/workbench/user-store'
import { numbers, run } from '../engine/open-table'
import { checkNoDamage } from '../reliability/checker'
import { upTo } from '../reliability/small-directory'
import { CREATE_KEYSPACE } from '../support/scratch'
import { Ext4Disk } from './disk'

function newDisk() {
  const disk = new Ext4Disk(32)
  onTestFinished(() => disk.remove())
  return disk
}

const outcomeOf = (work: Promise<unknown>) =>
  work.then(
    () => true,
    (error) => (expect(error).toMatchObject({ code: 'io', message: expect.stringContaining('is full') }), false),
  )

test.each([0, 1, 2, 3, 5, 8, 13, 21, 34, 55])(
  'with %i blocks left, writes are refused, reads go on, a DROP makes room, and nothing is lost',
  async (spare) => {
    const disk = newDisk()
    const directory = join(disk.path, 'data')
    let db = await openWithWorkers(directory)
    onTestFinished(() => db.close())
    const noise = (k: number) =>
      upTo(300).map((at) =>
        Math.sin(k * 300 + at)
          .toString(36)
          .slice(3, 12),
      )
    const insert = (table: string, k: number) =>
      db.execute(`INSERT INTO ks.${table} (k, v) VALUES (?, ?)`, [k, noise(k).join('')])
    await run(db, `${CREATE_KEYSPACE}; USE ks; CREATE TABLE big (k int PRIMARY KEY, v text)`)
    await run(db, 'CREATE TABLE t (k int PRIMARY KEY, v text)')
    await Promise.all(upTo(500).map((k) => insert('big', k)))
    await run(db, 'FLUSH')
    await insert('t', 0)

    disk.fill(spare)
    let count = 1
    while (await outcomeOf(insert('t', count))) count++
    const keys = () => numbers(db, 'SELECT k FROM ks.t')
    for (const statement of ['FLUSH ks.t', "CREATE INDEX ON ks.big (v) USING 'sai'", 'COMPACT ks.big']) {
      await outcomeOf(db.execute(statement))
      expect(await keys()).toEqual(upTo(count))
    }
    await db.close()
    db = await openWithWorkers(directory)
    expect(await keys()).toEqual(upTo(count))

    await db.execute('DROP TABLE ks.big')
    await insert('t', count++)
    await db.close()
    disk.cutPower()
    await checkNoDamage(nodeFileSystem, directory, Date)
    db = await openWithWorkers(directory)
    expect(await keys()).toEqual(upTo(count))
  },
)

test('a store that opened with no room to share it says so to the next', () => {
  const disk = newDisk()
  UserStore.open(disk.path).close()
  disk.fill()
  const first = UserStore.open(disk.path)
  disk.makeRoom()
  expect(() => UserStore.open(disk.path)).toThrow('another Sibyl has it to itself')
  first.close()
  UserStore.open(disk.path).close()
})

test("the workbench's store opens with any room, at first and later, and saves once there is enough", () => {
  const disk = newDisk()
  const home = join(disk.path, 'home')
  for (const spare of upTo(45)) {
    rmSync(home, { recursive: true, force: true })
    disk.fill(spare)
    UserStore.open(home).close()
    disk.fill()
    const store = UserStore.open(home)
    const save = () => store.saveQuery('/a', { name: 'kept', text: 'SELECT '.repeat(2000) }, 0)
    store.rememberDirectory('/a', 0)
    expect(save).toThrow(`Cannot save the history and settings in ${join(home, 'workbench.sqlite')}: the disk is full`)
    expect(store.searchSavedQueries('/a', '')).toEqual([])
    disk.makeRoom()
    save()
    store.close()
    const again = UserStore.open(home)
    expect(again.searchSavedQueries('/a', 'select')).toMatchObject([{ name: 'kept' }])
    again.close()
  }
})
