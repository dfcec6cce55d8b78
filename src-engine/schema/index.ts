export { changeSchema, type SchemaChange } from './change-schema'
export { isKeyColumn } from './column-rules'
export type {
  ColumnDefinition,
  ColumnKind,
  DroppedColumn,
  IndexDefinition,
  KeyspaceDefinition,
  Schema,
  TableDefinition,
  TableOptions,
  ViewDefinition,
} from './definitions'
export { sameData, type SchemaContext } from './edit'
export { isIndexableName, possibleTargets } from './index-rules'
export { INDEX_KIND_NAMES, indexSupport, type IndexOperator } from './index-support'
export {
  allTables,
  baseOf,
  columnsOf,
  dropTimes,
  EMPTY_SCHEMA,
  findColumn,
  findIndex,
  findKeyspace,
  findTable,
  findUserType,
  isCounterTable,
  keyspaceOf,
  lastDrops,
  requireColumn,
  requireIndex,
  requireKeyspace,
  requireTable,
  viewsOf,
  type TableIndex,
} from './lookup'
export { CLASS_OPTIONS, KEYSPACE_OPTION_NAMES, SAI_OPTION_VALUES, TABLE_OPTION_NAMES } from './option-catalogue'
export { resolveType } from './resolve-type'
export { SAI_CLASS, saiSettings, termTypes, type SaiSettings, type Similarity } from './sai-options'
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
export { DEFAULT_TABLE_OPTIONS, MAX_TIME_TO_LIVE } from './table-options'
export { holdsDuration, holdsUserType } from './type-tree'
