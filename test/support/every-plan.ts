import type { Database } from '../../src-engine/query'

/** The ids of all the plans of a query, after explaining it. None for another statement. */
export async function planIds(db: Database, cql: string, values: unknown[] = []) {
  if (!/^SELECT/i.test(cql)) return []
  const { chosen, rejected, cluster } = await db.explain(cql, values)
  return [...new Set([chosen?.id, ...rejected.map(({ id }) => id), cluster.plan] as string[])]
}
