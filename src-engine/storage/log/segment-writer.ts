import { dirname } from 'node:path'
import { mayTakeEffect } from '../../errors'
import type { FileSystem, WritableFile } from '../file-system'
import { withMends } from './log-mend'
import type { LogMend } from './log-mend'
import type { Segment } from './log-recovery'

/**
 * Appends to the last segment of the log, one call at a time. After a sync that failed, a system may have dropped the
 * bytes and report success for the next. So frames are kept until a sync of them succeeds, and are written again.
 */
export class SegmentWriter {
  /** Whether its unsynced frames are those of a process that died before its sync. */
  isInherited: boolean
  private file: WritableFile | undefined = undefined
  /** The frames from the segment's `syncedLength` to its `length`. */
  private unsynced: Buffer[] = []
  /** Whether a frame that was refused may lie whole behind the others. */
  private holdsRefused: boolean = false

  constructor(
    private readonly files: FileSystem,
    private readonly path: string,
    readonly segment: Segment,
    mends: readonly LogMend[] = [],
  ) {
    const { length, syncedLength } = segment
    this.isInherited = syncedLength < length
    if (!this.isInherited) return
    const file = files.openToRead(path)
    try {
      this.unsynced = [withMends(file.read(syncedLength, length - syncedLength), path, syncedLength, mends)]
    } finally {
      file.close()
    }
  }

  /** Whether recovery would find just the segment's frames, also after a power cut. */
  get isSettled(): boolean {
    return this.unsynced.length === 0 && !this.holdsRefused
  }

  /** Also cuts off whatever a crash or a failed write left behind the last frame. */
  async open(): Promise<WritableFile> {
    if (this.file) return this.file
    const { files, path, segment } = this
    const file = files.openToWrite(path)
    try {
      file.truncate(segment.length)
      if (this.unsynced.length > 0) file.write(segment.syncedLength, Buffer.concat(this.unsynced))
      await file.sync()
      await files.syncDirectory(dirname(path))
    } catch (error) {
      file.close()
      throw error
    }
    this.noteSync()
    return (this.file = file)
  }

  /** Follows `open`. A frame that fails is cut off again, and if that fails too the error says so. */
  async append(frame: Buffer, syncs: boolean): Promise<void> {
    const file = this.file as WritableFile
    let isWhole = false
    try {
      file.write(this.segment.length, frame)
      isWhole = true
      if (syncs) await file.sync()
    } catch (error) {
      this.holdsRefused = isWhole
      this.close()
      await this.open().catch(() => undefined)
      throw this.holdsRefused ? mayTakeEffect(error) : error
    }
    this.segment.length += frame.length
    this.segment.limit++
    if (syncs) this.noteSync()
    else this.unsynced.push(frame)
  }

  /** `isSettled` holds on return. */
  async settle(): Promise<void> {
    if (this.isSettled) return
    if (!this.file) return void (await this.open())
    try {
      await this.file.sync()
    } catch (error) {
      this.close()
      throw error
    }
    this.noteSync()
  }

  close(): void {
    const { file } = this
    this.file = undefined
    file?.close()
  }

  private noteSync(): void {
    this.segment.syncedLength = this.segment.length
    this.unsynced.length = 0
    this.holdsRefused = this.isInherited = false
  }
}
