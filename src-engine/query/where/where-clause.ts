import { printRelation } from '../../cql'
import type { Relation } from '../../cql'
import { invalid } from '../../errors'
import type { TableDefinition } from '../../schema'
import { KeyLayout } from '../../storage'
import { combine, compileColumnRelation, compileTokenRelation, namesOf } from './restriction'
import type { ColumnRestriction, Restriction } from './restriction'

/** A WHERE clause by column. Each list is in the table's order of columns. */
export class WhereClause {
  readonly layout: KeyLayout
  readonly token: Restriction | undefined = undefined
  readonly partition: readonly ColumnRestriction[]
  readonly clustering: readonly ColumnRestriction[]
  readonly others: readonly ColumnRestriction[]
  /** The restrictions that pick a contiguous run of rows from each partition, for each choice among their IN values. */
  readonly clusteringPrefix: readonly ColumnRestriction[]

  /** An index, or ALLOW FILTERING, excuses a clustering restriction from the rule that none comes after a slice. */
  constructor(
    readonly table: TableDefinition,
    relations: readonly Relation[],
    isIndexed: (restriction: ColumnRestriction) => boolean = () => false,
    allowFiltering: boolean = false,
  ) {
    this.layout = new KeyLayout(table)
    const byId = new Map<number, ColumnRestriction>()
    const ofKind = (...kinds: string[]): ColumnRestriction[] =>
      table.columns.flatMap(({ id, kind }) => (kinds.includes(kind) ? (byId.get(id) ?? []) : []))

    for (const relation of relations) {
      if (relation.kind === 'token') {
        this.token = combine(namesOf(this.layout.partitionColumns), this.token, compileTokenRelation(relation, table))
        continue
      }
      const added = compileColumnRelation(relation, table)
      const { column } = added
      if (added.restriction.kind === 'like' && !isIndexed(added)) {
        throw invalid(
          `LIKE restriction is only supported on properly indexed columns. ${printRelation(relation)} is not valid. ` +
            'LIKE needs a SELECT, and a SASI index on a text column.',
        )
      }
      const restriction = combine(column.name, byId.get(column.id)?.restriction, added.restriction)
      if (column.kind === 'clustering' && !allowFiltering && !isIndexed(added))
        refuseAfterSlice(ofKind('clustering'), added)
      byId.set(column.id, { column, restriction })
    }
    this.partition = ofKind('partition')
    this.clustering = ofKind('clustering')
    this.others = ofKind('static', 'regular')

    const prefix: ColumnRestriction[] = []
    for (const entry of this.clustering) {
      const { kind } = entry.restriction
      if (entry.column !== this.layout.clusteringColumns[prefix.length] || kind === 'contains' || kind === 'like') break
      prefix.push(entry)
      if (kind === 'slice') break
    }
    this.clusteringPrefix = prefix
  }

  get all(): ColumnRestriction[] {
    return [...this.partition, ...this.clustering, ...this.others]
  }

  /** Whether the clause lists its partitions. */
  get namesPartitions(): boolean {
    const { partition, layout } = this
    return partition.length === layout.partitionColumns.length && partition.every(isChoice)
  }

  /** Whether it lists whole clustering keys. */
  get namesRows(): boolean {
    const { clusteringPrefix, layout } = this
    return clusteringPrefix.length === layout.clusteringColumns.length && clusteringPrefix.every(isChoice)
  }

  get filtersClustering(): boolean {
    return this.clusteringPrefix.length < this.clustering.length
  }

  refuseClusteringGap(): void {
    const place = this.clustering.findIndex(({ column }, i) => column !== this.layout.clusteringColumns[i])
    if (place < 0) return
    throw invalid(
      `PRIMARY KEY column "${this.clustering[place].column.name}" cannot be restricted as preceding column ` +
        `"${this.layout.clusteringColumns[place].name}" is not restricted`,
    )
  }
}

function isChoice({ restriction }: ColumnRestriction): boolean {
  return restriction.kind === 'eq' || restriction.kind === 'in'
}

function refuseAfterSlice(earlier: readonly ColumnRestriction[], added: ColumnRestriction): void {
  const last = earlier.at(-1)
  const next = earlier.find(({ column }) => column.id > added.column.id)
  const rule = (later: ColumnRestriction, slice: ColumnRestriction): string =>
    `column "${later.column.name}" cannot be restricted (preceding column "${slice.column.name}" is restricted by a non-EQ relation)`
  if (last?.restriction.kind === 'slice' && added.column.id > last.column.id)
    throw invalid(`Clustering ${rule(added, last)}`)
  if (next && added.restriction.kind === 'slice') throw invalid(`PRIMARY KEY ${rule(next, added)}`)
}
