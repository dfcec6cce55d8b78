import { nodeFileSystem, type FileSystem } from '../../src-engine/storage'

/** Real files that never reach the disk. Tests of answers spend half their time on syncs otherwise. */
export const unsyncedFiles: FileSystem = {
  ...nodeFileSystem,
  openToWrite: (...args) => ({ ...nodeFileSystem.openToWrite(...args), sync: nextTurn }),
  syncDirectory: nextTurn,
}

function nextTurn() {
  return new Promise<void>((resolve) => setImmediate(resolve))
}
