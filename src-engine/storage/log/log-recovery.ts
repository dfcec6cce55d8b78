import { join } from 'node:path'
import { corrupt } from '../../errors'
import { LOG_FOLDER, numberedFiles, pathOf } from '../directory/file-names'
import { readWholeFile } from '../file-system'
import type { FileSystem } from '../file-system'
import { decodeFrame, frameLength, wasSynced } from './log-frame'
import type { Frame } from './log-frame'

/** A file of the commit log, with the frames from `first` up to `limit`, which take `length` bytes. */
export interface Segment {
  readonly first: number
  limit: number
  length: number
  /** How many of those bytes are known to be durable. */
  syncedLength: number
}

/**
 * Replays the frames from `start` on, and gives the segments that it found, oldest first. Only the end of the last one
 * may be torn: any other damage, and any missing frame, is an error.
 */
export function recoverLog(
  files: FileSystem,
  directory: string,
  start: number,
  replay: (frame: Frame) => void,
): Segment[] {
  const firsts = numberedFiles(files, directory, LOG_FOLDER)
    .map((file) => file.number)
    .sort((a, b) => a - b)

  let needed = start
  return firsts.map((first, place): Segment => {
    const next = firsts.at(place + 1)
    if (next !== undefined && next <= start) return { first, limit: next, length: 0, syncedLength: 0 }
    const path = pathOf(directory, { kind: 'log', number: first })
    if (first > needed)
      throw corrupt(join(directory, LOG_FOLDER), `the frames from ${needed} to ${first - 1} are missing`)

    const bytes = readWholeFile(files, path)
    const segment: Segment = { first, limit: first, length: 0, syncedLength: 0 }
    for (let frame = decodeFrame(bytes, 0); frame?.sequence === segment.limit;) {
      if (frame.sequence >= start) replay(frame)
      segment.limit++
      segment.syncedLength = frame.syncedLength
      segment.length += frameLength(frame)
      frame = decodeFrame(bytes, segment.length)
    }
    if (next === undefined ? wasSynced(bytes, segment.length) : segment.limit !== next) {
      throw corrupt(path, `the frame at byte ${segment.length} is unreadable, and later frames follow it`)
    }
    needed = Math.max(needed, segment.limit)
    return segment
  })
}
