import { parseStatement, printSelect } from '../../cql'
import type { SelectStatement } from '../../cql'
import { invalid } from '../../errors'
import type { Finding } from '../../plan'
import type { Schema, TableDefinition } from '../../schema'
import type { Store } from '../../store'
import type { BindValues } from '../api'
import { countedEstimates } from '../explain/counted-estimates'
import { explainQuery } from '../explain/explain-query'
import type { ExplainRequest } from '../explain/explain-request'
import { parseSelect } from '../explain/query-edits'
import { WhereText, withLiterals } from '../explain/spelling'
import { prepareExplain, valuesByMarker } from '../prepare'
import { bindSelect } from '../select/bind-select'
import type { SelectPlan } from '../select/select-plan'
import type { SelectRun } from '../select/select-run'
import type { Scope } from '../terms/scope'
import type { ColumnRestriction } from '../where/restriction'
import { eachMatch, runOf, scopeOf } from './reading'
import type { Place } from './reading'

/** A statement whose alternatives are asked for. */
export interface Question extends Omit<Place, 'store'> {
  readonly cql: string
  readonly values: BindValues
  readonly keyspace: string | undefined
}

/** The query that alternatives are sought for. */
export interface Subject extends Place {
  readonly schema: Schema
  readonly table: TableDefinition
  /** With its values spelled out, and its table named with the keyspace. */
  readonly query: SelectStatement
  /** Of `query`. */
  readonly plan: SelectPlan
  readonly text: WhereText
  readonly scope: Scope
  readonly needsFiltering: boolean
  readonly findings: readonly Finding[]
  /** Estimated: the partitions where only static columns are filtered, and otherwise the rows. */
  readonly size: number
  /** The estimated share of the rows that pass each of the plan's filters. */
  readonly shares: ReadonlyMap<ColumnRestriction, number>
}

/** Undefined unless the statement is a SELECT from a user's table that restricts a column outside its partition key. */
export async function study(store: Store, { cql, values, keyspace, ...rest }: Question): Promise<Subject | undefined> {
  const { statement } = parseStatement(cql)
  if ((statement.kind === 'explain' ? statement.statement : statement).kind !== 'select') return undefined
  const place = { ...rest, store }
  const prepared = prepareExplain(store, cql, keyspace, false)
  const given = prepared.plan as ExplainRequest
  const run = runOf(place, given.plan as SelectPlan, scopeOf(store, valuesByMarker(prepared, values)))
  const { where, table: stored } = run.plan
  if (stored.definition.id < 0 || where.clustering.length + where.others.length === 0) return undefined

  const { findings } = await explainQuery(given, run)
  const name = { keyspace: stored.definition.keyspace, name: stored.definition.name }
  const query = { ...(await spelledOut(given, run)), table: name }
  const request = prepareExplain(store, printSelect(query), undefined, false).plan as ExplainRequest
  const plan = request.plan as SelectPlan
  const scope = scopeOf(store)
  const bound = bindSelect(plan, store, scope)
  const estimates = await countedEstimates(runOf(place, plan, scope), bound)
  return {
    ...place,
    schema: store.schema,
    table: plan.table.definition,
    query,
    plan,
    text: new WhereText(plan, query),
    scope,
    needsFiltering: request.needsFiltering,
    findings,
    size: plan.gives === 'rows' ? estimates.size.rows : estimates.size.partitions,
    shares: new Map(bound.filters.map(({ filter, predicate }) => [filter, estimates.of(predicate).share])),
  }
}

/** A marker becomes a literal when it is read, which in the selection takes a row. `run` has been explained. */
async function spelledOut(request: ExplainRequest, run: SelectRun): Promise<SelectStatement> {
  const { plan, scope } = run
  const literals = scope.literals ?? new Map<number, string>()
  const lacksSome = (): boolean => literals.size < request.markerCount
  if (lacksSome()) {
    plan.selection.startGroup().values(scope)
    await eachMatch(run, (row) => {
      const group = plan.selection.startGroup()
      group.add(row, scope)
      group.values(scope)
      return lacksSome()
    })
  }
  const query = parseSelect(withLiterals(request, literals))
  // A limit that is left unset is no limit.
  const [limit, perPartitionLimit] = [query.limit, query.perPartitionLimit].map((term) =>
    term?.kind === 'marker' ? undefined : term,
  )
  const spelled = { ...query, limit, perPartitionLimit }
  if (parseStatement(printSelect(spelled)).markers.length > 0)
    throw invalid(
      'Alternatives cannot spell out a marker in the selection of this query. Write its value in its place.',
    )
  return spelled
}
