import type { CellsCalls } from './cells-api'
import type { CheckCalls } from './check-api'
import type { ExportCalls } from './export-api'
import type { ImportCalls } from './import-api'
import type { PlanCalls } from './plan-api'
import type { RowsCalls } from './rows-api'
import type { SSTablesCalls } from './sstables-api'
import type { StorageCalls } from './storage-api'
import type { WizardCalls } from './wizard-api'

interface StatusCalls {
  backgroundWork: { request: null; answer: string[] }
}

/** What the hosts ask of a directory besides running CQL. Requests and answers are plain data that JSON can carry. */
export type EngineCalls = StatusCalls &
  CellsCalls &
  CheckCalls &
  ExportCalls &
  ImportCalls &
  PlanCalls &
  RowsCalls &
  SSTablesCalls &
  StorageCalls &
  WizardCalls

export type EngineCall = keyof EngineCalls
export type EngineRequest<Call extends EngineCall> = EngineCalls[Call]['request']
export type EngineAnswer<Call extends EngineCall> = EngineCalls[Call]['answer']
