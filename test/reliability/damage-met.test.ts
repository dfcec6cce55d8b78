import { basename } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkDirectory } from '../../src-engine/store/recovery'
import { numbers, repeat, run, sasiIndex } from '../engine/open-table'
import { Random } from '../support/random.mjs'
import { placeOn } from './sample-directory'
import { created, insert, keysIn, pathsIn, spoil, untilIdle, upTo } from './small-directory'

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
