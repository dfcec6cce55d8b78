import { Worker } from 'node:worker_threads'
import { expect, onTestFinished } from 'vitest'
import { SibylError } from '../../src-engine/errors'
import { Random } from '../support/random.mjs'

/** Set by `npm run test:fuzz`. */
const LONG_RUN = JSON.parse(process.env.SIBYL_RELIABILITY ?? 'null')
const SAMPLE = { seed: 1, count: 500 }
const WATCHDOG = { mostBytes: 2 ** 30, mostMilliseconds: 30_000 }
/** What bad input may cause. Anything else is Sibyl's own fault. */
const REFUSALS = ['syntax', 'invalid', 'config', 'already-exists', 'function-failure', 'unsupported']

/** One fuzzer's run. It gathers each distinct fault with its first input, so that one run shows them all. */
export class Fuzzing {
  readonly random: Random
  private readonly count: number
  private tried = 0
  private refused = 0
  private readonly faults = new Map<string, string>()
  private readonly state = new Int32Array(new SharedArrayBuffer(8))
  private readonly text = new Uint8Array(new SharedArrayBuffer(2 ** 14))

  /** `share` is its part of the run's count of inputs. */
  constructor(
    private readonly name: string,
    share: number,
    private readonly refusals: readonly string[] = REFUSALS,
  ) {
    const { seed, count } = LONG_RUN ?? SAMPLE
    this.random = new Random(Math.imul(seed, 0x2545f491))
    this.count = Math.ceil(count * share)
    const workerData = { ...WATCHDOG, state: this.state, text: this.text }
    const watchdog = new Worker(new URL('watchdog.mjs', import.meta.url), { workerData })
    onTestFinished(async () => void (await watchdog.terminate()))
  }

  get goesOn() {
    return this.tried < this.count
  }

  /** Counts one input. Undefined if it was refused. */
  async try<T>(input: string | Buffer, run: () => T | Promise<T>): Promise<T | undefined> {
    this.tried++
    return this.also(input, run, () => this.refused++)
  }

  /** Another use of an input, or a step between two. */
  async also<T>(input: string | Buffer, run: () => T | Promise<T>, onRefusal = () => {}): Promise<T | undefined> {
    const spelled = typeof input === 'string' ? JSON.stringify(input) : `0x${input.toString('hex')}`
    const label = `${this.name}, input ${this.tried}: ${spelled}`
    Atomics.store(this.state, 1, new TextEncoder().encodeInto(label, this.text).written)
    Atomics.add(this.state, 0, 1)
    try {
      return await run()
    } catch (error) {
      const cause = error.cause ?? error
      const kind = String(cause.stack).split('\n    at ')[1] ?? cause.message
      if (error instanceof SibylError && this.refusals.includes(error.code)) onRefusal()
      else if (!this.faults.has(kind)) this.faults.set(kind, `${label.slice(0, 2000)}\n${cause.stack.slice(0, 1500)}`)
      return undefined
    }
  }

  /** A fuzzer whose inputs are all refused, or all accepted, tries little. */
  finish() {
    const { name, tried, refused, faults } = this
    if (LONG_RUN) {
      const peak = process.resourceUsage().maxRSS >> 10
      console.log(`${name}: ${tried} inputs, ${refused} refused, ${faults.size} faults; ${peak} MiB at the most`)
    }
    if (faults.size > 0) throw new Error([...faults.values()].join('\n\n'))
    expect(refused).toBeGreaterThan(0)
    expect(refused).toBeLessThan(tried)
  }
}

/** For a step that no earlier input may make fail, not even with a refusal. */
export function mustWork<T>(step: Promise<T>) {
  return step.catch((error) => Promise.reject(new Error(error.message, { cause: error.cause ?? error })))
}
