import { printRelation } from '../../../cql'
import type { Comparison, Relation } from '../../../cql'
import type { Finding } from '../../../plan'
import { passesNothing } from '../../select/bind-select'
import { rawPredicate } from '../../where/predicate'
import type { Case, Rule } from './case'
import { fix } from './fixes'

type Bound = Extract<Relation, { kind: 'column' | 'token' | 'tuple' }> & { readonly operator: Comparison }

/** The pairs of bounds that nothing lies between. */
function emptySlices({ plan, bound, text, query, run }: Case): Relation[][] {
  if (!bound.isEmpty) return []
  const ofColumns = plan.where.all.filter((entry) => {
    if (entry.restriction.kind !== 'slice') return false
    const listsNothing = plan.keyed.some(
      ({ restriction }) => restriction.kind === 'in' && restriction.values(run.scope).length === 0,
    )
    return entry.span ? bound.ranges.length === 0 && !listsNothing : passesNothing(rawPredicate(entry, run.scope))
  })
  const ofTokens = plan.keyed.length === 0 && bound.ranges[0].from >= bound.ranges[0].to
  return [
    ...ofColumns.map((entry) => text.relationsOf(entry)),
    ...(ofTokens ? [query.where.filter(({ kind }) => kind === 'token')] : []),
  ]
}

export const contradictoryBounds: Rule = (subject) =>
  emptySlices(subject)
    .filter(({ length }) => length === 2)
    .map((relations): Finding => {
      const [first, second] = relations as Bound[]
      const isOneValue = printRelation(first) === printRelation({ ...second, operator: first.operator })
      const changed = (relation: Bound, other: Bound): Relation => ({
        ...relation,
        operator: isOneValue ? (relation.operator.startsWith('<') ? '<=' : '>=') : other.operator,
      })
      const where = subject.query.where.map((relation) =>
        relation === first ? changed(first, second) : relation === second ? changed(second, first) : relation,
      )
      return {
        id: 'contradictory-bounds',
        severity: 'problem',
        title: 'The bounds contradict each other',
        evidence: `No value passes both ${printRelation(first)} and ${printRelation(second)}, so no row can match.`,
        fixes: fix(subject, isOneValue ? 'Let both bounds include the value' : 'Turn the bounds round', [], { where }),
      }
    })
