import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { copyDirectory, SNAPSHOT_FOLDER, tryToRemove } from '../storage'
import type { FileSystem } from '../storage'
import { Pacer, throwIfCancelled } from './control'
import type { Control } from './control'
import type { Workplace } from './operation'

/**
 * Copies the directory as queries see it in the turn of the call. Its memtables, the derived tables' too, go along as
 * the commit log, so nothing is flushed and no write waits.
 */
export async function writeSnapshot(
  files: FileSystem,
  { directory, catalog, log, clock }: Workplace,
  target: string,
  { signal, onProgress }: Control,
): Promise<void> {
  const pacer = new Pacer(() => throwIfCancelled(signal))
  pacer.check()
  onProgress?.({ activity: 'Taking a snapshot' })
  const manifest = { ...catalog.manifest, lastWriteTime: clock.last }
  const state = { source: files, directory, manifest, nextSequence: log.nextSequence, mends: log.mends }
  await copyDirectory(files, state, target, () => pacer.pause())
}

/** Places for snapshots within the data directory, where links work and no one can read who cannot read the data. */
export class TemporarySnapshots {
  private inUse: number = 0

  constructor(
    private readonly files: FileSystem,
    private readonly directory: string,
  ) {}

  /** Gives the task a path that does not exist, and deletes whatever it puts there. */
  async withPlace<T>(task: (path: string) => Promise<T>): Promise<T> {
    const { files, directory } = this
    const folder = join(directory, SNAPSHOT_FOLDER)
    const path = join(folder, randomUUID().slice(0, 8))
    files.makeDirectory(folder, 'private')
    this.inUse++
    try {
      return await task(path)
    } finally {
      const unused = --this.inUse === 0 ? folder : path
      tryToRemove(() => files.removeTree(unused))
    }
  }
}
