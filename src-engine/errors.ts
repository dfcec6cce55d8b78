/** The first five are Cassandra's own kinds of error. The rest are particular to Sibyl. */
export type ErrorCode =
  | 'syntax'
  | 'invalid'
  | 'config'
  | 'already-exists'
  | 'function-failure'
  | 'unsupported'
  | 'cancelled'
  | 'closed'
  | 'locked'
  | 'newer-format'
  | 'foreign-directory'
  | 'corrupt'
  | 'io'
  | 'internal'
  // These come only from a connection to a cluster.
  | 'unreachable'
  | 'timeout'
  | 'unauthorized'
  | 'read-only'

/** A place in CQL text. `line` and `column` count from 1, `offset` from 0 in UTF-16 units. */
export interface TextPosition {
  readonly offset: number
  readonly line: number
  readonly column: number
}

/** What is wrong with one file of a data directory. */
export interface Damage {
  /** Absolute. */
  readonly file: string
  /** Without a capital or a full stop: "it fails its checksum". */
  readonly cause: string
}

/** An error as it crosses between threads and processes. */
export interface ErrorData {
  readonly code: ErrorCode
  readonly message: string
  readonly position?: TextPosition
  readonly damage?: Damage
}

export class SibylError extends Error {
  override readonly name: string = 'SibylError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly position?: TextPosition,
    readonly damage?: Damage,
  ) {
    super(message)
  }
}

export function invalid(message: string): SibylError {
  return new SibylError('invalid', message)
}

export function misconfigured(message: string): SibylError {
  return new SibylError('config', message)
}

/** `what` starts the sentence: "User-defined functions are", "GROUP BY is". */
export function unsupported(what: string, position?: TextPosition): SibylError {
  return new SibylError('unsupported', `${what} not supported by Sibyl`, position)
}

export function corrupt(path: string, cause: string): SibylError {
  return new SibylError('corrupt', `${path} is damaged: ${cause}`)
}

const DAMAGE_ADVICE =
  'Run "sibyl check" on the directory to see what is affected, and "sibyl salvage" to copy what is readable'

/** For a file of a data directory. */
export function damaged(file: string, cause: string): SibylError {
  return new SibylError('corrupt', `${corrupt(file, cause).message}. ${DAMAGE_ADVICE}`, undefined, { file, cause })
}

/** For a decoder that does not know its file. What it reads has passed a checksum. */
export function malformed(): SibylError {
  return new SibylError('corrupt', `Stored data is not as Sibyl writes it. ${DAMAGE_ADVICE}`)
}

export function damageOf(error: unknown): Damage | undefined {
  return error instanceof SibylError ? error.damage : undefined
}

/** Whether a decoder's error is the fault of its input. The runtime's own, such as a read out of bounds, are too. */
export function isMalformed(error: unknown): boolean {
  if (error instanceof SibylError) return error.code === 'corrupt' && !error.damage
  return error instanceof Error && !('syscall' in error)
}

export function cancelled(): SibylError {
  return new SibylError('cancelled', 'The statement was cancelled')
}

/** For a failure of the disk that could not be undone there. */
export function mayTakeEffect(error: unknown): SibylError {
  const doubt = 'The change may still take effect, if the directory is closed before the disk works again'
  return new SibylError('io', `${toErrorData(error).message}. ${doubt}`)
}

/** Why the system refuses to read or write a file, by its code. */
export const FILE_FAULTS: ReadonlyMap<unknown, string> = new Map([
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EBUSY', 'another program is using it'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['EFBIG', 'the file is larger than the system allows'],
  ['ENAMETOOLONG', 'the name is too long'],
  ['EIO', 'the disk reports an input/output error'],
  ['EMFILE', 'the process has too many files open'],
])

const FILE_VERBS: ReadonlyMap<unknown, string> = new Map([
  ['fsync', 'sync'],
  ['fdatasync', 'sync'],
  ['ftruncate', 'write'],
  ['mkdir', 'create'],
  ['scandir', 'list'],
  ['unlink', 'delete'],
])

function systemMessage({ message, syscall, code, path }: Error & Record<string, unknown>): string {
  const cause = FILE_FAULTS.get(code) ?? (message.includes(String(path)) ? undefined : message)
  return path && cause ? `Cannot ${FILE_VERBS.get(syscall) ?? String(syscall)} ${String(path)}: ${cause}` : message
}

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof SibylError) {
    const { code, message, position, damage } = error
    return { code, message, position, ...(damage && { damage }) }
  }
  if (!(error instanceof Error)) return { code: 'internal', message: String(error) }
  if ('syscall' in error) return { code: 'io', message: systemMessage({ ...error, message: error.message }) }
  return { code: 'internal', message: error.message }
}

export function fromErrorData({ code, message, position, damage }: ErrorData): SibylError {
  return new SibylError(code, message, position, damage)
}

/** A warning for something that Cassandra 5.0 would refuse or answer differently. */
export function portabilityNote(text: string): string {
  return `Portability: ${text}`
}
