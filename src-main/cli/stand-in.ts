import { existsSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { nodeFileSystem, tryToRemove } from '../../src-engine/storage'

/** Runs a task that changes nothing on a data directory or, so as not to make that, on a temporary one. */
export async function withDirectoryOrStandIn<T>(
  directory: string,
  task: (directory: string) => Promise<T>,
): Promise<T> {
  if (existsSync(directory)) return task(directory)
  const standIn = mkdtempSync(join(tmpdir(), 'sibyl-'))
  return task(standIn).finally(() => tryToRemove(() => nodeFileSystem.removeTree(standIn)))
}
