import { crc32 } from 'node:zlib'

/**
 * A frame holds the writes that share a sync, and is recovered whole or not at all:
 *
 *     magic and version (4) | payload length (4) | sequence (6) | synced length (6) | payload CRC (4) | header CRC (4)
 */
const MAGIC = Buffer.from('SLG\x01', 'latin1')
const HEADER_BYTES = 28

export interface Frame {
  /** Rises by one from frame to frame, across segments. */
  readonly sequence: number
  /** How much of its segment was durable before it was written. */
  readonly syncedLength: number
  readonly payload: Buffer
}

export function frameLength(frame: Frame): number {
  return HEADER_BYTES + frame.payload.length
}

export function encodeFrame({ sequence, syncedLength, payload }: Frame): Buffer {
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + payload.length)
  bytes.set(MAGIC)
  bytes.writeUInt32BE(payload.length, 4)
  bytes.writeUIntBE(sequence, 8, 6)
  bytes.writeUIntBE(syncedLength, 14, 6)
  bytes.writeUInt32BE(crc32(payload), 20)
  bytes.writeUInt32BE(crc32(bytes.subarray(0, 24)), 24)
  bytes.set(payload, HEADER_BYTES)
  return bytes
}

/** Undefined unless a whole, sound frame starts at `offset`. */
export function decodeFrame(segment: Buffer, offset: number): Frame | undefined {
  const header = segment.subarray(offset, offset + HEADER_BYTES)
  if (header.length < HEADER_BYTES || !header.subarray(0, 4).equals(MAGIC)) return undefined
  if (crc32(header.subarray(0, 24)) !== header.readUInt32BE(24)) return undefined
  const length = header.readUInt32BE(4)
  const payload = segment.subarray(offset + HEADER_BYTES, offset + HEADER_BYTES + length)
  if (payload.length < length || crc32(payload) !== header.readUInt32BE(20)) return undefined
  return { sequence: header.readUIntBE(8, 6), syncedLength: header.readUIntBE(14, 6), payload }
}

/** Whether a later frame shows that the bytes at `offset` were once durable, so that a crash cannot have torn them. */
export function wasSynced(segment: Buffer, offset: number): boolean {
  for (let at = segment.indexOf(MAGIC, offset + 1); at >= 0; at = segment.indexOf(MAGIC, at + 1)) {
    if ((decodeFrame(segment, at)?.syncedLength ?? 0) > offset) return true
  }
  return false
}
