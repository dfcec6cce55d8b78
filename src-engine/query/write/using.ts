import type { IntegerTerm } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import { MAX_TIME_TO_LIVE } from '../../schema'
import type { TableDefinition } from '../../schema'
import { asBuffer, toWriteTime } from '../../storage'
import type { WriteTime } from '../../storage'
import { compileTerm } from '../terms/compile-term'
import type { Expression, Scope } from '../terms/scope'

/** Cassandra 5.0 keeps expiry times in 32 bits, unless a cluster has left its compatibility mode. */
const LAST_PORTABLE_EXPIRY = 2 ** 31 - 2

/** Gives undefined where the statement leaves the time to Sibyl. */
export function compileTimestamp(
  term: IntegerTerm | undefined,
  table: TableDefinition,
): Expression<WriteTime | undefined> {
  if (!term) return () => undefined
  const expression = compileTerm(term, { name: '[timestamp]', type: { kind: 'bigint' } }, table)
  return (scope) => {
    const value = expression(scope)
    if (value === undefined) return undefined
    if (!value?.length) throw invalid('Invalid null value of timestamp')
    const timestamp = asBuffer(value).readBigInt64BE()
    if (timestamp === -(2n ** 63n))
      throw invalid(`Out of bound timestamp, must be in [${timestamp + 1n}, ${-timestamp - 1n}]`)
    return toWriteTime(timestamp)
  }
}

export function compileTtl(term: IntegerTerm | undefined, table: TableDefinition): Expression<number> {
  const expression = term && compileTerm(term, { name: '[ttl]', type: { kind: 'int' } }, table)
  return (scope) => {
    const value = expression?.(scope)
    if (value === undefined) return checkTtl(table.options.defaultTimeToLive, scope)
    return value?.length ? checkTtl(asBuffer(value).readInt32BE(), scope) : 0
  }
}

export function checkTtl(ttl: number, scope: Scope): number {
  if (ttl < 0) throw invalid(`A TTL must be greater or equal to 0, but was ${ttl}`)
  if (ttl > MAX_TIME_TO_LIVE) throw invalid(`ttl is too large. requested (${ttl}) maximum (${MAX_TIME_TO_LIVE})`)
  if (ttl > 0 && scope.now + ttl > LAST_PORTABLE_EXPIRY) {
    scope.warnings.add(
      portabilityNote(
        'this TTL ends after 19 January 2038, which Cassandra 5.0 refuses unless storage_compatibility_mode is NONE.',
      ),
    )
  }
  return ttl
}
