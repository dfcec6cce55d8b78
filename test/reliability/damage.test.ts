import assert from 'node:assert/strict'
import { basename, extname, join } from 'node:path'
import { expect, test } from 'vitest'
import { allTables } from '../../src-engine/schema'
import { COPY_RECORD, decodeText, readManifest, readManifestFile, recoverLog } from '../../src-engine/storage'
import type { FileSource, Manifest } from '../../src-engine/storage'
import { checkDirectory, salvageDirectory } from '../../src-engine/store/recovery'
import { TableFiles } from '../../src-engine/store/table-files'
import { randomBytes } from '../support/mutate'
import { Random } from '../support/random.mjs'
import { answerOf } from './every-feature'
import { Bench, contentOf, expectedAnswers, placeOn, sampleContent } from './sample-directory'
import { described, longRun, Tally } from './simulation'

type Content = Map<string, Buffer>

const ANSWERS = expectedAnswers()
const KINDS = ['manifest', 'log', 'data', 'derived', 'index', 'overlap', 'spare', 'progress']
const HARMS = ['a flipped bit', 'a cut', 'a flipped bit', 'a lost file', 'another file', 'a garbled run']

function flipped(bytes: Buffer, at: number, bit: number) {
  const copy = Buffer.from(bytes)
  copy[at] ^= 1 << bit
  return copy
}

class Damage extends Bench {
  readonly outcomes = new Tally()
  readonly content = sampleContent()
  manifest!: Manifest
  /** The same rows in another directory, whose files have some of the same names. */
  private other!: Content

  constructor(readonly random: Random) {
    super()
  }

  async prepare() {
    const files = await this.disk(this.content)
    this.manifest = readManifest(files, this.directory)
    await salvageDirectory(placeOn(files), this.directory, this.target)
    const db = await this.open(files, this.target)
    await db.execute('INSERT INTO ks.people (id) VALUES (777)')
    await db.close()
    this.other = contentOf(files, this.target)
    return this
  }

  /** The base table whose data file it is, if it is one. */
  tableOf(name: string) {
    const { schema, tables } = this.manifest
    const number = name.endsWith('.data') && parseInt(basename(name))
    const table = allTables(schema).find(
      ({ id, view }) => !view && tables[id].sstables.some(({ data }) => data === number),
    )
    return table && `ks.${table.name}`
  }

  kindOf(name: string) {
    return name.endsWith('.data') && !this.tableOf(name) ? 'derived' : extname(name).slice(1)
  }

  /** The file's new content. Undefined for none. */
  harm(name: string, harm: string) {
    const { random } = this
    const bytes = this.content.get(name) as Buffer
    const at = random.chance(0.25)
      ? Math.max(0, bytes.length - random.integer(1, 300))
      : random.integer(0, bytes.length - 1)
    if (harm === 'a flipped bit') return flipped(bytes, at, random.integer(0, 7))
    if (harm === 'a cut') return bytes.subarray(0, random.chance(0.1) ? 0 : at)
    if (harm === 'a lost file') return undefined
    if (harm === 'a garbled run') {
      const run = random.chance(0.5) ? Buffer.alloc(512, bytes[at] === 0 ? 0xff : 0) : randomBytes(random, 40)
      return Buffer.concat([bytes.subarray(0, at), run, bytes.subarray(at + run.length)]).subarray(0, bytes.length)
    }
    const others = [...this.content, ...this.other].filter(([, other]) => !other.equals(bytes))
    const alike = others.filter(([other]) => extname(other) === extname(name))
    return random.pick(alike.length > 0 ? alike : others)[1]
  }

  async trial(name: string, bytes: Buffer | undefined) {
    const content = new Map(this.content)
    if (bytes) content.set(name, bytes)
    else content.delete(name)
    const files = await this.disk(content)
    const place = placeOn(files)

    const { sound, findings } = await checkDirectory(place, this.directory)
    // A record of a copy that is gone only makes that copy start again.
    assert.equal(sound, !bytes && this.kindOf(name) === 'progress')
    for (const { file, problem } of findings)
      assert.ok(file === name || problem.includes(basename(name)), `${file}: ${problem}`)

    const { losses } = await salvageDirectory(place, this.directory, this.target)
    assert.deepEqual(contentOf(files, this.directory), content)
    assert.deepEqual((await checkDirectory(place, this.target)).findings, [])
    assert.ok(losses.length === 0 || ['data', 'log'].includes(this.kindOf(name)), 'Salvage lost what it could rebuild')
    const isWhole = (answer: { table: string }) => losses.every(({ table }) => table && table !== answer.table)
    assert.deepEqual((await this.answers(files, this.target)).filter(isWhole), ANSWERS.filter(isWhole))
    this.outcomes.add(losses.length === 0 ? 'salvage lost nothing' : 'salvage named its losses')

    this.outcomes.add(await this.use(files, name))
    assert.equal(files.openFiles, 0)
  }

