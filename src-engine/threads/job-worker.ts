import { parentPort } from 'node:worker_threads'
import { cancelled, toErrorData } from '../errors'
import { viewFilter } from '../query'
import { nodeFileSystem } from '../storage'
import { runJob } from '../store'
import type { JobReply, JobRequest } from './job-protocol'

/** Progress is reported in steps of at least this share. */
const PROGRESS_STEP = 0.01

function reply(message: JobReply): void {
  parentPort?.postMessage(message)
}

parentPort?.on('message', ({ job, stop }: JobRequest) => {
  let reported = -PROGRESS_STEP
  const tick = (fraction?: number): void => {
    if (Atomics.load(stop, 0) !== 0) throw cancelled()
    if (fraction === undefined || fraction < reported + PROGRESS_STEP) return
    reported = fraction
    reply({ kind: 'progress', fraction })
  }
  runJob(job, nodeFileSystem, viewFilter, tick).then(
    (result) => reply({ kind: 'done', result }),
    (error: unknown) => reply({ kind: 'failed', error: toErrorData(error) }),
  )
})
