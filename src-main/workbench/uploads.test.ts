import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../../test/support/scratch'
import { Uploads } from './uploads'

test('a drop works again after one for which the temporary folder could not be made', async () => {
  const temporary = join(scratchFolder(), 'later')
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary)
  onTestFinished(() => void vi.unstubAllEnvs())
  const [uploads, piece] = [new Uploads(), { id: '1', name: 'rows.csv', base64: btoa('a,b') }]
  await expect(uploads.append(piece)).rejects.toThrow(temporary)
  await uploads.remove()
  mkdirSync(temporary)
  expect(readFileSync(await uploads.append(piece), 'utf8')).toBe('a,b')
})
