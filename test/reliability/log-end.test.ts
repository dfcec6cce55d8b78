import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readManifest, readWholeFile } from '../../src-engine/storage'
import { checkDirectory, salvageDirectory, snapshotDirectory } from '../../src-engine/store/recovery'
import { systemError } from '../support/memory-file-system'
import { Random } from '../support/random.mjs'
import { framesIn } from './forgery'
import { placeOn } from './sample-directory'
import { created, insert, keysIn, overwrite, pathsIn, upTo } from './small-directory'

describe('the end of the commit log', () => {
  async function killed() {
    const { bench, files, db } = await created('', { logSegmentBytes: 200 })
    for (const k of upTo(5)) await db.execute(insert(k))
    const disk = files.afterKill()
    await db.close()
    const [, last] = pathsIn(disk, bench.directory, '.log')
    const frames = framesIn(readWholeFile(disk, last), readManifest(disk, bench.directory).id)
    return { bench, disk, last, lastFrame: frames[frames.length - 1].offset }
  }

  test('is known after a crash, so a cut or missing segment is no shorter answer', async () => {
    const { bench, disk, last, lastFrame } = await killed()
    for (const length of [undefined, 0, lastFrame, lastFrame + 40]) {
      const files = disk.afterKill()
      if (length === undefined) files.remove(last)
      else overwrite(files, last, (bytes) => bytes.subarray(0, length))
      await expect(bench.open(files)).rejects.toMatchObject({ damage: { file: last } })
      const { losses } = await salvageDirectory(placeOn(files), bench.directory, bench.target)
      expect(losses).toMatchObject([
        { description: expect.stringContaining(length ? '1 frame, from number 5' : '2 frames') },
      ])
      expect(await keysIn(bench, files, bench.target)).toEqual(upTo(length ? 4 : 3))
    }
  })

  test('is an error with a flipped bit, where the mark says that it was synced', async () => {
    const { bench, disk, last, lastFrame } = await killed()
    const { length } = readWholeFile(disk, last)
    for (let at = lastFrame; at < length; at++) {
      const files = disk.afterKill()
      overwrite(files, last, (bytes) => (bytes[at] ^= 1 << (at % 8)))
      await expect(bench.open(files)).rejects.toThrow(
        `${last} is damaged: the frame at byte ${lastFrame} has a flipped bit`,
      )
      if (at % 30 > 0) continue
      expect((await salvageDirectory(placeOn(files), bench.directory, bench.target)).losses).toEqual([])
      expect(await keysIn(bench, files, bench.target)).toEqual(upTo(5))
    }
  })

  test('is torn where its mark is lost and more than a bit is wrong', async () => {
    const { bench, disk, last, lastFrame } = await killed()
    disk.remove(join(bench.directory, 'sibyl.logmark'))
    const written = readWholeFile(disk, last)
    const onesFrom = (at: number) =>
      [...written.subarray(at)].flatMap((byte) => byte.toString(2).match(/1/g) ?? []).length
    for (let at = lastFrame; onesFrom(at) > 1; at += 3) {
      const files = disk.afterKill()
      overwrite(files, last, (bytes) => bytes.fill(0, at))
      expect(await keysIn(bench, files)).toEqual(upTo(4))
    }
  })

  describe('with one wrong bit and no mark, as a torn write can leave it too', () => {
    async function unmarked() {
      const { bench, disk, last, lastFrame } = await killed()
      disk.remove(join(bench.directory, 'sibyl.logmark'))
      const written = readWholeFile(disk, last)
      const flipped = (bit = written.length * 8 - 100) => {
        const files = disk.afterKill()
        overwrite(files, last, (bytes) => (bytes[bit >> 3] ^= 1 << (bit % 8)))
        return files
      }
      return { bench, last, lastFrame, written, flipped, problem: `One bit is wrong in the frame at byte ${lastFrame}` }
    }

    test('keeps its writes, is put right on the disk, and gives a warning that names the file', async () => {
      const { bench, last, lastFrame, written, flipped, problem } = await unmarked()
      // Every byte, and every bit of the last, whose loss can leave the frame's end zero.
      const bits = upTo(written.length * 8).filter(
        (bit) => bit % 8 === (bit >> 3) % 8 || bit >> 3 === written.length - 1,
      )
      for (const bit of bits.filter((one) => one >= lastFrame * 8)) {
        const files = flipped(bit)
        const db = await bench.open(files)
        const { rows, warnings } = await db.execute('SELECT v FROM ks.t WHERE k = 4')
        expect([rows, warnings]).toEqual([[{ v: 'value 4' }], [expect.stringContaining(`${last}: ${problem}`)]])
        expect(readWholeFile(files.afterPowerCut(new Random(bit)), last)).toEqual(written)
        await db.close()
      }
    })

    test('is put right before a later frame that has one in its header', async () => {
      const { bench, last, lastFrame, written, flipped } = await unmarked()
      const files = flipped(lastFrame * 8 + 70)
      overwrite(files, last, (bytes) => (bytes[lastFrame - 5] ^= 1))
      expect(await keysIn(bench, files)).toEqual(upTo(5))
      expect(readWholeFile(files, last)).toEqual(written)
    })

    test('is a note of check, and is right in a salvage and a snapshot', async () => {
      const { bench, last, flipped, problem } = await unmarked()
      expect(await checkDirectory(placeOn(flipped()), bench.directory)).toMatchObject({
        sound: true,
        findings: [
          { severity: 'note', file: `commitlog/${basename(last)}`, problem: expect.stringContaining(problem) },
        ],
      })
      for (const copy of [salvageDirectory, snapshotDirectory]) {
        const files = flipped()
        await copy(placeOn(files), bench.directory, bench.target)
        expect((await checkDirectory(placeOn(files), bench.target)).findings).toEqual([])
        expect(await keysIn(bench, files, bench.target)).toEqual(upTo(5))
      }
    })

    test('stays readable on a disk that refuses the repair, which the first write then makes', async () => {
      const { bench, last, flipped } = await unmarked()
      const files = flipped()
      files.beforeChange = (operation, path) => {
        if (path === last) throw systemError('EIO', operation, path)
      }
      expect(await keysIn(bench, files)).toEqual(upTo(5))
      const db = await bench.open(files)
      files.beforeChange = () => undefined
      await db.execute(insert(5))
      await db.close()
      expect((await checkDirectory(placeOn(files), bench.directory)).findings).toEqual([])
      expect(await keysIn(bench, files)).toEqual(upTo(6))
    })
  })
})
