import { SibylError } from '../../errors'
import type { ImportChoice, ImportNote } from '../import-options'

/** What a format with types says of a value. Whatever the kind, the value is held as text, and so stays exact. */
export type ValueKind = 'string' | 'number' | 'boolean' | 'nested' | 'blob'

export interface FileRecord {
  readonly line: number
  /** By field. A missing entry is null too. */
  readonly values: (string | null | undefined)[]
  /** By field. Absent in CSV, where only its spelling tells what a value is. */
  readonly kinds?: readonly ValueKind[]
  /** Set where the record is malformed, and its values are not to be used. */
  readonly fault?: ImportNote
  /** Whether it has the same text as the header, as where files were joined. */
  readonly repeatsHeader?: boolean
}

export interface SourceField {
  /** Differs from that of every other field. */
  readonly name: string
  /** Whether the header has a gap here. */
  readonly unnamed?: boolean
  /** As an SQLite table declares it. */
  readonly declaredType?: string
  /** Its place in an SQLite table's primary key, from 1. */
  readonly keyPlace?: number
  /** How many columns that key has. */
  readonly keyLength?: number
}

/** A file's records, read one at a time with bounded memory. */
export interface RecordSource {
  /** In JSON the list grows as records are read. */
  readonly fields: readonly SourceField[]
  /** The share that has been read, where that is known. */
  readonly progress: number | undefined
  /** What the reading has come across so far. */
  readonly warnings: readonly ImportNote[]
  /** Undefined at the end. Throws a `FileFault` where the file cannot be read any further. */
  next(): FileRecord | undefined
  close(): void
}

export class FileFault extends SibylError {
  readonly note: ImportNote

  constructor(message: string, choices: readonly ImportChoice[] = []) {
    super('invalid', message)
    this.note = { message, choices }
  }
}

export const MOST_FIELDS = 2000
/** How often a reading reports, and may be stopped. Few, since a record can be large. */
export const TICK_RECORDS = 16

/** `name`, or else the first of `name_2`, `name_3` and so on that is not taken. */
export function distinctName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name
  for (let suffix = 2; isTaken(candidate); suffix++) candidate = `${name}_${suffix}`
  return candidate
}
