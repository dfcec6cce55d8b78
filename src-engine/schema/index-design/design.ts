import type { ColumnDefinition, IndexDefinition, Schema, TableDefinition } from '../definitions'
import type { Similarity } from '../sai-options'
import type { AnalyzerKind, SasiMode } from '../sasi-catalogue'

export const GOAL_NAMES = ['exact', 'prefix', 'contains', 'words', 'item', 'range', 'element', 'similar'] as const

/** What an index is to be searched for. */
export type Goal = (typeof GOAL_NAMES)[number]

/** An index as the wizard's answers. A field that does not apply to it has a value all the same, which is not used. */
export interface IndexDesign {
  readonly goal: Goal
  readonly kind: IndexDefinition['kind']
  readonly target: IndexDefinition['target']
  readonly analyzer: AnalyzerKind
  readonly mode: SasiMode
  readonly similarity: Similarity
  readonly letterCase: 'keep' | 'lower' | 'upper'
  readonly locale: string
  readonly stopWords: boolean
  readonly stemming: boolean
  readonly normalize: boolean
  readonly ascii: boolean
  readonly delimiter: string
}

/** What a field may be depends only on those before it. The delimiter is typed, and so is not among them. */
export const DESIGN_FIELDS = [
  'goal',
  'kind',
  'target',
  'analyzer',
  'mode',
  'similarity',
  'letterCase',
  'locale',
  'stopWords',
  'stemming',
  'normalize',
  'ascii',
] as const satisfies readonly (keyof IndexDesign)[]

export type DesignField = (typeof DESIGN_FIELDS)[number]

/** The design with no option on. */
export const PLAIN_DESIGN: IndexDesign = {
  goal: 'exact',
  kind: 'sai',
  target: 'simple',
  analyzer: 'noop',
  mode: 'PREFIX',
  similarity: 'cosine',
  letterCase: 'keep',
  locale: 'en',
  stopWords: false,
  stemming: false,
  normalize: false,
  ascii: false,
  delimiter: ',',
}

/** Where an index is to go. */
export interface IndexPlace {
  readonly schema: Schema
  readonly table: TableDefinition
  readonly column: ColumnDefinition
  readonly sasiEnabled: boolean
  /** The index that is being changed. */
  readonly replaces?: IndexDefinition
}
