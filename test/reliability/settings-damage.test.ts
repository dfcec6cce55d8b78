import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkDirectory } from '../../src-engine/store/recovery'
import { readSettings } from '../../src-engine/store/settings'
import { answersOf, Bench, expectedAnswers, placeOn, sampleContent } from './sample-directory'
import { upTo } from './small-directory'

const SETTINGS = Buffer.from(`sasi_indexes_enabled: true
materialized_views_enabled: true
default_secondary_index: sai
commitlog_sync: batch
commitlog_sync_period: 10s
memtable_heap_space: 32MiB
file_cache_size: 64MiB
`)

const flips = upTo(SETTINGS.length * 8).map((bit) =>
  SETTINGS.map((byte, at) => byte ^ (at === bit >> 3 ? 1 << (bit % 8) : 0)),
)
const cuts = upTo(SETTINGS.length).map((length) => SETTINGS.subarray(0, length))

test('sibyl.yaml, with any bit flipped or cut anywhere, is named in an error or changes no answer and no sync', async () => {
  const bench = new Bench()
  const path = join(bench.directory, 'sibyl.yaml')
  const withSettings = (content: Map<string, Buffer>, bytes: Uint8Array) =>
    bench.disk(content.set('sibyl.yaml', Buffer.from(bytes)))
  const byOutcome = new Map<string, Uint8Array>()
  for (const bytes of [...flips, ...cuts]) {
    const files = await withSettings(new Map(), bytes)
    try {
      byOutcome.set(JSON.stringify(readSettings(files, bench.directory).settings), bytes)
    } catch (error) {
      expect(error).toMatchObject({ code: 'config', message: expect.stringContaining(path) })
      byOutcome.set('refused', bytes)
    }
  }

  const refused = await withSettings(sampleContent(), byOutcome.get('refused'))
  expect((await checkDirectory(placeOn(refused), bench.directory)).findings).toMatchObject([{ file: 'sibyl.yaml' }])
  byOutcome.delete('refused')
  expect(byOutcome.size).toBeGreaterThan(10)
  for (const [settings, bytes] of byOutcome) {
    expect(JSON.parse(settings)).toMatchObject({ syncPeriod: 0, sasiEnabled: true, viewsEnabled: true })
    const db = await bench.open(await withSettings(sampleContent(), bytes))
    expect(await answersOf(db).finally(() => db.close())).toEqual(expectedAnswers())
  }
})
