export type {
  ColumnDefinition,
  ColumnKind,
  IndexDefinition,
  KeyspaceDefinition,
  Schema,
  TableDefinition,
  TableOptions,
} from './definitions'
export { SASI_ANALYZERS, SASI_CLASS, SASI_LOCALES, SASI_MODES, SASI_OPTIONS } from './sasi-catalogue'
export type { AnalyzerKind, SasiAnalyzer, SasiLocale, SasiMode, SasiOption, SasiOptionName } from './sasi-catalogue'
export { sasiSettings, sasiSupport } from './sasi-options'
export type { AnalyzerSpec, SasiOperator, SasiOptions, SasiSettings, SasiSupport, TermFilters } from './sasi-options'
export { checkSasiIndex } from './sasi-rules'
