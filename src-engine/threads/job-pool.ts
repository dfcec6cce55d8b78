import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { cancelled, fromErrorData, SibylError } from '../errors'
import { Semaphore } from '../store'
import type { Job, JobResult, JobRunner } from '../store'
import type { JobReply, JobRequest } from './job-protocol'

/** At most four, since each may need much memory. Flushes have as many again, so that they never wait for a build. */
const WORKERS = Math.min(4, Math.max(2, availableParallelism()))
/** A worker that has had no job for this many milliseconds ends, which gives its memory back. */
const IDLE_LIFE = 5000
/** A cancelled job that has not stopped after this many milliseconds, as in a long sort, loses its worker. */
const GRACE = 50
/** These may be inside SQLite, which must not be cut off. They look for a cancel often enough. */
const NEVER_CUT_OFF: readonly Job['kind'][] = ['survey', 'load']

/** Runs jobs on worker threads, which start when they are needed. A worker that dies fails only its own job. */
export class JobPool implements JobRunner {
  private readonly slots: Semaphore = new Semaphore(WORKERS)
  private readonly urgentSlots: Semaphore = new Semaphore(WORKERS)
  private readonly idle: Map<Worker, NodeJS.Timeout> = new Map()

  run(job: Job, signal: AbortSignal | undefined, onProgress: (fraction: number) => void): Promise<JobResult> {
    return (job.urgent ? this.urgentSlots : this.slots).run(async () => {
      const stop = new Int32Array(new SharedArrayBuffer(4))
      const worker = this.take()
      let grace: NodeJS.Timeout | undefined
      let cutOff: Promise<unknown> | undefined
      const requestStop = (): void => {
        Atomics.store(stop, 0, 1)
        // Node closes the worker's files, and finishes its writes, before the worker counts as ended.
        if (!NEVER_CUT_OFF.includes(job.kind)) grace = setTimeout(() => (cutOff = worker.terminate()), GRACE)
      }
      signal?.addEventListener('abort', requestStop)
      if (signal?.aborted) requestStop()
      try {
        const reply = await ask(worker, { job, stop }, onProgress)
        if (!cutOff) this.rest(worker)
        if (reply.kind === 'failed') throw fromErrorData(reply.error)
        return reply.result
      } catch (error) {
        throw cutOff ? cancelled() : error
      } finally {
        clearTimeout(grace)
        signal?.removeEventListener('abort', requestStop)
        await cutOff
      }
    }, signal)
  }

  async close(): Promise<void> {
    await Promise.all([...this.idle.keys()].map((worker) => this.wake(worker).terminate()))
  }

  private take(): Worker {
    const [worker] = this.idle.keys()
    // The host's own flags, such as --input-type, are not meant for a worker.
    return worker ? this.wake(worker) : new Worker(join(__dirname, 'job-worker.js'), { execArgv: [] })
  }

  private rest(worker: Worker): void {
    worker.unref()
    this.idle.set(worker, setTimeout(() => void this.wake(worker).terminate(), IDLE_LIFE).unref())
  }

  private wake(worker: Worker): Worker {
    clearTimeout(this.idle.get(worker))
    this.idle.delete(worker)
    worker.ref()
    return worker
  }
}

/** Rejects only if the worker has died. */
function ask(
  worker: Worker,
  request: JobRequest,
  onProgress: (fraction: number) => void,
): Promise<Exclude<JobReply, { kind: 'progress' }>> {
  return new Promise((resolve, reject) => {
    let cause = 'it exited'
    const onError = (error: Error): void => void (cause = error.message)
    const onExit = (): void => reject(new SibylError('internal', `A background worker stopped: ${cause}`))
    const onMessage = (reply: JobReply): void => {
      if (reply.kind === 'progress') return onProgress(reply.fraction)
      worker.off('message', onMessage).off('error', onError).off('exit', onExit)
      resolve(reply)
    }
    worker.on('message', onMessage).on('error', onError).on('exit', onExit)
    const { job } = request
    worker.postMessage(request, job.kind === 'flush' ? job.chunks.map((chunk) => chunk.buffer) : [])
  })
}
