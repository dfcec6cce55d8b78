import { setImmediate } from 'node:timers/promises'
import type { HostedDatabase } from '../../src-engine/query'
import type { Random } from '../support/random.mjs'
import { foundationStep, loadSteps, SCHEMA_STEPS, UPKEEP_STEPS, WRITERS, writerStep } from './steps'
import type { Request, State, Step } from './steps'

// A lane is a client that waits for each answer, and changes only what is its own. Lanes run side by side.

export const WRITER_LANES = Array.from({ length: WRITERS }, (_, writer) => `writer ${writer}`)
export const LANES = [...WRITER_LANES, 'schema', 'loads', 'upkeep']

export type States = Readonly<Record<string, State>>
/** For each lane, the states that a directory may hold. The first is the acknowledged one. */
export type Expectation = Readonly<Record<string, readonly State[]>>
export type Client = (request: Request, work: string) => Promise<unknown>

export const NOTHING: States = Object.fromEntries(LANES.map((lane) => [lane, {}]))

export const clientOf =
  (db: HostedDatabase): Client =>
  ([method, ...values]) =>
    db[method](...values)

export const exactly = (states: States): Expectation => Object.fromEntries(LANES.map((lane) => [lane, [states[lane]]]))

export async function ticks(count: number) {
  for (let tick = 0; tick < count; tick++) await setImmediate()
}

/** Gives steps, and knows at each moment what a crash may leave. */
export class Workload {
  /** Replaced at each change. */
  expected: Expectation
  /** The step that each lane is waiting for. */
  readonly running = new Map<string, Step>()
  /** With periodic syncs, any earlier state may be left too. */
  mayLoseWrites = false
  private readonly turns: Record<string, number> = {}
  private serial: number

  /** `inputs` is the folder that holds `inputFiles`. */
  constructor(
    states: States,
    private readonly random: Random,
    private readonly inputs: string,
  ) {
    this.expected = exactly(states)
    this.serial = random.integer(1, 900_000)
  }

  get acknowledged(): States {
    return Object.fromEntries(LANES.map((lane) => [lane, this.expected[lane][0]]))
  }

  /** The lanes that do not write go round their kinds of step, so that a short history has them all. */
  next(lane: string): Step {
    const { random } = this
    const [state] = this.expected[lane]
    if (WRITER_LANES.includes(lane)) return writerStep(WRITER_LANES.indexOf(lane), state, random, this.serial++)
    const steps = { schema: SCHEMA_STEPS, loads: loadSteps(this.inputs), upkeep: UPKEEP_STEPS }[lane]
    this.turns[lane] = (this.turns[lane] ?? random.integer(0, steps.length)) + 1
    return steps[this.turns[lane] % steps.length](state, random)
  }

  /** A step that fails must not take effect, unless its error says that it may, or it got no answer. */
  async perform(client: Client, lane: string, step = this.next(lane)) {
    const before = this.expected[lane]
    const after = Object.fromEntries(
      Object.entries({ ...before[0], ...step.change }).filter(([, value]) => value !== undefined),
    )
    const allow = (states: readonly State[]) => (this.expected = { ...this.expected, [lane]: states })
    allow([...before, after])
    this.running.set(lane, step)
    try {
      await client(step.request, step.work)
      allow(this.mayLoseWrites ? [after, ...before] : [after])
    } catch (error) {
      if (!/may still take effect|no answer/.test(error.message)) allow(before)
      throw error
    } finally {
      this.running.delete(lane)
    }
  }

  /** Creates whichever of the first tables and indexes are missing. */
  async found(client: Client) {
    const next = () => foundationStep(this.expected.schema[0])
    for (let step = next(); step; step = next()) await this.perform(client, 'schema', step)
  }

  /** Each lane that does not write takes so many steps, and the writers go on until then. Gives the errors that ended lanes. */
  async run(client: Client, steps: number) {
    const { random } = this
    let unfinished = LANES.length - WRITERS
    const runLane = async (lane: string) => {
      const writes = WRITER_LANES.includes(lane)
      try {
        for (let step = 0; writes ? unfinished > 0 : step < steps; step++) {
          await ticks(random.pick([0, 1, 10, 60]))
          await this.perform(client, lane)
        }
      } finally {
        if (!writes) unfinished--
      }
    }
    const ends = await Promise.allSettled(LANES.map(runLane))
    return ends.flatMap((end) => (end.status === 'rejected' ? [end.reason] : []))
  }
}
