import { listOf } from '../../plan'
import type { ColumnDefinition, IndexDefinition } from '../../schema'
import { isText } from '../../types'
import { createIndexFor, dropIndex } from '../explain/index-cql'
import { nameList } from '../explain/table-cql'
import type { Filter } from '../select/select-plan'
import { supportOf } from '../where/filtering-rules'
import { checked } from './candidate'
import type { Candidate } from './candidate'
import { eachMatch, runOf } from './reading'
import type { Subject } from './subject'

// The alternatives that keep the query, and change at most the table's indexes.

type IndexKind = IndexDefinition['kind']

/** Cassandra searches only indexes of the first of these kinds that serves the query. */
const PREFERENCE: readonly IndexKind[] = ['sasi', 'legacy', 'sai']

/** Cassandra leaves text of this many bytes or more out of a SASI index. */
const LONG_SASI_TERM = 1024

const KINDS: Readonly<Record<IndexKind, { one: string; several: string; description: string }>> = {
  sai: {
    one: 'An SAI index',
    several: 'SAI indexes',
    description:
      'Each SSTable gets an index of its own rows, and only the matches are read. A query that names no partition ' +
      'asks the whole ring.',
  },
  sasi: {
    one: 'A SASI index',
    several: 'SASI indexes',
    description:
      'Each SSTable gets an index from values to partitions, so a whole partition is read for a match. A query that ' +
      'names no partition asks the whole ring. SASI is deprecated, and needs sasi_indexes_enabled in cassandra.yaml.',
  },
  legacy: {
    one: 'A legacy index',
    several: 'Legacy indexes',
    description:
      'Each node keeps a hidden table from values to its own rows. A query searches one such index, filters by the ' +
      'rest, and asks the whole ring unless it names a partition.',
  },
}

function servingIndexes(filter: Filter): IndexDefinition[] {
  return filter.indexes.filter((index) => supportOf(index, filter) === 'served').map(({ definition }) => definition)
}

function namesOf(indexes: readonly IndexDefinition[]): string {
  return listOf(indexes.map(({ name }) => name))
}

/** Nothing where the query lacks an ALLOW FILTERING that it needs. */
export function asItIs(subject: Subject): Candidate[] {
  const { query, plan, needsFiltering } = subject
  if (needsFiltering && !query.allowFiltering) return []
  const how = plan.access.usesIndex
    ? 'Cassandra searches an index that the table has, however many rows match.'
    : plan.filters.length > 0
      ? 'Cassandra reads rows without an index, and drops those that do not match.'
      : 'Cassandra reads just these rows, by their key.'
  const description = `Nothing changes. ${how}`
  return checked(subject, { id: 'as-it-is', kind: 'as-it-is', title: 'As it is', description, statements: [], query })
}

export function filteringCandidates(subject: Subject): Candidate[] {
  const { query, plan, table, needsFiltering } = subject
  const read = plan.keyed.length > 0 ? 'every row of the named partitions' : 'the whole table'
  const scans = `Cassandra reads ${read}, and drops the rows that do not match. Writes and disk cost nothing extra.`
  const allowed = checked(subject, {
    id: 'filtering',
    kind: 'filtering',
    title: 'Allow filtering',
    description: plan.access.usesIndex
      ? 'Cassandra searches an index that the table has, and tests the other conditions on the rows that it finds.'
      : scans,
    statements: [],
    query,
  })
  const dropped = [...new Set(plan.filters.flatMap(servingIndexes))]
  const withoutIndexes = checked(subject, {
    id: 'filtering-without-indexes',
    kind: 'filtering',
    title: `Drop ${namesOf(dropped)}, and filter`,
    description: `${scans} Other queries that search ${namesOf(dropped)} will need ALLOW FILTERING too.`,
    statements: dropped.map((index) => dropIndex(table, index)),
    query,
  })
  return [...(needsFiltering && !query.allowFiltering ? allowed : []), ...(dropped.length > 0 ? withoutIndexes : [])]
}

export async function indexCandidates(subject: Subject): Promise<Candidate[]> {
  const sasi = subject.plan.nearest ? [] : indexCandidate(subject, 'sasi')
  return [
    ...indexCandidate(subject, 'sai'),
    ...(sasi.length > 0 && (await sasiWouldMiss(subject)) ? [] : sasi),
    ...(subject.plan.nearest ? [] : indexCandidate(subject, 'legacy')),
  ]
}

/** Makes the indexes of this kind that the query lacks, and drops those that Cassandra would prefer to them. */
function indexCandidate(subject: Subject, kind: IndexKind): Candidate[] {
  const { store, table, plan, query, shares } = subject
  const isServed = (filter: Filter): boolean => servingIndexes(filter).some((index) => index.kind === kind)
  const indexed = new Set(plan.filters.filter(isServed).map(({ column }) => column))
  const created: string[] = []
  const mostSelectiveFirst = plan.filters.toSorted((a, b) => (shares.get(a) ?? 1) - (shares.get(b) ?? 1))
  for (const filter of mostSelectiveFirst) {
    if (indexed.has(filter.column) || (kind === 'legacy' && indexed.size > 0)) continue
    const cql = createIndexFor(store, table, filter, kind)
    if (!cql) continue
    indexed.add(filter.column)
    created.push(cql)
  }
  const preferred = PREFERENCE.slice(0, PREFERENCE.indexOf(kind))
  const dropped = [...new Set(plan.filters.flatMap(servingIndexes))].filter((index) => preferred.includes(index.kind))
  if (indexed.size === 0 || created.length + dropped.length === 0) return []

  const { one, several, description } = KINDS[kind]
  const instead = dropped.length > 0 ? ` Cassandra would prefer ${namesOf(dropped)}, which must be dropped.` : ''
  return checked(subject, {
    id: kind,
    kind,
    title: `${indexed.size > 1 ? several : one} on ${nameList([...indexed])}`,
    description: description + instead,
    statements: [...created, ...dropped.map((index) => dropIndex(table, index))],
    query,
  })
}

/** Cassandra's SASI misses a partition without rows, and text that is empty or long. */
async function sasiWouldMiss(subject: Subject): Promise<boolean> {
  const { plan } = subject
  const { layout } = plan.table
  const texts = plan.filters.map(({ column }) => column).filter(({ type }) => isText(type))
  const watchesHeads = plan.gives === 'rows-or-heads'
  let misses = false
  if (texts.length === 0 && !watchesHeads) return false
  await eachMatch(runOf(subject, plan), (row) => {
    const isLeftOut = (column: ColumnDefinition): boolean =>
      row.seek(column) && (row.end === row.start || row.end - row.start >= LONG_SASI_TERM)
    misses = texts.some(isLeftOut) || (watchesHeads && layout.isHead(row.key()))
    return !misses
  })
  return misses
}
