import { crc32 } from 'node:zlib'
import { findFlip, findFlipInChecked } from '../flipped-bit'

/**
 * A frame holds the writes that share a sync, and is recovered whole or not at all:
 *
 *     magic and version (4) | payload length (4) | sequence (6) | synced length (6) | payload CRC (4) | payload hash (4) |
 *     header CRC (4)
 *
 * The header's CRC starts from the directory's id, so another directory's frames are never taken for this one's.
 */
const MAGIC = Buffer.from('SLG\x01', 'latin1')
const HEADER_BYTES = 32

export interface Frame {
  /** Rises by one from frame to frame, across segments. */
  readonly sequence: number
  /** How much of its segment was durable before it was written. */
  readonly syncedLength: number
  readonly payload: Buffer
}

export interface FrameHeader extends Omit<Frame, 'payload'> {
  readonly offset: number
  /** Of the whole frame. */
  readonly length: number
}

export function frameLength(frame: Frame): number {
  return HEADER_BYTES + frame.payload.length
}

/** FNV-1a. It only confirms a flipped bit that the CRC points to. */
function hashOf(payload: Uint8Array): number {
  let hash = 0x811c9dc5 | 0
  for (let at = 0; at < payload.length; at++) hash = Math.imul(hash ^ payload[at], 0x01000193)
  return hash >>> 0
}

export function encodeFrame({ sequence, syncedLength, payload }: Frame, directoryId: number): Buffer {
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + payload.length)
  bytes.set(MAGIC)
  bytes.writeUInt32BE(payload.length, 4)
  bytes.writeUIntBE(sequence, 8, 6)
  bytes.writeUIntBE(syncedLength, 14, 6)
  bytes.writeUInt32BE(crc32(payload), 20)
  bytes.writeUInt32BE(hashOf(payload), 24)
  bytes.writeUInt32BE(crc32(bytes.subarray(0, 28), directoryId), 28)
  bytes.set(payload, HEADER_BYTES)
  return bytes
}

function decodeHeader(segment: Buffer, offset: number, directoryId: number): FrameHeader | undefined {
  const header = segment.subarray(offset, offset + HEADER_BYTES)
  if (header.length < HEADER_BYTES || !header.subarray(0, 4).equals(MAGIC)) return undefined
  if (crc32(header.subarray(0, 28), directoryId) !== header.readUInt32BE(28)) return undefined
  const length = HEADER_BYTES + header.readUInt32BE(4)
  return { offset, length, sequence: header.readUIntBE(8, 6), syncedLength: header.readUIntBE(14, 6) }
}

/** Undefined unless a whole, sound frame starts at `offset`. */
export function decodeFrame(segment: Buffer, offset: number, directoryId: number): Frame | undefined {
  const header = decodeHeader(segment, offset, directoryId)
  if (!header || offset + header.length > segment.length) return undefined
  const payload = segment.subarray(offset + HEADER_BYTES, offset + header.length)
  if (crc32(payload) !== segment.readUInt32BE(offset + 20)) return undefined
  return { sequence: header.sequence, syncedLength: header.syncedLength, payload }
}

/** The sound headers after `offset` of the frames after `sequence`, whatever has become of their payloads. */
export function* laterHeaders(
  segment: Buffer,
  offset: number,
  sequence: number,
  directoryId: number,
): Generator<FrameHeader, void> {
  const own = decodeHeader(segment, offset, directoryId)
  for (let at = segment.indexOf(MAGIC, offset + (own?.length ?? 1)); at >= 0;) {
    const header = decodeHeader(segment, at, directoryId)
    const isLater = header && header.sequence > sequence && header.syncedLength <= at
    if (isLater) yield header
    at = segment.indexOf(MAGIC, at + (isLater ? header.length : 1))
  }
}

/** The frame at `offset`, with its bytes as they were written, if one bit is all that is wrong with it. */
export function mendFrame(
  segment: Buffer,
  offset: number,
  directoryId: number,
): { frame: Frame; bytes: Buffer } | undefined {
  const stored = segment.subarray(offset)
  if (stored.length < HEADER_BYTES) return undefined
  const inHeader = findFlipInChecked(stored.subarray(0, HEADER_BYTES), directoryId)
  const head = inHeader ?? stored.subarray(0, HEADER_BYTES)
  const header = decodeHeader(head, 0, directoryId)
  if (!header || header.length > stored.length) return undefined
  const body = stored.subarray(HEADER_BYTES, header.length)
  const inPayload = inHeader ? undefined : findFlip(body, head.readUInt32BE(20))
  const bytes = Buffer.concat([head, inPayload ?? body])
  const frame = decodeFrame(bytes, 0, directoryId)
  return frame && hashOf(frame.payload) === head.readUInt32BE(24) ? { frame, bytes } : undefined
}
