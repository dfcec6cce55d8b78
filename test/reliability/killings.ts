import { fork } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { expect, onTestFinished } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import { nodeFileSystem } from '../../src-engine/storage'
import type { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { check, checkNoDamage, checkNoStrayFiles } from './checker'
import { described, Tally } from './simulation'
import { inputFiles, type Request } from './steps'
import { clientOf, NOTHING, Workload, WRITER_LANES, type States } from './workload'

const HOST = join(import.meta.dirname, 'host.mjs')
/** Each directory is killed so many times in a row, and recovers from each by itself. */
const KILLS_PER_DIRECTORY = 25
const LEAST_WRITES = 5

interface Reply {
  readonly id: number
  readonly error?: string
  readonly background?: string[]
}

/** Something that runs `host.mjs`, and can be ended at once. */
interface Host {
  send(message: object): void
  onReply(listener: (reply: Reply) => void): void
  /** Resolves once every reply that it sent has been heard. */
  end(): Promise<unknown>
}

function inProcess(): Host {
  const child = fork(HOST, { execArgv: [] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const ended = once(child, 'close')
  return {
    send: (message) => void child.send(message, () => undefined),
    onReply: (listener) => child.on('message', listener),
    async end() {
      child.kill('SIGKILL')
      expect(await ended).toEqual([null, 'SIGKILL'])
    },
  }
}

export function inWorker(): Host {
  const worker = new Worker(HOST, { execArgv: [] })
  onTestFinished(async () => void (await worker.terminate()))
  return {
    send: (message) => worker.postMessage(message),
    onReply: (listener) => worker.on('message', listener),
    end: () => worker.terminate(),
  }
}

/** Runs the workload in a host on real files, ends the host, and checks what is left. */
export class Killings {
  readonly during = new Tally()
  acknowledged = 0
  private readonly folder = scratchFolder()
  readonly directory: string
  private states: States = NOTHING

  /** The directory lies on `disk`, which loses power after each kill. */
  constructor(
    private readonly random: Random,
    private readonly disk?: { readonly path: string; cutPower(): void; sync(): void },
  ) {
    this.directory = join(disk?.path ?? this.folder, 'data')
    for (const [path, content] of inputFiles(this.folder)) writeFileSync(path, content)
  }

  startAnew() {
    rmSync(this.directory, { recursive: true, force: true })
    mkdirSync(this.directory)
    writeFileSync(join(this.directory, 'sibyl.yaml'), 'memtable_heap_space: 96KiB')
    this.disk?.sync()
    this.states = NOTHING
  }

  /** Every fifth kill falls in the opening. The others follow at most so many statements that are no writes. */
  async kill(times: number, statements: number) {
    for (let kill = 0; kill < times; kill++) {
      if (kill % KILLS_PER_DIRECTORY === 0) this.startAnew()
      const after = kill % 5 === 1 ? 0 : this.random.integer(1, statements)
      await described(`Kill ${kill + 1}`, this.round(inProcess(), after))
    }
  }

  toString() {
    return `after ${this.acknowledged} acknowledgements. In progress were:\n${this.during}`
  }

  /** Ends the host soon after so many statements of the lanes that do not write, or with none while it opens the directory. */
  async round(host: Host, statements: number) {
    const { random } = this
    const workload = new Workload(this.states, random, this.folder)
    const waiting = new Map<number, PromiseWithResolvers<unknown>>([[0, Promise.withResolvers()]])
    const ready = waiting.get(0).promise
    let [lastId, background, isOver] = [0, [] as string[], false]
    host.onReply(({ id, error, ...reply }) => {
      background = reply.background ?? background
      if (error) waiting.get(id).reject(new Error(error))
      else waiting.get(id).resolve(undefined)
      waiting.delete(id)
    })
    const ask = (request: Request) => {
      if (isOver) return Promise.reject(new Error('no answer'))
      waiting.set(++lastId, Promise.withResolvers())
      host.send({ id: lastId, request })
      return waiting.get(lastId).promise
    }
    let writes = 0
    const due = Promise.withResolvers()
    const client = async (request: Request, work: string) => {
      await ask(request)
      this.acknowledged++
      if (work === 'write' || work === 'batch') writes++
      else if (--statements <= 0 && writes >= LEAST_WRITES) due.resolve(undefined)
    }

    await ready
    let isOpen = false
    const working = ask(['open', this.directory])
      .then(() => (isOpen = true))
      .then(() => workload.found(ask))
      .then(() => workload.run(client, Infinity))
      .catch((error) => [error])
    if (statements > 0) await Promise.race([due.promise, working])
    await setTimeout(random.integer(0, 25))
    const running = [...workload.running.values()].map(({ work }) => (work === 'batch' ? 'write' : work))
    const byItself = background.map((activity) => (activity.startsWith('Flushing') ? 'flush' : 'compaction'))
    for (const work of new Set(isOpen ? [...running, ...byItself] : ['recovery'])) this.during.add(work)
    await host.end()
    this.disk?.cutPower()
    isOver = true
    for (const { reject } of waiting.values()) reject(new Error('no answer'))
    expect((await working).filter(({ message }) => message !== 'no answer')).toEqual([])
    await this.checkCopy(workload)
  }

  /** The directory itself is left as it is, for the next host to recover. */
  private async checkCopy({ expected }: Workload) {
    const copy = join(this.folder, 'copy')
    rmSync(copy, { recursive: true, force: true })
    cpSync(this.directory, copy, { recursive: true })
    // By then the shortest TTLs have run out.
    let ahead = 5000
    const clock = { now: () => Date.now() + ahead }
    if (existsSync(join(copy, 'sibyl.manifest'))) await checkNoDamage(nodeFileSystem, copy, clock)
    const db = await openDatabase(copy, { clock })
    try {
      this.states = await check(db, expected)
      const further = new Workload(this.states, this.random, this.folder)
      await further.found(clientOf(db))
      await Promise.all(WRITER_LANES.map((lane) => further.perform(clientOf(db), lane)))
      ahead *= 2
      await check(db, further.expected)
    } finally {
      await db.close()
    }
    checkNoStrayFiles(nodeFileSystem, copy)
  }
}
