import { quoteName } from '../../cql'
import { portabilityNote } from '../../errors'
import type { TableIndex } from '../../store'
import { isText } from '../../types'
import { supportOf } from './filtering-rules'
import type { Access } from './filtering-rules'
import type { ColumnRestriction } from './restriction'
import type { WhereClause } from './where-clause'

/** When a SASI index drives a query, Cassandra leaves the other restrictions to it, and it gets some of them wrong. */
export function filteringFaults(where: WhereClause, access: Access, all: readonly TableIndex[]): string[] {
  const indexes = all.filter(({ sasi }) => sasi)
  const isServed = (entry: ColumnRestriction): boolean => indexes.some((index) => supportOf(index, entry) === 'served')
  if (!access.usesIndex || !where.all.some(isServed)) return []
  return access.filtered.flatMap((entry) => {
    const isIndexed = indexes.some(({ column }) => column.id === entry.column.id)
    const keyApplies = entry.restriction.kind === 'in' && where.clusteringPrefix.includes(entry)
    const fault = isServed(entry) || keyApplies ? undefined : faultOf(entry, isIndexed)
    return fault
      ? portabilityNote(`beside a SASI index, Cassandra ${fault}. Apply that condition in the application.`)
      : []
  })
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
