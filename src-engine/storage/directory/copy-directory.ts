import { join } from 'node:path'
import type { FileSource, FileSystem, ReadableFile } from '../file-system'
import { decodeFrame, frameLength } from '../log/log-frame'
import { withMends } from '../log/log-mend'
import type { LogMend } from '../log/log-mend'
import { LOG_FOLDER, numberedFiles, pathOf, SETTINGS, TABLE_FOLDER } from './file-names'
import type { NumberedFile } from './file-names'
import { liveFileNumbers } from './manifest'
import type { Manifest } from './manifest'
import { makeDataDirectory } from './new-directory'

const CHUNK_BYTES = 2 ** 20

/** A directory at one moment. */
export interface DirectoryState {
  /** Where its files are read. If that is the file system of the copy, the tables' files are linked where they can be. */
  readonly source: FileSource
  readonly directory: string
  readonly manifest: Manifest
  /** The commit log frame after the last that was applied. */
  readonly nextSequence: number
  readonly mends: readonly LogMend[]
}

interface Copy {
  readonly source: ReadableFile
  readonly path: string
  /** Where it comes from, for a segment of the log. */
  readonly segment?: string
}

/**
 * Makes `target` a data directory with that state, by the rules of `makeDataDirectory`. Every file is linked or opened
 * before the first pause, so the source may change from then on. The lock is never touched. `pause` is awaited between
 * chunks with the share that is done, and may throw. Gives the size of each file that it copied.
 */
export async function copyDirectory(
  files: FileSystem,
  state: DirectoryState,
  target: string,
  pause: (fraction: number) => Promise<void>,
): Promise<number[]> {
  const { source, directory, manifest, nextSequence, mends } = state
  const copies: Copy[] = []
  const fill = async (): Promise<Manifest> => {
    const needed = neededFiles(state)
    for (const file of needed) {
      const [from, path] = [pathOf(directory, file), pathOf(target, file)]
      const isLog = file.kind === 'log'
      // A table's files never change, but both directories would append to a segment of the log.
      if (isLog || source !== files || !files.link(from, path))
        copies.push({ source: source.openToRead(from), path, segment: isLog ? from : undefined })
    }
    const settings = join(directory, SETTINGS)
    if (source.kindOf(settings) === 'file')
      copies.push({ source: source.openToRead(settings), path: join(target, SETTINGS) })

    const total = copies.reduce((sum, copy) => sum + copy.source.size, 1)
    let done = 0
    for (const { source: file, path, segment } of copies) {
      const frames = segment && withMends(file.read(0, file.size), segment, 0, mends)
      const content = frames ? framesBefore(frames, nextSequence, manifest.id) : file
      await copyFile(files, content, path, (position) => pause((done + position) / total))
      done += file.size
    }
    await pause(1)
    const segment = Math.max(0, ...needed.filter(({ kind }) => kind === 'log').map(({ number }) => number))
    return { ...manifest, logEnd: { segment, limit: nextSequence } }
  }
  try {
    await makeDataDirectory(files, target, fill)
    return copies.map((copy) => copy.source.size)
  } finally {
    for (const copy of copies) copy.source.close()
  }
}

function neededFiles({ source, directory, manifest, nextSequence }: DirectoryState): NumberedFile[] {
  const live = liveFileNumbers(manifest)
  const segments = nextSequence > manifest.logStart ? numberedFiles(source, directory, LOG_FOLDER) : []
  const isSpent = ({ number }: NumberedFile): boolean =>
    segments.some((later) => later.number > number && later.number <= manifest.logStart)
  return [
    ...numberedFiles(source, directory, TABLE_FOLDER).filter(({ number }) => live.has(number)),
    ...segments.filter((segment) => segment.number < nextSequence && !isSpent(segment)),
  ]
}

/** The content is durable on return. */
export async function copyFile(
  files: FileSystem,
  source: Omit<ReadableFile, 'close'>,
  path: string,
  pause?: (position: number) => Promise<void>,
): Promise<void> {
  const file = files.openToWrite(path)
  try {
    for (let position = 0; position < source.size; position += CHUNK_BYTES) {
      await pause?.(position)
      file.write(position, source.read(position, Math.min(CHUNK_BYTES, source.size - position)))
    }
    await file.sync()
  } finally {
    file.close()
  }
}

/** A later frame was still being synced, and may yet be refused. Damage is kept, for recovery to judge. */
function framesBefore(segment: Buffer, limit: number, directoryId: number): Omit<ReadableFile, 'close'> {
  let size = segment.length
  for (let at = 0, frame; at < size && (frame = decodeFrame(segment, at, directoryId));) {
    at += frameLength(frame)
    if (frame.sequence === limit - 1) size = at
  }
  return { size, read: (position, length) => segment.subarray(position, position + length) }
}
