import type { ColumnKind } from '../../schema'
import type { ImportChoice, ImportNote, ImportOptions, LineUnit, RejectedRow } from '../../transfer/import-options'
import type { FileFormat } from '../../types'

export type { ImportChoice, ImportNote, ImportOptions, LineUnit, RejectedRow }

/** A change to what is proposed for one field of the file. */
export interface FieldChoice {
  /** As `ImportField.field` names it. */
  readonly field: string
  /** Its name in a new table, or the column of an existing one that it goes to. Null leaves the field out. */
  readonly column?: string | null
  /** For a new table, as CQL spells it. */
  readonly type?: string
}

/** Names of the table's columns. */
export interface ImportKey {
  readonly partition: readonly string[]
  readonly clustering: readonly string[]
}

/** All three calls take this, so a form keeps one request and sends it again after each change. */
export interface ImportRequest {
  readonly path: string
  readonly options?: ImportOptions
  /** Made if absent. The names are exact, and have no quotes. */
  readonly keyspace: string
  /** Made if absent. By default, a name made from the file's or the SQLite table's, which no table has yet. */
  readonly table?: string
  readonly fields?: readonly FieldChoice[]
  /**
   * For a new table. By default a column that is unique and never null, or else an added row number, which
   * `row-number` asks for outright.
   */
  readonly key?: ImportKey | 'row-number'
  /** Of records with one key the last stands. Otherwise they fail the import. */
  readonly overwrite?: boolean
  /** Imports the other rows where some are rejected, unless that is for a key that repeats. */
  readonly skipRejected?: boolean
}

/** A field of the file, and where it goes. The counts are of the records that were read. */
export interface ImportField {
  /** Its name in the file, made distinct from the others. Without a header, `column_1` and so on. */
  readonly field: string
  /** Null if it is left out, or matches no column of an existing table. */
  readonly column: string | null
  /** The column's type, as CQL spells it. */
  readonly type: string
  readonly kind: ColumnKind
  /** The type that holds each of its values unharmed. */
  readonly proposedType: string
  readonly nulls: number
  /** Whether it is never null and no value repeats. Absent where that was not settled. */
  readonly unique?: boolean
}

/** What an import would do. It can run when there are no `questions` and no `problems`. */
export interface ImportPlan {
  readonly format: FileFormat
  /** Those in force: the request's, over the ones that were detected. */
  readonly options: ImportOptions
  readonly fileBytes: number
  /** What `line` counts in the sample and in rejected rows. */
  readonly lineUnit: LineUnit
  /** The tables of an SQLite file, or the members of a JSON object that hold rows. `options.sourceTable` is the one that was read. */
  readonly sourceTables: readonly string[]
  /** Whether the whole file was read. Until it is, types, key and questions may still change. */
  readonly complete: boolean
  /** The well-formed records that were read. */
  readonly records: number
  /** The others, which will be rejected. */
  readonly malformedRecords: number
  readonly fields: readonly ImportField[]
  /** The fields that match no column of an existing table. Each must be given one, or be left out. */
  readonly unmatched: readonly string[]
  /** The first 100 records as the file spells them, in the order of `fields`. Long values are cut. */
  readonly sample: readonly { readonly line: number; readonly values: readonly (string | null)[] }[]

  readonly keyspace: string
  readonly table: string
  readonly tableExists: boolean
  readonly key: ImportKey
  /** The key column that gets each record's number, if there is one. It is not among `fields`. */
  readonly rowNumberColumn?: string
  /** The CREATE statements that the import runs, without semicolons. Empty for an existing table. */
  readonly statements: readonly string[]

  /** What the file leaves open, or what keeps it from being read. */
  readonly questions: readonly ImportNote[]
  /** What is wrong with the names, types, key or mapping, as sentences. */
  readonly problems: readonly string[]
  readonly warnings: readonly ImportNote[]
}

export interface ImportOutcome {
  /** If false, nothing has changed: the plan has questions or problems, or rows were rejected. */
  readonly imported: boolean
  /** Made from the whole file. */
  readonly plan: ImportPlan
  /** The rows that were written. */
  readonly rows: number
  /** Records that a later one with the same key replaced, under `overwrite`. */
  readonly overwritten: number
  /** At most 1,000, by line. A record whose key repeats is among them, with `firstLine`. */
  readonly rejected: readonly RejectedRow[]
  readonly rejectedCount: number
  /** The plan's, and those of the load. */
  readonly warnings: readonly ImportNote[]
}

/** Each fails if the file cannot be opened or an option has a bad value. Other faults are part of the answer. */
export interface ImportCalls {
  /**
   * Quick. It reads the first 1,000 records, unless the file has been surveyed with the same options and is unchanged:
   * then the plan is the whole file's, whatever the table, fields and key.
   */
  previewImport: { request: ImportRequest; answer: ImportPlan }
  /** Reads the whole file on a worker, with progress. It changes nothing. */
  surveyImport: { request: ImportRequest; answer: ImportPlan }
  /** Surveys the file unless that has been done, then makes the keyspace, table and rows: all of them or none. */
  importFile: { request: ImportRequest; answer: ImportOutcome }
}
