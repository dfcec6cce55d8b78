import type { Fault } from './faults'

/** Where Sibyl is the one that is wrong. docs/compatibility.md lists each. */
export const GAPS: Fault[] = [
  {
    name: 'no note on paging for an aggregate',
    explains: ({ cassandra, sibyl, statement: { features } }) =>
      /^Cannot page/.test(cassandra.message ?? '') && sibyl.code === 'ok' && features.includes('aggregates'),
    witness: ({ cql }) => [cql],
    ofPaging: true,
  },
  {
    name: 'no note on a DESC column without rows',
    explains: ({ cassandra, sibyl }, before) =>
      /^Function .* found argument \w\d of type frozen<|^Invalid call to function system.cast_as|cannot be cast to/.test(
        cassandra.message ?? '',
      ) &&
      sibyl.code === 'ok' &&
      sibyl.rows.length === 0 &&
      before.some((cql) => /^CREATE .* DESC/.test(cql)),
  },
  {
    name: 'a multi-column relation does not count as using an index',
    explains: ({ cassandra, sibyl, statement: { features } }) =>
      /^(ORDER BY with 2ndary|Select on indexed columns and with IN)/.test(cassandra.message ?? '') &&
      sibyl.code === 'ok' &&
      features.includes('multi-column relations'),
  },
  {
    name: 'ALLOW FILTERING is asked for with token(), a clustering prefix and an index',
    explains: ({ cassandra, sibyl, cql }) =>
      cassandra.code === 'ok' &&
      /use ALLOW FILTERING/.test(sibyl.message ?? '') &&
      /WHERE(?=.*token\()(?=.*\bc0\b)/.test(cql),
  },
]
