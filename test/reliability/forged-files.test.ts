import assert from 'node:assert/strict'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { SibylError } from '../../src-engine/errors'
import { checkDirectory, salvageDirectory } from '../../src-engine/store/recovery'
import { repeat } from '../engine/open-table'
import { Fuzzing, mustWork } from '../fuzz/fuzzing'
import { mutateBytes, overwriteBytes } from '../support/mutate'
import type { Random } from '../support/random.mjs'
import { answerOf } from './every-feature'
import { manifestIn, raw, withForgedFile, withForgedLog, withManifest, type Forger } from './forgery'
import { withForgedSignpost } from './forgery'
import { Bench, contentOf, expectedAnswers, placeOn, sampleContent } from './sample-directory'
import { longRun, Tally } from './simulation'
import { created, insert, keysIn } from './small-directory'

const CONTENT = sampleContent()
const NAMES = [...CONTENT.keys()]
const ODD_VALUES = [
  0,
  1,
  -1,
  2,
  0.5,
  2 ** 16,
  2 ** 24,
  2 ** 31 - 1,
  2 ** 32,
  2 ** 47,
  1e300,
  null,
  '',
  '7',
  [],
  {},
  true,
]
const HUGE_VARINTS = [
  [0xff, 0xff, 0xff, 0xff, 0x07],
  [0xfe, 0xff, 0xff, 0x7f],
  [...Array(200).fill(0x80), 1],
]
const MOST_GROWTH = 2 ** 28

/** Changes one value, at any depth. */
function mutateJson(random: Random, json: unknown) {
  const places: [Record<string, unknown>, string][] = []
  const visit = (value: unknown) => {
    if (typeof value !== 'object' || value === null) return
    for (const [key, part] of Object.entries(value)) {
      places.push(...Array(typeof part === 'number' ? 3 : 1).fill([value, key]))
      visit(part)
    }
  }
  visit(json)
  const [holder, key] = random.pick(places)
  const [donor, donorKey] = random.pick(places)
  const near = typeof holder[key] === 'number' ? [holder[key] + 1, holder[key] - 1] : []
  holder[key] = structuredClone(random.pick([random.pick(ODD_VALUES), donor[donorKey], ...near]))
  return json
}

function mutated(random: Random, bytes: Uint8Array) {
  if (random.chance(0.75)) return random.pick([overwriteBytes, mutateBytes])(random, bytes)
  const at = random.integer(0, Math.min(bytes.length, random.pick([3, 40, Infinity])))
  const huge = Buffer.from(random.pick(HUGE_VARINTS))
  return Buffer.concat([bytes.subarray(0, at), huge, bytes.subarray(at + random.pick([1, huge.length]))])
}

function forged(random: Random) {
  const name = random.weighted(
    [1, () => 'sibyl.manifest'],
    [1, () => random.pick(NAMES.filter((one) => one.endsWith('.log')))],
    [8, () => random.pick(NAMES.filter((one) => one.startsWith('sstables')))],
  )
  if (name.endsWith('manifest'))
    return { name, content: withManifest(CONTENT, mutateJson(random, manifestIn(CONTENT))) }
  if (name.endsWith('.log')) return { name, content: withForgedLog(CONTENT, name, (bytes) => mutated(random, bytes)) }
  let count = 0
  withForgedFile(CONTENT, name, (block) => (count++, block))
  let left = random.chance(0.2) ? count - 1 : random.integer(0, count - 1)
  const forge: Forger = (block, content, part) => {
    if (left-- !== 0) return block
    if (part === 'footer') {
      const footer = JSON.parse(String(content))
      mutateJson(random, random.pick([footer, footer.properties]))
      return raw(Buffer.from(JSON.stringify(footer)))
    }
    if (block.codec === 0 || random.chance(0.6)) return raw(mutated(random, content))
    if (random.chance(0.3)) return { ...block, length: random.pick([0, 2 ** 20, 2 ** 31 - 1, -1]) }
    return { ...block, payload: mutated(random, block.payload) }
  }
  return { name, content: withForgedFile(CONTENT, name, forge) }
}

