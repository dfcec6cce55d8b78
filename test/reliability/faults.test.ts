import { basename } from 'node:path'
import { expect, test } from 'vitest'
import type { HostedDatabase } from '../../src-engine/query'
import { systemError, type MemoryFileSystem } from '../support/memory-file-system'
import { described, longRun, Simulation, Tally } from './simulation'
import type { Step } from './steps'
import { exactly, NOTHING, ticks, WRITER_LANES, type States, type Workload } from './workload'

/** From one step of I/O on: that step fails, all changes do, all I/O does, or the disk has no more room. */
const FAULTS = ['one step fails', 'changes keep failing', 'all I/O keeps failing', 'the disk fills'] as const
type Fault = (typeof FAULTS)[number]

interface Place {
  readonly number: number
  readonly operation: string
  readonly path: string
  readonly changes: boolean
}

/** A directory, and the steps that are run on it side by side, by lane. With none, the opening meets the fault. */
interface Scene {
  readonly disk: MemoryFileSystem
  readonly states: States
  readonly steps: readonly [lane: string, step: Step][]
}

function watch(files: MemoryFileSystem, onStep: (place: Place) => void) {
  let number = 0
  files.beforeChange = (operation, path) => onStep({ number: number++, operation, path, changes: true })
  files.beforeRead = (operation, path) => onStep({ number: number++, operation, path, changes: false })
}

function faultsAt({ operation, changes }: Place) {
  return FAULTS.filter((fault) =>
    fault === 'the disk fills' ? operation === 'write' : fault !== 'changes keep failing' || changes,
  )
}

async function untilIdle(db: HostedDatabase) {
  for (let tick = 0; (await db.ask('backgroundWork', null)).length > 0; tick++) {
    expect(tick, 'Background work never ends').toBeLessThan(100_000)
    await ticks(1)
  }
}

function expectClear(error: Error & { code: string }, fault: Fault) {
  const cause = fault === 'the disk fills' ? 'the disk is full' : 'the disk reports an input/output error'
  if (error.code !== 'io') throw error
  expect(error.message).toMatch(new RegExp(`^Cannot [a-z ]+ \\S*sibyl-\\S+: ${cause}`))
}

class Faults extends Simulation {
  readonly outcomes = new Tally()

  /** Each kind of step in turn, with a write beside it, on a directory that has been through the steps before. */
  async *scenes(rounds: number): AsyncGenerator<Scene> {
    const workload = this.workload(NOTHING)
    let disk = await this.newDisk()
    const advance = async (task: (db: HostedDatabase) => Promise<unknown>) => {
      const db = await this.open(disk)
      await task(db)
      await untilIdle(db)
      const killed = disk.afterKill()
      await db.close()
      disk = killed
    }
    await advance((db) => workload.found(this.client(db)).then(() => workload.run(this.client(db), 1)))
    for (let round = 0; round < rounds; round++) {
      if (round % 6 === 0) yield { disk, states: workload.acknowledged, steps: [] }
      for (const lane of ['schema', 'loads', 'upkeep', WRITER_LANES[0]]) {
        const steps = [lane, WRITER_LANES[1]].map((one): [string, Step] => [one, workload.next(one)])
        yield { disk, states: workload.acknowledged, steps }
        await advance((db) => Promise.all(steps.map((step) => workload.perform(this.client(db), ...step))))
      }
    }
  }

  async placesIn({ disk, states, steps }: Scene) {
    const [files, places] = [disk.afterKill(), [] as Place[]]
    const note = () => watch(files, (place) => void places.push(place))
    if (steps.length === 0) note()
    const db = await this.open(files)
    if (steps.length > 0) note()
    await this.attempt(db, this.workload(states), steps)
    await untilIdle(db)
    watch(files, () => undefined)
    await db.close()
    return places
  }

