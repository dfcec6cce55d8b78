import { setImmediate } from 'node:timers/promises'
import { invalid } from '../../errors'
import { pathOf } from '../directory/file-names'
import { tryToRemove } from '../file-system'
import type { FileSystem } from '../file-system'
import { encodeFrame } from './log-frame'
import { LogMark } from './log-mark'
import type { LogEnd } from './log-mark'
import type { LogMend } from './log-mend'
import type { RecoveredLog, Segment } from './log-recovery'
import { SegmentWriter } from './segment-writer'

/** With the frames before it, a segment then stays within `LARGEST_WHOLE_FILE`, and can be recovered. */
const LARGEST_PAYLOAD_MIB = 1000

function tooLarge(): Error {
  return invalid(`The write changes more than the limit of ${LARGEST_PAYLOAD_MIB} MiB, with its views and indexes`)
}

export interface LogSettings {
  readonly segmentBytes: number
  /** 0 syncs before each acknowledgement. Otherwise a power cut can lose this many milliseconds of writes. */
  readonly syncPeriod: number
}

/** What the log's owner does with the records of each frame, which it gets end to end. */
export interface FrameHandler {
  /** Gives the payload to log. Every earlier frame has been applied. */
  complete(records: Buffer): Buffer
  /** Called once the payload is durable. */
  apply(payload: Buffer, sequence: number): void
}

interface Append {
  readonly record: Uint8Array
  readonly resolve: () => void
  readonly reject: (error: unknown) => void
}

/** Makes writes durable in the order that they come. Those that come while a sync runs share the next. */
export class CommitLog {
  /** The frame after the last that was applied. */
  nextSequence: number
  /** How far it is known to be durable. */
  end: LogEnd
  readonly mark: LogMark
  /** What recovery put right. The file has it too once the log has been synced. */
  readonly mends: readonly LogMend[]
  private readonly directoryId: number
  private readonly segments: Segment[]
  private start: number
  private waiting: Append[] = []
  private writing: Promise<void> | undefined = undefined
  /** Of the last segment, if there is one. */
  private writer: SegmentWriter | undefined
  private syncTimer: NodeJS.Timeout | undefined = undefined
  private syncDue: boolean = false

  constructor(
    private readonly files: FileSystem,
    private readonly directory: string,
    private readonly settings: LogSettings,
    { directoryId, start, end, segments, mends }: RecoveredLog,
    private readonly handler: FrameHandler,
  ) {
    this.directoryId = directoryId
    this.segments = segments
    this.start = start
    this.end = end
    this.mends = mends
    this.mark = new LogMark(files, directory, directoryId)
    const last = segments.at(-1)
    this.nextSequence = Math.max(start, last?.limit ?? 0)
    this.writer = last && new SegmentWriter(files, this.pathOf(last), last, mends)
  }

  /** The bytes that recovery would read. */
  get size(): number {
    return this.segments.reduce((sum, segment) => sum + segment.length, 0)
  }

  /**
   * Makes the recovered frames durable before a query sees them, and deletes the spent segments. On a disk that refuses
   * that, the directory can still be read, and the first write or commit tries again.
   */
  async resume(): Promise<void> {
    await this.sync().catch(() => undefined)
    tryToRemove(() => this.discardBefore(this.start))
  }

  /** The number of the file that has the frame, or would have if it started one. */
  segmentOf(sequence: number): number {
    return this.segments.find(({ limit }) => limit > sequence)?.first ?? sequence
  }

