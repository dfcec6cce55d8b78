import assert from 'node:assert/strict'
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import { BlockCache, BlockFile, nodeFileSystem, readManifest } from '../../src-engine/storage'
import { checkDirectory } from '../../src-engine/store/recovery'
import { scratchFolder } from '../support/scratch'
import { makeEveryFeature } from './every-feature'
import {
  ANSWERS,
  answersOf,
  Bench,
  clock,
  contentOf,
  expectedAnswers,
  placeOn,
  SAMPLE,
  sampleContent,
} from './sample-directory'

// The committed directory is never made again once a release has written its format: later releases must pass these tests
// on the very same bytes. A new format gets a directory of its own beside it.
beforeAll(async () => {
  if (!process.env.SIBYL_MAKE_SAMPLE) return
  if (existsSync(SAMPLE)) throw new Error(`${SAMPLE} exists already`)
  writeFileSync(ANSWERS, JSON.stringify(await makeEveryFeature(SAMPLE), null, 2) + '\n')
  for (const name of ['sibyl.lock', 'sibyl.reserve']) rmSync(join(SAMPLE, name))
})

test('the directory of format 1 is sound, gives its answers with nothing rebuilt, and takes more work', async () => {
  const directory = join(scratchFolder(), 'data')
  cpSync(SAMPLE, directory, { recursive: true })
  const check = () => checkDirectory(placeOn(nodeFileSystem), directory)
  expect(await check()).toMatchObject({ findings: [], tables: 5, indexes: 9, views: 1 })

  const db = await openDatabase(directory, { clock })
  try {
    expect(await answersOf(db)).toEqual(expectedAnswers())
    assert.deepEqual(contentOf(nodeFileSystem, directory, 'sstables/'), contentOf(nodeFileSystem, SAMPLE, 'sstables/'))
    expect(readManifest(nodeFileSystem, directory)).toEqual(readManifest(nodeFileSystem, SAMPLE))
    await db.execute('FLUSH')
    await db.execute('COMPACT')
    expect(await answersOf(db)).toEqual(expectedAnswers())
  } finally {
    await db.close()
  }
  expect((await check()).findings).toEqual([])
})

test('its answers are those that its script implies', () => {
  const rowsOf = (text: string) => expectedAnswers().find(({ cql }) => cql.includes(text))?.rows
  expect(rowsOf('tallies')).toEqual(['1 | 16', '2 | -2'])
  expect(rowsOf("b = 'b1'")?.map((row) => parseInt(row))).toEqual([0, 1, 2, 7, 8, 9, 10, 11])
  // Two partitions, two ranges and a row are deleted, and three rows that are still live were added.
  expect(rowsOf('count(*)')).toEqual([String(96 - 24 - 4 - 2 - 1 + 3)])
  expect(rowsOf('kind = 77')).toEqual(['6 | 2'])
  expect(rowsOf('ANN OF')).toEqual(['2000', '5', '67'])
  expect(expectedAnswers().filter(({ rows }) => rows.length === 0)).toEqual([])
})

test('it has every codec, every kind of index part, a graph, signposts, overlap files and several log segments', () => {
  const content = sampleContent()
  const [codecs, parts] = [new Set<number>(), new Set<string>()]
  for (const [name, bytes] of [...content].filter(([name]) => name.startsWith('sstables'))) {
    const file = new BlockFile(nodeFileSystem, join(SAMPLE, name), new BlockCache(0))
    for (const column of Object.keys(file['footer'].columns)) {
      parts.add(column.replace(/^\d+\.|\.\d+$/g, ''))
      for (const [offset, length] of file.column(column).addresses()) codecs.add(bytes[offset + length - 9])
    }
    file.close()
    expect(bytes.includes('SIBYLSGN')).toBe(name.endsWith('.data'))
  }
  expect([...codecs].sort()).toEqual([0, 1, 2])
  expect([...parts].sort().join(' ')).toBe(
    'gramTerms grams keys links postings rows runs states terms twins values vectors',
  )
  const count = (ending: string) => [...content.keys()].filter((name) => name.endsWith(ending)).length
  expect(count('.overlap')).toBe(7)
  expect(count('.log')).toBeGreaterThan(2)
})

test('a newer format is refused by opening and by check, and nothing is changed', async () => {
  const bench = new Bench()
  const content = sampleContent()
  for (const name of ['sibyl.manifest', 'sibyl.manifest.spare']) {
    content.set(name, Buffer.from(String(content.get(name)).replace(' 1 ', ' 2 ')))
  }
  const files = await bench.disk(content)
  await expect(bench.open(files)).rejects.toMatchObject({ code: 'newer-format' })
  await expect(checkDirectory(placeOn(files), bench.directory)).rejects.toMatchObject({ code: 'newer-format' })
  assert.deepEqual(contentOf(files, bench.directory), content)
})
