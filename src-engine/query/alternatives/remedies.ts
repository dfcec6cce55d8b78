import { printRelation } from '../../cql'
import type { Relation, SelectStatement, Term } from '../../cql'
import type { FindingId } from '../../plan'
import { typeOf } from '../../types'
import { FEWEST_ROWS } from '../explain/findings/case'
import { leavingToApplication } from '../explain/query-edits'
import { nameList } from '../explain/table-cql'
import type { RowView } from '../scan/row-view'
import { checked } from './candidate'
import type { Candidate } from './candidate'
import { eachMatch, parseTerm, runOf } from './reading'
import type { Subject } from './subject'

// What an application can do where an index hurts. None changes the schema.

const HURTS: readonly FindingId[] = ['low-selectivity', 'distinct-with-index']
/** As for the finding `low-selectivity`, which is only made once the index exists. */
const MOST_ROWS = 0.5

export async function remedies(subject: Subject): Promise<Candidate[]> {
  if (!indexWouldHurt(subject)) return []
  return [...filterInApplication(subject), ...cache(subject), ...(await knownKeys(subject))]
}

function indexWouldHurt({ findings, plan, size, shares }: Subject): boolean {
  if (findings.some(({ id }) => HURTS.includes(id))) return true
  if (plan.access.usesIndex || plan.keyed.length > 0) return false
  const share = [...shares.values()].reduce((all, one) => all * one, 1)
  return plan.distinct || (size >= FEWEST_ROWS && share > MOST_ROWS)
}

function filterInApplication(subject: Subject): Candidate[] {
  const { plan, query } = subject
  const relations = query.where.filter(({ kind }) => kind !== 'token')
  const without = leavingToApplication(plan, query, relations)
  if (!without) return []
  const applicationFilter = relations.map(printRelation).join(' AND ')
  const limits = query.limit || query.perPartitionLimit ? ', applies the limit,' : ''
  return checked(subject, {
    id: 'filter-in-application',
    kind: 'filter-in-application',
    title: 'Drop the WHERE, and filter in the application',
    description:
      `Cassandra ${plan.distinct ? 'skips from partition to partition' : 'reads the table in order'}, and searches no ` +
      `index. The application receives every row${limits} and keeps those with ${applicationFilter}.`,
    statements: [],
    query: without,
    applicationFilter,
  })
}

function cache(subject: Subject): Candidate[] {
  return checked(subject, {
    id: 'cache',
    kind: 'cache',
    title: 'Cache the result in the application',
    description:
      'The application keeps the result for a set time, so the cluster pays for the query once in that time. It suits ' +
      'a query that runs far more often than its rows change, and whose readers can accept rows that old.',
    statements: [],
    query: subject.query,
  })
}

/** The query for one partition, with a term for each column of its key. */
export function forPartition({ query, plan }: Subject, terms: readonly Term[]): SelectStatement {
  const key = plan.where.layout.partitionColumns
  const isOnKey = (relation: Relation): boolean =>
    relation.kind === 'token' || ('column' in relation && key.some(({ name }) => name === relation.column))
  const named = key.map(({ name }, place): Relation => ({
    kind: 'column',
    column: name,
    operator: '=',
    value: terms[place],
  }))
  return { ...query, where: [...named, ...query.where.filter((relation) => !isOnKey(relation))] }
}

/** The query for the partition with these key values. */
export function forKey(subject: Subject, values: readonly Uint8Array[]): SelectStatement {
  const key = subject.plan.where.layout.partitionColumns
  return forPartition(
    subject,
    key.map(({ type }, place) => parseTerm(typeOf(type).literal(values[place]))),
  )
}

export function partitionKeyOf({ plan }: Subject, row: RowView): Uint8Array[] {
  return plan.where.layout.partitionColumns.map((column) => Buffer.from(row.value(column) ?? []))
}

async function knownKeys(subject: Subject): Promise<Candidate[]> {
  const { plan, query } = subject
  if (plan.nearest || (plan.selection.aggregates && !plan.grouping)) return []
  let example: SelectStatement | undefined
  await eachMatch(runOf(subject, plan), (row) => {
    example = forKey(subject, partitionKeyOf(subject, row))
    return false
  })
  if (!example) return []
  const key = plan.where.layout.partitionColumns
  return checked(subject, {
    id: 'known-keys',
    kind: 'known-keys',
    title: 'Look up known keys',
    description:
      `The application keeps the set of ${nameList(key)} that can match, and runs the query for each` +
      `${query.limit ? ', until it has enough rows' : ''}. One of them is shown. Each request goes to one node, and a ` +
      'key that is missing from the set loses its rows. It pays where only some of the keys are needed at a time.',
    statements: [],
    query: example,
    keyColumns: key.map(({ name }) => name),
  })
}
