import { quoteName } from '../../../cql'
import { countOf } from '../../../plan'
import type { Finding } from '../../../plan'
import type { IndexOperator } from '../../../schema'
import type { TableIndex } from '../../../store'
import type { Case, Rule } from './case'
import { dropFix } from './fixes'

// Indexes of the query's table that cost writes and disk, and give nothing back.

const OPERATORS: readonly IndexOperator[] = [
  ...(['eq', 'range', 'like-whole', 'like-prefix', 'like-suffix', 'like-contains'] as const),
  ...(['contains', 'contains-key', 'entry', 'ann'] as const),
]
/** Of two indexes that serve the same, the one whose kind comes first is kept. */
const PREFERENCE = ['sai', 'sasi', 'legacy']
/** An index counts as unused only after this many queries. */
const FEWEST_QUERIES = 20

function covers(index: TableIndex, other: TableIndex): boolean {
  return (
    index.column === other.column &&
    index.rule.version === other.rule.version &&
    OPERATORS.every((operator) => other.support(operator) !== 'served' || index.support(operator) === 'served')
  )
}

/** The index that makes this one needless. */
function betterThan(index: TableIndex, all: readonly TableIndex[]): TableIndex | undefined {
  const rank = ({ definition }: TableIndex): number => PREFERENCE.indexOf(definition.kind) * 2 ** 32 + definition.id
  return all.find(
    (other) => other !== index && covers(other, index) && (!covers(index, other) || rank(other) < rank(index)),
  )
}

export const redundantIndexes: Rule = (subject) => {
  const { indexes } = subject.plan.table
  return indexes.flatMap((index): Finding[] => {
    const better = betterThan(index, indexes)
    if (!better) return []
    const [name, other] = [index, better].map(({ definition }) => definition.name)
    const isPreferred = subject.searches.some((use) => use.index === index)
    const evidence =
      `${other} serves every operator on ${quoteName(index.column.name)} that ${name} does, with the same terms, and ` +
      `each write keeps up both.${isPreferred ? ` While ${name} exists, Cassandra takes it for this query.` : ''}`
    return [
      {
        id: 'redundant-index',
        severity: 'advice',
        title: `${name} is redundant`,
        evidence,
        fixes: dropFix(subject, [index.definition]),
      },
    ]
  })
}

export function unusedIndexes(subject: Case): Finding[] {
  const { indexes, queries } = subject.plan.table
  return indexes
    .filter(
      (index) => index.uses === 0 && queries - index.queriesBefore >= FEWEST_QUERIES && !betterThan(index, indexes),
    )
    .map(({ definition, queriesBefore }) => ({
      id: 'unused-index',
      severity: 'advice',
      title: `${definition.name} has served no query`,
      evidence:
        `None of the table's ${countOf(queries - queriesBefore, 'query', 'queries')} since ` +
        `${queriesBefore > 0 ? 'the index was made' : 'the directory was opened'} could use it, yet every write keeps it up.`,
      fixes: dropFix(subject, [definition], ', if the application does not need it either'),
    }))
}
