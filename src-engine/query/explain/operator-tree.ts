import { printQualifiedName, printSelector, printTerm, quoteName } from '../../cql'
import type { SelectStatement } from '../../cql'
import type { Operator } from '../../plan'
import type { Decision } from '../planner/choose'
import type { Meter, Profile } from '../scan/profile'
import { passesNothing } from '../select/bind-select'
import type { BoundSelect } from '../select/bind-select'
import { hasGraph, searchesAll } from '../select/nearest'
import type { SelectPlan } from '../select/select-plan'
import { withMeters } from './draft'
import type { Draft, Measured } from './draft'
import type { WhereText } from './spelling'
import { StageNodes } from './stage-nodes'

/** What the run of a query leaves beside its profile. */
export interface Outcome {
  /** The rows that were made, and those of them that were returned. */
  made: number
  returned: number
}

export interface TreeContext {
  readonly plan: SelectPlan
  readonly query: SelectStatement
  readonly bound: BoundSelect
  readonly text: WhereText
  readonly decision: Decision
  readonly profile: Profile
  readonly outcome: Outcome
}

/** The operators that `runSelect` runs for the chosen path. */
export function operatorTree(context: TreeContext): Draft {
  const { plan, query, decision, profile, outcome } = context
  const { kept, results, limit, fraction } = decision.demand
  const { selection, grouping, nearest, order } = plan
  const folds = selection.aggregates || grouping !== undefined || nearest !== undefined
  let tree = searchesAll(plan) ? undefined : matchingRows(context, folds ? undefined : profile.output)
  const wrap = (
    operator: Operator,
    subject: string,
    estimatedRows: number,
    rows: () => number,
    ...meters: Meter[]
  ): Draft =>
    (tree = {
      operator,
      subject,
      estimatedRows,
      children: tree ? [tree] : [],
      measure: () => ({ rows: rows(), meters }),
    })
  const perPartition = query.perPartitionLimit && printTerm(query.perPartitionLimit)

  if (plan.distinct) wrap('Distinct', 'partitions', kept * fraction, () => profile.visited)
  else if (perPartition && !grouping) wrap('PerPartitionLimit', perPartition, kept * fraction, () => profile.visited)
  if (grouping) {
    const subject = `by ${query.groupBy.map(printSelector).join(', ')}${perPartition ? `, ${perPartition} of each partition` : ''}`
    wrap('Group', subject, results * fraction, () => outcome.made, profile.output)
  } else if (selection.aggregates) {
    wrap('Aggregate', selection.outputs.map(({ name }) => name).join(', '), 1, () => outcome.made, profile.output)
  }
  const returned = Math.min(results, limit)
  if (nearest) {
    const { name, kind } = nearest.index.definition
    const how = !hasGraph(nearest)
      ? 'Scores every row'
      : tree
        ? 'Searches each graph among these rows'
        : 'Searches each graph'
    const node = wrap('NearestSearch', name, returned, () => outcome.returned, profile.output)
    const column = quoteName(nearest.index.column.name)
    tree = {
      ...node,
      index: { name, kind },
      note: `${how} for the ${limit} nearest by ${nearest.similarity} on ${column}.`,
    }
  } else {
    const sorted = order.acrossPartitions?.map(({ name }) => quoteName(name)).join(', ')
    if (sorted) wrap('Sort', `by ${sorted}`, returned, () => outcome.returned)
    if (limit < Infinity) wrap('Limit', String(limit), returned, () => outcome.returned)
  }
  return withMeters(tree as Draft, profile.rest)
}

function matchingRows(context: TreeContext, output: Meter | undefined): Draft {
  const { plan, bound, text, decision, profile } = context
  if (bound.isEmpty) return noRows(context)
  const { chosen, estimates, demand } = decision
  const { heads, rows } = chosen.path
  const flows = estimates.flows(chosen.path)
  const stages = { plan, bound, text, estimates, fraction: demand.fraction }
  const ofHeads = heads && flows.heads && new StageNodes(stages, 'heads', heads, flows.heads, profile.heads)
  const ofRows =
    rows && flows.rows && new StageNodes(stages, heads ? 'rows of heads' : 'rows', rows, flows.rows, profile.rows)
  if (!ofHeads || !ofRows) return ((ofHeads ?? ofRows) as StageNodes).top(output)
  return {
    operator: 'PartitionRows',
    subject: 'of each partition found',
    estimatedRows: demand.matches * demand.fraction,
    children: [ofHeads.top(undefined), ofRows.top(output)],
    measure: () => ({ rows: profile.matched, meters: [] }),
  }
}

function noRows({ plan, bound, text }: TreeContext): Draft {
  const node = {
    operator: 'NoRows',
    subject: printQualifiedName(plan.table.definition),
    estimatedRows: 0,
    measure: (): Measured => ({ rows: 0, meters: [] }),
  } satisfies Draft
  const empty = bound.filters.filter(({ predicate }) => passesNothing(predicate))
  if (empty.length > 0)
    return { ...node, note: 'No value passes this.', predicates: empty.map(({ filter }) => text.predicate(filter)) }
  if (bound.withoutTerms.length === 0) return { ...node, note: 'No key passes this.', predicates: text.keyPredicates() }
  return {
    ...node,
    note: 'The analyzer leaves no term of the pattern.',
    predicates: bound.withoutTerms.map((filter) => ({ ...text.predicate(filter), terms: [] })),
  }
}
