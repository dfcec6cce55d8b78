import { countOf } from '../../../src-engine/plan'
import { findKeyspace, sameData, type KeyspaceDefinition, type Schema } from '../../../src-engine/schema'
import type { Pairs } from './option-catalogue'
import { printPairs } from './options'
import { nameRemarks, printName, probe, reviewSteps, unusedName, type Remark, type Review } from './review'

export type Strategy = 'SimpleStrategy' | 'NetworkTopologyStrategy'

export interface Replication {
  readonly strategy: Strategy
  /** For SimpleStrategy. */
  readonly factor: string
  /** For NetworkTopologyStrategy. The name `replication_factor` stands for every data centre that is not listed. */
  readonly centres: Pairs
}

export interface KeyspaceDesign {
  readonly name: string
  readonly replication: Replication
  readonly durableWrites: boolean
}

const FACTOR = 'replication_factor'
/** The centre's name is that of a Cassandra node that has not been given another. */
const FIRST_REPLICATION: Replication = { strategy: 'SimpleStrategy', factor: '1', centres: [['datacenter1', '3']] }

export function newKeyspace(): KeyspaceDesign {
  return { name: '', replication: FIRST_REPLICATION, durableWrites: true }
}

export function keyspaceDesignOf({ name, replication, durableWrites }: KeyspaceDefinition): KeyspaceDesign {
  const { class: strategy, ...factors } = replication
  const given: Partial<Replication> = strategy.endsWith('SimpleStrategy')
    ? { factor: factors[FACTOR] }
    : { strategy: 'NetworkTopologyStrategy', centres: Object.entries(factors) }
  return { name, replication: { ...FIRST_REPLICATION, ...given }, durableWrites }
}

export function rebaseKeyspace(base: KeyspaceDesign, mine: KeyspaceDesign, live: KeyspaceDesign): KeyspaceDesign {
  return {
    name: live.name,
    replication: (sameData(base.replication, mine.replication) ? live : mine).replication,
    durableWrites: (base.durableWrites === mine.durableWrites ? live : mine).durableWrites,
  }
}

function factorsOf({ strategy, factor, centres }: Replication): Pairs {
  return strategy === 'SimpleStrategy' ? [[FACTOR, factor]] : centres
}

function printReplication(replication: Replication): string {
  return `replication = ${printPairs([['class', replication.strategy], ...factorsOf(replication)])}`
}

/** What each set of replicas can lose. A factor that is no positive number has no entry. */
export function replicaSets(replication: Replication): { name: string; replicas: number; summary: string }[] {
  return factorsOf(replication)
    .filter(([, factor]) => /^0*[1-9]\d{0,8}$/.test(factor))
    .map(([name, factor]) => {
      const replicas = Number(factor)
      const quorum = Math.floor(replicas / 2) + 1
      const spare = replicas - quorum
      const simple = replication.strategy === 'SimpleStrategy'
      return {
        name: simple ? 'The whole cluster' : name === FACTOR ? 'Each other data centre' : name,
        replicas,
        summary:
          `${countOf(replicas, 'copy', 'copies')} of each partition. ${simple ? 'QUORUM' : 'LOCAL_QUORUM'} needs ` +
          `${quorum}, so ${spare === 0 ? 'none' : spare} can be down.`,
      }
    })
}

function replicationRemarks(schema: Schema, replication: Replication): Remark[] {
  const place = 'replication'
  const factors = factorsOf(replication)
  if (factors.length === 0) return [{ tone: 'missing', message: 'Add a data centre.', place }]
  if (factors.some(([name]) => name === '')) return [{ tone: 'missing', message: 'Name each data centre.', place }]
  if (factors.some(([, factor]) => factor === '')) {
    return [{ tone: 'missing', message: 'Give the number of replicas.', place }]
  }
  const spare = unusedName(
    'new_keyspace',
    schema.keyspaces.map(({ name }) => name),
  )
  return probe(schema, [{ cql: `CREATE KEYSPACE ${spare} WITH ${printReplication(replication)}`, place }])
}

export function reviewNewKeyspace(schema: Schema, { name, replication, durableWrites }: KeyspaceDesign): Review {
  const create = `CREATE KEYSPACE ${printName(name)}\n  WITH`
  const cql = `${create} ${printReplication(replication)}${durableWrites ? '' : '\n  AND durable_writes = false'}`
  const named = { cql: `${create} ${printReplication(FIRST_REPLICATION)}`, place: 'name' } as const
  const refusals = name === '' ? [] : probe(schema, [named])
  return reviewSteps(
    schema,
    [{ cql }],
    [
      ...(refusals.length > 0 ? refusals : nameRemarks(name, 'keyspace', 'name')),
      ...replicationRemarks(schema, replication),
    ],
  )
}

export function reviewAlteredKeyspace(schema: Schema, design: KeyspaceDesign, stored: KeyspaceDesign): Review {
  const { name, replication, durableWrites } = design
  const moved = printReplication(replication) !== printReplication(stored.replication)
  const clauses = [
    ...(moved ? [printReplication(replication)] : []),
    ...(durableWrites === stored.durableWrites ? [] : [`durable_writes = ${durableWrites}`]),
  ]
  const steps =
    clauses.length > 0 ? [{ cql: `ALTER KEYSPACE ${printName(name)}\n  WITH ${clauses.join('\n  AND ')}` }] : []
  const remarks = replicationRemarks(schema, replication)
  if (moved && remarks.length === 0 && findKeyspace(schema, name)?.tables.length) {
    const message =
      'On a cluster this moves no data. Run a full repair after adding replicas, and cleanup after removing any.'
    remarks.push({ tone: 'note', message, place: 'replication' })
  }
  return reviewSteps(schema, steps, remarks)
}
