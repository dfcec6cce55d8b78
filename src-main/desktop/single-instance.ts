import { app } from 'electron'
import { mkdtempSync, rmdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { nodeFileSystem } from '../../src-engine/storage/file-system'

/** The lock takes a name in the user data folder, and a new folder among the temporary files. */
function canLock(userData: string): boolean {
  try {
    nodeFileSystem.makeDirectory(userData, 'private')
    for (const folder of [userData, tmpdir()]) rmdirSync(mkdtempSync(join(folder, 'sibyl-')))
    return true
  } catch {
    return false
  }
}

/**
 * Gives the paths to the app that runs with the same home, if there is one. Electron answers alike when it cannot make
 * its lock, as on a full disk. It is then not asked, and this launch goes on.
 */
export function handOver(home: string, paths: readonly string[]): boolean {
  const userData = join(home, 'desktop')
  app.setPath('userData', userData)
  return canLock(userData) && !app.requestSingleInstanceLock({ paths })
}
