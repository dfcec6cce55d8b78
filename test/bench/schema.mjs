// The CQL that Sibyl and Cassandra share. A `db` is anything with `execute`.
import { COLUMNS } from './people.mjs'

const SASI = 'org.apache.cassandra.index.sasi'
const ANY_CASE = `'analyzer_class': '${SASI}.analyzer.NonTokenizingAnalyzer', 'case_sensitive': 'false'`
const SASI_OPTIONS = {
  prefix: `'mode': 'PREFIX', ${ANY_CASE}`,
  contains: `'mode': 'CONTAINS', ${ANY_CASE}`,
  words: `'analyzer_class': '${SASI}.analyzer.StandardAnalyzer', 'tokenization_locale': 'en',
          'tokenization_enable_stemming': 'true', 'tokenization_normalize_lowercase': 'true'`,
}

export const PEOPLE_COLUMNS =
  '(id int PRIMARY KEY, name text, country text, age int, joined timestamp, score int, bio text)'
export const NO_COMPACTION = "WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'enabled': 'false'}"
export const INSERT = `INSERT INTO people (${COLUMNS.join(', ')}) VALUES (${COLUMNS.map(() => '?').join(', ')})`

export function quoted(text) {
  return `'${text.replaceAll("'", "''")}'`
}

/** The index is named `TABLE_COLUMN_KIND`. */
export function sasiIndex(table, column, kind) {
  return `CREATE CUSTOM INDEX ${table}_${column}_${kind} ON ${table} (${column}) USING '${SASI}.SASIIndex'
          WITH OPTIONS = {${SASI_OPTIONS[kind]}}`
}

export const INDEXES = [
  sasiIndex('people', 'name', 'contains'),
  sasiIndex('people', 'bio', 'words'),
  ...['country', 'age', 'joined'].map((column) => `CREATE INDEX ON people (${column}) USING 'sai'`),
]

export async function createKeyspace(db) {
  await db.execute("CREATE KEYSPACE bench WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}")
  await db.execute('USE bench')
}

export async function createPeople(db, { indexes = INDEXES, tableOptions = '' } = {}) {
  await createKeyspace(db)
  await db.execute(`CREATE TABLE people ${PEOPLE_COLUMNS} ${tableOptions}`)
  for (const cql of indexes) await db.execute(cql)
}

export function cqlValue(person, column) {
  return column === 'joined' ? new Date(person.joined) : person[column]
}

/** The values for `INSERT`. */
export function cqlRow(person) {
  return COLUMNS.map((column) => cqlValue(person, column))
}
