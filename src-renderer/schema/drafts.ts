import { quoteName } from '../../src-engine/cql'
import { SASI_CLASS, type ColumnDefinition, type Schema, type TableDefinition } from '../../src-engine/schema'
import { isCollection, isText } from '../../src-engine/types'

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

function tableName({ keyspace, name }: TableDefinition): string {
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

export function canIndex({ kind, type }: ColumnDefinition): boolean {
  return kind !== 'partition' && type.kind !== 'counter' && type.kind !== 'duration' && !isCollection(type)
}

export function createIndex(table: TableDefinition, column: ColumnDefinition): Draft {
  const advice = isText(column.type)
    ? "-- PREFIX serves = and LIKE 'abc%'. CONTAINS also serves LIKE '%abc%'."
    : '-- PREFIX serves =, <, <=, > and >=.'
  const text = `${advice}
CREATE CUSTOM INDEX ON ${tableName(table)} (${quoteName(column.name)})
  USING '${SASI_CLASS}'
  WITH OPTIONS = {'mode': 'PREFIX'};
`
  return { title: `Index ${column.name}`, text, keyspace: table.keyspace }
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
