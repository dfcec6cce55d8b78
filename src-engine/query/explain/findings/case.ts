import type { SelectStatement } from '../../../cql'
import type { ClusterModel, Finding } from '../../../plan'
import type { SelectRun } from '../../select/select-run'
import type { ColumnRestriction } from '../../where/restriction'
import type { CassandraRead } from '../cluster-model'

/** What findings are drawn from: a query, and how Cassandra would read for it. */
export interface Case extends CassandraRead {
  readonly run: SelectRun
  /** With its values spelled out. */
  readonly query: SelectStatement
  readonly cluster: ClusterModel
  /** The restrictions on whose account ALLOW FILTERING is required. Empty if it is not. */
  readonly blamed: readonly ColumnRestriction[]
}

/** It must not pause, since the case's estimates hold only while the table stays as it is. */
export type Rule = (subject: Case) => Finding[]

/** Shares say little of a table with fewer rows. */
export const FEWEST_ROWS = 20
