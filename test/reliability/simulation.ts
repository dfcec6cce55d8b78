import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { openDatabase, type HostedDatabase } from '../../src-engine/query'
import type { Settings } from '../../src-engine/store'
import { MemoryFileSystem } from '../support/memory-file-system'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { check, checkNoDamage, checkNoStrayFiles } from './checker'
import { inputFiles, type Step } from './steps'
import { clientOf, ticks, Workload, type Client, type Expectation, type States } from './workload'

/** So small that a few writes fill a memtable or a segment, and a load has several chunks. */
const SETTINGS = { memtableBytes: 40_000, logSegmentBytes: 2000, loadChunkBytes: 600, blockBytes: 256 }

/** Runs the workload on disks in memory, whose syncs take a seeded time, with a clock that moves at each step. */
export class Simulation {
  readonly random: Random
  readonly directory: string
  private readonly inputs = scratchFolder()
  private now = Date.UTC(2030, 0)

  constructor(seed: number) {
    this.random = new Random(seed)
    // Only the lock is a real file. In memory the two folders are still to be made.
    this.directory = join(this.inputs, 'new', 'data')
    mkdirSync(this.directory, { recursive: true })
  }

  async newDisk() {
    const files = new MemoryFileSystem(new Random(this.random.integer(0, 2 ** 30)))
    files.makeDirectory(this.inputs)
    await files.syncDirectory(join(this.inputs, '..'))
    for (const [path, content] of inputFiles(this.inputs)) files.put(path, content)
    return files
  }

  open(files: MemoryFileSystem, settings: Partial<Settings> = {}) {
    files.whileSyncing = () => ticks(this.random.pick([0, 0, 1, 3]))
    const clock = { now: () => this.now }
    return openDatabase(this.directory, { files, clock, settings: { ...SETTINGS, ...settings } })
  }

  workload(states: States) {
    return new Workload(states, this.random, this.inputs)
  }

  client(db: HostedDatabase): Client {
    return (request: Step['request'], work) => {
      this.now += 200
      return clientOf(db)(request, work)
    }
  }

  /** Lets the shortest TTLs run out first. */
  check(db: HostedDatabase, expected: Expectation) {
    this.now += 2000
    return check(db, expected)
  }

  checkNoDamage(files: MemoryFileSystem) {
    return checkNoDamage(files, this.directory, { now: () => this.now })
  }

  checkClosed(files: MemoryFileSystem) {
    assert.equal(files.openFiles, 0, 'Files are still open')
    checkNoStrayFiles(files, this.directory)
  }

  /** Opens the disk, checks it and closes it. */
  async verify(files: MemoryFileSystem, expected: Expectation) {
    const db = await this.open(files)
    await this.check(db, expected).finally(() => db.close())
    this.checkClosed(files)
  }
}

/** Counts by kind, for a run's summary. */
export class Tally extends Map<string, number> {
  get total() {
    return [...this.values()].reduce((sum, count) => sum + count, 0)
  }

  add(kind: string) {
    this.set(kind, (this.get(kind) ?? 0) + 1)
  }

  override toString() {
    const lines = [...this].sort(([a], [b]) => a.localeCompare(b, 'en'))
    return lines.map(([kind, count]) => `${count.toLocaleString('en-US').padStart(8)}  ${kind}`).join('\n')
  }
}

/** The seed and count of a long run, as its command sets them. */
export function longRun(): { seed: number; count: number } | undefined {
  return process.env.SIBYL_RELIABILITY ? JSON.parse(process.env.SIBYL_RELIABILITY) : undefined
}

/** Says where a check failed. */
export async function described<T>(where: string, task: Promise<T>) {
  try {
    return await task
  } catch (error) {
    throw Object.assign(error, { message: `${where}: ${error.message}` })
  }
}
