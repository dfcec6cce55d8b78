// Phrases that the screen and every export share. They hold users' text as it is.

import { tokenize } from '../../cql'
import { countOf, formatCost, formatCount, formatMilliseconds } from '../figures'
import type { ClusterModel, Finding, Fix, Plan, PlanNode, SourceActuals } from '../model'

export const SEVERITY_NAMES: Readonly<Record<Finding['severity'], string>> = { problem: 'Problem', advice: 'Advice' }

export const MODEL_CAVEAT = 'A model of Cassandra 5.0 at consistency ONE. Nothing in it is measured.'

/** The same statement without its comments, and with one space for each gap between its tokens. */
export function compactCql(cql: string): string {
  return tokenize(cql)
    .filter(({ kind }) => kind !== 'comment')
    .map(({ start, end }, place, tokens) => (start > tokens[place - 1]?.end ? ' ' : '') + cql.slice(start, end))
    .join('')
}

/** What the user is shown of a fix: its statements, then its query if it has one. */
export function cqlOfFix({ statements, query }: Fix): readonly string[] {
  return query === undefined ? statements : [...statements, query]
}

/** "Search people_age_idx (forced)" */
export function planTitle({ chosen, forced, root }: Plan): string {
  return chosen ? `${chosen.summary}${forced ? ' (forced)' : ''}` : `${root.operator} ${root.subject}`
}

/** "cost 481 · ran in 9.34 ms" */
export function planFigures({ chosen, milliseconds }: Plan): string {
  const run = milliseconds === undefined ? 'not run' : `ran in ${formatMilliseconds(milliseconds)}`
  return chosen ? `cost ${formatCost(chosen.cost)} · ${run}` : run
}

/** "198 rows, estimated 200" */
export function rowsText({ actual, estimatedRows }: PlanNode): string {
  if (!actual) return `estimated ${countOf(estimatedRows, 'row')}`
  return `${countOf(actual.rows, 'row')}, estimated ${formatCount(estimatedRows)}`
}

/** "12 of 3,000 rows", or why the source was not read. */
export function sourceText({ rows, storedRows, skipped }: SourceActuals): string {
  return skipped === undefined ? `${formatCount(rows)} of ${countOf(storedRows, 'row')}` : `skipped: ${skipped}`
}

/** "9 nodes of 16 tokens, replication factor 3" */
export function clusterSizeText({ nodes, tokensPerNode, replicationFactor }: ClusterModel): string {
  return `${countOf(nodes, 'node')} of ${countOf(tokensPerNode, 'token')}, replication factor ${replicationFactor}`
}

export interface Fact {
  readonly label: string
  readonly value: string
  /** Set where the value is a count. */
  readonly amount?: number
}

/** Always the same labels in the same order. A value is empty where there is nothing to name. */
export function clusterFacts(cluster: ClusterModel): Fact[] {
  const count = (label: string, amount: number): Fact => ({ label, value: formatCount(amount), amount })
  const { nodesAsked, nodes } = cluster
  return [
    { label: 'Indexes searched', value: cluster.indexes.join(', ') },
    { label: 'Filtered afterwards', value: cluster.filteredAfterwards.join(' AND ') },
    { label: 'Nodes asked', value: `${formatCount(nodesAsked)} of ${formatCount(nodes)}`, amount: nodesAsked },
    count('Token ranges', cluster.tokenRangesAsked),
    count('Rows read', cluster.rowsRead),
    count('Partitions read', cluster.partitionsRead),
  ]
}