/** Whatever it answers or refuses is fine, unless it ran out of memory or stack for it. */
function tolerate(error: unknown) {
  if (!(error instanceof Error) || /allocat|Invalid (typed )?array length|call stack/i.test(error.message)) throw error
}

test('files with good checksums and any content cause no crash, hang or great allocation', async () => {
  const long = longRun()
  const fuzzing = new Fuzzing("Sibyl's own files", long ? 2 : 0.012, ['corrupt'])
  const [bench, outcomes, { random }] = [new Bench(), new Tally(), fuzzing]
  while (fuzzing.goesOn) {
    const { name, content } = forged(random)
    const files = await bench.disk(content)
    const salvages = random.chance(0.1)
    await fuzzing.try(name, async () => {
      const before = process.memoryUsage().arrayBuffers
      const measure = () => assert.ok(process.memoryUsage().arrayBuffers - before < MOST_GROWTH, 'It took much memory')
      const { sound } = await checkDirectory(placeOn(files), bench.directory)
      measure()
      if (salvages) await salvageDirectory(placeOn(files), bench.directory, bench.target).catch(tolerate)
      outcomes.add(sound ? 'check saw nothing wrong' : 'check found it')
      const db = await bench.open(files)
      try {
        for (const question of expectedAnswers()) await answerOf(db, question).catch(tolerate)
        measure()
      } finally {
        await db.close()
      }
      assert.equal(files.openFiles, 0)
      if (!sound) throw new SibylError('corrupt', 'Check found it')
    })
  }
  if (long) console.log(String(outcomes))
  fuzzing.finish()
})

test('an SSTable without its footer, and with any content in a signpost, is salvaged to a sound directory', async () => {
  const fuzzing = new Fuzzing('signposts', longRun() ? 10 : 0.1, ['corrupt'])
  const { random } = fuzzing
  const { bench, files: original, db } = await created(`${repeat(300, insert)} FLUSH;`)
  await db.close()
  const content = contentOf(original, bench.directory)
  const [name, sstable] = [...content].find(([one]) => one.endsWith('.data'))
  while (fuzzing.goesOn) {
    const choose = (offsets: number[]) => random.pick([offsets[0], random.pick(offsets), offsets.at(-1)])
    const forged = withForgedSignpost(sstable, choose, (bytes) => (random.chance(0.1) ? bytes : mutated(random, bytes)))
    const files = await bench.disk(content.set(name, forged))
    await fuzzing.try(name, async () => {
      const { losses } = await mustWork(salvageDirectory(placeOn(files), bench.directory, bench.target))
      assert.deepEqual((await checkDirectory(placeOn(files), bench.target)).findings, [])
      assert.equal(files.openFiles, 0)
      if (losses.length > 0) throw new SibylError('corrupt', 'Salvage lists a loss')
    })
  }
  fuzzing.finish()
})

test.each([
  ['a key that contradicts its values', (bytes: Buffer) => ((bytes[bytes.lastIndexOf('ABCD')] ^= 1), bytes)],
  ['a write time that no manifest can hold', (bytes: Buffer) => Buffer.concat([Buffer.from([0xff, 0xff]), bytes])],
])('a frame with %s is lost to a salvage, which is then sound', async (_, forge) => {
  const { bench, files: original, db } = await created(insert(1))
  await db.execute(`BEGIN BATCH ${insert(2)} ${insert(Buffer.from('ABCD').readInt32BE())} APPLY BATCH`)
  await db.close()
  const content = contentOf(original, bench.directory)
  const name = [...content.keys()].find((one) => one.endsWith('.log'))
  const files = await bench.disk(
    withForgedLog(content, name, (bytes) => (bytes.includes('ABCD') ? forge(bytes) : bytes)),
  )
  expect((await checkDirectory(placeOn(files), bench.directory)).findings).toMatchObject([{ file: name }])
  expect((await salvageDirectory(placeOn(files), bench.directory, bench.target)).losses).toMatchObject([{ file: name }])
  expect((await checkDirectory(placeOn(files), bench.target)).findings).toEqual([])
  expect(await keysIn(bench, files, bench.target)).toEqual([1])
})

