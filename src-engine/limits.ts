// The limits that several folders share. docs/limits.md states every limit.
import { invalid, type SibylError } from './errors'

/** In a statement, or in all of a batch's. Compiled, each takes some hundreds of bytes. */
export const MAX_TOKENS = 1_000_000
/** The elements, keys and fields of a value, at all levels together. In memory, each is an object. */
export const MAX_ELEMENTS = 1_000_000
/** At all levels together. A pull or push takes five for each column of a table. */
export const MAX_SELECTORS = 50_000
/** What may be built from a shorter input: a value, a row of computed values, the keys of IN lists. */
export const MAX_BUILT_BYTES: number = 64 * 2 ** 20

/** "`subject` may have at most `most` `unit`", and then the remedy. */
export function overLimit(subject: string, most: number, unit: string, remedy?: string): SibylError {
  return invalid(`${subject} may have at most ${most.toLocaleString('en-US')} ${unit}${remedy ? `. ${remedy}` : ''}`)
}
