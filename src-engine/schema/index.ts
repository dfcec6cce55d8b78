export { changeSchema, type SchemaChange, type SchemaContext } from './change-schema'
export { checkColumnType, isKeyColumn } from './column-rules'
export type {
  ColumnDefinition,
  ColumnKind,
  IndexDefinition,
  KeyspaceDefinition,
  Schema,
  TableDefinition,
  TableOptions,
} from './definitions'
export {
  allTables,
  columnsOf,
  EMPTY_SCHEMA,
  findColumn,
  findIndex,
  findKeyspace,
  findTable,
  isCounterTable,
  keyspaceOf,
  requireColumn,
  requireIndex,
  requireKeyspace,
  requireTable,
  type TableIndex,
} from './lookup'
export {
  SASI_ANALYZERS,
  SASI_CLASS,
  SASI_LOCALES,
  SASI_MODES,
  SASI_OPTIONS,
  type AnalyzerKind,
  type SasiAnalyzer,
  type SasiLocale,
  type SasiMode,
  type SasiOption,
  type SasiOptionName,
} from './sasi-catalogue'
export {
  sasiSettings,
  sasiSupport,
  type AnalyzerSpec,
  type SasiOperator,
  type SasiOptions,
  type SasiSettings,
  type SasiSupport,
  type TermFilters,
} from './sasi-options'
export { checkSasiIndex } from './sasi-rules'
export { MAX_TIME_TO_LIVE } from './table-options'
