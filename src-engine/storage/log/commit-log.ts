import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { LOG_FOLDER, pathOf } from '../directory/file-names'
import type { FileSystem, WritableFile } from '../file-system'
import { encodeFrame } from './log-frame'
import type { Segment } from './log-recovery'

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

interface OpenSegment {
  readonly segment: Segment
  readonly file: WritableFile
  syncedLength: number
}

/** Makes writes durable in the order that they come. Those that come while a sync runs share the next. */
export class CommitLog {
  /** The frame after the last that was applied. */
  nextSequence: number
  private waiting: Append[] = []
  private writing: Promise<void> | undefined = undefined
  private open: OpenSegment | undefined = undefined
  private syncTimer: NodeJS.Timeout | undefined = undefined
  private syncDue: boolean = false
  /** A periodic sync that failed. Acknowledged writes may be lost behind it, so no more are taken. */
  private failure: { error: unknown } | undefined = undefined

  constructor(
    private readonly files: FileSystem,
    private readonly directory: string,
    private readonly settings: LogSettings,
    private readonly segments: Segment[],
    private start: number,
    private readonly handler: FrameHandler,
  ) {
    this.nextSequence = Math.max(start, segments.at(-1)?.limit ?? 0)
  }

  /** The bytes that recovery would read. */
  get size(): number {
    return this.segments.reduce((sum, segment) => sum + segment.length, 0)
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

  /** Resolves when every frame that has been applied is durable, as it is already unless syncs are periodic. */
  async sync(): Promise<void> {
    if (this.settings.syncPeriod === 0) return
    this.syncDue = true
    await this.append(new Uint8Array(0))
  }

  /** Deletes the segments whose frames all lie before `start`, which a durable manifest must say already. */
  discardBefore(start: number): void {
    this.start = start
    while (this.segments.length > 0 && this.segments[0].limit <= start) {
      if (this.segments.length === 1) {
        if (this.writing) return
        this.closeSegment()
      }
      this.files.remove(this.pathOf(this.segments[0]))
      this.segments.shift()
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.syncTimer)
    await this.writing
    try {
      await this.syncOpenSegment()
    } finally {
      this.closeSegment()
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
        if (this.syncDue) await this.syncPeriodically()
        if (this.failure) throw this.failure.error
        await this.writeGroup(group)
        for (const { resolve } of group) resolve()
      } catch (error) {
        for (const { reject } of group) reject(error)
      }
    } while (this.waiting.length > 0 || this.syncDue)
    this.writing = undefined
  }

  private async writeGroup(group: readonly Append[]): Promise<void> {
    const records = Buffer.concat(group.map(({ record }) => record))
    if (records.length === 0) return
    const open = await this.openSegment()
    const payload = this.handler.complete(records)
    const { segment, file } = open
    const sequence = this.nextSequence
    const frame = encodeFrame({ sequence, syncedLength: open.syncedLength, payload })
    try {
      file.write(segment.length, frame)
      if (this.settings.syncPeriod === 0) await file.sync()
    } catch (error) {
      await this.abandonFrame(open)
      throw error
    }
    segment.length += frame.length
    segment.limit = this.nextSequence = sequence + 1
    if (this.settings.syncPeriod === 0) open.syncedLength = segment.length
    else this.scheduleSync()
    this.handler.apply(payload, sequence)
  }

  /** Cuts off a frame that failed, so that recovery does not find a write that was reported as refused. */
  private async abandonFrame({ segment, file }: OpenSegment): Promise<void> {
    try {
      file.truncate(segment.length)
      await file.sync()
    } catch {
      // The next write opens the segment again, which cuts it off or fails.
      this.closeSegment()
    }
  }

  private async openSegment(): Promise<OpenSegment> {
    let last = this.segments.at(-1)
    if (last && last.limit === this.nextSequence) {
      const open = this.open ?? (await this.openFile(last))
      const spent = last.length > 0 && (last.length >= this.settings.segmentBytes || last.limit <= this.start)
      if (!spent) return open
      await this.syncOpenSegment()
      this.closeSegment()
    }
    last = { first: this.nextSequence, limit: this.nextSequence, length: 0 }
    this.segments.push(last)
    return this.openFile(last)
  }

  /** Also cuts off whatever a crash or a failed write left behind the last whole frame. */
  private async openFile(segment: Segment): Promise<OpenSegment> {
    const file = this.files.openToWrite(this.pathOf(segment))
    try {
      file.truncate(segment.length)
      await file.sync()
      await this.files.syncDirectory(join(this.directory, LOG_FOLDER))
    } catch (error) {
      file.close()
      throw error
    }
    return (this.open = { segment, file, syncedLength: segment.length })
  }

  private closeSegment(): void {
    const { open } = this
    this.open = undefined
    open?.file.close()
  }

  private async syncOpenSegment(): Promise<void> {
    const { open } = this
    if (!open || open.syncedLength === open.segment.length) return
    await open.file.sync()
    open.syncedLength = open.segment.length
  }

  private scheduleSync(): void {
    this.syncTimer ??= setTimeout(() => {
      this.syncDue = true
      this.wake()
    }, this.settings.syncPeriod).unref()
  }

  private async syncPeriodically(): Promise<void> {
    this.syncDue = false
    clearTimeout(this.syncTimer)
    this.syncTimer = undefined
    await this.syncOpenSegment().catch((error: unknown) => (this.failure = { error }))
  }

  private pathOf(segment: Segment): string {
    return pathOf(this.directory, { kind: 'log', number: segment.first })
  }
}
