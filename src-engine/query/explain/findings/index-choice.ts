import { quoteName } from '../../../cql'
import { countOf, formatCount, formatShare, listOf } from '../../../plan'
import type { Finding } from '../../../plan'
import type { ColumnDefinition } from '../../../schema'
import { DistinctSketch, liveValue } from '../../../storage'
import type { TableStore } from '../../../store'
import { spread, sum } from '../../planner/table-size'
import { FEWEST_ROWS } from './case'
import type { Case, Rule } from './case'
import { applicationFix, dropFix, lookUpTableFix, tokenRangeFix, viewFix } from './fixes'

// Whether the indexes that Cassandra would search suit this query.

const MOST_ROWS = 0.5
const NEARLY_UNIQUE = 0.9
const MEMTABLE_SAMPLE = 20_000
const IF_UNNEEDED = ', if no other query needs it'

function searchedShare({ searches, estimates }: Case): number {
  return estimates.shareOf(searches.map(({ predicate }) => predicate))
}

function dropSearched(subject: Case, proviso: string): Finding['fixes'] {
  return dropFix(
    subject,
    subject.searches.map(({ index }) => index.definition),
    proviso,
  )
}

function withoutIndexes(subject: Case, proviso: string = ''): Finding['fixes'] {
  const { searches } = subject
  const fixes = [
    ...applicationFix(
      subject,
      searches.map(({ filter }) => filter),
      proviso,
    ),
    ...dropSearched(subject, proviso || IF_UNNEEDED),
  ]
  return fixes.length > 0 ? fixes : tokenRangeFix(subject)
}

export const lowSelectivity: Rule = (subject) => {
  const { plan, searches, estimates, text, cluster, demand } = subject
  const share = searchedShare(subject)
  const onStatics = searches.every(({ filter }) => filter.column.kind === 'static')
  const all = onStatics ? estimates.size.partitionsInRanges : estimates.size.rowsInRanges
  if (searches.length === 0 || plan.keyed.length > 0 || plan.nearest || share <= MOST_ROWS || all < FEWEST_ROWS)
    return []
  const isCutShort = demand.fraction < 1 || (!plan.distinct && demand.kept < demand.matches)
  const dropping = isCutShort ? dropSearched(subject, IF_UNNEEDED) : []
  const verdict = isCutShort
    ? `. The limit ends the read after about ${countOf(cluster.rowsRead, 'row')}, so it costs little, but a scan would end about as soon.`
    : ' and then fetches the matches one by one, which costs more than reading the table in order.'
  return [
    {
      id: 'low-selectivity',
      severity: isCutShort ? 'advice' : 'problem',
      title: `The index is used for a predicate that matches ${formatShare(share)} of the table`,
      evidence:
        `${text.ofAll(searches.map(({ filter }) => filter))} matches about ${formatCount(all * share)} of ` +
        `${countOf(all, onStatics ? 'partition' : 'row')}. Cassandra still searches ${listOf(cluster.indexes)}${verdict}`,
      fixes: dropping.length > 0 ? dropping : withoutIndexes(subject),
    },
  ]
}

export const distinctWithIndex: Rule = (subject) => {
  const { plan, searches, cluster } = subject
  if (!plan.distinct || searches.length === 0 || plan.keyed.length > 0) return []
  const share = searchedShare(subject)
  const verdict = share > MOST_ROWS ? 'so that buys little' : 'so here it pays, for as long as few match'
  return [
    {
      id: 'distinct-with-index',
      severity: share > MOST_ROWS ? 'problem' : 'advice',
      title: 'DISTINCT goes through an index',
      evidence:
        `Without a WHERE clause, DISTINCT skips from partition to partition. With one, Cassandra searches ` +
        `${listOf(cluster.indexes)} in ${countOf(cluster.tokenRangesAsked, 'token range')} and removes the ` +
        `repeats afterwards. The index leaves ${formatShare(share)} of the partitions, ${verdict}.`,
      fixes: withoutIndexes(subject, share > MOST_ROWS ? '' : ', once most partitions match'),
    },
  ]
}

/** Beside ANN, Cassandra takes no filter without its index. */
export const booleanIndex: Rule = (subject) =>
  subject.searches
    .filter(({ filter }) => filter.column.type.kind === 'boolean' && !subject.plan.nearest)
    .map(({ filter, index, predicate }) => ({
      id: 'boolean-index',
      severity: 'advice',
      title: `${index.definition.name} indexes a boolean`,
      evidence:
        `It has two terms at most, so it helps only where the value asked for is rare. ${subject.text.of(filter)} ` +
        `matches ${formatShare(subject.estimates.of(predicate).share)} of the table.` +
        (index.definition.kind === 'legacy'
          ? ' Each node also keeps a term in one partition, which grows with the table.'
          : ''),
      fixes: dropFix(subject, [index.definition], IF_UNNEEDED),
    }))

/** Writes that repeat a row count again, so this errs towards repeats. */
function uniqueness(
  { sstables, memtables }: TableStore,
  column: ColumnDefinition,
  currentShares: readonly number[],
): { values: number; distinct: number } {
  const recent = new DistinctSketch()
  let values = 0
  for (const row of memtables.flatMap(({ writes }) => spread(writes, MEMTABLE_SAMPLE))) {
    const value = liveValue(row, column, 0)
    if (value) recent.add(value, 0, value.length)
    if (value) values++
  }
  const statistics = sstables.map((sstable) => sstable.statistics(column.id))
  values += sum([...statistics.keys()], (place) => statistics[place].values * currentShares[place])
  const distinct = DistinctSketch.union([recent, ...statistics.map(({ sketch }) => sketch)]).count()
  return { values, distinct: Math.min(values, distinct) }
}

export const nearlyUniqueIndex: Rule = (subject) => {
  const { plan, searches, estimates, cluster } = subject
  if (plan.keyed.length > 0) return []
  return searches.flatMap(({ filter: { column, restriction }, index }): Finding[] => {
    if (restriction.kind !== 'eq' || index.rule.analyzes) return []
    const { values, distinct } = uniqueness(plan.table, column, estimates.size.currentShares)
    if (values < FEWEST_ROWS || distinct < values * NEARLY_UNIQUE) return []
    const fixes = viewFix(subject, column)
    return [
      {
        id: 'nearly-unique-index',
        severity: index.definition.kind === 'legacy' ? 'problem' : 'advice',
        title: `${quoteName(column.name)} is nearly unique`,
        evidence:
          `About ${formatCount(distinct)} of its ${countOf(values, 'value')} are distinct. An index is local to each ` +
          `node, so Cassandra asks ${countOf(cluster.nodesAsked, 'node')} for what one of them holds. With the column ` +
          'as a partition key, it would ask that one.',
        fixes: fixes.length > 0 ? fixes : lookUpTableFix(subject, { column, restriction }),
      },
    ]
  })
}
