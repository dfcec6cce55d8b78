import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { isOutOfRoom } from '../file-fault'
import type { FileSystem } from '../file-system'
import { MANIFEST, RESERVE } from './file-names'

// A DROP or TRUNCATE frees space only once it has written a new manifest. The reserve holds the room for that.

const STEP_BYTES = 2 ** 15

/** Makes the reserve at least twice as large as the manifest and its spare, or as large as the disk allows. It never fails. */
export function keepReserve(files: FileSystem, directory: string): void {
  const path = join(directory, RESERVE)
  try {
    const wanted = Math.ceil((sizeOf(files, join(directory, MANIFEST)) * 4) / STEP_BYTES) * STEP_BYTES
    const size = sizeOf(files, path)
    if (size >= wanted) return
    const file = files.openToWrite(path)
    try {
      // Zeros would take no room on a disk that compresses.
      file.write(size, randomBytes(wanted - size))
    } finally {
      file.close()
    }
  } catch {
    // The next commit tries again.
  }
}

/** If the disk is full, tries once more in the reserve's room. `write` must take its room before it first waits. */
export async function withReserve(files: FileSystem, directory: string, write: () => Promise<void>): Promise<void> {
  try {
    await write()
  } catch (error) {
    if (!isOutOfRoom(error)) throw error
    files.remove(join(directory, RESERVE))
    const writing = write()
    // Before any other write can take what is left.
    keepReserve(files, directory)
    await writing
  }
}

function sizeOf(files: FileSystem, path: string): number {
  if (files.kindOf(path) !== 'file') return 0
  const file = files.openToRead(path)
  file.close()
  return file.size
}
