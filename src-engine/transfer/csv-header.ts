import { quoteName } from '../cql'
import { portabilityNote } from '../errors'

/** For each column, the field that names it; nothing unless the fields name exactly the columns. Case is ignored. */
export function matchHeader(fields: readonly string[], names: readonly string[]): number[] | undefined {
  if (fields.length !== names.length) return undefined
  const positions = names.map((name) => findName(fields, name))
  return positions.includes(-1) || new Set(positions).size < names.length ? undefined : positions
}

/** The note for a header whose order differs from the column list's. */
export function reorderNote(positions: readonly number[], names: readonly string[]): string | undefined {
  if (positions.every((position, at) => position === at)) return undefined
  const list = names.map((_, field) => quoteName(names[positions.indexOf(field)])).join(', ')
  return portabilityNote(
    `Fields were matched to columns by the header's names. cqlsh goes by position, so give it the column list (${list}).`,
  )
}

/** The warning for a header that cannot be matched, yet names a column in another place than it is loaded from. */
export function mismatchWarning(fields: readonly string[], names: readonly string[]): string | undefined {
  const moved = names.findIndex((name, at) => findName(fields, name) >= 0 && findName([fields[at] ?? ''], name) < 0)
  if (moved < 0) return undefined
  return (
    `The header does not name exactly the columns, so fields were loaded by position: ${quoteName(names[moved])} ` +
    `came from field ${moved + 1}, though the header has it in field ${findName(fields, names[moved]) + 1}. ` +
    "List the columns in the file's order after the table's name."
  )
}

function findName(fields: readonly string[], name: string): number {
  const exact = fields.findIndex((field) => field.trim() === name)
  return exact >= 0 ? exact : fields.findIndex((field) => field.trim().toLowerCase() === name.toLowerCase())
}
