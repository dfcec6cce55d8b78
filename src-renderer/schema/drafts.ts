import { quoteName, quoteTypeName } from '../../src-engine/cql'
import type { ColumnDefinition, Schema, TableDefinition } from '../../src-engine/schema'

/** CQL for a console tab. Only a draft that changes nothing runs by itself. */
export interface Draft {
  readonly title: string
  readonly text: string
  readonly keyspace?: string
  readonly run?: boolean
}

export interface NextStep {
  readonly label: string
  readonly draft: Draft
}

export function tableName({ keyspace, name }: TableDefinition): string {
  return `${quoteName(keyspace)}.${quoteName(name)}`
}

export function selectRows(table: TableDefinition): Draft {
  return { title: table.name, text: `SELECT * FROM ${tableName(table)};\n`, keyspace: table.keyspace, run: true }
}

export function countRows(table: TableDefinition): Draft {
  const text = `SELECT count(*) FROM ${tableName(table)};\n`
  return { title: `Count ${table.name}`, text, keyspace: table.keyspace, run: true }
}

export function loadCsv(table: TableDefinition): Draft {
  const columns = table.columns.map(({ name }: ColumnDefinition) => quoteName(name)).join(', ')
  const text = `-- Give the file's path, and list the columns in the order that the file has them.
COPY ${tableName(table)} (${columns})
  FROM '/path/to/file.csv' WITH HEADER = true;
`
  return { title: `Load ${table.name}`, text, keyspace: table.keyspace }
}

export function describe(
  what: 'TABLE' | 'MATERIALIZED VIEW' | 'TYPE' | 'INDEX',
  keyspace: string,
  name: string,
): Draft {
  const quoted = what === 'TYPE' ? quoteTypeName(name) : quoteName(name)
  return {
    title: `Describe ${name}`,
    text: `DESCRIBE ${what} ${quoteName(keyspace)}.${quoted};\n`,
    keyspace,
    run: true,
  }
}

export function createTable(keyspace: string): Draft {
  const text = `CREATE TABLE ${quoteName(keyspace)}.items (
  id int PRIMARY KEY,
  name text,
  price double
);
`
  return { title: 'New table', text, keyspace }
}

export function createKeyspace(): Draft {
  const text = `CREATE KEYSPACE shop
  WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
`
  return { title: 'New keyspace', text }
}

/** What someone with this schema and an empty console is likely to want. */
export function nextStep({ keyspaces }: Schema): NextStep {
  if (keyspaces.length === 0) return { label: 'Create a keyspace', draft: createKeyspace() }
  const table = keyspaces.flatMap(({ tables }) => tables).at(0)
  if (!table) return { label: 'Create a table', draft: createTable(keyspaces[0].name) }
  return { label: `Query ${table.name}`, draft: selectRows(table) }
}
