import { dirname } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { FileSystem } from './file-system'

/** How Windows says that another program, such as a virus scanner or an indexer, has a file open. */
const HELD: readonly unknown[] = ['EPERM', 'EACCES', 'EBUSY']
/** The milliseconds between attempts. */
const PAUSES: readonly number[] = [5, 15, 40, 100, 200, 400, 600, 600]
/** Files are deleted many at a time, and one that stays does no harm. */
const REMOVAL_PAUSES: readonly number[] = PAUSES.slice(0, 3)

function isHeld(error: unknown): boolean {
  return HELD.includes((error as NodeJS.ErrnoException).code)
}

function block(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
}

/** On Windows, tries again while a file is held. An attempt that fails must have changed nothing. */
export async function onceReleased<T>(attempt: () => Promise<T>, platform: string = process.platform): Promise<T> {
  for (const pause of platform === 'win32' ? PAUSES : []) {
    try {
      return await attempt()
    } catch (error) {
      if (!isHeld(error)) throw error
    }
    await setTimeout(pause)
  }
  return attempt()
}

/** Makes `files` keep their contract on Windows, where other programs hold files briefly and no folder can be synced. */
export function forWindows(files: FileSystem, wait: (milliseconds: number) => void = block): FileSystem {
  const unsyncedRenames = new Set<string>()

  function patiently<T>(attempt: () => T, pauses: readonly number[] = PAUSES): T {
    for (const pause of pauses) {
      try {
        return attempt()
      } catch (error) {
        if (!isHeld(error)) throw error
      }
      wait(pause)
    }
    return attempt()
  }

  return {
    openToRead: (path) => patiently(() => files.openToRead(path)),
    openToWrite: (path) => patiently(() => files.openToWrite(path)),
    kindOf: (path) => files.kindOf(path),
    list: (path) => files.list(path),
    makeDirectory: (path, access) => files.makeDirectory(path, access),
    remove: (path) => patiently(() => files.remove(path), REMOVAL_PAUSES),
    removeTree: (path) => patiently(() => files.removeTree(path), REMOVAL_PAUSES),
    link: (from, to) => files.link(from, to),

    rename(from: string, to: string): void {
      patiently(() => files.rename(from, to))
      unsyncedRenames.add(to)
    },

    /** Syncing a file there covers its name, so only a file that was renamed since its sync needs another. */
    async syncDirectory(path: string): Promise<void> {
      for (const renamed of [...unsyncedRenames].filter((name) => dirname(name) === path)) {
        if (files.kindOf(renamed) === 'file') {
          const file = patiently(() => files.openToWrite(renamed))
          await file.sync().finally(() => file.close())
        }
        unsyncedRenames.delete(renamed)
      }
    },
  }
}
