import { onTestFinished } from 'vitest'
import { viewFilter } from '../../src-engine/query/where/view-filter'
import { nodeFileSystem } from '../../src-engine/storage'
import { inlineJobRunner, type Job, type JobRunner, type Settings } from '../../src-engine/store'
import { scratchFolder } from '../support/scratch'
import { openInKeyspace } from './open-table'

/** A database whose clock moves only by `sleep`, and in which `hold` keeps the next job of a kind from starting. */
export async function openWithHeldJobs(settings: Partial<Settings> = {}) {
  let now = Date.UTC(2030, 0)
  const inline = inlineJobRunner(nodeFileSystem, viewFilter)
  const holds = new Map<Job['kind'], () => Promise<void>>()
  const runner: JobRunner = {
    ...inline,
    async run(job, ...rest) {
      const wait = holds.get(job.kind)
      holds.delete(job.kind)
      await wait?.()
      return inline.run(job, ...rest)
    },
  }
  const db = await openInKeyspace(scratchFolder(), { runner, settings, clock: { now: () => now } })

  function hold(kind: Job['kind']) {
    const [reached, released] = [Promise.withResolvers<undefined>(), Promise.withResolvers<undefined>()]
    holds.set(kind, () => {
      reached.resolve(undefined)
      return released.promise
    })
    const release = () => released.resolve(undefined)
    onTestFinished(release)
    return { reached: reached.promise, release }
  }
  return { db, hold, sleep: (seconds: number) => void (now += seconds * 1000) }
}
