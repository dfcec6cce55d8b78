import { AsyncLocalStorage } from 'node:async_hooks'
import { basename } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import type { HostedDatabase } from '../../src-engine/query'
import { LOG_FOLDER, LOG_MARK } from '../../src-engine/storage/directory/file-names'
import { Upkeep } from '../../src-engine/store/upkeep'
import type { MemoryFileSystem } from '../support/memory-file-system'
import { described, longRun, Simulation, Tally } from './simulation'
import { exactly, LANES, NOTHING, WRITER_LANES, type Client, type Expectation, type Workload } from './workload'

const KINDS = [
  ...['write', 'view update', 'flush', 'compaction', 'view build', 'index replacement', 'denormalized table'],
  ...['SASI', 'SAI', 'legacy', 'vector'].map((kind) => `index build, ${kind}`),
  ...['create', 'alter', 'drop', 'truncate', 'COPY', 'import', 'import with its table'],
  ...['creating the directory', 'closing', 'recovery'],
]
/** Two rounds of each lane's kinds of step: one makes, and one drops or replaces. */
const STEPS = 12

interface Cut {
  readonly work: string
  readonly place: string
  readonly files: MemoryFileSystem
  readonly expected: Expectation
  /** The process was killed at this point, and the power fails only after the next has opened the directory. */
  readonly killed: boolean
}

const currentWork = new AsyncLocalStorage<string>()

/** Work that starts by itself would count as that of the statement which set it off. */
function nameBackgroundWork() {
  for (const [method, work] of Object.entries({ flush: 'flush', compactIfDue: 'compaction' })) {
    const original = Upkeep.prototype[method]
    Upkeep.prototype[method] = function (...values: unknown[]) {
      return currentWork.run(work, () => original.apply(this, values))
    }
    onTestFinished(() => void (Upkeep.prototype[method] = original))
  }
}

/** Frames are shared, so a step of the log belongs to the writes that are waiting. */
function workAt(operation: string, path: string, workload: Workload | undefined) {
  const work = currentWork.getStore() as string
  const isOfLog = path.includes(LOG_FOLDER) || path.endsWith(LOG_MARK)
  if (!workload || work === 'closing' || operation === 'remove' || !isOfLog) return work
  const changesView = [...workload.running.values()].some((step) => step.work === 'batch')
  return changesView && workload.expected.schema[0]['ks.items_view'] ? 'view update' : 'write'
}

class PowerCuts extends Simulation {
  readonly cuts = new Tally()
  readonly extras = new Tally()

  /** Runs the workload from an absent directory to closing, and gives what a cut before each change would leave. */
  async history(periodic: boolean) {
    const files = await this.newDisk()
    const workload = this.workload(NOTHING)
    workload.mayLoseWrites = periodic
    const cuts: Cut[] = []
    let isOpen = false
    files.beforeChange = (operation, path) => {
      const work = workAt(operation, path, isOpen ? workload : undefined)
      cuts.push(this.cut(files, work, `${operation} ${basename(path)}`, workload.expected))
    }
    const settings = { syncPeriod: periodic ? 3_600_000 : 0 }
    const db = await currentWork.run('creating the directory', () => this.open(files, settings))
    isOpen = true
    await workload.found(this.client(db))
    expect(await workload.run(this.client(db), STEPS)).toEqual([])
    await currentWork.run('closing', () => db.close())
    cuts.push(this.cut(files, 'closing', 'its end', exactly(workload.acknowledged)))
    this.checkClosed(files)
    return cuts
  }

  override client(db: HostedDatabase): Client {
    return (request, work) => currentWork.run(work, () => super.client(db)(request, work))
  }

  /** Recovers, checks, takes more steps, and survives another cut. With `nests`, recovery is cut at each of its changes too. */
  async recover({ work, place, files, expected, killed }: Cut, nests: boolean, depth = 0): Promise<void> {
    const { random } = this
    const inner: Cut[] = []
    if (nests)
      files.beforeChange = (operation, path) =>
        void inner.push(
          this.cut(files, 'recovery', `${operation} ${basename(path)}, after ${work}: ${place}`, expected),
        )

    const recoverOnce = async () => {
      const isChecked = random.chance(0.1)
      // A directory that was never finished is none that could be checked.
      if (isChecked && work !== 'creating the directory' && !place.includes('creating')) await this.checkNoDamage(files)
      const db = await this.open(files)
      const later: [MemoryFileSystem, Expectation][] = []
      try {
        files.beforeChange = () => undefined
        const workload = this.workload(await this.check(db, expected))
        // What a query has seen must stay, also if it was never acknowledged.
        if (killed) later.push([files.afterPowerCut(random), workload.expected])
        await workload.found(this.client(db))
        const lanes = new Set([random.pick(WRITER_LANES), random.pick(random.chance(0.2) ? LANES : WRITER_LANES)])
        await Promise.all([...lanes].map((lane) => workload.perform(this.client(db), lane)))
        later.push([files.afterPowerCut(random), workload.expected])
      } finally {
        await db.close()
      }
      this.checkClosed(files)
      if (isChecked) await this.checkNoDamage(files)
      if (isChecked) this.extras.add('were also verified as by "sibyl check", before and after recovery')
      for (const [left, expectedThen] of later) await described('After the next cut', this.verify(left, expectedThen))
    }
    await described(`${killed ? 'Killed' : 'Cut'} in ${work}, at ${place}`, recoverOnce())
    this.cuts.add(work)
    if (killed) this.extras.add('were kills, with the power cut after the next opening')
    if (depth > 1) this.extras.add('fell in the recovery from a cut in recovery')
    for (const cut of inner) await this.recover(cut, depth === 0 && random.chance(0.05), depth + 1)
  }

  private cut(files: MemoryFileSystem, work: string, place: string, expected: Expectation): Cut {
    const killed = this.random.chance(0.15)
    return { work, place, expected, killed, files: killed ? files.afterKill() : files.afterPowerCut(this.random) }
  }
}

test('a power cut at any change of a file loses nothing acknowledged', async () => {
  nameBackgroundWork()
  const long = longRun()
  const run = new PowerCuts(long?.seed ?? 1)
  const { random, cuts, extras } = run
  let histories = 0
  do {
    const periodic = histories++ % 5 === 3
    const all = await described(`History ${histories}`, run.history(periodic))
    const chosen = long
      ? all
      : KINDS.flatMap((kind) =>
          random.sample(
            all.filter(({ work }) => work === kind),
            2,
          ),
        )
    for (const [place, cut] of chosen.entries()) {
      await run.recover(cut, place % (long ? 100 : 30) === 10)
      if (periodic) extras.add('had periodic syncs, which may lose the last writes')
    }
  } while (cuts.total < (long?.count ?? 0))

  if (long) console.log(`${cuts.total} crash points in ${histories} histories:\n${cuts}\nOf these,\n${extras}`)
  expect([...cuts.keys()].sort()).toEqual(KINDS.toSorted())
})
