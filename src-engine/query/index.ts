export type {
  AlternativeOptions,
  BindValues,
  Database,
  ExecuteOptions,
  ExplainOptions,
  OpenOptions,
  Progress,
  Result,
  ResultColumn,
  ScriptOptions,
  ScriptStep,
  Session,
  SpelledOptions,
  SpelledRow,
  WorkCounters,
} from './api'
export { openDatabase } from './database'
export type { EngineOptions, HostedDatabase } from './database'
export { viewFilter } from './where/view-filter'
