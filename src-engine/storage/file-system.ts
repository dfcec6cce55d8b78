import fs from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { damaged } from '../errors'
import { forWindows } from './windows-files'

const fdatasync = promisify(fs.fdatasync)
/** A folder that may be written but not read, or one on a network share, cannot be synced by anyone. */
const CANNOT_SYNC: readonly string[] = ['open EACCES', 'open EPERM', 'fsync EINVAL', 'fsync ENOTSUP']

export interface ReadableFile {
  readonly size: number
  /** A new buffer, which is shorter than `length` only where the file ends. */
  read(position: number, length: number): Buffer
  close(): void
}

export interface WritableFile {
  /** Writes all of `bytes`, or throws. */
  write(position: number, bytes: Uint8Array): void
  truncate(length: number): void
  /**
   * Makes the content durable. The name is durable only once its directory is synced too. After a failure, what was
   * written may be lost even though a later sync succeeds.
   */
  sync(): Promise<void>
  close(): void
}

/** A `special` file is a pipe, a socket or a device. */
export type PathKind = 'file' | 'directory' | 'special' | 'absent'

export interface DirectoryEntry {
  readonly name: string
  readonly isDirectory: boolean
  /** A symbolic link, whatever it leads to, or a special file. */
  readonly isIrregular?: boolean
}

/** All of the engine's I/O but the lock, so that a test can put another file system in its place. */
export interface FileSystem {
  openToRead(path: string): ReadableFile
  /**
   * Creates the file if it is absent, and keeps its content otherwise. A symbolic link is refused. A file that has other
   * names too is first replaced by a copy, so that they keep what they hold.
   */
  openToWrite(path: string): WritableFile
  kindOf(path: string): PathKind
  list(path: string): DirectoryEntry[]
  /** With its parents. The new ones are closed to other users if `access` is `private`. */
  makeDirectory(path: string, access?: 'private'): void
  syncDirectory(path: string): Promise<void>
  rename(from: string, to: string): void
  /** Does nothing where the file is absent. */
  remove(path: string): void
  /** A folder with all that it holds, if it is there. Symbolic links are removed, and never followed. */
  removeTree(path: string): void
  /** Gives a file a second name. False where the file system cannot. */
  link(from: string, to: string): boolean
}

/** What it takes to read a directory. */
export type FileSource = Pick<FileSystem, 'openToRead' | 'kindOf' | 'list'>

/** For a file or folder that nothing needs. If it is held by another program, say, it stays and takes only space. */
export function tryToRemove(remove: () => void): void {
  try {
    remove()
  } catch {
    // Those in a data directory are tried again when it is next opened.
  }
}

/** For a file that is read whole. Sibyl writes none that is larger. */
export const LARGEST_WHOLE_FILE = 2 ** 30
export const OVERSIZED = 'it is larger than the limit of 1 GiB'

export function readWholeFile(files: FileSource, path: string): Buffer {
  const file = files.openToRead(path)
  try {
    if (file.size > LARGEST_WHOLE_FILE) throw damaged(path, OVERSIZED)
    return file.read(0, file.size)
  } finally {
    file.close()
  }
}

/** Not by `rmSync`, which on Windows, from Node 23 to 24.13.0, skips or crashes on a path that is not ASCII. */
function remove(path: string): void {
  try {
    fs.unlinkSync(path)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
  }
}

function removeTree(path: string): void {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return remove(path)
  for (const name of fs.readdirSync(path)) removeTree(join(path, name))
  fs.rmdirSync(path)
}

function openAlone(path: string): number {
  const { O_WRONLY, O_CREAT, O_NOFOLLOW, COPYFILE_EXCL } = fs.constants
  const found = fs.lstatSync(path, { throwIfNoEntry: false })
  if (found?.isFile() && found.nlink > 1) {
    const copy = `${path}.own`
    remove(copy)
    fs.copyFileSync(path, copy, COPYFILE_EXCL)
    const descriptor = fs.openSync(copy, O_WRONLY)
    try {
      fs.fdatasyncSync(descriptor)
    } finally {
      fs.closeSync(descriptor)
    }
    fs.renameSync(copy, path)
  }
  return fs.openSync(path, O_WRONLY | O_CREAT | O_NOFOLLOW)
}

