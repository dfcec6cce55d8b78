import { printRelation } from '../../cql'
import type { Relation } from '../../cql'
import { invalid } from '../../errors'
import type { ColumnDefinition } from '../../schema'
import { KeyLayout } from '../../storage'
import type { TermTable } from '../terms/term-node'
import { combine, compileColumnRelation, compileTokenRelation, namesOf } from './restriction'
import type { ColumnRestriction, Restriction } from './restriction'
import { compileTupleRelation } from './tuple-restriction'

/** A WHERE clause by column. Each list is in the table's order of columns. */
export class WhereClause {
  readonly layout: KeyLayout
  readonly token: Restriction | undefined = undefined
  readonly partition: readonly ColumnRestriction[]
  readonly clustering: readonly ColumnRestriction[]
  readonly others: readonly ColumnRestriction[]
  /** The restrictions that pick runs of rows from each partition, for each choice among their IN values. */
  readonly clusteringPrefix: readonly ColumnRestriction[]
  private readonly byId: Map<number, ColumnRestriction> = new Map()

  /** An index, or ALLOW FILTERING, excuses a clustering restriction from the rule that none comes after a slice. */
  constructor(
    readonly table: TermTable,
    relations: readonly Relation[],
    isIndexed: (restriction: ColumnRestriction) => boolean = () => false,
    allowFiltering: boolean = false,
  ) {
    this.layout = new KeyLayout(table)
    for (const relation of relations) {
      if (relation.kind === 'not-null') throw invalid(`Unsupported restriction: ${printRelation(relation)}`)
      if (relation.kind === 'token') {
        this.token = combine(namesOf(this.layout.partitionColumns), this.token, compileTokenRelation(relation, table))
        continue
      }
      const isTuple = relation.kind === 'tuple' || relation.kind === 'tuple-in'
      for (const added of isTuple ? compileTupleRelation(relation, table) : [compileColumnRelation(relation, table)]) {
        if (added.restriction.kind === 'like' && !isIndexed(added)) {
          throw invalid(
            `LIKE restriction is only supported on properly indexed columns. ${printRelation(relation)} is not valid. ` +
              'LIKE needs a SELECT, and a SASI index on a text column.',
          )
        }
        this.add(added, allowFiltering || isIndexed(added))
      }
    }
    this.partition = this.ofKind('partition')
    this.clustering = this.ofKind('clustering')
    this.others = this.ofKind('static', 'regular')

    const prefix: ColumnRestriction[] = []
    for (const entry of this.clustering) {
      const { kind } = entry.restriction
      const next = this.layout.clusteringColumns[columnsIn(prefix).length]
      if (entry.column !== next || kind === 'contains' || kind === 'like') break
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
    return columnsIn(clusteringPrefix).length === layout.clusteringColumns.length && clusteringPrefix.every(isChoice)
  }

  get filtersClustering(): boolean {
    return this.clusteringPrefix.length < this.clustering.length
  }

  /** Whether the column is restricted to one value. */
  fixes({ id }: ColumnDefinition): boolean {
    return this.byId.get(id)?.restriction.kind === 'eq'
  }

  refuseClusteringGap(): void {
    const restricted = columnsIn(this.clustering)
    const place = restricted.findIndex((column, i) => column !== this.layout.clusteringColumns[i])
    if (place < 0) return
    throw invalid(
      `PRIMARY KEY column "${restricted[place].name}" cannot be restricted as preceding column ` +
        `"${this.layout.clusteringColumns[place].name}" is not restricted`,
    )
  }

  private add(added: ColumnRestriction, mayFollowSlice: boolean): void {
    const { column } = added
    const clustering = this.ofKind('clustering')
    const mine = columnsIn([added])
    const crossed = clustering.find(
      (other) => other.column !== column && columnsIn([other]).some((one) => mine.includes(one)),
    )
    if (crossed) {
      combine(crossed.column.name, crossed.restriction, added.restriction)
      throw invalid(
        `Column "${column.name}" cannot be restricted by two inequalities not starting with the same column`,
      )
    }
    const earlier = this.byId.get(column.id)
    const restriction = combine(column.name, earlier?.restriction, added.restriction)
    if (column.kind === 'clustering' && !mayFollowSlice) refuseAfterSlice(clustering, added)
    const span = (earlier?.span?.length ?? 0) > (added.span?.length ?? 0) ? earlier?.span : added.span
    this.byId.set(column.id, { column, span, restriction })
  }

  private ofKind(...kinds: ColumnDefinition['kind'][]): ColumnRestriction[] {
    return this.table.columns.flatMap(({ id, kind }) => (kinds.includes(kind) ? (this.byId.get(id) ?? []) : []))
  }
}

export function columnsIn(restrictions: readonly ColumnRestriction[]): ColumnDefinition[] {
  return restrictions.flatMap(({ column, span }) => span ?? column)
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
