import { FILE_FAULTS } from '../errors'

/** The system's or SQLite's code, or the empty text. */
export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? ''
}

/** Why the system refused to read or write a file, in plain words, if the cause is a usual one. */
export function fileFault(error: unknown): string | undefined {
  const code = codeOf(error)
  const cause = FILE_FAULTS.get(code)
  return code === 'EPERM' && process.platform === 'win32' ? `${FILE_FAULTS.get('EBUSY')}, or ${cause}` : cause
}

/** Whether the disk, or the user's share of it, is full. */
export function isOutOfRoom(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes(codeOf(error))
}
