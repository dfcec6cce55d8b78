/** Cassandra 5.0's reserved words, which are names only in double quotes. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  `add allow alter and apply asc authorize batch begin by columnfamily create delete desc describe drop entries execute
  from full grant if in index infinity insert into is keyspace limit materialized modify nan norecursive not null of on
  or order primary rename revoke schema select set table to token truncate unlogged update use using view where with`.split(
    /\s+/,
  ),
)

/** The name as CQL must spell it: in double quotes only where they are needed. */
export function quoteName(name: string): string {
  const plain = /^[a-z][a-z\d_]*$/.test(name) && !RESERVED_WORDS.has(name) && name !== 'true' && name !== 'false'
  return plain ? name : `"${name.replaceAll('"', '""')}"`
}
