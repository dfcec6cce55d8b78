import type { Database, OpenOptions } from './query/api'
import { openWithWorkers } from './threads/open'

export { SibylError } from './errors'
export type { ErrorCode, TextPosition } from './errors'
export type {
  Alternative,
  AlternativeKind,
  ClusterModel,
  ClusterSize,
  Finding,
  Fix,
  Plan,
  PlanChoice,
  PlanNode,
  Trial,
} from './plan'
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
} from './query/api'
export type { ColumnDefinition, IndexDefinition, KeyspaceDefinition, Schema, TableDefinition } from './schema'
export type { CqlValue, TypeSpec } from './types'

/** Opens a data directory. Queries run on the calling thread; flushes, compactions, index builds and loads on workers. */
export function open(directory: string, options?: OpenOptions): Promise<Database> {
  return openWithWorkers(directory, options)
}