  /** Resolves once the record is durable and applied. One that is rejected has not been applied. */
  append(record: Uint8Array): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ record, resolve, reject })
      this.wake()
    })
  }

  /** Resolves when every record appended so far has been applied or rejected. */
  async settled(): Promise<void> {
    if (this.writing) await this.append(new Uint8Array(0)).catch(() => undefined)
  }

  /**
   * Resolves when every frame that has been applied is durable, and none that was refused can come back. That is so
   * already, but with periodic syncs, just after recovery, and after a failure.
   */
  async sync(): Promise<void> {
    if (!this.writer || this.writer.isSettled) return
    this.syncDue = true
    await this.append(new Uint8Array(0))
  }

  /** Deletes the segments whose frames all lie before `start`, which a durable manifest must say already. */
  discardBefore(start: number): void {
    this.start = start
    while (this.segments.length > 0 && this.segments[0].limit <= start) {
      if (this.segments.length === 1) {
        if (this.writing || !this.writer?.isSettled) return
        this.writer.close()
        this.mark.close()
      }
      this.files.remove(this.pathOf(this.segments[0]))
      if (this.segments.shift() === this.writer?.segment) this.writer = undefined
    }
  }

  async close(): Promise<void> {
    await this.writing
    clearTimeout(this.syncTimer)
    try {
      // A directory that has only been read, on a disk that takes no write, owes nothing.
      if (this.writer?.isInherited) return
      await this.writer?.settle()
      this.noteEnd()
    } finally {
      this.writer?.close()
      this.mark.close()
    }
  }

  private wake(): void {
    this.writing ??= this.writeAll()
  }

  private async writeAll(): Promise<void> {
    do {
      // Lets those who were just acknowledged send their next writes, so that these share a frame.
      await setImmediate()
      const group = this.waiting
      this.waiting = []
      try {
        if (this.syncDue) await this.syncNow()
        await this.writeGroup(group)
      } catch (error) {
        for (const { reject } of group) reject(error)
      }
    } while (this.waiting.length > 0 || this.syncDue)
    this.writing = undefined
  }

  /** A record that cannot be completed is rejected alone. A failure of the disk is thrown, for all that are left. */
  private async writeGroup(group: readonly Append[]): Promise<void> {
    const records = Buffer.concat(group.map(({ record }) => record))
    if (records.length > 0) {
      const writer = await this.openSegment()
      let payload: Buffer
      try {
        payload = this.handler.complete(records)
        if (payload.length > LARGEST_PAYLOAD_MIB * 2 ** 20) throw tooLarge()
      } catch (error) {
        if (group.length === 1) return group[0].reject(error)
        await this.writeGroup(group.slice(0, group.length >> 1))
        return this.writeGroup(group.slice(group.length >> 1))
      }
      await this.writeFrame(writer, payload)
    }
    for (const { resolve } of group) resolve()
  }

  private async writeFrame(writer: SegmentWriter, payload: Buffer): Promise<void> {
    const sequence = this.nextSequence
    const syncs = this.settings.syncPeriod === 0
    const frame = { sequence, syncedLength: writer.segment.syncedLength, payload }
    await writer.append(encodeFrame(frame, this.directoryId), syncs)
    this.nextSequence = sequence + 1
    if (syncs) this.noteEnd()
    else this.scheduleSync()
    this.handler.apply(payload, sequence)
  }

  private async openSegment(): Promise<SegmentWriter> {
    let { writer } = this
    if (writer?.segment.limit === this.nextSequence) {
      await writer.open()
      const { length, limit } = writer.segment
      if (length === 0 || (length < this.settings.segmentBytes && limit > this.start)) return writer
      await writer.settle()
      this.noteEnd()
    }
    writer?.close()
    const segment: Segment = { first: this.nextSequence, limit: this.nextSequence, length: 0, syncedLength: 0 }
    this.segments.push(segment)
    writer = this.writer = new SegmentWriter(this.files, this.pathOf(segment), segment)
    await writer.open()
    return writer
  }

  private scheduleSync(): void {
    this.syncTimer ??= setTimeout(() => {
      this.syncDue = true
      this.wake()
    }, this.settings.syncPeriod).unref()
  }

  private async syncNow(): Promise<void> {
    this.syncDue = false
    clearTimeout(this.syncTimer)
    this.syncTimer = undefined
    try {
      await this.writer?.settle()
    } catch (error) {
      if (this.settings.syncPeriod > 0) this.scheduleSync()
      throw error
    }
    this.noteEnd()
  }

  /** Follows a sync of all the last segment's frames. */
  private noteEnd(): void {
    const segment = this.writer?.segment
    if (!segment || segment.length === 0 || segment.limit <= this.end.limit) return
    this.end = { segment: segment.first, limit: segment.limit }
    this.mark.write(this.end)
  }

  private pathOf(segment: Segment): string {
    return pathOf(this.directory, { kind: 'log', number: segment.first })
  }
}
