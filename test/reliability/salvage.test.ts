import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readWholeFile } from '../../src-engine/storage'
import { checkDirectory, salvageDirectory } from '../../src-engine/store/recovery'
import { repeat } from '../engine/open-table'
import { systemError } from '../support/memory-file-system'
import { randomBytes } from '../support/mutate'
import { Random } from '../support/random.mjs'
import { placeOn } from './sample-directory'
import { created, insert, keysIn, overwrite, pathsIn, spoil, upTo } from './small-directory'

describe('salvage', () => {
  test.each([
    ['keys', undefined],
    ['values.0', undefined],
    ['states', { rows: 11 }],
    ['values.2', { column: 'n' }],
  ])('loses just what it says with a block of %s', async (column, loss) => {
    const { bench, files, db } = await created(
      `${repeat(100, insert)} UPDATE t USING TTL 500 SET v = 'x' WHERE k = 1; FLUSH;`,
    )
    const ALL = 'SELECT token(k) AS place, k, v, n, writetime(v), ttl(v) FROM ks.t'
    const { rows } = await db.execute(ALL)
    await db.close()
    spoil(files, pathsIn(files, bench.directory, '.data')[0], column)
    const { losses, notes } = await salvageDirectory(placeOn(files), bench.directory, bench.target)
    expect(losses).toMatchObject(loss ? [{ table: 'ks.t', ...loss }] : [])
    expect(notes.join()).toMatch(loss ? /deleted rows can therefore show again/ : /^$/)

    const [from, to] = losses.at(0)?.tokens?.map(BigInt) ?? [1n, 0n]
    const isLost = ({ place }: (typeof rows)[number]) => from <= (place as bigint) && (place as bigint) <= to
    expect(rows.filter(isLost)).toHaveLength(losses.at(0)?.rows ?? 0)
    const salvaged = await bench.open(files, bench.target)
    expect((await salvaged.execute(ALL).finally(() => salvaged.close())).rows).toEqual(
      rows.flatMap((row) => (!isLost(row) ? row : losses[0].column ? { ...row, n: null } : [])),
    )
  })

  test.each([
    [0.3, 100],
    [0.6, 350],
    [0.999, 800],
  ])(
    'keeps the first rows of an SSTable that is cut at %d of its length, and names the others',
    async (share, least) => {
      const { bench, files, db } = await created('ALTER TABLE t ADD rare int')
      const random = new Random(5)
      const put = 'INSERT INTO t (k, v, n) VALUES (?, ?, ?)'
      await Promise.all(upTo(800).map((k) => db.execute(put, [k, randomBytes(random, 60).toString('hex'), k])))
      await db.execute('FLUSH')
      const ALL = 'SELECT token(k) AS place, k, v, n, rare, writetime(v) FROM ks.t'
      const { rows } = await db.execute(ALL)
      await db.close()
      overwrite(files, pathsIn(files, bench.directory, '.data')[0], (bytes) => bytes.subarray(0, bytes.length * share))
      const { losses } = await salvageDirectory(placeOn(files), bench.directory, bench.target)
      expect(losses.length === 0).toBe(least === rows.length)

      const isSure = ({ place }: (typeof rows)[number]) =>
        !losses.some(
          ({ tokens = [] }) => BigInt(tokens[0]) <= (place as bigint) && (place as bigint) <= BigInt(tokens[1]),
        )
      const salvaged = await bench.open(files, bench.target)
      const found = (await salvaged.execute(ALL).finally(() => salvaged.close())).rows
      expect(found.filter(isSure)).toEqual(rows.filter(isSure))
      expect(found.filter(isSure).length).toBeGreaterThanOrEqual(least)
      expect(rows.slice(0, found.length)).toMatchObject(
        found.map(({ k, v, n }) => ({ k, ...(v && { v }), ...(n && { n }) })),
      )
    },
  )

  test("takes no rows from another table's SSTable that is cut short, nor from a whole one of its own", async () => {
    const other = "CREATE TABLE u (k int PRIMARY KEY, v text, n int); INSERT INTO u (k, v) VALUES (9, 'x'); FLUSH;"
    const { bench, files, db } = await created(`${insert(1)} FLUSH; ${insert(2)} FLUSH; ${other}`)
    await db.close()
    const [path, own, foreign] = pathsIn(files, bench.directory, '.data')
    for (const bytes of [readWholeFile(files, own), readWholeFile(files, foreign).subarray(0, -40)]) {
      const disk = files.afterKill()
      overwrite(disk, path, () => bytes)
      const { losses } = await salvageDirectory(placeOn(disk), bench.directory, bench.target)
      expect(losses).toMatchObject([{ description: expect.stringContaining('loses all the rows') }])
      expect(await keysIn(bench, disk, bench.target)).toEqual([2])
    }
  })

  test('goes on where the disk cannot read the mark', async () => {
    const { bench, files, db } = await created(insert(1))
    const disk = files.afterKill()
    await db.close()
    disk.beforeRead = (operation, path) => {
      if (operation === 'read' && path.endsWith('sibyl.logmark')) throw systemError('EIO', 'read', path)
    }
    const { notes } = await salvageDirectory(placeOn(disk), bench.directory, bench.target)
    expect(notes).toEqual([expect.stringContaining('sibyl.logmark is damaged')])
    expect(await keysIn(bench, disk, bench.target)).toEqual([1])
  })

  test('takes a sector that the disk cannot read for a lost block', async () => {
    const { bench, files, db } = await created(`${repeat(100, insert)} FLUSH;`)
    await db.close()
    let reads = 0
    files.beforeRead = (operation, path) => {
      const isSource = operation === 'read' && path.startsWith(join(bench.directory, 'sstables'))
      if (isSource && ++reads === 10) throw systemError('EIO', 'read', path)
    }
    const { losses } = await salvageDirectory(placeOn(files), bench.directory, bench.target)
    expect(losses).toHaveLength(1)
    expect((await keysIn(bench, files, bench.target)).length).toBeGreaterThan(80)
  })

  test('keeps the frames on both sides of a page of the log that the disk cannot read', async () => {
    const { bench, files, db } = await created('')
    for (const k of upTo(12)) await db.execute('INSERT INTO t (k, v) VALUES (?, ?)', [k, 'x'.repeat(950)])
    await db.close()
    const open = files.openToRead.bind(files)
    files.openToRead = (path) => {
      const file = open(path)
      const read = (at: number, length: number) => {
        if (path.endsWith('.log') && at <= 5000 && at + length > 5000) throw systemError('EIO', 'read', path)
        return file.read(at, length)
      }
      return { ...file, read }
    }
    // A frame takes just over 1 KiB, so five of them touch the second page.
    const { losses } = await salvageDirectory(placeOn(files), bench.directory, bench.target)
    expect(losses).toMatchObject([{ description: expect.stringContaining('5 frames, from number 4') }])
    expect(await keysIn(bench, files, bench.target)).toEqual([0, 1, 2, 8, 9, 10, 11])
  })

  test('says so where both manifests are gone', async () => {
    const { bench, files, db } = await created('')
    await db.close()
    for (const ending of ['.manifest', '.spare'])
      overwrite(files, pathsIn(files, bench.directory, ending)[0], (bytes) => bytes.subarray(0, 50))
    await expect(salvageDirectory(placeOn(files), bench.directory, bench.target)).rejects.toThrow(
      'only a snapshot can help',
    )
    expect((await checkDirectory(placeOn(files), bench.directory)).findings).toHaveLength(2)
    expect(files.kindOf(bench.target)).toBe('absent')
  })
})
