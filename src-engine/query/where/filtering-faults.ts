import { quoteName } from '../../cql'
import { portabilityNote } from '../../errors'
import type { TableIndex } from '../../store'
import { isMultiCell, isText } from '../../types'
import { hasDescendingType } from '../terms/descending'
import { supportOf } from './filtering-rules'
import type { Access } from './filtering-rules'
import type { ColumnRestriction } from './restriction'
import type { WhereClause } from './where-clause'

const SASI_TOKEN_NOTE = portabilityNote(
  'beside a SASI index, Cassandra can take token() > for >=. Write >= with the next token.',
)

/** The portability notes for a WHERE clause that Cassandra refuses or answers wrongly, whatever its values. */
export function filteringFaults(where: WhereClause, access: Access, indexes: readonly TableIndex[]): string[] {
  const usesSai =
    access.usesIndex &&
    where.all.some((entry) =>
      indexes.some((index) => index.definition.kind === 'sai' && supportOf(index, entry) !== 'no'),
    )
  return [
    ...descendingFaults(where),
    ...tupleFaults(where, access, indexes),
    ...sasiFaults(where, access, indexes),
    ...(usesSai ? saiFaults(access) : []),
  ]
}

function descendingFaults({ all, table }: WhereClause): string[] {
  return all.flatMap(({ column, restriction: { kind } }) => {
    if (!hasDescendingType(column, table)) return []
    const name = quoteName(column.name)
    if (kind === 'contains') {
      return portabilityNote(`Cassandra refuses CONTAINS on ${name}, which is in DESC order. Cluster it in ASC order.`)
    }
    return kind === 'in' && column.kind === 'partition'
      ? portabilityNote(
          `Cassandra can give these partitions in reverse, since the base table has ${name} in DESC order.`,
        )
      : []
  })
}

function tupleFaults({ clustering }: WhereClause, { filtered }: Access, indexes: readonly TableIndex[]): string[] {
  return clustering.flatMap((entry, place) => {
    const { column, span, restriction } = entry
    if (!span) return []
    const name = quoteName(column.name)
    const { lower, upper } = restriction.kind === 'slice' ? restriction : {}
    if (column.type.kind === 'tuple' && lower && upper && !(lower.span && upper.span)) {
      return portabilityNote(
        `Cassandra misreads a bound on the tuple ${name} beside one on (${name}). Write both as (${name}).`,
      )
    }
    const isServed = (earlier: ColumnRestriction): boolean =>
      indexes.some((index) => supportOf(index, earlier) === 'served')
    return filtered.includes(entry) && clustering.slice(0, place).some(isServed)
      ? portabilityNote(
          'Cassandra refuses a multi-column relation after an indexed clustering column, unless the query names its partitions.',
        )
      : []
  })
}

/** When SAI drives a query, it tests every filter, also those on columns that it does not index. */
export function saiFaults({ filtered }: Access): string[] {
  return filtered.flatMap(({ column, restriction: { kind } }) => {
    const name = quoteName(column.name)
    if (kind === 'contains' && !isMultiCell(column.type)) {
      return portabilityNote(
        `beside SAI, Cassandra finds no rows for CONTAINS on the frozen ${name}. Apply that condition in the application.`,
      )
    }
    if (kind !== 'slice' || column.type.kind !== 'inet') return []
    return portabilityNote(
      `if IPv4 and IPv6 addresses meet in ${name} or its bounds, Cassandra's SAI misses rows. Keep to one kind of address in a column.`,
    )
  })
}

/** When a SASI index drives a query, Cassandra leaves the other restrictions to it, and it gets some of them wrong. */
function sasiFaults(where: WhereClause, access: Access, all: readonly TableIndex[]): string[] {
  const indexes = all.filter(({ sasi }) => sasi)
  const isServed = (entry: ColumnRestriction): boolean => indexes.some((index) => supportOf(index, entry) === 'served')
  if (!access.usesIndex || !where.all.some(isServed)) return []
  const onColumns = access.filtered.flatMap((entry) => {
    const isIndexed = indexes.some(({ column }) => column.id === entry.column.id)
    const keyApplies = entry.restriction.kind === 'in' && where.clusteringPrefix.includes(entry)
    const fault = isServed(entry) || keyApplies ? undefined : faultOf(entry, isIndexed)
    return fault
      ? portabilityNote(`beside a SASI index, Cassandra ${fault}. Apply that condition in the application.`)
      : []
  })
  const opensAfterToken = where.token?.kind === 'slice' && where.token.lower?.inclusive === false
  return opensAfterToken ? [...onColumns, SASI_TOKEN_NOTE] : onColumns
}

function faultOf({ column, restriction: { kind } }: ColumnRestriction, isIndexed: boolean): string | undefined {
  const name = quoteName(column.name)
  if (column.kind === 'partition') return `ignores the restriction on ${name}, a part of the partition key`
  if (kind === 'in') return `ignores IN on ${name}`
  if (kind === 'contains') return `cannot test the elements of ${name}`
  if (kind === 'slice' && isText(column.type)) return `finds no rows for a range on the text column ${name}`
  if (isIndexed) return `passes the condition on ${name} to an index that does not serve it`
  return undefined
}
