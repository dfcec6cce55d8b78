import { printQualifiedName } from '../../../cql'
import { countOf, formatCount } from '../../../plan'
import { isCollectionData, isLiveCell } from '../../../storage'
import type { Cell, Memtable, Row, SSTable } from '../../../storage'
import { spread, sum } from '../../planner/table-size'
import type { ScanRange } from '../../scan/candidates'
import type { Rule } from './case'

/** Cassandra's `tombstone_warn_threshold` and `tombstone_failure_threshold`. */
const WARNS_AT = 1000
const FAILS_AT = 100_000
const SAMPLED_ROWS = 4000
const SAMPLED_RANGES = 16
const HOUR = 3600

/** Expired cells count, as they do in Cassandra. */
function tombstonesOf(row: Row, now: number): number {
  const cells = row.cells.flatMap((data): readonly Cell[] =>
    !data ? [] : isCollectionData(data) ? data.elements : [data],
  )
  return Number(row.deletion !== undefined) + row.ranges.length + sum(cells, (cell) => Number(!isLiveCell(cell, now)))
}

function inSSTable(sstable: SSTable, range: ScanRange, samples: number, now: number): number {
  const [from, to] = sstable.rowsIn(range)
  const taken = Math.min(samples, to - from)
  let count = 0
  for (let place = 0; place < taken; place++) {
    // The golden ratio keeps the sample out of step with any pattern of deletes.
    const offset = taken === to - from ? place : Math.floor(((place * 0.6180339887) % 1) * (to - from))
    count += tombstonesOf(sstable.row(from + offset, ''), now)
  }
  return count === 0 ? 0 : (count * (to - from)) / taken
}

function inMemtable(memtable: Memtable, range: ScanRange, now: number): number {
  let count = 0
  for (const row of memtable.range(range)) count += tombstonesOf(row, now)
  return count
}

export const manyTombstones: Rule = ({ plan, bound, run, cluster, estimates, demand }) => {
  const { sstables, memtables, definition } = plan.table
  const { now } = run.scope
  const ranges = spread(bound.ranges, SAMPLED_RANGES)
  const samples = Math.ceil(SAMPLED_ROWS / ranges.length)
  const inRanges = sum(
    ranges,
    (range) =>
      sum(sstables, (sstable) => inSSTable(sstable, range, samples, now)) +
      sum(memtables, (memtable) => inMemtable(memtable, range, now)),
  )
  // Within a partition, as in a queue, the tombstones may all come before the rows that LIMIT takes.
  const reach = {
    partitions: 1,
    'range-scan': demand.fraction,
    index: cluster.rowsRead / (estimates.size.rowsInRanges || 1),
    write: 0,
  }
  const count = ((inRanges * bound.ranges.length) / (ranges.length || 1)) * Math.min(1, reach[cluster.access])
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
                destructive: false,
              },
            ]
          : []),
      ],
    },
  ]
}
