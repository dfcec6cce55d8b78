import { join } from 'node:path'
import { SibylError } from '../../errors'
import type { FileSystem } from '../file-system'
import { isLeftBySystems, makeDurably } from './claim-directory'
import { LOG_FOLDER, MANIFEST, OWN_NAMES, TABLE_FOLDER } from './file-names'
import { writeManifest } from './manifest'
import type { Manifest } from './manifest'

export function refuseUsedPlace(files: FileSystem, target: string): void {
  const kind = files.kindOf(target)
  if (kind === 'absent' || (kind === 'directory' && files.list(target).every(({ name }) => isLeftBySystems(name))))
    return
  throw new SibylError('already-exists', `${target} exists already. Choose an empty or new folder.`)
}

/**
 * Makes `target`, which is absent or empty, a data directory, durably. `fill` is called before the first pause, writes and
 * syncs the files, and gives the manifest. That is written last, so what is half made never opens. If it fails, nothing is
 * left. A new folder is closed to other users.
 */
export async function makeDataDirectory(
  files: FileSystem,
  target: string,
  fill: () => Promise<Manifest>,
): Promise<void> {
  refuseUsedPlace(files, target)
  const isNew = files.kindOf(target) === 'absent'
  const folders = [LOG_FOLDER, TABLE_FOLDER].map((folder) => join(target, folder))
  try {
    files.makeDirectory(target, 'private')
    for (const folder of folders) files.makeDirectory(folder)
    const manifest = await fill()
    for (const folder of [...folders, target]) await files.syncDirectory(folder)
    await makeDurably(files, target)
    await writeManifest(files, target, manifest)
  } catch (error) {
    await emptyDataDirectory(files, target, isNew).catch(() => undefined)
    throw error
  }
}

/** The manifest is gone for good before any other file goes, so that a part is never taken for the whole. */
export async function emptyDataDirectory(files: FileSystem, directory: string, withFolder: boolean): Promise<void> {
  if (files.kindOf(directory) !== 'directory') return
  files.remove(join(directory, MANIFEST))
  await files.syncDirectory(directory)
  for (const name of withFolder ? [''] : OWN_NAMES) files.removeTree(join(directory, name))
}
