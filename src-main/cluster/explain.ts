import { parseExplained, type Relation, type SelectStatement } from '../../src-engine/cql'
import { SibylError, toErrorData } from '../../src-engine/errors'
import { countOf, formatCount, LARGEST_CLUSTER, type ClusterSize, type Plan } from '../../src-engine/plan'
import type { Query } from '../../src-engine/query/browse/model'
import type { Executor } from '../../src-engine/query/executor'
import type { ExplainRequest } from '../../src-engine/query/explain/explain-request'
import { prepareExplain } from '../../src-engine/query/prepare'
import { SelectPlan } from '../../src-engine/query/select/select-plan'
import { LocalSession } from '../../src-engine/query/session'
import { columnsOf } from '../../src-engine/schema'
import type { ClusterClient } from './client'
import type { CallContext } from './cluster'
import { modelOf } from './model'
import { ClusterQuery } from './results'
import { estimateRows, readSample } from './sample'
import { readTrace } from './trace'

/** The page of a traced query, which is a driver's by default. */
const TRACED_ROWS = 5000

/**
 * The engine's plan for what Cassandra does, on a sample of the rows and for a cluster of this one's size. With
 * `analyze`, a query's first page is also run on the cluster, for its trace. A write is never sent.
 */
export async function explain(context: CallContext, query: Query, analyze: boolean): Promise<Plan> {
  const { cluster, signal } = context
  const { keyspace } = query
  const { statement, text, analyze: saysAnalyze } = parseExplained(query.cql).statement
  const { plan } = prepareExplain(cluster.model.store, text, keyspace, false).plan as ExplainRequest
  const options = { keyspace, signal, cluster: await sizeOf(cluster.client) }
  if (statement.kind !== 'select' || !(plan instanceof SelectPlan)) {
    return new LocalSession(cluster.model).explain(text, [], { ...options, analyze: analyze || saysAnalyze })
  }

  const { model, note } = await sampled(context, statement, plan)
  const made = await new LocalSession(model).explain(text, [], { ...options, plan: 'cassandra' })
  const modelled = { ...made, forced: false, rejected: [], warnings: [...made.warnings, ...(note ? [note] : [])] }
  if (!analyze && !saysAnalyze) return modelled
  const withWarnings = (...more: string[]): Plan => ({ ...modelled, warnings: [...modelled.warnings, ...more] })
  if (made.filtering && !made.filtering.allowed) {
    return withWarnings('There is no trace, since the cluster runs this query only with ALLOW FILTERING.')
  }
  context.onProgress?.({ activity: 'Tracing the query' })
  const page = await new ClusterQuery(context, { cql: text, keyspace }, 'traced').fetch(TRACED_ROWS, undefined, true)
  const trace = await readTrace(context, page).catch((error: unknown) => {
    if (error instanceof SibylError && error.code === 'cancelled') throw error
    return toErrorData(error).message
  })
  if (typeof trace === 'object') return { ...withWarnings(...page.warnings), trace }
  const cause = trace === undefined ? 'the cluster recorded no trace of it' : `its trace cannot be read: ${trace}`
  return withWarnings(...page.warnings, `The query ran, but ${cause}.`)
}

/** The connection's data centre. */
async function sizeOf(client: ClusterClient): Promise<ClusterSize> {
  const nodes = (await client.nodes()).filter(({ dataCentre }) => dataCentre === client.settings.dataCentre)
  const within = (count: number, most: number): number => Math.max(1, Math.min(most, count))
  return {
    nodes: within(nodes.length, LARGEST_CLUSTER.nodes),
    tokensPerNode: within(nodes.at(0)?.tokens.length ?? 1, LARGEST_CLUSTER.tokensPerNode),
  }
}

/** A model with the first rows of the partitions that the query names, or else of the table. */
async function sampled(
  context: CallContext,
  query: SelectStatement,
  plan: SelectPlan,
): Promise<{ model: Executor; note?: string }> {
  const { schema, settings, model } = context.cluster
  const table = plan.table.definition
  if (table.id < 0) return { model }
  const partitionKey = columnsOf(table, 'partition').map(({ name }) => name)
  const namesPartition = (relation: Relation): boolean => 'column' in relation && partitionKey.includes(relation.column)
  const where = plan.where.namesPartitions ? query.where.filter(namesPartition) : []
  context.onProgress?.({ activity: 'Reading a sample of the rows' })
  const sample = await readSample(context, { table, columns: table.columns, where })
  const first = `the first ${countOf(sample.rowCount, 'row')}`
  const note =
    sample.pagingState === undefined
      ? undefined
      : where.length > 0
        ? `The model's figures and findings are those of ${first} of the named partitions, which have more.`
        : `The model's figures and findings are those of ${first} of the table, which has about ${formatCount(estimateRows(sample))}.`
  return { model: modelOf(schema, settings, sample), note }
}
