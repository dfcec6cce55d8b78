import { countOf, formatShare, listOf } from '../../../plan'
import type { Finding } from '../../../plan'
import type { TableIndex } from '../../../store'
import type { Filter, SelectPlan } from '../../select/select-plan'
import { supportOf } from '../../where/filtering-rules'
import type { ColumnRestriction } from '../../where/restriction'
import { filteredAfterwards } from '../cluster-model'
import { FEWEST_ROWS } from './case'
import type { Case, Rule } from './case'
import { aggregatingFix, applicationFix, fix, indexFix, sortedViewFix, tokenRangeFix, viewFix } from './fixes'

/** An index pays for predicates that leave at most this share of the rows. */
const SELECTIVE = 0.5

/** The restrictions that lie outside the one group of indexes that serves the most. For a query that needs ALLOW FILTERING. */
export function blamedFor({ filters, keyTested, table, access }: SelectPlan): ColumnRestriction[] {
  const serves = (index: TableIndex, entry: ColumnRestriction): boolean => supportOf(index, entry) === 'served'
  const bySai = (entry: ColumnRestriction): boolean =>
    table.indexes.some((index) => index.definition.kind === 'sai' && serves(index, entry))
  const groups: Filter[][] = [
    filters.filter(bySai),
    ...table.indexes.map((index) => filters.filter((entry) => serves(index, entry)).slice(0, 1)),
  ]
  const best = groups.reduce((most, group) => (group.length > most.length ? group : most))
  const outside = [...filters.filter((entry) => !best.includes(entry)), ...keyTested.filter(({ span }) => span)]
  // A clustering prefix is filtered too once a later clustering column is.
  return outside.length > 0
    ? outside
    : access.filtered.filter((entry) => !best.some(({ column }) => column === entry.column))
}

function shareOf({ bound, estimates }: Case, entries: readonly ColumnRestriction[]): number {
  return estimates.shareOf(
    bound.filters.filter(({ filter }) => entries.includes(filter)).map(({ predicate }) => predicate),
  )
}

/** The share of the rows that Cassandra reads which pass what it tests afterwards. */
function keptShare(subject: Case): number {
  const afterwards = filteredAfterwards(subject)
  const { filters } = subject.plan
  const narrowing = filters.filter((entry) => !afterwards.includes(entry))
  return Math.min(1, shareOf(subject, filters) / (shareOf(subject, narrowing) || 1))
}

export const needsFiltering: Rule = (subject) => {
  const { blamed, query, text } = subject
  if (blamed.length === 0 || query.allowFiltering) return []
  const isServed = ({ column }: ColumnRestriction): boolean =>
    subject.plan.filters.some(
      (entry) => entry.column === column && entry.indexes.some((index) => supportOf(index, entry) === 'served'),
    )
  const cause = blamed.every(isServed)
    ? 'has an index, but only SAI indexes can serve a query together'
    : 'is served neither by the primary key nor by an index'
  const [indexes, allow] = [indexFix(subject, blamed), fix(subject, 'Add ALLOW FILTERING', [])]
  return [
    {
      id: 'needs-filtering',
      severity: 'problem',
      title: 'Cassandra refuses this query without ALLOW FILTERING',
      evidence: `${text.ofAll(blamed)} ${cause}. The plan is that of the query with ALLOW FILTERING.`,
      fixes: shareOf(subject, blamed) <= SELECTIVE ? [...indexes, ...allow] : [...allow, ...indexes],
    },
  ]
}

export const fullScan: Rule = (subject) => {
  const { plan, bound, cluster, demand, text } = subject
  if (cluster.access !== 'range-scan' || bound.isEmpty) return []
  const entries = [...plan.filters, ...plan.keyTested.filter(({ span }) => span)]
  const reach = `about ${countOf(cluster.rowsRead, 'row')} on ${countOf(cluster.nodesAsked, 'node')}`
  if (entries.length === 0) {
    if (plan.where.token || plan.distinct || (demand.limit < Infinity && !plan.selection.aggregates)) return []
    const evidence = `The query names no partition, so Cassandra reads ${reach}, and more as the table grows.`
    return [
      {
        id: 'full-scan',
        severity: 'advice',
        title: 'Cassandra reads the whole table',
        evidence,
        fixes: tokenRangeFix(subject),
      },
    ]
  }
  const share = shareOf(subject, entries)
  const isSliced = filteredAfterwards(subject).length === 0
  const equal = entries.find(({ restriction }) => restriction.kind === 'eq' || restriction.kind === 'in')
  const selective = entries.filter((entry) => shareOf(subject, [entry]) <= SELECTIVE)
  const { estimates } = subject
  // Where it reads only slices, all that an index can spare is the partitions without a match.
  const indexSpares =
    !isSliced || estimates.partitionsPassing(bound.predicates) <= estimates.size.partitionsInRanges * SELECTIVE
  const remedies =
    share <= SELECTIVE
      ? [
          ...(indexSpares ? indexFix(subject, selective.length > 0 ? selective : entries) : []),
          ...(equal && selective.includes(equal) ? viewFix(subject, equal.column) : []),
        ]
      : applicationFix(subject, entries)
  const evidence = isSliced
    ? `The query names no partition, so Cassandra looks for ${text.ofAll(entries)} in each of about ` +
      `${countOf(cluster.partitionsRead, 'partition')}, and reads ${reach}.`
    : `Nothing narrows the search for ${text.ofAll(filteredAfterwards(subject))}, so Cassandra reads ${reach}, and keeps ` +
      `${formatShare(keptShare(subject))} of them.`
  const finding: Finding = {
    id: 'full-scan',
    severity: share <= SELECTIVE && indexSpares ? 'problem' : 'advice',
    title: isSliced ? 'Cassandra visits every partition' : 'Cassandra scans the table and filters it',
    evidence: evidence + (share > SELECTIVE ? ' An index would not help, since most rows match.' : ''),
    fixes: remedies.length > 0 ? remedies : tokenRangeFix(subject),
  }
  return [finding]
}

export const postFiltering: Rule = (subject) => {
  const { cluster, text } = subject
  const entries = filteredAfterwards(subject)
  const share = keptShare(subject)
  if (entries.length === 0 || cluster.access === 'range-scan' || share >= SELECTIVE || cluster.rowsRead < FEWEST_ROWS)
    return []
  const source = cluster.access === 'index' ? `found through ${listOf(cluster.indexes)}` : 'of the named partitions'
  const selective = entries.filter((entry) => shareOf(subject, [entry]) < SELECTIVE)
  const wanted = selective.length > 0 ? selective : entries
  const equal = wanted.find(({ restriction }) => restriction.kind === 'eq')
  let fixes = [...indexFix(subject, wanted), ...(equal ? viewFix(subject, equal.column) : [])]
  if (fixes.length === 0) fixes = [...applicationFix(subject, entries), ...tokenRangeFix(subject)]
  if (fixes.length === 0) fixes = [...sortedViewFix(subject, wanted[0].column), ...aggregatingFix(subject, entries)]
  return [
    {
      id: 'post-filtering',
      severity: 'problem',
      title: 'Most of the rows that Cassandra reads are thrown away',
      evidence:
        `It reads about ${countOf(cluster.rowsRead, 'row')} ${source}, and only then tests ${text.ofAll(entries)}, ` +
        `which discards ${formatShare(1 - share)} of them.`,
      fixes,
    },
  ]
}
