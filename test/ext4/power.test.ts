import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Killings } from '../reliability/killings'
import { longRun } from '../reliability/simulation'
import { Random } from '../support/random.mjs'
import { Ext4Disk } from './disk'

function prepared() {
  const disk = new Ext4Disk(64)
  onTestFinished(() => disk.remove())
  return { disk, run: new Killings(new Random(longRun()?.seed ?? 1), disk) }
}

test('a kill, with the loss of all that ext4 has not written, loses nothing acknowledged', async () => {
  const { run } = prepared()
  const cuts = longRun()?.count ?? 2
  await run.kill(cuts, 8)
  console.log(`${cuts} cuts, ${run}`)
  expect(run.acknowledged).toBeGreaterThan(cuts)
})

test('the same cut does lose writes that are not synced', async () => {
  const { disk, run } = prepared()
  const startAnew = run.startAnew.bind(run)
  run.startAnew = () => {
    startAnew()
    writeFileSync(join(run.directory, 'sibyl.yaml'), 'commitlog_sync: periodic\ncommitlog_sync_period: 60m')
    disk.sync()
  }
  await expect(run.kill(25, 8)).rejects.toThrow(/^Kill \d+: Expected values to be strictly deep-equal/)
})