  async trial({ disk, states, steps }: Scene, at: number, fault: Fault) {
    const { random, outcomes } = this
    const files = disk.afterKill()
    const workload = this.workload(states)
    let ioSteps = 0
    const arm = () =>
      watch(files, ({ number, operation, path, changes }) => {
        ioSteps++
        if (number < at) return
        if (fault === 'the disk fills') files.capacity = Math.min(files.capacity, files.bytesUsed + 20)
        else if (fault === 'one step fails' ? number === at : changes || fault === 'all I/O keeps failing')
          throw systemError('EIO', operation, path)
      })
    const heal = () => {
      watch(files, () => undefined)
      files.capacity = Infinity
    }

    if (steps.length === 0) arm()
    const db: HostedDatabase = await this.open(files).catch((error) => {
      expectClear(error, fault)
      expect(fault, 'A full disk keeps the directory from opening').not.toBe('the disk fills')
      expect(files.openFiles).toBe(0)
      outcomes.add('an opening was refused, and worked later')
      heal()
      return this.open(files)
    })
    const left: [MemoryFileSystem, Workload['expected']][] = []
    try {
      if (steps.length > 0) arm()
      const failures = await this.attempt(db, workload, steps)
      for (const { error } of failures) {
        expectClear(error, fault)
        outcomes.add(/may still/.test(error.message) ? 'an error said that it may take effect' : 'a step was refused')
      }
      await untilIdle(db)
      const ioWhenIdle = ioSteps
      await ticks(20)
      expect(ioSteps, 'Something keeps trying').toBe(ioWhenIdle)
      left.push([random.chance(0.5) ? files.afterKill() : files.afterPowerCut(random), workload.expected])

      if (fault !== 'changes keep failing' && fault !== 'the disk fills') heal()
      await described('While the fault lasts', this.check(db, exactly(workload.acknowledged)))
      heal()
      for (const { lane, step } of failures) await workload.perform(this.client(db), lane, step)
      await workload.perform(this.client(db), WRITER_LANES[2])
      await untilIdle(db)
      left.push([files.afterPowerCut(random), workload.expected])
    } finally {
      heal()
      await db.close()
    }
    expect(files.openFiles, 'Files are still open').toBe(0)
    if (fault === 'the disk fills') this.checkClosed(files)
    for (const [one, expected] of left) await described('After a crash', this.verify(one, expected))
  }

  /** Fails one read of the checker's queries, if they make that many. */
  async failedRead({ disk, states }: Scene, at: number) {
    const files = disk.afterKill()
    const db = await this.open(files)
    await untilIdle(db)
    let reads = 0
    files.beforeRead = (operation, path) => {
      if (reads++ === at) throw systemError('EIO', operation, path)
    }
    await this.check(db, exactly(states)).catch((error) => {
      expectClear(error, 'one step fails')
      this.outcomes.add('a query failed, and was right the next time')
      return this.check(db, exactly(states))
    })
    watch(files, () => undefined)
    await db.close()
    this.checkClosed(files)
    return reads
  }

  private async attempt(db: HostedDatabase, workload: Workload, steps: Scene['steps']) {
    const ends = steps.map(([lane, step]) =>
      workload.perform(this.client(db), lane, step).then(
        () => [],
        (error) => [{ lane, step, error }],
      ),
    )
    return (await Promise.all(ends)).flat()
  }
}

test('a disk that fails or fills at any step gives a clear error, loses nothing, and works again', async () => {
  const long = longRun()
  const run = new Faults(long?.seed ?? 1)
  const [byWork, byFault, byOperation] = [new Tally(), new Tally(), new Tally()]
  const rounds = long ? 12 : 6
  const perScene = long ? Math.ceil(long.count / (rounds * 4)) : 2
  let possible = 0
  for await (const scene of run.scenes(rounds)) {
    const work = scene.steps[0]?.[1].work ?? 'recovery'
    if (!long && byWork.has(work)) continue
    const places = await run.placesIn(scene)
    // Reads are many and alike, and must not crowd out the changes.
    const [changes, reads] = [true, false].map((changing) =>
      places
        .filter((place) => place.changes === changing)
        .flatMap((place) => faultsAt(place).map((fault) => ({ place, fault }))),
    )
    possible += changes.length + reads.length
    const filling = changes.filter(({ fault }) => fault === 'the disk fills')
    const some = [
      ...run.random.sample(filling, Math.floor(perScene * 0.25 + run.random.fraction())),
      ...run.random.sample(
        changes.filter((one) => !filling.includes(one)),
        Math.round(perScene * 0.5),
      ),
    ]
    for (const { place, fault } of [...some, ...run.random.sample(reads, Math.max(1, perScene - some.length))]) {
      const where = `In ${work}, ${fault} at ${place.operation} ${basename(place.path)}`
      await described(where, run.trial(scene, place.number, fault))
      byWork.add(work)
      byFault.add(fault)
      byOperation.add(place.operation)
    }
    if (scene.steps.length > 0) continue
    const queryReads = Array.from({ length: await run.failedRead(scene, -1) }, (_, at) => at)
    for (const at of run.random.sample(queryReads, perScene * 3)) {
      await described(`In a query, at read ${at}`, run.failedRead(scene, at))
      byWork.add('query')
      byFault.add('one step fails')
    }
    possible += queryReads.length
  }
  if (long)
    console.log(
      `${byWork.total} of ${possible} possible faults:\n${[byWork, byFault, byOperation, run.outcomes].join('\n\n')}`,
    )
  expect(byFault.size).toBe(FAULTS.length)
  expect(run.outcomes.get('a step was refused')).toBeGreaterThan(byWork.total / 3)
})
