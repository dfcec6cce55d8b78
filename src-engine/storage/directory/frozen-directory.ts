import { basename, dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { damaged, invalid, SibylError } from '../../errors'
import { codeOf } from '../file-fault'
import { readWholeFile } from '../file-system'
import type { DirectoryEntry, FileSource, FileSystem, PathKind, ReadableFile } from '../file-system'
import { isDataDirectory } from './claim-directory'
import { checkConfinement } from './confinement'
import { COPY_FOLDER, LOG_FOLDER, LOG_MARK, MANIFEST, MANIFESTS, numberedFiles, pathOf } from './file-names'
import { RESTORE_FOLDER, SETTINGS, TABLE_FOLDER } from './file-names'

const ATTEMPTS = 1000

/**
 * A data directory's files as they were at one moment, which stay readable whatever a process that has it open does next.
 * It takes no lock and changes nothing. Files are deleted only once a new manifest is in place, so all that is opened
 * between two readings of the same manifest belongs together.
 */
export class FrozenDirectory implements FileSource {
  private readonly opened: Map<string, ReadableFile> = new Map()

  /** `directory` is absolute. */
  constructor(
    private readonly files: FileSystem,
    readonly directory: string,
  ) {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        if (this.capture()) return
      } catch (error) {
        this.close()
        throw error
      }
      this.close()
    }
    throw new SibylError('locked', `${directory} changed too often to be read at one moment. Try again, or close it.`)
  }

  kindOf(path: string): PathKind {
    return this.opened.has(path) ? 'file' : path === this.directory ? 'directory' : 'absent'
  }

  list(folder: string): DirectoryEntry[] {
    const paths = [...this.opened.keys()].filter((path) => dirname(path) === folder)
    return paths.map((path) => ({ name: basename(path), isDirectory: false }))
  }

  openToRead(path: string): ReadableFile {
    const file = this.opened.get(path)
    if (!file) throw damaged(path, 'the file is missing')
    const read = (position: number, length: number): Buffer => {
      try {
        return file.read(position, length)
      } catch (error) {
        throw codeOf(error) === 'EIO' ? damaged(path, `the disk cannot read it at byte ${position}`) : error
      }
    }
    return { size: file.size, read, close: (): void => undefined }
  }

  /** 0 for a file that is missing. */
  sizeOf(path: string): number {
    return this.opened.get(path)?.size ?? 0
  }

  close(): void {
    for (const file of this.opened.values()) file.close()
    this.opened.clear()
  }

  private capture(): boolean {
    const { files, directory } = this
    const root = this.root()
    checkConfinement(files, root)
    if (!isDataDirectory(files, root)) {
      if (files.kindOf(directory) === 'absent') throw invalid(`${directory} does not exist`)
      throw new SibylError(
        'foreign-directory',
        `${directory} is not a Sibyl data directory or a finished snapshot: it has no ${MANIFEST}`,
      )
    }
    const manifests = (): unknown[] => MANIFESTS.map((name) => this.contentOf(join(root, name)))
    const before = manifests()
    const take = (path: string, isWhole: boolean): void => {
      const file = this.open(join(root, path), isWhole)
      if (file) this.opened.set(join(directory, path), file)
    }
    // The mark comes before the log, of which it must not be ahead.
    for (const name of [...MANIFESTS, LOG_MARK, SETTINGS]) take(name, true)
    const has = (folder: string): boolean => files.kindOf(join(root, folder)) === 'directory'
    const copies = has(COPY_FOLDER) ? files.list(join(root, COPY_FOLDER)) : []
    for (const { name } of copies) take(join(COPY_FOLDER, name), true)
    for (const file of has(TABLE_FOLDER) ? numberedFiles(files, root, TABLE_FOLDER) : []) take(pathOf('', file), false)
    const segments = has(LOG_FOLDER) ? numberedFiles(files, root, LOG_FOLDER).sort((a, b) => a.number - b.number) : []
    // Only the last segment can still change.
    for (const segment of segments) take(pathOf('', segment), segment === segments.at(-1))
    return this.root() === root && isDeepStrictEqual(before, manifests())
  }

  /** From the moment that a restore is sure to be finished, its files are the directory's. */
  private root(): string {
    const { files, directory } = this
    checkConfinement(files, directory)
    const staged = join(directory, RESTORE_FOLDER)
    const isStaged = files.kindOf(directory) === 'directory' && files.kindOf(staged) === 'directory'
    return isStaged && files.kindOf(join(staged, MANIFEST)) === 'file' ? staged : directory
  }

  private contentOf(path: string): unknown {
    try {
      return readWholeFile(this.files, path)
    } catch (error) {
      return codeOf(error)
    }
  }

  /** A file that cannot be opened fails only those who read it, as it may be one that nothing needs. */
  private open(path: string, isWhole: boolean): ReadableFile | undefined {
    const close = (): void => undefined
    try {
      if (this.files.kindOf(path) !== 'file') return undefined
      if (!isWhole) return this.files.openToRead(path)
      const bytes = readWholeFile(this.files, path)
      return { size: bytes.length, read: (position, length) => bytes.subarray(position, position + length), close }
    } catch (error) {
      const read = (): never => {
        throw error
      }
      if (isWhole && codeOf(error) === 'EIO') return this.open(path, false)
      if (['EMFILE', 'ENFILE'].includes(codeOf(error))) throw error
      return codeOf(error) === 'ENOENT' ? undefined : { size: 1, read, close }
    }
  }
}
