import type { AnalysisStep, TracedToken } from '../../analysis/trace-model'
import type { ColumnDefinition } from '../../schema'
import type { IndexSearch } from '../../schema/index-design'

// What trying an index tells, as plain data.

export type { AnalysisStep }

export interface CommonTerm {
  readonly term: string
  /** Among the rows that were read. */
  readonly rows: number
}

/** Of a static column, partitions count as rows. */
export interface IndexSurvey {
  /** Whether every row was read. If not, `rows`, `values`, `distinctValues` and `distinctTerms` are estimates. */
  readonly isWhole: boolean
  readonly rowsRead: number
  readonly rows: number
  /** The rows in which the column is not null. */
  readonly values: number
  /** Absent for a collection that is indexed by its parts. */
  readonly distinctValues?: number
  /** Absent for vectors. */
  readonly distinctTerms?: number
  /** The size of the index's files, once the memtables are flushed. Always an estimate. */
  readonly bytes: number
  readonly commonTerms: readonly CommonTerm[]
  /** Different values of the column, or a collection's indexed parts. The analyzer does most to the first. */
  readonly examples: readonly string[]
  /** One that serves the goal and finds a row. Absent where no value that was read gives one. */
  readonly search?: IndexSearch
  readonly warnings: readonly string[]
}

export interface TextStages {
  readonly steps: readonly AnalysisStep[]
  /** The start of the text, where it is long. */
  readonly text: string
  readonly tokens: readonly TracedToken[]
  readonly isCut: boolean
}

export interface MatchedRow {
  /** The primary key's values, but for the indexed column. */
  readonly key: readonly (string | null)[]
  /** Where it is long, the part around the first mark. */
  readonly value: string
  /** The parts of `value` that a LIKE matched, as ranges of UTF-16 units. */
  readonly marks: readonly (readonly [start: number, end: number])[]
  /** For similar vectors. */
  readonly score?: number
}

export interface SearchTrial {
  /** The query that was tried. */
  readonly cql: string
  /** What the analyzer made of the search's text. Absent where the index has none. */
  readonly terms?: readonly string[]
  readonly keyColumns: readonly Pick<ColumnDefinition, 'name' | 'kind'>[]
  /** The first of the matches, in the order of the query. */
  readonly rows: readonly MatchedRow[]
  readonly matches: number
  readonly rowsRead: number
  readonly isWhole: boolean
  /** The query's portability notes. */
  readonly warnings: readonly string[]
}

export interface BuiltIndex {
  readonly name: string
  readonly warnings: readonly string[]
}
