import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { LOG_MARK } from '../directory/file-names'
import { tryToRemove } from '../file-system'
import type { FileSource, FileSystem, WritableFile } from '../file-system'

/** magic and version (4) | segment (6) | limit (6) | CRC (4), which starts from the directory's id */
const MAGIC = Buffer.from('SLM\x01', 'latin1')
const MARK_BYTES = 20

/** The frames before `limit` are known to have been durable. The last of them is in the file numbered `segment`. */
export interface LogEnd {
  readonly segment: number
  readonly limit: number
}

function encode({ segment, limit }: LogEnd, directoryId: number): Buffer {
  const bytes = Buffer.allocUnsafe(MARK_BYTES)
  bytes.set(MAGIC)
  bytes.writeUIntBE(segment, 4, 6)
  bytes.writeUIntBE(limit, 10, 6)
  bytes.writeUInt32BE(crc32(bytes.subarray(0, 16), directoryId), 16)
  return bytes
}

/** Undefined where there is no sound mark, as a power cut can leave it. */
export function readLogMark(files: FileSource, directory: string, directoryId: number): LogEnd | undefined {
  const path = join(directory, LOG_MARK)
  if (files.kindOf(path) !== 'file') return undefined
  const file = files.openToRead(path)
  try {
    const bytes = file.read(0, MARK_BYTES)
    if (bytes.length < MARK_BYTES) return undefined
    const end = { segment: bytes.readUIntBE(4, 6), limit: bytes.readUIntBE(10, 6) }
    return encode(end, directoryId).equals(bytes) ? end : undefined
  } finally {
    file.close()
  }
}

/**
 * Records the log's durable end between manifests, so that after a crash a damaged end is not taken for a torn one. It is
 * written after each sync and never synced itself, so it can be behind or lost, and never ahead.
 */
export class LogMark {
  private readonly path: string
  private file: WritableFile | undefined = undefined

  constructor(
    private readonly files: FileSystem,
    directory: string,
    private readonly directoryId: number,
  ) {
    this.path = join(directory, LOG_MARK)
  }

  write(end: LogEnd): void {
    try {
      ;(this.file ??= this.files.openToWrite(this.path)).write(0, encode(end, this.directoryId))
    } catch {
      // The frames are durable all the same.
    }
  }

  close(): void {
    this.file?.close()
    this.file = undefined
  }

  /** For when the manifest says as much. */
  remove(): void {
    this.close()
    if (this.files.kindOf(this.path) === 'file') tryToRemove(() => this.files.remove(this.path))
  }
}
