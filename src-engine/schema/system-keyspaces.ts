const LOCAL: readonly string[] = ['system', 'system_schema', 'system_views', 'system_virtual_schema']
const REPLICATED: readonly string[] = ['system_auth', 'system_distributed', 'system_traces']

/** Whether Cassandra keeps the name for itself, in any letter case. */
export function isSystemKeyspace(name: string): boolean {
  return LOCAL.includes(name.toLowerCase()) || isReplicatedSystemKeyspace(name)
}

/** CREATE KEYSPACE meets these as ordinary keyspaces that already exist. */
export function isReplicatedSystemKeyspace(name: string): boolean {
  return REPLICATED.includes(name.toLowerCase())
}
