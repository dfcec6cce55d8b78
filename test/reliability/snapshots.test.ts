import assert from 'node:assert/strict'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cancelled } from '../../src-engine/errors'
import { pathOf, readManifest } from '../../src-engine/storage'
import { checkDirectory, restoreSnapshot, salvageDirectory, snapshotDirectory } from '../../src-engine/store/recovery'
import { repeat, run, sasiIndex } from '../engine/open-table'
import { systemError, type MemoryFileSystem } from '../support/memory-file-system'
import { Random } from '../support/random.mjs'
import { contentOf, placeOn } from './sample-directory'
import { longRun } from './simulation'
import { created, insert, keysIn, overwrite, pathsIn, spoil, upTo } from './small-directory'

describe('snapshots', () => {
  const CONTENT = `${sasiIndex('i', 't (v)')} ${repeat(10, insert)} FLUSH; ${insert(10)}`

  test('start again where a commit comes between two of their reads', async () => {
    const { bench, files, db } = await created(CONTENT)
    const before = files.afterKill()
    await run(db, `${insert(11)} FLUSH; COMPACT; ${insert(12)}`)
    const after = files.afterKill()
    await db.close()
    for (let switchAt = 0, calls = Infinity; switchAt < calls; switchAt += 2) {
      calls = 0
      const out = after.afterKill()
      const source = (path: string) => (!path.startsWith(bench.directory) ? out : calls++ < switchAt ? before : after)
      const changing = Object.assign(Object.create(out), {
        kindOf: (path: string) => source(path).kindOf(path),
        list: (path: string) => source(path).list(path),
        openToRead: (path: string) => source(path).openToRead(path),
      })
      await snapshotDirectory(placeOn(changing), bench.directory, bench.target)
      expect([upTo(11), upTo(13)]).toContainEqual(await keysIn(bench, out, bench.target))
      if (calls <= switchAt) break
    }
  })

  test('copy no damage, leave nothing when cancelled, and keep out of used places', async () => {
    const { bench, files, db } = await created(CONTENT)
    await db.close()
    const take = (to: string, tick?: () => void) => snapshotDirectory(placeOn(files, tick), bench.directory, to)
    await expect(take(join(bench.directory, 'inner'))).rejects.toThrow('must lie outside')
    await expect(take(join(bench.directory, '..'))).rejects.toMatchObject({ code: 'already-exists' })
    const cancel = () => {
      if (files.kindOf(bench.target) !== 'absent' && contentOf(files, bench.target).size > 1) throw cancelled()
    }
    await expect(take(bench.target, cancel)).rejects.toMatchObject({ code: 'cancelled' })
    spoil(files, pathsIn(files, bench.directory, '.data')[0], 'states')
    await expect(take(bench.target)).rejects.toThrow(/No snapshot was taken.*\.data: It is damaged/)
    expect(files.kindOf(bench.target)).toBe('absent')
    expect(files.openFiles).toBe(0)
  })

  /** The disks that a power cut or a kill leaves before each change of the work, and that a power cut does after it. */
  async function cutsOf(files: MemoryFileSystem, work: () => Promise<unknown>) {
    const random = new Random(longRun()?.seed ?? 1)
    const cuts: MemoryFileSystem[] = []
    files.beforeChange = () => {
      for (let left = longRun() ? 10 : Number(random.chance(0.4)); left > 0; left--)
        cuts.push(random.chance(0.2) ? files.afterKill() : files.afterPowerCut(random))
    }
    await work()
    files.beforeChange = () => undefined
    if (longRun()) console.log(`${expect.getState().currentTestName}: ${cuts.length} cuts`)
    return { cuts, done: files.afterPowerCut(random) }
  }

  test.each([snapshotDirectory, salvageDirectory])(
    'and salvages are whole or refused after a power cut, and durable on return (%#)',
    async (copy) => {
      const { bench, files, db } = await created(CONTENT)
      await db.close()
      const { cuts, done } = await cutsOf(files, () => copy(placeOn(files), bench.directory, bench.target))
      expect(await keysIn(bench, done, bench.target)).toEqual(upTo(11))
      for (const cut of cuts) {
        const report = await checkDirectory(placeOn(cut), bench.target).catch(() => undefined)
        const keys = await keysIn(bench, cut, bench.target).catch(() => undefined)
        expect(keys).toEqual(report?.sound ? upTo(11) : undefined)
      }
    },
  )

  test.each([snapshotDirectory, salvageDirectory])(
    'and salvages make their parent folders durable, and leave none when cancelled (%#)',
    async (copy) => {
      const { bench, files, db } = await created(CONTENT)
      await db.close()
      const target = join(bench.target, 'year', 'month')
      const cancelAt = (last: number) => () => {
        if (last-- === 0) throw cancelled()
      }
      const attempt = (last: number) => copy(placeOn(files, cancelAt(last)), bench.directory, target)
      for (
        let last = 0;
        await attempt(last).then(
          () => false,
          ({ code }) => code === 'cancelled',
        );
        last += 2
      ) {
        expect([files.kindOf(bench.target), files.openFiles]).toEqual(['absent', 0])
      }
      for (const seed of upTo(6)) {
        const { sound } = await checkDirectory(placeOn(files.afterPowerCut(new Random(seed))), target)
        expect(sound).toBe(true)
      }
    },
  )

  async function movedOn() {
    const { bench, files, db } = await created(CONTENT)
    await snapshotDirectory(placeOn(files), bench.directory, bench.target)
    await run(db, `${insert(11)} FLUSH; COMPACT; ${insert(12)}`)
    await expect(restoreSnapshot(placeOn(files), bench.target, bench.directory, true)).rejects.toMatchObject({
      code: 'locked',
    })
    const disk = files.afterKill()
    await db.close()
    const restore = (on: MemoryFileSystem, replace = true) =>
      restoreSnapshot(placeOn(on), bench.target, bench.directory, replace)
    return { bench, disk, restore }
  }

  test.each([true, false])('are restored whole or not at all under a power cut; links: %s', async (links) => {
    const { bench, disk, restore } = await movedOn()
    if (!links) disk.link = () => false
    const { cuts, done } = await cutsOf(disk, () => restore(disk))
    expect(await keysIn(bench, done)).toEqual(upTo(11))
    const lengths = new Set<number>()
    for (const cut of cuts) {
      expect((await checkDirectory(placeOn(cut), bench.directory)).findings).toEqual([])
      const keys = await keysIn(bench, cut)
      expect([upTo(11), upTo(13)]).toContainEqual(keys)
      expect(cut.kindOf(join(bench.directory, 'sibyl.restore'))).toBe('absent')
      lengths.add(keys.length)
    }
    expect(lengths.size).toBe(2)
  })

  test('are restored whole or not at all where any step fails, and the error says which', async () => {
    const { bench, disk, restore } = await movedOn()
    for (let failAt = 0, steps = Infinity; failAt < steps; failAt += longRun() ? 1 : 4) {
      const files = disk.afterKill()
      let step = 0
      files.beforeChange = (operation, path) => {
        if (step++ === failAt) throw systemError('EIO', operation, path)
      }
      const error = await restore(files).then(
        () => void (steps = step),
        (failure) => failure,
      )
      files.beforeChange = () => undefined
      expect(await keysIn(bench, files)).toEqual(upTo(!error || /goes on when/.test(error.message) ? 11 : 13))
    }
  })

  test('replace nothing unless told to, nothing of anyone else, and nothing by a damaged snapshot', async () => {
    const { bench, disk, restore } = await movedOn()
    const before = contentOf(disk, bench.directory)
    await expect(restore(disk, false)).rejects.toMatchObject({ code: 'already-exists' })
    const foreign = bench.place('foreign')
    await bench.disk(new Map([['notes.txt', Buffer.from('keep')]]), foreign, disk)
    await expect(restoreSnapshot(placeOn(disk), bench.target, foreign, true)).rejects.toMatchObject({
      code: 'foreign-directory',
    })
    const log = pathOf(bench.target, { kind: 'log', number: readManifest(disk, bench.target).logEnd.segment })
    overwrite(disk, log, (bytes) => bytes.subarray(0, 0))
    await expect(restore(disk)).rejects.toThrow(`Nothing was restored. ${log}`)
    assert.deepEqual(contentOf(disk, bench.directory), before)
  })
})
