import { invalid, misconfigured } from '../errors'
import type { KeyspaceDefinition } from './definitions'
import { fullClassName, toInteger, type OptionMap } from './properties'

type Replication = KeyspaceDefinition['replication']

const PACKAGE = 'org.apache.cassandra.locator'
const FACTOR = 'replication_factor'

/**
 * Checks a replication map, and gives it with its class's full name. Any data centre is accepted, and
 * `replication_factor` is never spread over data centres, since only a cluster knows its own.
 */
export function readReplication(keyspace: string, given: OptionMap, previous?: Replication): Replication {
  const written = given.get('class')
  if (written === undefined) throw misconfigured('Missing replication strategy class')
  const strategy = fullClassName(written, PACKAGE)
  const factors = [...given].filter(([name]) => name !== 'class')

  switch (strategy) {
    case `${PACKAGE}.SimpleStrategy`:
      checkSimple(keyspace, factors)
      break
    case `${PACKAGE}.NetworkTopologyStrategy`:
      checkNetworkTopology(factors)
      break
    case `${PACKAGE}.LocalStrategy`:
      throw invalid('Unable to use given strategy class: LocalStrategy is reserved for internal use.')
    case `${PACKAGE}.OldNetworkTopologyStrategy`:
      throw misconfigured(
        'The support for the OldNetworkTopologyStrategy has been removed in C* version 4.0. ' +
          'The keyspace strategy should be switch to NetworkTopologyStrategy',
      )
    default:
      throw misconfigured(`Unable to find replication strategy class '${strategy}'`)
  }
  if (factors.length > 0) return { class: strategy, ...Object.fromEntries(factors) }
  return previous?.class === strategy ? previous : { class: strategy, [FACTOR]: previous?.[FACTOR] ?? '1' }
}

function checkSimple(keyspace: string, factors: readonly [string, string][]): void {
  for (const [name, value] of factors) {
    if (name !== FACTOR) {
      throw misconfigured(`Unrecognized strategy option {${name}} passed to SimpleStrategy for keyspace ${keyspace}`)
    }
    readFactor(value)
  }
}

function checkNetworkTopology(factors: readonly [string, string][]): void {
  let replicas = 0
  for (const [name, value] of factors) {
    if (name !== FACTOR && name.toLowerCase() === FACTOR) {
      throw misconfigured(`${FACTOR} should not appear as an option at construction time for NetworkTopologyStrategy`)
    }
    replicas += readFactor(value)
  }
  if (factors.length > 0 && replicas === 0) {
    throw misconfigured('Configuration for at least one datacenter must be present')
  }
}

function readFactor(text: string): number {
  const parts = text.split('/')
  if (parts.length > 2) throw misconfigured('Replication factor format is <replicas> or <replicas>/<transient>')
  const [replicas, transient = 0] = parts.map((part) => {
    const count = toInteger(part)
    if (count !== undefined) return count
    throw misconfigured(`For input string: "${part}". A replication factor is a whole number.`)
  })
  if (transient !== 0) throw misconfigured('Transient replication is not enabled on this node')
  if (replicas < 0) throw misconfigured(`Replication factor must be non-negative, found ${replicas}`)
  return replicas
}
