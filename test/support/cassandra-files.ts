import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/**
 * Files that real Cassandra wrote, by the statements in test/sstables/samples.ts.
 *
 * - `nb`, `oa`, `da` and `four` (4.1): snapshots of `ks.kinds`, with every type and kind of write
 * - `books`: a snapshot of `library.books`
 * - `nested`: a snapshot of `travel.trips`, whose schema.cql lacks some user types
 * - `node`: a node's folder, whose `shop` has indexes, a view, counters, the snapshot `early` and a backup
 */
export const CASSANDRA_FILES = fileURLToPath(new URL('../../src-engine/cassandra-files/testdata', import.meta.url))

/** Cassandra's answers on a set of files, when its clock said `now`. Each value is JSON text. */
export function cassandraAnswers(set: string) {
  const text = readFileSync(join(CASSANDRA_FILES, `${set}.jsonl`), 'utf8')
  const [{ now }, ...lines] = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  const queries: { cql: string; rows: string[][] }[] = []
  for (const line of lines) {
    if (Array.isArray(line)) queries[queries.length - 1].rows.push(line)
    else queries.push({ cql: line.cql, rows: [] })
  }
  return { now: now as number, queries }
}
