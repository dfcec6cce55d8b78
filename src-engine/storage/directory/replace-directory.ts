import { join } from 'node:path'
import { SibylError, toErrorData } from '../../errors'
import type { FileSystem } from '../file-system'
import { isDataDirectory, makeDurably, refuseForeign } from './claim-directory'
import { checkConfinement } from './confinement'
import { copyFile } from './copy-directory'
import { lockDirectory } from './directory-lock'
import { COPY_FOLDER, LOG_FOLDER, LOG_MARK, MANIFEST, numberedFiles, pathOf } from './file-names'
import { RESTORE_FOLDER, SETTINGS, TABLE_FOLDER } from './file-names'
import { readManifest, writeManifest } from './manifest'
import { emptyDataDirectory } from './new-directory'

// A restore first makes a whole data directory inside the one that it replaces. Until that has its manifest, nothing else
// has changed. From then on, whoever next locks the directory puts the staged files in place, however often it takes.

const FOLDERS = [LOG_FOLDER, TABLE_FOLDER] as const

function isStaged(files: FileSystem, directory: string): boolean {
  const staged = join(directory, RESTORE_FOLDER)
  const areFolders = [directory, staged].every((folder) => files.kindOf(folder) === 'directory')
  return areFolders && files.kindOf(join(staged, MANIFEST)) === 'file'
}

/** Throws unless the directory is absent, empty or, with `replace`, Sibyl's own. */
export function refuseUnreplaceable(files: FileSystem, directory: string, replace: boolean): void {
  checkConfinement(files, directory)
  if (!isDataDirectory(files, directory) && !isStaged(files, directory)) return refuseForeign(files, directory)
  if (!replace) throw new SibylError('already-exists', `${directory} holds a database, which a restore would replace`)
}

/** Makes the directory hold what `stage` makes at the path that it is given, whole or not at all. */
export async function replaceDirectory<T>(
  files: FileSystem,
  directory: string,
  replace: boolean,
  stage: (path: string) => Promise<T>,
): Promise<T> {
  refuseUnreplaceable(files, directory, replace)
  await makeDurably(files, directory)
  const lock = lockDirectory(directory)
  try {
    refuseUnreplaceable(files, directory, replace)
    await settleStage(files, directory)
    const result = await stage(join(directory, RESTORE_FOLDER))
    await settleStage(files, directory)
    return result
  } finally {
    lock.release()
  }
}

/** Finishes a restore that was cut off after its point of no return, and otherwise deletes what it left. */
export async function finishRestore(files: FileSystem, directory: string): Promise<void> {
  if (files.kindOf(directory) !== 'directory' || files.kindOf(join(directory, RESTORE_FOLDER)) === 'absent') return
  refuseUnreplaceable(files, directory, true)
  const lock = lockDirectory(directory)
  await settleStage(files, directory).finally(() => lock.release())
}

async function settleStage(files: FileSystem, directory: string): Promise<void> {
  const staged = join(directory, RESTORE_FOLDER)
  if (!isStaged(files, directory)) return emptyDataDirectory(files, staged, true)
  try {
    await putInPlace(files, staged, directory)
    await emptyDataDirectory(files, staged, true)
  } catch (error) {
    const { code, message } = toErrorData(error)
    const outlook =
      code === 'corrupt' ? 'cannot go on: delete that, and restore again' : 'goes on when that is next opened'
    throw new SibylError(code, `${message}. The restore of ${directory} ${outlook}`)
  }
}

async function putInPlace(files: FileSystem, staged: string, directory: string): Promise<void> {
  checkConfinement(files, staged)
  const manifest = readManifest(files, staged)
  const paths = FOLDERS.flatMap((folder) => numberedFiles(files, staged, folder)).map((file) => pathOf('', file))
  if (files.kindOf(join(staged, SETTINGS)) === 'file') paths.push(SETTINGS)
  for (const folder of [staged, directory]) await files.syncDirectory(folder)

  // These two tell of writes that the snapshot may not have.
  for (const name of [LOG_MARK, COPY_FOLDER]) files.removeTree(join(directory, name))
  for (const folder of FOLDERS) {
    files.makeDirectory(join(directory, folder))
    for (const file of numberedFiles(files, directory, folder)) files.remove(pathOf(directory, file))
  }
  for (const path of paths) {
    const [from, to] = [join(staged, path), join(directory, path)]
    files.remove(to)
    if (files.link(from, to)) continue
    const source = files.openToRead(from)
    await copyFile(files, source, to).finally(() => source.close())
  }
  for (const folder of FOLDERS) await files.syncDirectory(join(directory, folder))
  await writeManifest(files, directory, manifest)
}
