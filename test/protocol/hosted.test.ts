import '../support/built-workers'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { connectToDirectory } from '../../src-main/workbench/directory-connection'
import { UNHEARD } from '../../src-main/workbench/connection'
import { scratchFolder } from '../support/scratch'

test("the workbench is told the store's warnings while it serves", async () => {
  const directory = scratchFolder()
  writeFileSync(join(directory, 'sibyl.yaml'), 'num_tokens: 16')
  const warned = vi.fn()
  const connection = await connectToDirectory(directory, true, { ...UNHEARD, warned })
  onTestFinished(() => connection.close())
  await connection.server.startServing(0)
  expect(warned.mock.calls).toEqual([[expect.stringContaining('num_tokens has no effect')]])
})
