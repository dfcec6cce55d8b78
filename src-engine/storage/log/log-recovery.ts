import { damaged, damageOf, isMalformed } from '../../errors'
import type { Damage } from '../../errors'
import { LOG_FOLDER, numberedFiles, pathOf } from '../directory/file-names'
import type { Manifest } from '../directory/manifest'
import { LARGEST_WHOLE_FILE, OVERSIZED } from '../file-system'
import type { FileSource } from '../file-system'
import { decodeFrame, frameLength, laterHeaders, mendFrame } from './log-frame'
import type { Frame } from './log-frame'
import { readLogMark } from './log-mark'
import type { LogEnd } from './log-mark'
import type { LogMend } from './log-mend'

const PAGE_BYTES = 4096

/** A file of the commit log, with the frames from `first` up to `limit`, which take `length` bytes. */
export interface Segment {
  readonly first: number
  limit: number
  length: number
  /** How many of those bytes are known to be durable. */
  syncedLength: number
}

export interface RecoveredLog {
  readonly directoryId: number
  /** The first frame that is needed. */
  readonly start: number
  readonly end: LogEnd
  /** Oldest first. */
  readonly segments: Segment[]
  /** These frames were replayed, and their file is still to be put right. */
  readonly mends: readonly LogMend[]
}

export interface LogDamage extends Damage {
  /** The frames from `first` up to `limit`, where any that are needed are gone. */
  readonly lost?: { readonly first: number; readonly limit: number }
}

/**
 * Replays the frames that the manifest needs. Only the end of the last segment may be torn, and only where nothing says
 * that it had been synced. Any other damage, and any missing frame, is an error. With `onDamage` it goes on past those.
 */
export function recoverLog(
  files: FileSource,
  directory: string,
  { id, logStart, firstSegment, logEnd }: Manifest,
  replay: (frame: Frame) => void,
  onDamage: (damage: LogDamage) => void = refuse,
): RecoveredLog {
  const marked = readMark(files, directory, id, onDamage)
  const end = marked && marked.limit > logEnd.limit ? marked : logEnd
  const firsts = numberedFiles(files, directory, LOG_FOLDER)
    .map((file) => file.number)
    .sort((a, b) => a - b)
  const pathAt = (number: number): string => pathOf(directory, { kind: 'log', number })
  const reader = new SegmentReader(id, logStart, replay, onDamage)

  const found = firsts.at(0) ?? end.limit
  if (found > logStart) {
    reader.lose(
      pathAt(firstSegment),
      logStart,
      found,
      `the file is missing, and the frames from ${logStart} to ${found - 1} with it`,
    )
  }

  const segments = firsts.map((first, place): Segment => {
    const next = firsts.at(place + 1)
    if (next !== undefined && next <= logStart) return { first, limit: next, length: 0, syncedLength: 0 }
    const due = next ?? (end.limit > logStart ? end.limit : 0)
    const segment = reader.read(
      pathAt(first),
      readSegment(files, pathAt(first), onDamage),
      first,
      due,
      next === undefined,
    )
    if (segment.limit < due) {
      const frames = `the frames from ${segment.limit} to ${due - 1}`
      const isLastGone = next === undefined && end.segment > first
      if (isLastGone) reader.lose(pathAt(end.segment), segment.limit, due, `the file is missing, and ${frames} with it`)
      else {
        const orGone = next === undefined ? '' : `, or ${pathAt(segment.limit)} is missing`
        reader.lose(pathAt(first), segment.limit, due, `it is cut short before ${frames}${orGone}`)
      }
    }
    if (segment.limit <= end.limit) segment.syncedLength = segment.length
    return segment
  })
  return { directoryId: id, start: logStart, end, segments, mends: reader.mends }
}

function readMark(
  files: FileSource,
  directory: string,
  id: number,
  onDamage: (damage: LogDamage) => void,
): LogEnd | undefined {
  try {
    return readLogMark(files, directory, id)
  } catch (error) {
    const damage = damageOf(error)
    if (!damage) throw error
    return void onDamage(damage)
  }
}

/** Where the source takes a disk's read error for damage, only the pages that have it are lost, and are given as zeros. */
function readSegment(files: FileSource, path: string, onDamage: (damage: LogDamage) => void): Buffer {
  const file = files.openToRead(path)
  const read = (position: number, length: number): Buffer => {
    try {
      return file.read(position, length)
    } catch (error) {
      const damage = damageOf(error)
      if (!damage) throw error
      if (length > PAGE_BYTES) {
        const starts = Array.from({ length: Math.ceil(length / PAGE_BYTES) }, (_, page) => page * PAGE_BYTES)
        return Buffer.concat(starts.map((start) => read(start, Math.min(PAGE_BYTES, length - start))))
      }
      onDamage(damage)
      return Buffer.alloc(length)
    }
  }
  try {
    if (file.size <= LARGEST_WHOLE_FILE) return read(0, file.size)
    onDamage({ file: path, cause: OVERSIZED })
    return Buffer.alloc(0)
  } finally {
    file.close()
  }
}

function refuse({ file, cause }: LogDamage): never {
  throw damaged(file, cause)
}

class SegmentReader {
  readonly mends: LogMend[] = []

  constructor(
    private readonly directoryId: number,
    private readonly start: number,
    private readonly replay: (frame: Frame) => void,
    private readonly onDamage: (damage: LogDamage) => void,
  ) {}

  lose(file: string, from: number, limit: number, cause: string): void {
    const first = Math.max(from, this.start)
    this.onDamage({ file, cause, ...(first < limit && { lost: { first, limit } }) })
  }

  /** The frames before `due` are known to have been synced. Only the last segment can have others. */
  read(file: string, bytes: Buffer, first: number, due: number, isLast: boolean): Segment {
    const { directoryId } = this
    const segment: Segment = { first, limit: first, length: 0, syncedLength: 0 }
    while (segment.length < bytes.length && (isLast || segment.limit < due)) {
      const { length: offset, limit: sequence } = segment
      const sound = decodeFrame(bytes, offset, directoryId)
      if (sound?.sequence === sequence) {
        this.take(file, sound, segment)
        continue
      }
      const later = [...laterHeaders(bytes, offset, sequence, directoryId)].filter(
        (one) => isLast || one.sequence < due,
      )
      const wasSynced = sequence < due || later.some(({ syncedLength }) => syncedLength > offset)
      const flipped = sound ? undefined : mendFrame(bytes, offset, directoryId)
      const where = `the frame at byte ${offset}`
      if (flipped?.frame.sequence === sequence) {
        if (wasSynced) this.onDamage({ file, cause: `${where} has a flipped bit` })
        else this.mends.push({ file, offset, bytes: flipped.bytes })
        this.take(file, flipped.frame, segment)
        continue
      }
      if (!wasSynced) break
      const next = later.at(0)
      const limit = next?.sequence ?? due
      this.lose(file, sequence, limit, `${where} is unreadable or cut short, though it had been synced`)
      segment.length = next?.offset ?? bytes.length
      segment.limit = limit
    }
    return segment
  }

  private take(file: string, frame: Frame, segment: Segment): void {
    const { sequence } = frame
    try {
      if (sequence >= this.start) this.replay(frame)
    } catch (error) {
      if (!isMalformed(error)) throw error
      this.lose(file, sequence, sequence + 1, `the frame at byte ${segment.length} is malformed`)
    }
    segment.limit++
    segment.syncedLength = Math.min(frame.syncedLength, segment.length, this.mends.at(0)?.offset ?? Infinity)
    segment.length += frameLength(frame)
  }
}
