import { printQualifiedName } from '../../../cql'
import { countOf, formatCount } from '../../../plan'
import type { Finding } from '../../../plan'
import { countTombstones, rangesUntilLimit } from '../tombstone-count'
import type { Case } from './case'

/** Cassandra's `tombstone_warn_threshold` and `tombstone_failure_threshold`. */
const WARNS_AT = 1000
const FAILS_AT = 100_000
const HOUR = 3600

export async function manyTombstones({ plan, bound, run, searches }: Case): Promise<Finding[]> {
  const { definition } = plan.table
  const searched = searches.map(({ predicate }) => predicate)
  const inAll = bound.isEmpty ? 0 : countTombstones(run, searched, bound.ranges)
  if (inAll < WARNS_AT) return []
  const read = await rangesUntilLimit(run, bound.ranges)
  const count = read === bound.ranges ? inAll : countTombstones(run, searched, read)
  if (count < WARNS_AT) return []

  const table = printQualifiedName(definition)
  const { gcGraceSeconds } = definition.options
  const compact = `COMPACT ${table}`
  const shorten = `ALTER ${definition.view ? 'MATERIALIZED VIEW' : 'TABLE'} ${table} WITH gc_grace_seconds = ${3 * HOUR}`
  return [
    {
      id: 'many-tombstones',
      severity: 'problem',
      title: `About ${countOf(count, 'tombstone')} lie in the way`,
      evidence:
        'Deletes, nulls and expired cells leave tombstones, and Cassandra must read them all. It warns at ' +
        `${formatCount(WARNS_AT)} in one read of a node, and fails it at ${formatCount(FAILS_AT)}. Compaction drops them ` +
        `only after gc_grace_seconds, which here is ${formatCount(gcGraceSeconds)}.`,
      fixes: [
        {
          title: 'Compact, to drop those that are old enough; on a cluster, nodetool compact',
          statements: [compact],
          destructive: false,
        },
        ...(gcGraceSeconds > 3 * HOUR
          ? [
              {
                title: 'Keep tombstones for three hours, if every replica is repaired within that time',
                statements: [shorten],
                destructive: true,
              },
            ]
          : []),
      ],
    },
  ]
}
