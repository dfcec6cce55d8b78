import { existsSync, type Dirent } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, extname, join, resolve, sep } from 'node:path'
import type { Folder, FolderListing } from './api'
import { fileError } from './file-error'

async function isFolder(entry: Dirent, path: string): Promise<boolean> {
  if (!entry.isSymbolicLink()) return entry.isDirectory()
  const target = await stat(path).catch(() => undefined)
  return target?.isDirectory() ?? false
}

/** A leading `~` is the home folder. */
function withHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, homedir)
}

export function locateFile(folder: string, name: string): { path: string; exists: boolean } {
  const path = resolve(folder, withHome(name))
  return { path, exists: existsSync(path) }
}

/** Leaves out hidden names, which can still be reached by their path. */
export async function listFolders(
  folder: string = homedir(),
  extensions: readonly string[] = [],
): Promise<FolderListing> {
  const path = resolve(withHome(folder))
  const entries = await readdir(path, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    throw fileError(path, 'read', error)
  })
  const folders: Folder[] = []
  const files: string[] = []
  for (const entry of entries) {
    const child = join(path, entry.name)
    if (entry.name.startsWith('.')) continue
    if (await isFolder(entry, child)) folders.push({ name: entry.name, path: child })
    else if (extensions.includes(extname(entry.name).slice(1).toLowerCase())) files.push(entry.name)
  }
  folders.sort((a: Folder, b: Folder) => a.name.localeCompare(b.name))
  files.sort((a: string, b: string) => a.localeCompare(b))
  return { path, parent: dirname(path) === path ? undefined : dirname(path), separator: sep, folders, files }
}
