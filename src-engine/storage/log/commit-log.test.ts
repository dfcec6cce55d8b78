import { expect, test } from 'vitest'
import { MemoryFileSystem } from '../../../test/support/memory-file-system'
import { newManifest } from '../directory/manifest'
import { CommitLog } from './commit-log'
import { recoverLog } from './log-recovery'

test('a write whose frame would be too large to recover is refused alone', async () => {
  const files = new MemoryFileSystem()
  for (const folder of ['/data', '/data/commitlog']) files.makeDirectory(folder)
  const manifest = newManifest()
  const recovered = recoverLog(files, '/data', manifest, () => undefined)
  const huge = Buffer.allocUnsafe(1001 * 2 ** 20)
  const log = new CommitLog(files, '/data', { segmentBytes: 1000, syncPeriod: 0 }, recovered, {
    complete: (records) => (records.includes('b') ? huge : records),
    apply: () => undefined,
  })
  const [a, b, c] = ['a', 'b', 'c'].map((record) => log.append(Buffer.from(record)))
  await expect(b).rejects.toThrow('more than the limit of 1000 MiB')
  await Promise.all([a, c])
  await log.close()
  const replayed: string[] = []
  recoverLog(files, '/data', manifest, ({ payload }) => replayed.push(payload.toString()))
  expect(replayed).toEqual(['a', 'c'])
})
