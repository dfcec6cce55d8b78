import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { fromErrorData, SibylError } from '../errors'
import { Semaphore } from '../store'
import type { Job, JobResult, JobRunner } from '../store'
import type { JobReply, JobRequest } from './job-protocol'

/** At most four, since each may need much memory. Flushes have as many again, so that they never wait for a build. */
const WORKERS = Math.min(4, Math.max(2, availableParallelism()))
/** A worker that has had no job for this many milliseconds ends, which gives its memory back. */
const IDLE_LIFE = 5000

/** Runs jobs on worker threads, which start when they are needed. A worker that dies fails only its own job. */
export class JobPool implements JobRunner {
  private readonly slots: Semaphore = new Semaphore(WORKERS)
  private readonly urgentSlots: Semaphore = new Semaphore(WORKERS)
  private readonly idle: Map<Worker, NodeJS.Timeout> = new Map()

  run(job: Job, signal: AbortSignal | undefined, onProgress: (fraction: number) => void): Promise<JobResult> {
    return (job.urgent ? this.urgentSlots : this.slots).run(async () => {
      const stop = new Int32Array(new SharedArrayBuffer(4))
      const requestStop = (): void => void Atomics.store(stop, 0, 1)
      signal?.addEventListener('abort', requestStop)
      if (signal?.aborted) requestStop()
      try {
        const worker = this.take()
        const reply = await ask(worker, { job, stop }, onProgress)
        this.rest(worker)
        if (reply.kind === 'failed') throw fromErrorData(reply.error)
        return reply.result
      } finally {
        signal?.removeEventListener('abort', requestStop)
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
