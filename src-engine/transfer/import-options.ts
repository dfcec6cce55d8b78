import type { FileFormat } from '../types'

/** What `line` counts: a `row` in an SQLite table, and a `record` in JSON that is all on one line. */
export type LineUnit = 'line' | 'row' | 'record'

/** How a file is read. An absent option is worked out from the file, or asked about where the file leaves it open. */
export interface ImportOptions {
  readonly format?: FileFormat
  /** A name that `TextDecoder` knows. By default the one that a byte order mark names, or else UTF-8. */
  readonly encoding?: string
  /** The table of an SQLite file, or the member of a JSON object that holds the rows. */
  readonly sourceTable?: string
  /** CSV and TSV: one character. */
  readonly delimiter?: string
  /** CSV and TSV: one character, or empty where quotes are ordinary text. */
  readonly quote?: string
  /** CSV and TSV: whether the first record holds names. */
  readonly header?: boolean
  /** CSV and TSV: the lines above the header, or above the first row. */
  readonly skipLines?: number
  /** CSV and TSV: drops the spaces around text that is not quoted. */
  readonly trim?: boolean
  /** CSV and TSV: takes off the apostrophe that an export put before text which looks like a formula. */
  readonly unguard?: boolean
  /** CSV and TSV: the other of the two may group thousands. */
  readonly decimalMark?: '.' | ','
  /** Text that means no value, such as `NA`. */
  readonly nullText?: string
  /** Whether empty text, as `""` is in CSV, means no value. */
  readonly emptyIsNull?: boolean
  /** Whether 03/04/2025 starts with the day or the month. */
  readonly dateOrder?: 'dmy' | 'mdy'
  /** The earliest year that two digits can mean: with 1950, 49 is 2049 and 50 is 1950. */
  readonly firstYear?: number
  /** A further spelling of dates and timestamps, as in Python's `strptime`: `%Y%m%d`. */
  readonly dateFormat?: string
}

/** One way to settle a note: read the file again with these options added. */
export interface ImportChoice {
  /** "Day first: 3 April 2025" */
  readonly label: string
  readonly options: ImportOptions
}

/** Something about a file that its reader should know, or must settle. */
export interface ImportNote {
  /** Whole sentences, with the line and the value where there is one. They name no option: `choices` does. */
  readonly message: string
  /** The name of the file's field that it is about. Importing that field as text, or not at all, settles it too. */
  readonly field?: string
  /** May be empty. */
  readonly choices: readonly ImportChoice[]
}

export interface RejectedRow {
  /** Where the record starts, from 1, in the plan's `lineUnit`. */
  readonly line: number
  /** The table's column, unless the fault is the whole record's. */
  readonly column?: string
  /** Cut to 100 characters. */
  readonly value?: string
  readonly cause: string
  /** For a key that repeats: the first line that has it. */
  readonly firstLine?: number
  readonly choices: readonly ImportChoice[]
}
