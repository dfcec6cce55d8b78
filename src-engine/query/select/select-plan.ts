import type { IntegerTerm, SelectStatement } from '../../cql'
import { invalid, unsupported } from '../../errors'
import { requireColumn } from '../../schema'
import type { TableDefinition } from '../../schema'
import { asBuffer } from '../../storage'
import type { TableIndex, TableStore } from '../../store'
import type { ScanSpec } from '../scan/merging-scan'
import { compileTerm } from '../terms/compile-term'
import type { Expression } from '../terms/scope'
import { filteringFaults } from '../where/filtering-faults'
import { checkFiltering, needsFiltering, supportOf } from '../where/filtering-rules'
import type { Access } from '../where/filtering-rules'
import { splitElementTests } from '../where/restriction'
import type { ColumnRestriction } from '../where/restriction'
import { WhereClause } from '../where/where-clause'
import { ResultLayout } from './row-shape'
import { Selection } from './selection'

export interface Filter extends ColumnRestriction {
  /** Those of its column, oldest first. */
  readonly indexes: readonly TableIndex[]
}

/** A SELECT that has passed Cassandra's checks, with all that does not depend on its bound values worked out. */
export class SelectPlan {
  readonly definition: TableDefinition
  readonly selection: Selection
  readonly layout: ResultLayout
  readonly where: WhereClause
  readonly access: Access
  /** The restrictions that become key ranges. Empty unless the partitions are named. */
  readonly keyed: readonly ColumnRestriction[]
  readonly filters: readonly Filter[]
  readonly wanted: ReadonlySet<number>
  readonly gives: ScanSpec['gives']
  readonly reversed: boolean
  /** The portability notes that do not depend on bound values. */
  readonly notes: readonly string[]
  readonly limit: Expression<number>
  readonly perPartitionLimit: Expression<number>

  constructor(statement: SelectStatement, table: TableStore) {
    const { definition, indexes } = table
    const { allowFiltering, distinct } = statement
    this.definition = definition
    this.selection = new Selection(definition, statement.items)
    this.layout = new ResultLayout(this.selection.outputs, statement.json)
    const isIndexed = (entry: ColumnRestriction): boolean => indexes.some((index) => supportOf(index, entry) !== 'no')
    const where = (this.where = new WhereClause(definition, statement.where, isIndexed, allowFiltering))
    const selected = [...this.selection.columns]
    const onlyStatics =
      selected.some(({ kind }) => kind === 'static') &&
      selected.every(({ kind }) => kind === 'static' || kind === 'partition')
    if (statement.items.length > 0 && onlyStatics && where.clustering.length > 0) {
      throw invalid('Cannot restrict clustering columns when selecting only static columns')
    }
    this.access = checkFiltering(where, indexes, allowFiltering)
    if (distinct) this.checkDistinct(statement)
    this.reversed = this.isReversed(statement)
    if (statement.perPartitionLimit && this.selection.aggregates) {
      throw invalid('PER PARTITION LIMIT is not allowed with aggregate queries.')
    }
    if (this.access.lacksPermission) throw needsFiltering()
    this.notes = filteringFaults(where, this.access, indexes)

    this.keyed = where.namesPartitions ? [...where.partition, ...this.rawPrefix(isIndexed)] : []
    this.filters = where.all
      .filter((entry) => !this.keyed.includes(entry))
      .flatMap(splitElementTests)
      .map((entry) => ({ ...entry, indexes: indexes.filter(({ column }) => column.id === entry.column.id) }))
    this.wanted = new Set([...selected, ...this.filters.map(({ column }) => column)].map(({ id }) => id))
    const restrictsRows = where.clustering.length > 0 || where.others.some(({ column }) => column.kind === 'regular')
    this.gives = restrictsRows ? 'rows' : 'rows-or-heads'
    this.limit = compileLimit(statement.limit, 'limit', definition)
    this.perPartitionLimit = distinct
      ? (): number => 1
      : compileLimit(statement.perPartitionLimit, 'per_partition_limit', definition)
  }

  /** In a search by index, a clustering column with an analyzer is matched through it, and so gives no key range. */
  private rawPrefix(isIndexed: (entry: ColumnRestriction) => boolean): readonly ColumnRestriction[] {
    const { clusteringPrefix } = this.where
    if (!this.access.usesIndex) return clusteringPrefix
    const end = clusteringPrefix.findIndex(isIndexed)
    return end < 0 ? clusteringPrefix : clusteringPrefix.slice(0, end)
  }

  private checkDistinct({ perPartitionLimit }: SelectStatement): void {
    const { where, selection } = this
    if (perPartitionLimit) throw invalid('PER PARTITION LIMIT is not allowed with SELECT DISTINCT queries')
    if (where.clustering.length > 0 || where.others.some(({ column }) => column.kind !== 'static')) {
      throw invalid(
        'SELECT DISTINCT with WHERE clause only supports restriction by partition key and/or static columns.',
      )
    }
    const other = [...selection.columns].find(({ kind }) => kind !== 'partition' && kind !== 'static')
    if (other) {
      throw invalid(
        `SELECT DISTINCT queries must only request partition key columns and/or static columns (not ${other.name})`,
      )
    }
    const missing = where.layout.partitionColumns.find((column) => !selection.columns.has(column))
    if (missing && this.access.readsRange) {
      throw invalid(`SELECT DISTINCT queries must request all the partition key columns (missing ${missing.name})`)
    }
  }

  private isReversed({ orderBy }: SelectStatement): boolean {
    if (orderBy.length === 0) return false
    const { where, access } = this
    if (access.usesIndex) throw invalid('ORDER BY with 2ndary indexes is not supported, except for ANN queries.')
    if (access.readsRange)
      throw invalid('ORDER BY is only supported when the partition key is restricted by an EQ or an IN.')

    const { clusteringColumns } = where.layout
    const isFixed = (place: number): boolean =>
      where.clustering.some(
        ({ column, restriction }) => column === clusteringColumns[place] && restriction.kind === 'eq',
      )
    const directions = new Set<boolean>()
    let place = 0
    for (const [name, descending] of new Map(orderBy.map((ordering) => [ordering.column, ordering.descending]))) {
      const column = requireColumn(this.definition, name)
      if (column.kind !== 'clustering') {
        throw invalid(`Order by is currently only supported on the clustered columns of the PRIMARY KEY, got ${name}`)
      }
      while (clusteringColumns[place] !== column) {
        if (!isFixed(place++)) {
          throw invalid(
            'Order by currently only supports the ordering of columns following their declared order in the PRIMARY KEY',
          )
        }
      }
      place++
      directions.add(descending !== column.descending)
    }
    if (directions.size > 1) throw invalid('Unsupported order by relation')
    if (where.partition.some(({ restriction }) => restriction.kind === 'in')) {
      throw unsupported('ORDER BY together with IN on the partition key is')
    }
    return directions.has(true)
  }
}

function compileLimit(term: IntegerTerm | undefined, name: string, table: TableDefinition): Expression<number> {
  if (!term) return () => Infinity
  const expression = compileTerm(term, { name: `[${name}]`, type: { kind: 'int' } }, table)
  return (scope) => {
    const value = expression(scope)
    if (value === undefined) return Infinity
    if (value === null || value.length === 0) throw invalid('Invalid null value of limit')
    const limit = asBuffer(value).readInt32BE()
    if (limit <= 0) throw invalid('LIMIT must be strictly positive')
    return limit
  }
}
