import { expect, test } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import { Random } from '../support/random.mjs'
import { inWorker, Killings } from './killings'
import { openFilesUnder } from './open-files'
import { longRun } from './simulation'

test('SIGKILL amid writes, flushes, compactions, builds and recovery loses nothing acknowledged', async () => {
  const long = longRun()
  const run = new Killings(new Random(long?.seed ?? 1))
  const kills = long?.count ?? 2
  await run.kill(kills, long ? 8 : 3)
  if (long) console.log(`${kills} kills, ${run}`)
  expect(run.acknowledged).toBeGreaterThan(kills)
})

test('a worker that is ended with its directory open loses nothing, and leaves no file open or locked', async () => {
  const long = longRun()
  const random = new Random(long?.seed ?? 1)
  const run = new Killings(random)
  run.startAnew()
  const ends = Math.ceil((long?.count ?? 1) / 20)
  for (let end = 0; end < ends; end++) {
    await run.round(inWorker(), random.integer(1, 3))
    expect(openFilesUnder(run.directory)).toEqual([])
  }
  await (await openDatabase(run.directory)).close()
  if (long) console.log(`${ends} workers were ended with their directory open.`)
})
