import { countOf } from '../../src-engine/plan'
import type { SourceName, SourceTable, SSTablesPlan, SSTablesRequest } from '../../src-engine/query/calls/sstables-api'

/** Plain data, which a tab keeps. */
export interface SourceForm extends SSTablesRequest {
  readonly into: string
}

export function newForm(...paths: string[]): SourceForm {
  return { paths, into: '' }
}

export function requestOf({ into, ...rest }: SourceForm): SSTablesRequest {
  return { ...rest, into: into.trim() || undefined }
}

/** Other folders have other tables and snapshots, so the choices among those start afresh. */
export function withPaths(form: SourceForm, paths: readonly string[]): SourceForm {
  return { ...form, paths: [...new Set(paths)], tables: undefined, snapshot: undefined }
}

export function fullName({ keyspace, name }: SourceName): string {
  return `${keyspace}.${name}`
}

export function isChosen({ tables }: SourceForm, table: SourceName): boolean {
  return tables?.some((one) => fullName(one) === fullName(table)) ?? true
}

export function withTables(form: SourceForm, tables: readonly SourceName[]): SourceForm {
  return { ...form, tables: tables.map(({ keyspace, name }) => ({ keyspace, name })) }
}

export function loadable({ tables }: SSTablesPlan): SourceTable[] {
  return tables.filter(({ chosen, problems }) => chosen && problems.length === 0)
}

/** Why nothing can be loaded, if so. */
export function obstacleIn(plan: SSTablesPlan): string | undefined {
  if (plan.tables.length > 0 && !plan.tables.some(({ chosen }) => chosen)) return 'Choose a table to load.'
  return plan.problems.length > 0 || loadable(plan).length === 0 ? 'Settle what is marked above to go on.' : undefined
}

export function loadLabel(plan: SSTablesPlan | undefined): string {
  return plan && !obstacleIn(plan) ? `Load ${countOf(loadable(plan).length, 'table')}` : 'Load'
}
