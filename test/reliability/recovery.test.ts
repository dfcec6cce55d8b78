import assert from 'node:assert/strict'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cancelled } from '../../src-engine/errors'
import { openDatabase, type HostedDatabase } from '../../src-engine/query'
import { BlockCache, BlockFile, pathOf, readManifest, readWholeFile } from '../../src-engine/storage'
import { checkDirectory, restoreSnapshot, salvageDirectory, snapshotDirectory } from '../../src-engine/store/recovery'
import { numbers, repeat, run, sasiIndex } from '../engine/open-table'
import { systemError, type MemoryFileSystem } from '../support/memory-file-system'
import { randomBytes } from '../support/mutate'
import { Random } from '../support/random.mjs'
import { CREATE_KEYSPACE } from '../support/scratch'
import { framesIn } from './forgery'
import { Bench, clock, contentOf, placeOn } from './sample-directory'
import { longRun } from './simulation'
import { ticks } from './workload'

const SCHEMA = `${CREATE_KEYSPACE}; USE ks; CREATE TABLE t (k int PRIMARY KEY, v text, n int);`
const insert = (k: number) => `INSERT INTO ks.t (k, v, n) VALUES (${k}, 'value ${k}', ${k % 10});`
const upTo = (count: number) => Array.from({ length: count }, (_, k) => k)

async function created(script: string, settings = {}) {
  const bench = new Bench()
  const files = await bench.disk(new Map())
  const db = await openDatabase(bench.directory, { files, clock, settings: { blockBytes: 128, ...settings } })
  await run(db, SCHEMA + script)
  return { bench, files, db }
}

function overwrite(files: MemoryFileSystem, path: string, change: (bytes: Buffer) => Buffer | number) {
  const stored = readWholeFile(files, path)
  const changed = change(stored)
  const file = files.openToWrite(path)
  file.truncate(0)
  file.write(0, typeof changed === 'number' ? stored : changed)
  file.close()
}

/** Spoils the middle block of a column. */
function spoil(files: MemoryFileSystem, path: string, column: string) {
  const file = new BlockFile(files, path, new BlockCache(0))
  const addresses = file.column(column).addresses()
  file.close()
  overwrite(files, path, (bytes) => (bytes[addresses[addresses.length >> 1][0]] ^= 0x55))
}

function pathsIn(files: MemoryFileSystem, directory: string, ending: string) {
  return [...contentOf(files, directory).keys()]
    .filter((name) => name.endsWith(ending))
    .map((name) => join(directory, name))
}

async function keysIn(bench: Bench, files: MemoryFileSystem, directory = bench.directory) {
  const db = await bench.open(files, directory)
  return numbers(db, 'SELECT k FROM ks.t').finally(() => db.close())
}

async function untilIdle(db: HostedDatabase) {
  while ((await db.ask('backgroundWork', null)).length > 0) await ticks(1)
}

