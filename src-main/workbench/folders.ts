import type { Dirent } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, resolve, sep } from 'node:path'
import { SibylError } from '../../src-engine/errors'
import type { Folder, FolderListing } from './api'

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder',
  EACCES: 'cannot be read: permission denied',
}

async function isFolder(entry: Dirent, path: string): Promise<boolean> {
  if (!entry.isSymbolicLink()) return entry.isDirectory()
  const target = await stat(path).catch(() => undefined)
  return target?.isDirectory() ?? false
}

/** Leaves out hidden folders, which can still be listed by their path. A leading `~` is the home folder. */
export async function listFolders(folder: string = homedir()): Promise<FolderListing> {
  const path = resolve(folder.replace(/^~(?=$|[/\\])/, homedir))
  const entries = await readdir(path, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    throw new SibylError('io', `${path} ${CAUSES[error.code ?? ''] ?? `cannot be read: ${error.message}`}`)
  })
  const folders: Folder[] = []
  for (const entry of entries) {
    const child = join(path, entry.name)
    if (!entry.name.startsWith('.') && (await isFolder(entry, child))) folders.push({ name: entry.name, path: child })
  }
  folders.sort((a: Folder, b: Folder) => a.name.localeCompare(b.name))
  return { path, parent: dirname(path) === path ? undefined : dirname(path), separator: sep, folders }
}
