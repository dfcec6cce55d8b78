import { misconfigured } from '../errors'
import { isText, type TypeSpec } from '../types'
import {
  SASI_ANALYZERS,
  SASI_LOCALES,
  SASI_MODES,
  type AnalyzerKind,
  type SasiLocale,
  type SasiMode,
  type SasiOptionName,
} from './sasi-catalogue'

export { SASI_CLASS } from './sasi-catalogue'

/** The options of an index, as given. */
export type SasiOptions = Readonly<Record<string, string>>

/** What becomes of each token, in the order of these fields. An absent step is left out. */
export interface TermFilters {
  readonly letterCase?: 'lower' | 'upper'
  /** The code of a locale that has stop words. */
  readonly stopWords?: string
  /** The name of a Snowball algorithm. */
  readonly stemmer?: string
  readonly nfc?: boolean
  readonly ascii?: boolean
}

/** An analyzer as plain data, with no default left to apply. */
export type AnalyzerSpec =
  | { readonly kind: 'noop' }
  | ({ readonly kind: 'non-tokenizing' | 'standard' | 'simple' } & TermFilters)
  | ({ readonly kind: 'delimiter'; readonly delimiter: string } & TermFilters)

export interface SasiSettings {
  readonly mode: SasiMode
  /** Whether terms are searched by LIKE and not by range. True only on text, and never in SPARSE mode. */
  readonly literal: boolean
  /** Always `noop` on a column that is not text. */
  readonly analyzer: AnalyzerSpec
  /** Set on text in DESC order without `is_literal`, where Cassandra serves ranges in place of LIKE. Sibyl serves both. */
  readonly descendingText?: true
}

export type SasiOperator = 'eq' | 'in' | 'range' | 'like-whole' | 'like-prefix' | 'like-suffix' | 'like-contains'

/** `sibyl-only`: Sibyl serves the operator from the index and Cassandra does not, which calls for a note. */
export type SasiSupport = 'served' | 'sibyl-only' | 'no'

/** As in Cassandra, anything but `true`, in any case, is false. */
export function readFlag(options: SasiOptions, name: SasiOptionName): boolean | undefined {
  return name in options ? options[name].toLowerCase() === 'true' : undefined
}

export function readMode({ mode = 'PREFIX' }: SasiOptions): SasiMode {
  const found = SASI_MODES.find((candidate) => candidate === mode.toUpperCase())
  if (!found) throw misconfigured(`Incorrect index mode: ${mode}. The modes are ${SASI_MODES.join(', ')}.`)
  return found
}

/** As in Cassandra, only the first two letters count. */
export function readLocale({ tokenization_locale: name = 'en' }: SasiOptions): SasiLocale | undefined {
  return SASI_LOCALES.find(({ code }) => code === name.slice(0, 2).toLowerCase())
}

export function namedAnalyzer(options: SasiOptions): AnalyzerKind | undefined {
  const kinds = Object.keys(SASI_ANALYZERS) as AnalyzerKind[]
  return kinds.find((kind) => SASI_ANALYZERS[kind].className === options.analyzer_class)
}

export function isAnalyzed(options: SasiOptions): boolean {
  return readFlag(options, 'analyzed') ?? 'analyzer_class' in options
}

/** The analyzer that `analyzer_class` and `analyzed` select, before any other option implies one. */
export function selectedAnalyzer(columnType: TypeSpec, options: SasiOptions): AnalyzerKind {
  return isText(columnType) && isAnalyzed(options) ? (namedAnalyzer(options) ?? 'standard') : 'noop'
}

/** What an index's options mean. They must have passed `checkSasiIndex`. */
export function sasiSettings(columnType: TypeSpec, options: SasiOptions, descending: boolean = false): SasiSettings {
  const mode = readMode(options)
  const literal = isText(columnType) && mode !== 'SPARSE' && readFlag(options, 'is_literal') !== false
  const kind = selectedAnalyzer(columnType, options)
  const analyzer: AnalyzerSpec = kind === 'noop' && !literal ? { kind } : analyzerSpec(kind, options)
  const descendingText = descending && literal && !('is_literal' in options)
  return descendingText ? { mode, literal, analyzer, descendingText } : { mode, literal, analyzer }
}

function analyzerSpec(kind: AnalyzerKind, options: SasiOptions): AnalyzerSpec {
  const ascii = readFlag(options, 'ascii_only') === true
  const nfc = ascii || readFlag(options, 'normalize') === true
  switch (kind) {
    case 'noop': {
      const letterCase = 'analyzer_class' in options ? undefined : wholeValueCase(options)
      return letterCase || nfc ? { kind: 'non-tokenizing', letterCase, nfc: true, ascii } : { kind }
    }
    case 'non-tokenizing':
      return { kind, letterCase: wholeValueCase(options), nfc: true, ascii }
    case 'standard':
      return { kind, ...tokenFilters(options), nfc: true, ascii }
    case 'simple':
      return { kind, ...tokenFilters(options), letterCase: 'lower', nfc: true, ascii }
    case 'delimiter':
      return { kind, delimiter: options.delimiter ?? ',', ...tokenFilters(options), nfc, ascii }
  }
}

function wholeValueCase(options: SasiOptions): TermFilters['letterCase'] {
  if (readFlag(options, 'case_sensitive') === false || readFlag(options, 'normalize_lowercase')) return 'lower'
  return readFlag(options, 'normalize_uppercase') ? 'upper' : undefined
}

function tokenFilters(options: SasiOptions): TermFilters {
  const locale = readLocale(options)
  const upper = readFlag(options, 'tokenization_normalize_uppercase') ? 'upper' : undefined
  return {
    letterCase: readFlag(options, 'tokenization_normalize_lowercase') ? 'lower' : upper,
    stopWords: readFlag(options, 'tokenization_skip_stop_words') && locale?.stopWords ? locale.code : undefined,
    stemmer: readFlag(options, 'tokenization_enable_stemming') && locale?.stemmer ? locale.stemmer : undefined,
  }
}

/** `in` is IN with several values. IN with one value is `eq`. */
export function sasiSupport(settings: SasiSettings, operator: SasiOperator): SasiSupport {
  const support = usualSupport(settings, operator)
  if (!settings.descendingText) return support
  if (operator === 'range') return usualSupport({ ...settings, literal: settings.analyzer.kind !== 'noop' }, operator)
  return operator.startsWith('like') && support !== 'no' ? 'sibyl-only' : support
}

function usualSupport({ mode, literal, analyzer }: SasiSettings, operator: SasiOperator): SasiSupport {
  const { tokenizing } = SASI_ANALYZERS[analyzer.kind]
  switch (operator) {
    case 'eq':
      return tokenizing ? 'no' : 'served'
    case 'in':
      return tokenizing ? 'no' : 'sibyl-only'
    case 'range':
      return literal || mode === 'CONTAINS' ? 'no' : 'served'
    case 'like-whole':
      return literal ? 'served' : 'no'
    case 'like-prefix':
      if (!literal) return 'no'
      return tokenizing && mode === 'CONTAINS' ? 'sibyl-only' : 'served'
    case 'like-suffix':
    case 'like-contains':
      return literal && mode === 'CONTAINS' ? 'served' : 'no'
  }
}
