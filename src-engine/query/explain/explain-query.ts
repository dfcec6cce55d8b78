import { listOf } from '../../plan'
import type { Plan, PlanChoice } from '../../plan'
import { cassandraSearches } from '../planner/cassandra-choice'
import { decide } from '../planner/choose'
import type { Costed } from '../planner/choose'
import { estimateDemand } from '../planner/demand'
import { Profile } from '../scan/profile'
import { bindSelect, noteUse } from '../select/bind-select'
import { readyIndexes } from '../select/ready-indexes'
import { asObjects } from '../select/row-shape'
import type { RowShape } from '../select/row-shape'
import { runSelect } from '../select/run-select'
import type { SelectPlan } from '../select/select-plan'
import { pacerOf } from '../select/select-run'
import type { SelectRun } from '../select/select-run'
import { indexOf } from '../where/predicate'
import { clusterOf, modelRead } from './cluster-model'
import { countedEstimates } from './counted-estimates'
import { finish } from './draft'
import type { ExplainRequest } from './explain-request'
import { blamedFor, judge } from './findings'
import { operatorTree } from './operator-tree'
import type { Outcome } from './operator-tree'
import { parseSelect } from './query-edits'
import { WhereText, withLiterals } from './spelling'

export type Explanation = Omit<Plan, 'version' | 'keyspace' | 'warnings'>

export async function explainQuery(request: ExplainRequest, run: SelectRun): Promise<Explanation> {
  const { plan, store, scope, options } = run
  const size = clusterOf(options.cluster, store.schema, plan.table.definition.keyspace)
  for (const note of plan.notes) scope.warnings.add(note)
  const bound = bindSelect(plan, store, scope)
  noteUse(plan, bound.predicates)
  await readyIndexes(run, bound.predicates, pacerOf(run))
  const estimates = await countedEstimates(run, bound)

  // Estimates hold only while the table stays as it is, so all that needs them comes before the next pause.
  const decision = decide(run, bound, estimates)
  plan.nearest?.vector(scope)
  const statement = withLiterals(request, scope.literals ?? new Map())
  const query = parseSelect(statement)
  const text = new WhereText(plan, query)
  const profile = new Profile(plan.table.cache)
  const outcome = { made: 0, returned: 0 }
  const tree = operatorTree({ plan, query, bound, text, decision, profile, outcome })

  const searches = cassandraSearches(plan, bound.filters, estimates, store)
  const read = {
    plan,
    bound,
    text,
    searches,
    estimates,
    demand: estimateDemand(plan, bound.predicates, estimates, scope),
  }
  const cluster = modelRead(read, size, decision.choices.nearestTo(searches.map(({ predicate }) => predicate)).id)
  const blamed = request.needsFiltering ? blamedFor(plan) : []
  const findings = await judge({ ...read, run, query, cluster, blamed })

  const explained = { bound, path: decision.chosen.path, profile }
  const milliseconds = request.analyze ? await analyze({ ...run, explained }, profile, outcome) : undefined
  return {
    statement,
    analyzed: request.analyze,
    ...(milliseconds !== undefined && { milliseconds }),
    root: finish(tree, request.analyze),
    findings,
    chosen: describe(decision.chosen, plan),
    forced: options.plan !== undefined,
    rejected: decision.rejected.map((choice) => describe(choice, plan)),
    ...(request.needsFiltering && {
      filtering: { allowed: query.allowFiltering, blamed: blamed.map((entry) => text.of(entry)) },
    }),
    cluster,
  }
}

/** Makes each row as the library does, and keeps none. */
const discarding: RowShape<undefined> = (outputs) => {
  const maker = asObjects(outputs)
  return {
    fromView: (view, scope) => void maker.fromView(view, scope),
    fromValues: (values) => void maker.fromValues(values),
  }
}

/** Gives the milliseconds that the run took. */
async function analyze(run: SelectRun, profile: Profile, outcome: Outcome): Promise<number> {
  pacerOf(run).check()
  run.plan.table.cache.rewindColumns()
  const started = performance.now()
  const idle = profile.switchTo(profile.rest)
  const whole = { ...run, options: { signal: run.options.signal } }
  const { rows, made = rows.length } = await runSelect(whole, discarding)
  profile.switchTo(idle)
  Object.assign(outcome, { made, returned: rows.length })
  return Math.round((performance.now() - started) * 1000) / 1000
}

function describe({ id, path: { heads, rows }, cost }: Costed, { keyed }: SelectPlan): PlanChoice {
  const names = [...(heads?.searched ?? []), ...(rows?.searched ?? [])].flatMap(
    (one) => indexOf(one)?.definition.name ?? [],
  )
  const withoutIndex =
    keyed.length > 0 ? 'Read by key' : heads ? 'Scan from partition to partition' : 'Scan the rows of the table'
  const summary = names.length === 0 ? withoutIndex : `${names.length > 1 ? 'Intersect' : 'Search'} ${listOf(names)}`
  return { id, summary, cost: Number((cost / 1000).toPrecision(4)) }
}
