import { countOf } from '../../src-engine/plan'

const PLURALS = { keyspace: 'keyspaces', table: 'tables', view: 'views', index: 'indexes', type: 'types' } as const

type Counted = keyof typeof PLURALS

/** "3 tables, 1 index", without what there is none of. */
export function countsText(counts: Readonly<Partial<Record<Counted, number>>>): string {
  const kinds = (Object.keys(PLURALS) as Counted[]).filter((kind) => counts[kind])
  return kinds.map((kind) => countOf(counts[kind] ?? 0, kind, PLURALS[kind])).join(', ')
}