describe('damage that is met on the way', () => {
  test.each([
    [sasiIndex('i', 't (n)'), '.index', '0.postings', 'the index ks.i'],
    ['CREATE INDEX i ON t (n);', '.data', 'keys', 'the index ks.i'],
  ])('is mended once for all the queries that meet it: %s', async (index, ending, column, subject) => {
    const { bench, files, db: first } = await created(`${repeat(100, insert)} FLUSH; ${index}`)
    await first.close()
    spoil(files, pathsIn(files, bench.directory, ending).at(-1) as string, column)
    const db = await bench.open(files)
    const ask = (n: number) => db.execute('SELECT k FROM ks.t WHERE n = ?', [n], { plan: 'index:i' })
    const results = await Promise.all(upTo(10).map(ask))
    expect(results.flatMap(({ rows }) => rows.map(({ k }) => Number(k))).sort((a, b) => a - b)).toEqual(upTo(100))
    expect(results.flatMap(({ warnings }) => warnings)).toEqual([expect.stringContaining(`Rebuilt ${subject}, as `)])
    await db.close()
    expect((await checkDirectory(placeOn(files), bench.directory)).findings).toEqual([])
  })

  test('fails the query where the disk has no room to mend it, and is mended once it has', async () => {
    const { bench, files, db: first } = await created(`${repeat(100, insert)} FLUSH; ${sasiIndex('i', 't (n)')}`)
    await first.close()
    const [path] = pathsIn(files, bench.directory, '.index')
    files.remove(path)
    files.capacity = files.bytesUsed
    const db = await bench.open(files)
    const ask = () => numbers(db, 'SELECT k FROM ks.t WHERE n = 3')
    await expect(ask()).rejects.toThrow(`${path} is damaged: the file is missing. Rebuilding the index ks.i failed too`)
    files.capacity = Infinity
    expect(await ask()).toHaveLength(10)
    await db.close()
  })

  test('is neither copied nor tried again by compaction, and the table still flushes and can be emptied', async () => {
    const { bench, files, db: first } = await created(`${repeat(100, insert)} FLUSH;`)
    await first.close()
    const [path] = pathsIn(files, bench.directory, '.data')
    spoil(files, path, 'values.2')
    const db = await bench.open(files)
    const warnings = []
    for (let round = 0; round < 9; round++) {
      warnings.push(...(await run(db, `${repeat(100, insert)} FLUSH;`)).flatMap((result) => result.warnings))
      await untilIdle(db)
    }
    expect(warnings).toEqual([expect.stringContaining(`met damage, and changed nothing. ${path} is damaged`)])
    expect(pathsIn(files, bench.directory, '.data').length).toBeLessThan(5)
    await expect(db.execute('COMPACT ks.t')).rejects.toThrow(path)
    const check = () => checkDirectory(placeOn(files), bench.directory)
    expect((await check()).findings).toMatchObject([
      { file: `sstables/${basename(path)}`, owner: 'table ks.t', severity: 'lost' },
    ])
    await db.execute('TRUNCATE ks.t')
    expect((await check()).sound).toBe(true)
    await db.close()
  })

  test('by a write that updates a view fails that write alone, and none that shares its sync', async () => {
    const view =
      'CREATE MATERIALIZED VIEW w AS SELECT * FROM t WHERE n IS NOT NULL AND k IS NOT NULL PRIMARY KEY (n, k)'
    const { bench, files, db: first } = await created(`${insert(3)} FLUSH; ${view}`)
    await first.close()
    const [path] = pathsIn(files, bench.directory, '.data')
    spoil(files, path, 'states')
    const db = await bench.open(files)
    const outcomes = await Promise.all(
      upTo(7).map((k) =>
        db.execute(insert(k)).then(
          () => k,
          ({ damage }) => damage.file,
        ),
      ),
    )
    expect(outcomes).toEqual([0, 1, 2, path, 4, 5, 6])
    const cut = files.afterPowerCut(new Random(1))
    await db.close()
    const recovered = await bench.open(cut)
    expect(await numbers(recovered, 'SELECT k FROM ks.w').finally(() => recovered.close())).toEqual(upTo(7))
  })

  test('in an SSTable that cannot be opened costs nothing once the file is put back', async () => {
    const { bench, files, db: first } = await created(`${repeat(20, insert)} FLUSH;`)
    await first.close()
    const [path] = pathsIn(files, bench.directory, '.data')
    files.rename(path, `${path}.away`)
    const db = await bench.open(files)
    await expect(db.execute('SELECT count(*) FROM ks.t')).rejects.toThrow(`${path} is damaged: the file is missing`)
    await run(db, `${insert(19)} ${insert(20)} DELETE FROM ks.t WHERE k = 0; FLUSH;`)
    await db.close()
    files.rename(`${path}.away`, path)
    expect(await keysIn(bench, files)).toEqual(upTo(21).slice(1))
    expect((await checkDirectory(placeOn(files), bench.directory)).findings).toEqual([])
  })
})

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

  test('tells a flipped bit from a torn write even where its mark is lost', async () => {
    const { bench, disk, last, lastFrame } = await killed()
    disk.remove(join(bench.directory, 'sibyl.logmark'))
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
    for (let at = lastFrame; at < length - 1; at += 3) {
      const files = disk.afterKill()
      overwrite(files, last, (bytes) => bytes.fill(0, at))
      expect(await keysIn(bench, files)).toEqual(upTo(4))
    }
  })
})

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
