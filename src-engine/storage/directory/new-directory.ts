import { dirname, join } from 'node:path'
import { invalid, SibylError } from '../../errors'
import { tryToRemove } from '../file-system'
import type { FileSystem } from '../file-system'
import { isLeftBySystems, refuseUnusableName } from './claim-directory'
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
  const made = absentFolders(files, target)
  made.forEach(refuseUnusableName)
  const base = dirname(made.at(-1) ?? target)
  if (files.kindOf(base) !== 'directory') throw invalid(`Cannot create ${target}: ${base} is not a folder`)
  const folders = [LOG_FOLDER, TABLE_FOLDER].map((folder) => join(target, folder))
  try {
    files.makeDirectory(target, 'private')
    for (const folder of folders) files.makeDirectory(folder)
    const manifest = await fill()
    const parents = new Set([target, ...made].map((folder) => dirname(folder)))
    for (const folder of [...folders, target, ...parents]) await files.syncDirectory(folder)
    await writeManifest(files, target, manifest)
  } catch (error) {
    await emptyDataDirectory(files, target, made.length > 0).catch(() => undefined)
    for (const folder of made.slice(1)) tryToRemove(() => files.list(folder).length === 0 && files.removeTree(folder))
    throw error
  }
}

/** The path and its parents, innermost first, as far as they are absent. */
function absentFolders(files: FileSystem, path: string): string[] {
  return dirname(path) !== path && files.kindOf(path) === 'absent' ? [path, ...absentFolders(files, dirname(path))] : []
}

/** The manifest is gone for good before any other file goes, so that a part is never taken for the whole. */
export async function emptyDataDirectory(files: FileSystem, directory: string, withFolder: boolean): Promise<void> {
  if (files.kindOf(directory) !== 'directory') return
  files.remove(join(directory, MANIFEST))
  await files.syncDirectory(directory)
  for (const name of withFolder ? [''] : OWN_NAMES) files.removeTree(join(directory, name))
}
