import { printQualifiedName } from '../../cql'
import { countOf } from '../../plan'
import type { ClusterSize } from '../../plan'
import { viewsOf } from '../../schema'
import { partitionOf } from '../../storage'
import type { Store } from '../../store'
import { sum } from '../planner/table-size'
import type { Scope } from '../terms/scope'
import type { Modification } from '../write/modification'
import type { WritePlan } from '../write/write-plan'
import { clusterOf, nodesHit } from './cluster-model'
import { finish } from './draft'
import type { Draft } from './draft'
import type { Explanation } from './explain-query'
import type { ExplainRequest } from './explain-request'
import { withLiterals } from './spelling'

/** Checks the write with its values, and performs none of it. */
export function explainWrite(
  request: ExplainRequest,
  plan: WritePlan,
  store: Store,
  scope: Scope,
  size: Partial<ClusterSize> | undefined,
): Explanation {
  const { modifications } = plan
  if (request.analyze)
    scope.warnings.add('EXPLAIN ANALYZE does not perform a write, so the plan has no actual figures.')
  const isConditional = modifications.some((one) => one.isConditional)
  // A change that reads can fail on values that its condition would never let it meet.
  if (!isConditional || !modifications.some(({ reads }) => reads)) plan.encode(store, scope)
  const keys = modifications.map((one) => one.keys(scope).map((values) => one.where.layout.key(values)))
  const nodes = modifications.map((one, place) => writeNode(one, keys[place].length, store))
  const rows = sum(keys, ({ length }) => length)
  const root: Draft =
    request.statement.kind === 'batch'
      ? { operator: 'Batch', subject: `of ${countOf(nodes.length, 'statement')}`, estimatedRows: rows, children: nodes }
      : nodes[0]

  const cluster = clusterOf(size, store.schema, modifications.at(0)?.definition.keyspace)
  const partitions = new Set(keys.flat().map(partitionOf)).size
  const views = sum(
    [...new Set(modifications.map(({ definition }) => definition))],
    (table) => viewsOf(store.schema, table).length,
  )
  const reads = plan.reads || views > 0
  const sentences = [
    `Cassandra writes to ${countOf(partitions, 'partition')}, on ${countOf(cluster.replicationFactor, 'replica')} each.`,
    isConditional && 'The condition takes Paxos rounds among the replicas, and a read.',
    !isConditional && reads && 'Each replica must read before it writes.',
    views > 0 && `It also updates ${countOf(views, 'view')}, on other nodes.`,
    request.statement.kind === 'batch' &&
      request.statement.type === 'logged' &&
      partitions > 1 &&
      'The batch is logged on two other nodes first.',
  ]
  const replicas =
    partitions === 0
      ? 0
      : Math.max(cluster.replicationFactor, nodesHit(cluster, partitions * cluster.replicationFactor))
  return {
    statement: withLiterals(request, scope.literals ?? new Map()),
    analyzed: false,
    root: finish(root, false),
    findings: [],
    forced: false,
    rejected: [],
    cluster: {
      ...cluster,
      access: 'write',
      summary: sentences.filter(Boolean).join(' '),
      indexes: [],
      filteredAfterwards: [],
      nodesAsked: replicas,
      tokenRangesAsked: 0,
      rowsRead: reads ? rows : 0,
      partitionsRead: reads ? partitions : 0,
    },
  }
}

function writeNode({ kind, definition, reads, isConditional, where }: Modification, keys: number, store: Store): Draft {
  const subject = printQualifiedName(definition)
  const derived = [
    ...viewsOf(store.schema, definition).map(({ name }) => `the view ${name}`),
    ...definition.indexes.filter((index) => index.kind === 'legacy').map(({ name }) => `the legacy index ${name}`),
  ]
  const attached = definition.indexes.filter((index) => index.kind !== 'legacy').map(({ name }) => name)
  const reasons = [
    isConditional && 'to test the condition',
    reads && 'for the value that it changes',
    derived.length > 0 && `to update ${derived.join(', ')}`,
  ].filter(Boolean)
  const notes = [
    kind === 'delete' && `Leaves a tombstone${where.namesRows ? '' : ' over what each key starts'}.`,
    kind !== 'delete' && attached.length > 0 && `The table's attached indexes take it in: ${attached.join(', ')}.`,
  ].filter(Boolean)
  return {
    operator: 'Write',
    subject: `${kind.toUpperCase()} on ${subject}`,
    ...(notes.length > 0 && { note: notes.join(' ') }),
    estimatedRows: keys,
    children:
      reasons.length > 0
        ? [{ operator: 'PartitionRead', subject, note: `Reads first, ${reasons.join(' and ')}.`, estimatedRows: keys }]
        : [],
  }
}
