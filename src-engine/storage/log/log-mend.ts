/**
 * A frame that nothing shows to have been synced, and that is stored with one wrong bit. A torn write and a failing disk
 * can leave the very same bytes, and keeping the frame is right after both.
 */
export interface LogMend {
  readonly file: string
  readonly offset: number
  /** The frame as it was written. */
  readonly bytes: Buffer
}

/** `stored` is what `file` has from byte `from` on. It is not changed. */
export function withMends(stored: Buffer, file: string, from: number, mends: readonly LogMend[]): Buffer {
  const own = mends.filter((mend) => mend.file === file && mend.offset >= from)
  const mended = own.length > 0 ? Buffer.from(stored) : stored
  for (const { offset, bytes } of own) bytes.copy(mended, offset - from)
  return mended
}

export function describeMend({ offset }: LogMend): string {
  return `One bit is wrong in the frame at byte ${offset}, as a power cut or a failing disk can leave it.`
}
