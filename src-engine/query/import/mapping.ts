import type { TableDefinition } from '../../schema'
import type { FieldSurvey } from '../../transfer/import'
import type { FieldChoice, ImportKey, ImportNote } from '../calls/import-api'

/** The name of the column that numbers the records of a file with no key of its own. */
export const ROW_NUMBER = 'row_number'

/** A field of the file, with what the request says of it. */
export interface ChosenField extends FieldSurvey {
  readonly choice?: FieldChoice
}

/** Where the fields of a file go. */
export interface Mapping {
  /** For each field. Null where it is left out. */
  readonly columns: readonly (string | null)[]
  /** The fields that match no column of an existing table, and that the request does not settle. */
  readonly unmatched?: readonly string[]
  readonly key: ImportKey
  readonly rowNumberColumn?: string
  readonly statements: readonly string[]
  /** Absent where the statements are refused. */
  readonly definition?: TableDefinition
  readonly problems: readonly string[]
  readonly warnings: readonly ImportNote[]
}

/** As where each line ends in a delimiter. */
export function isPadding({ unnamed, nulls }: FieldSurvey, records: number): boolean {
  return unnamed === true && nulls === records
}

export function plainNote(message: string): ImportNote {
  return { message, choices: [] }
}
