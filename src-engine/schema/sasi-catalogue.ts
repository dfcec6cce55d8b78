export const SASI_CLASS = 'org.apache.cassandra.index.sasi.SASIIndex'

export const SASI_MODES = ['PREFIX', 'CONTAINS', 'SPARSE'] as const
export type SasiMode = (typeof SASI_MODES)[number]

export type AnalyzerKind = 'noop' | 'non-tokenizing' | 'standard' | 'delimiter' | 'simple'

export interface SasiAnalyzer {
  /** The value of `analyzer_class`. */
  readonly className: string
  readonly shortName: string
  readonly summary: string
  /** Whether a value can give several terms. */
  readonly tokenizing: boolean
  /** False where Cassandra 5.0 has no such class. */
  readonly portable: boolean
}

function analyzer(shortName: string, facts: Omit<SasiAnalyzer, 'className' | 'shortName'>): SasiAnalyzer {
  return { className: `org.apache.cassandra.index.sasi.analyzer.${shortName}`, shortName, ...facts }
}

export const SASI_ANALYZERS: Readonly<Record<AnalyzerKind, SasiAnalyzer>> = {
  noop: analyzer('NoOpAnalyzer', { summary: 'The whole value, exactly as stored', tokenizing: false, portable: true }),
  'non-tokenizing': analyzer('NonTokenizingAnalyzer', {
    summary: 'The whole value, optionally ignoring case',
    tokenizing: false,
    portable: true,
  }),
  standard: analyzer('StandardAnalyzer', { summary: 'Each word or number', tokenizing: true, portable: true }),
  delimiter: analyzer('DelimiterAnalyzer', {
    summary: 'Each item of a delimited list',
    tokenizing: true,
    portable: true,
  }),
  simple: analyzer('SimpleAnalyzer', { summary: 'Each run of letters, lowercased', tokenizing: true, portable: false }),
}

export interface SasiOption {
  readonly value: 'boolean' | 'mode' | 'analyzer' | 'locale' | 'character' | 'integer'
  /** Absent where there is none, or where it depends on the column or on other options. */
  readonly default?: string
  readonly summary: string
  /** The analyzers with which Sibyl reads the option. */
  readonly readBy: readonly AnalyzerKind[]
  /** Those of them with which Cassandra 5.0 reads it too. */
  readonly portableWith: readonly AnalyzerKind[]
}

type Readers = Pick<SasiOption, 'readBy' | 'portableWith'>
const KINDS = Object.keys(SASI_ANALYZERS) as AnalyzerKind[]
const ALL: Readers = { readBy: KINDS, portableWith: KINDS.filter((kind) => SASI_ANALYZERS[kind].portable) }
const WHOLE_VALUE: Readers = { readBy: ['non-tokenizing'], portableWith: ['non-tokenizing'] }
const TOKEN_CASE: Readers = { readBy: ['standard', 'delimiter'], portableWith: ['standard'] }
const LANGUAGE: Readers = { readBy: ['standard', 'delimiter', 'simple'], portableWith: ['standard'] }
const SIBYL_ONLY: Readers = { readBy: KINDS, portableWith: [] }

function flag(summary: string, readers: Readers): SasiOption {
  return { value: 'boolean', default: 'false', summary, ...readers }
}

const OPTIONS = {
  mode: { value: 'mode', default: 'PREFIX', summary: 'Which searches the index serves', ...ALL },
  analyzer_class: { value: 'analyzer', summary: 'How a value becomes terms', ...ALL },
  analyzed: { value: 'boolean', summary: 'False switches the analyzer off; true alone means StandardAnalyzer', ...ALL },
  is_literal: { value: 'boolean', summary: 'False on text serves ranges in place of LIKE', ...ALL },
  max_compaction_flush_memory_in_mb: { value: 'integer', summary: 'Build memory on a cluster', ...ALL },
  case_sensitive: { value: 'boolean', default: 'true', summary: 'False ignores case', ...WHOLE_VALUE },
  normalize_lowercase: flag('Lowercases values and patterns', WHOLE_VALUE),
  normalize_uppercase: flag('Uppercases values and patterns', WHOLE_VALUE),
  delimiter: {
    value: 'character',
    default: ',',
    summary: 'The character between items',
    readBy: ['delimiter'],
    portableWith: ['delimiter'],
  },
  tokenization_normalize_lowercase: flag('Lowercases each token', TOKEN_CASE),
  tokenization_normalize_uppercase: flag('Uppercases each token', TOKEN_CASE),
  tokenization_skip_stop_words: flag('Drops the most common words of the locale', LANGUAGE),
  tokenization_enable_stemming: flag('Reduces each word to its stem', LANGUAGE),
  tokenization_locale: { value: 'locale', default: 'en', summary: 'The language of stop words and stems', ...LANGUAGE },
  normalize: flag('Applies Unicode normalization (NFC)', SIBYL_ONLY),
  ascii_only: flag('Folds accented Latin letters and symbols to ASCII', SIBYL_ONLY),
} as const satisfies Record<string, SasiOption>

export type SasiOptionName = keyof typeof OPTIONS
export const SASI_OPTIONS: Readonly<Record<SasiOptionName, SasiOption>> = OPTIONS

export interface SasiLocale {
  readonly code: string
  readonly language: string
  /** The name of the Snowball algorithm, if the locale has one. */
  readonly stemmer: string | null
  readonly stopWords: boolean
}

/** Cassandra files Finnish stop words under `fi` and its stemmer under `fl`. Sibyl stems under both. */
export const SASI_LOCALES: readonly SasiLocale[] = [
  { code: 'ar', language: 'Arabic', stemmer: null, stopWords: true },
  { code: 'bg', language: 'Bulgarian', stemmer: null, stopWords: true },
  { code: 'cs', language: 'Czech', stemmer: null, stopWords: true },
  { code: 'da', language: 'Danish', stemmer: 'danish', stopWords: false },
  { code: 'de', language: 'German', stemmer: 'german', stopWords: true },
  { code: 'en', language: 'English', stemmer: 'english', stopWords: true },
  { code: 'es', language: 'Spanish', stemmer: 'spanish', stopWords: true },
  { code: 'fi', language: 'Finnish', stemmer: 'finnish', stopWords: true },
  { code: 'fl', language: 'Finnish', stemmer: 'finnish', stopWords: false },
  { code: 'fr', language: 'French', stemmer: 'french', stopWords: true },
  { code: 'hi', language: 'Hindi', stemmer: null, stopWords: true },
  { code: 'hu', language: 'Hungarian', stemmer: 'hungarian', stopWords: true },
  { code: 'it', language: 'Italian', stemmer: 'italian', stopWords: true },
  { code: 'nl', language: 'Dutch', stemmer: 'dutch', stopWords: false },
  { code: 'no', language: 'Norwegian', stemmer: 'norwegian', stopWords: false },
  { code: 'pl', language: 'Polish', stemmer: null, stopWords: true },
  { code: 'pt', language: 'Portuguese', stemmer: 'portuguese', stopWords: true },
  { code: 'ro', language: 'Romanian', stemmer: 'romanian', stopWords: true },
  { code: 'ru', language: 'Russian', stemmer: 'russian', stopWords: true },
  { code: 'sv', language: 'Swedish', stemmer: 'swedish', stopWords: true },
  { code: 'tr', language: 'Turkish', stemmer: 'turkish', stopWords: false },
]
