import { asBuffer } from '../../storage'
import { isText, type CqlType } from '../../types'

export interface ExportColumn {
  readonly name: string
  readonly type: CqlType
}

export type RowValues = readonly (Uint8Array | null)[]

export interface Written {
  /** The size of the file, or of all its parts. */
  readonly bytes: number
  /** How many cells the formula guard changed. */
  readonly guarded: number
  readonly warnings: readonly string[]
}

/** Writes one file. What lies at its path stays as it was until `finish` resolves. */
export interface RowWriter {
  /** Keeps none of the bytes. */
  row(values: RowValues): void
  /** The file is durable on return. */
  finish(signal: AbortSignal | undefined): Promise<Written>
  /** Removes what has been written. It does nothing after `finish`. */
  discard(): void
}

/** The type's `format`, which for text need not check the bytes again. */
export function textSpeller(type: CqlType): (bytes: Uint8Array) => string {
  return isText(type.spec) ? (bytes): string => asBuffer(bytes).toString() : (bytes): string => type.format(bytes)
}

/** Names that stay apart under `fold`: a repeated one gets a number, and a warning. */
export function distinctNames(
  columns: readonly ExportColumn[],
  warnings: string[],
  fold: (name: string) => string = String,
): string[] {
  const given = new Set(columns.map(({ name }) => fold(name)))
  const taken = new Set<string>()
  return columns.map(({ name }) => {
    let free = name
    for (let count = 2; taken.has(fold(free)) || (free !== name && given.has(fold(free))); count++) {
      free = `${name}_${count}`
    }
    taken.add(fold(free))
    if (free !== name) warnings.push(`The column ${name} is written as ${free}, since another has taken its name.`)
    return free
  })
}
