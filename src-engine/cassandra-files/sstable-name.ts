import type { SSTableName } from './cassandra-sstable'

/** Before 2.2 a name began with the keyspace and the table, and had no format. */
const NAME = /^((?:\w+-[\w.]+-)?([a-z]{2})-(\d+|[0-9a-z]{4}_[0-9a-z]{4}_[0-9a-z]{18})-(?:([a-z]+)-)?)([A-Z][^.]*\.\w+)$/

/** Undefined unless the file belongs to an SSTable, of any version. */
export function parseSSTableName(fileName: string): SSTableName | undefined {
  const match = NAME.exec(fileName)
  if (!match) return undefined
  const [, prefix, version, generation, format = 'big', component] = match
  return { prefix, version, generation, format, component }
}
