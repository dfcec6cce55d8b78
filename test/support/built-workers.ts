// Import this first. A worker's file lies beside its client only in the build, so workers are started from there.
import { basename, join } from 'node:path'
import type { WorkerOptions } from 'node:worker_threads'
import { vi } from 'vitest'

vi.mock('node:worker_threads', async (original) => {
  const threads = await original<typeof import('node:worker_threads')>()
  class Worker extends threads.Worker {
    constructor(path: string, { workerData }: WorkerOptions = {}) {
      super(join(import.meta.dirname, '../../out/main', basename(path)), { workerData })
    }
  }
  return { ...threads, Worker }
})