  private async use(files: Awaited<ReturnType<Bench['disk']>>, name: string) {
    const path = join(this.directory, name)
    const expectNamed = (error: Error & { code: string }) => {
      if (!['corrupt', 'newer-format'].includes(error.code) || !error.message.includes(path)) throw error
    }
    const db = await this.open(files).catch(expectNamed)
    if (!db) {
      assert.ok(['manifest', 'spare', 'log'].includes(this.kindOf(name)), 'One table kept the directory from opening')
      return 'opening named the file'
    }
    let outcome = 'all answers were right'
    const askAll = async () => {
      for (const answer of ANSWERS) {
        const rows = await answerOf(db, answer).catch(expectNamed)
        if (!rows) outcome = 'a query named the file'
        assert.deepEqual(rows, rows || answer.table !== this.tableOf(name) ? answer.rows : undefined, answer.cql)
      }
    }
    try {
      await askAll()
      if (this.random.chance(0.3)) {
        await db.execute('FLUSH')
        await db.execute('COMPACT').catch((error) => (this.tableOf(name) ? expectNamed(error) : Promise.reject(error)))
        await askAll()
      }
    } finally {
      await db.close()
    }
    return outcome
  }

  /** Throws if the reader of that kind of file does, which check and opening both go through. */
  read(name: string, bytes: Buffer) {
    const path = join(this.directory, name)
    const bytesOf = (asked: string) => (asked === path ? bytes : this.content.get(`commitlog/${basename(asked)}`))
    const files: FileSource = {
      kindOf: (asked) => (bytesOf(asked) ? 'file' : 'absent'),
      list: () =>
        [...this.content.keys()]
          .filter((one) => one.endsWith('.log'))
          .map((one) => ({ name: basename(one), isDirectory: false })),
      openToRead: (asked) => {
        const held = bytesOf(asked) as Buffer
        return { size: held.length, read: (at, length) => held.subarray(at, at + length), close: () => undefined }
      },
    }
    const kind = extname(name).slice(1)
    if (kind === 'log') recoverLog(files, this.directory, this.manifest, () => undefined)
    else if (kind === 'progress') decodeText(COPY_RECORD, path, bytes, () => undefined)
    else if (kind === 'manifest' || kind === 'spare') readManifestFile(files, path)
    else
      new TableFiles(files, this.directory, 0, this.manifest.seals)
        .open(kind as 'data', parseInt(basename(name)))
        .verify(() => undefined)
  }
}

const long = longRun()

test('a flipped bit in any byte, and a cut at any length, is met by the reader of its file', async () => {
  const run = await new Damage(new Random(long?.seed ?? 1)).prepare()
  const counts = new Tally()
  const step = long ? 1 : 331
  for (const [name, bytes] of [...run.content].filter(([name]) => name !== 'sibyl.yaml')) {
    run.read(name, bytes)
    for (let at = run.random.integer(0, step - 1); at < bytes.length; at += step) {
      const isNamed = (error: Error) => error.message.includes(join(run.directory, name))
      assert.throws(
        () => run.read(name, flipped(bytes, at, run.random.integer(0, 7))),
        isNamed,
        `${name} flipped at ${at}`,
      )
      assert.throws(() => run.read(name, bytes.subarray(0, at)), isNamed, `${name} cut at ${at}`)
      counts.add(run.kindOf(name))
    }
  }
  if (long) console.log(`${counts.total} bytes, each flipped and cut:\n${counts}`)
  expect(counts.total).toBeGreaterThan(300)
})

test('damage gives right answers or names its file, check finds it, and salvage gives a sound directory', async () => {
  const run = await new Damage(new Random(long?.seed ?? 1)).prepare()
  const [byKind, byHarm] = [new Tally(), new Tally()]
  for (let trial = 0; trial < (long?.count ?? KINDS.length); trial++) {
    const kind = run.random.weighted(...KINDS.map((one, at) => [at > 0 && at < 5 ? 3 : 1, () => one]))
    const wanted = long ? kind : KINDS[trial % KINDS.length]
    const name = run.random.pick([...run.content.keys()].filter((one) => run.kindOf(one) === wanted))
    const harm = long ? run.random.pick(HARMS) : HARMS[trial % HARMS.length]
    await described(`Trial ${trial}, ${harm} in ${name}`, run.trial(name, run.harm(name, harm)))
    byKind.add(wanted)
    byHarm.add(harm)
  }
  if (long) console.log(`${byKind.total} damaged directories:\n${[byKind, byHarm, run.outcomes].join('\n\n')}`)
  expect(byKind.size).toBe(KINDS.length)
})