test.each([1, 2])('a block of codec %i that claims 4 GB is damage', async (codec) => {
  const bench = new Bench()
  const name = NAMES.filter((one) => one.endsWith('.data')).sort((a, b) => sizeOf(b) - sizeOf(a))[0]
  const forge: Forger = (block, _, part) => (part === 'keys' ? { ...block, codec: codec as 1, length: -1 } : block)
  const db = await bench.open(await bench.disk(withForgedFile(CONTENT, name, forge)))
  await expect(db.execute('SELECT token(id) FROM ks.places').finally(() => db.close())).rejects.toMatchObject({
    damage: { file: join(bench.directory, name), cause: 'a block is malformed' },
  })
})

function sizeOf(name: string) {
  return CONTENT.get(name)?.length ?? 0
}

test('check finds each index, view and overlap file that has good checksums and differs from its table', async () => {
  const bench = new Bench()
  const manifest = manifestIn(CONTENT)
  const tables = manifest.schema.keyspaces[0].tables
  const named = (name: string) =>
    [...tables, ...tables.flatMap(({ indexes }) => indexes)].find((one) => one.name === name)?.id ?? 0
  const first = (table: string) => manifest.tables[named(table)].sstables[0]
  const fileOf = (number?: number) =>
    NAMES.find((name) => name.startsWith('sstables') && parseInt(basename(name)) === number) ?? ''
  const indexFile = (table: string, index: string) => fileOf(first(table).indexes[named(index)])
  /** Changes the last byte of the part's last block, which keeps a sorted column sorted. */
  const bump = (content: typeof CONTENT, name: string, wanted: RegExp, change = (byte: number) => byte + 1) => {
    let count = 0
    withForgedFile(content, name, (block, _, part) => ((count += Number(wanted.test(part))), block))
    return withForgedFile(content, name, (block, bytes, part) =>
      wanted.test(part) && --count === 0
        ? raw(Buffer.from([...bytes.subarray(0, -1), change(bytes.at(-1) ?? 0)]))
        : block,
    )
  }
  let content = bump(CONTENT, indexFile('events', 'by_prefix'), /terms/)
  content = bump(content, indexFile('events', 'by_n'), /terms/)
  content = bump(content, indexFile('events', 'by_part'), /grams/)
  content = bump(content, indexFile('places', 'by_place'), /vectors/)
  content = bump(content, fileOf(first('by_city').data), /values\.2/)
  content = withForgedFile(content, fileOf(manifest.tables[named('tallies')].sstables[1].overlap), (block, _, part) =>
    part === 'footer' ? block : raw(Buffer.from([1, 0, 1, 0, 1, 0])),
  )
  const hidden = manifest.tables[named('by_kind')]
  const emptied = { ...manifest.tables, [named('by_kind')]: { ...hidden, sstables: hidden.sstables.slice(0, 1) } }
  content = withManifest(content, { ...manifestIn(content), tables: emptied })

  const { findings } = await checkDirectory(placeOn(await bench.disk(content)), bench.directory)
  expect(findings.map(({ problem }) => problem).sort()).toEqual([
    expect.stringMatching(
      /^The index ks.by_kind lacks 2 rows that its table implies and has 17 rows that its table does not/,
    ),
    'The index ks.by_n has other terms than its table gives.',
    'The index ks.by_part has trigrams that are not those of its terms.',
    'The index ks.by_place has other vectors than its table.',
    'The index ks.by_prefix has other terms than its table gives.',
    'The table ks.tallies has a wrong record of the rows that its SSTables share.',
    "The view ks.by_city has 1 row unlike its table's.",
  ])
})