/** Windows lists every reparse point as a link, a file that OneDrive keeps too. Only `lstat` tells them apart. */
function entryOf(folder: string, listed: fs.Dirent): DirectoryEntry {
  const { name } = listed
  const entry = (listed.isSymbolicLink() && fs.lstatSync(join(folder, name), { throwIfNoEntry: false })) || listed
  return { name, isDirectory: entry.isDirectory(), isIrregular: !entry.isDirectory() && !entry.isFile() }
}

/** Node's errors name no file where the call took a descriptor. */
function withPath(error: unknown, path: string): unknown {
  return Object.assign(error as Error, { path })
}

function naming<T>(path: string, call: () => T): T {
  try {
    return call()
  } catch (error) {
    throw withPath(error, path)
  }
}

const plainFileSystem: FileSystem = {
  openToRead(path: string): ReadableFile {
    const descriptor = fs.openSync(path, 'r')
    return {
      size: fs.fstatSync(descriptor).size,
      read(position: number, length: number): Buffer {
        const bytes = Buffer.allocUnsafeSlow(length)
        let filled = 0
        while (filled < length) {
          const count = naming(path, () => fs.readSync(descriptor, bytes, filled, length - filled, position + filled))
          if (count === 0) return bytes.subarray(0, filled)
          filled += count
        }
        return bytes
      },
      close: (): void => fs.closeSync(descriptor),
    }
  },

  openToWrite(path: string): WritableFile {
    const descriptor = openAlone(path)
    return {
      write(position: number, bytes: Uint8Array): void {
        for (let done = 0; done < bytes.length;) {
          done += naming(path, () => fs.writeSync(descriptor, bytes, done, bytes.length - done, position + done))
        }
      },
      truncate: (length: number): void => naming(path, () => fs.ftruncateSync(descriptor, length)),
      sync: (): Promise<void> => fdatasync(descriptor).catch((error) => Promise.reject(withPath(error, path))),
      close: (): void => fs.closeSync(descriptor),
    }
  },

  kindOf(path: string): PathKind {
    const status = fs.statSync(path, { throwIfNoEntry: false })
    if (!status) return 'absent'
    if (status.isFile()) return 'file'
    return status.isDirectory() ? 'directory' : 'special'
  },

  list(path: string): DirectoryEntry[] {
    return fs.readdirSync(path, { withFileTypes: true }).map((entry) => entryOf(path, entry))
  },

  makeDirectory(path: string, access?: 'private'): void {
    fs.mkdirSync(path, { recursive: true, mode: access ? 0o700 : 0o777 })
  },

  async syncDirectory(path: string): Promise<void> {
    try {
      // A worker that is ended closes its descriptors, but not one that the thread pool is still opening.
      const descriptor = fs.openSync(path, 'r')
      await promisify(fs.fsync)(descriptor).finally(() => fs.closeSync(descriptor))
    } catch (error) {
      const { syscall, code } = error as NodeJS.ErrnoException
      if (!CANNOT_SYNC.includes(`${syscall} ${code}`)) throw withPath(error, path)
    }
  },

  rename: (from: string, to: string): void => fs.renameSync(from, to),
  remove,
  removeTree,

  link(from: string, to: string): boolean {
    try {
      fs.linkSync(from, to)
      return true
    } catch (error) {
      // Systems differ in how they refuse. Any other fault comes up again when the file is copied.
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') throw error
      return false
    }
  },
}

export const nodeFileSystem: FileSystem = process.platform === 'win32' ? forWindows(plainFileSystem) : plainFileSystem
