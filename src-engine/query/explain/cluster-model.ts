import { invalid } from '../../errors'
import { countOf, DEFAULT_CLUSTER, LARGEST_CLUSTER, listOf } from '../../plan'
import type { ClusterModel, ClusterSize } from '../../plan'
import { findKeyspace, INDEX_KIND_NAMES } from '../../schema'
import type { Schema } from '../../schema'
import { BEYOND_ALL } from '../../storage'
import type { Binary } from '../../storage'
import type { IndexUse } from '../planner/cassandra-choice'
import type { Demand } from '../planner/demand'
import type { BoundSelect } from '../select/bind-select'
import type { SelectPlan } from '../select/select-plan'
import type { ColumnRestriction } from '../where/restriction'
import type { CountedEstimates } from './counted-estimates'
import type { WhereText } from './spelling'

export type Cluster = Pick<ClusterModel, 'nodes' | 'tokensPerNode' | 'replicationFactor'>

/** The nodes are those of one data centre: the one with the most replicas. */
export function clusterOf(
  given: Partial<ClusterSize> | undefined,
  schema: Schema,
  keyspace: string | undefined,
): Cluster {
  const [nodes, tokensPerNode] = (['nodes', 'tokensPerNode'] as const).map((name) => {
    const value = given?.[name] ?? DEFAULT_CLUSTER[name]
    if (Number.isInteger(value) && value >= 1 && value <= LARGEST_CLUSTER[name]) return value
    const what = name === 'nodes' ? 'nodes' : 'tokens for each node'
    throw invalid(`A cluster has from 1 to ${LARGEST_CLUSTER[name]} ${what}, not ${value}`)
  })
  const factors = Object.values(findKeyspace(schema, keyspace ?? '')?.replication ?? {}).map(
    (text) => parseInt(text) || 1,
  )
  return { nodes, tokensPerNode, replicationFactor: Math.min(nodes, Math.max(1, ...factors)) }
}

/** How many different nodes are among `draws` that are each picked by chance. */
export function nodesHit({ nodes }: Cluster, draws: number): number {
  return Math.round(nodes * (1 - (1 - 1 / nodes) ** draws))
}

function roundUp(estimate: number): number {
  return estimate > 0 ? Math.max(1, Math.round(estimate)) : 0
}

/** A key's place on the ring, from 0 to 1. */
function ringPlace(key: Binary): number {
  return key === BEYOND_ALL ? 1 : Buffer.from(key.slice(0, 6).padEnd(6, '\0'), 'latin1').readUIntBE(0, 6) / 2 ** 48
}

export interface CassandraRead {
  readonly plan: SelectPlan
  readonly bound: BoundSelect
  readonly text: WhereText
  readonly searches: readonly IndexUse[]
  readonly estimates: CountedEstimates
  readonly demand: Demand
}

/** The restrictions that Cassandra tests only on rows that it has read. */
export function filteredAfterwards({ plan, bound, searches }: CassandraRead): ColumnRestriction[] {
  const unsearched = bound.filters.filter(({ filter }) => !searches.some((use) => use.filter === filter))
  // It reads just the slice of each partition that a prefix of the clustering key picks.
  const sliced = searches.length === 0 && !plan.where.filtersClustering ? plan.where.clusteringPrefix : []
  return unsearched.map(({ filter }) => filter).filter(({ column }) => !sliced.some((entry) => entry.column === column))
}

export function modelRead(read: CassandraRead, cluster: Cluster, ownPlan: string): ClusterModel {
  const { plan, bound, text, searches, estimates, demand } = read
  const indexes = [...new Set([...searches.map(({ index }) => index), ...(plan.nearest ? [plan.nearest.index] : [])])]
  const named = plan.keyed.length > 0
  const afterwards = filteredAfterwards(read).map((entry) => text.of(entry))
  const { rows, partitions } = volumeOf(read, cluster)

  const [{ from, to } = { from: '', to: '' }] = bound.ranges
  const onRing = Math.max(0, ringPlace(to) - ringPlace(from))
  // SAI asks every range at once. Anything else goes round the ring until LIMIT is met.
  const reach = indexes.at(0)?.definition.kind === 'sai' ? 1 : demand.fraction
  const ranges = named ? 0 : Math.max(1, Math.ceil((cluster.nodes * cluster.tokensPerNode + 1) * onRing * reach))
  const wholeRing = onRing * reach === 1
  const spreadOver = wholeRing ? cluster.nodes : nodesHit(cluster, named ? estimates.size.partitionsInRanges : ranges)

  const kind = indexes.length > 0 ? INDEX_KIND_NAMES[indexes[0].definition.kind] : undefined
  const names = indexes.map(({ definition }) => definition.name)
  const where = named
    ? `in ${countOf(estimates.size.partitionsInRanges, 'named partition')}`
    : 'on every node that it asks'
  const how = kind
    ? `searches the ${kind} ${names.length > 1 ? 'indexes' : 'index'} ${listOf(names)} ${where}`
    : named
      ? `reads ${countOf(estimates.size.partitionsInRanges, 'partition')} by key`
      : `scans the table${plan.distinct ? ', skipping from partition to partition' : ''}`
  const lacksTerms = bound.isEmpty && !kind && bound.withoutTerms.length > 0
  return {
    ...cluster,
    access: kind ? 'index' : named ? 'partitions' : 'range-scan',
    summary: lacksTerms
      ? 'Cassandra finds no term to search for in the pattern, and reads nothing.'
      : `Cassandra ${how}${afterwards.length > 0 ? `, and then filters by ${afterwards.join(' AND ')}` : ''}.`,
    indexes: names,
    filteredAfterwards: afterwards,
    // Where every node holds everything, the coordinator asks only itself.
    nodesAsked: cluster.replicationFactor === cluster.nodes ? Math.min(1, spreadOver) : spreadOver,
    tokenRangesAsked: ranges,
    rowsRead: roundUp(rows),
    partitionsRead: roundUp(partitions),
    plan: ownPlan,
  }
}

function volumeOf(read: CassandraRead, { nodes }: Cluster): { rows: number; partitions: number } {
  const { plan, bound, searches, estimates, demand } = read
  const { rowsInRanges, partitionsInRanges } = estimates.size
  if (bound.isEmpty && (searches.length > 0 || bound.predicates.length === 0)) return { rows: 0, partitions: 0 }
  const afterwards = filteredAfterwards(read)
  const narrowing = bound.filters.filter(({ filter }) => !afterwards.includes(filter)).map(({ predicate }) => predicate)
  let partitions = searches.length > 0 ? estimates.partitionsPassing(narrowing) : partitionsInRanges
  let rows = rowsInRanges * estimates.shareOf(narrowing)
  // SASI points to partitions, and not to rows.
  if (searches.at(0)?.index.sasi) rows = estimates.rowsOfPartitionsPassing(narrowing)
  if (plan.distinct) rows = Math.min(rows, partitions) || partitions
  // PER PARTITION LIMIT ends the read of a partition.
  else if (!searches.at(0)?.index.sasi && demand.kept < demand.matches) rows *= demand.kept / demand.matches
  if (plan.nearest) rows = Math.min(rows, demand.limit * (plan.keyed.length > 0 ? 1 : nodes))
  if (plan.nearest) partitions = Math.min(partitions, rows)
  return { rows: rows * demand.fraction, partitions: partitions * demand.fraction }
}
