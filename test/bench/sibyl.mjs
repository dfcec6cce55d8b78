import { open } from 'sibyl-workbench'
import { COLUMNS } from './people.mjs'

const SASI = 'org.apache.cassandra.index.sasi'
const SASI_OPTIONS = {
  name: `'mode': 'CONTAINS', 'analyzer_class': '${SASI}.analyzer.NonTokenizingAnalyzer', 'case_sensitive': 'false'`,
  bio: `'analyzer_class': '${SASI}.analyzer.StandardAnalyzer', 'tokenization_locale': 'en',
        'tokenization_enable_stemming': 'true', 'tokenization_normalize_lowercase': 'true'`,
}
const SAI_COLUMNS = ['country', 'age', 'joined']

export async function createKeyspace(db) {
  await db.execute("CREATE KEYSPACE bench WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}")
  await db.execute('USE bench')
}

/** Gives the milliseconds taken. */
export async function loadSibyl(folder, csv) {
  const db = await open(folder)
  try {
    const start = performance.now()
    await createKeyspace(db)
    await db.execute(
      'CREATE TABLE people (id int PRIMARY KEY, name text, country text, age int, joined timestamp, score int, bio text)',
    )
    for (const [column, options] of Object.entries(SASI_OPTIONS)) {
      await db.execute(
        `CREATE CUSTOM INDEX ON people (${column}) USING '${SASI}.SASIIndex' WITH OPTIONS = {${options}}`,
      )
    }
    for (const column of SAI_COLUMNS) await db.execute(`CREATE INDEX ON people (${column}) USING 'sai'`)
    await db.execute(`COPY people (${COLUMNS.join(', ')}) FROM '${csv.replaceAll("'", "''")}' WITH HEADER = true`)
    await db.execute('FLUSH')
    return performance.now() - start
  } finally {
    await db.close()
  }
}

export async function openSibyl(folder) {
  const db = await open(folder)
  await db.execute('USE bench')
  return {
    timer: (cql) => async (values) => {
      const start = performance.now()
      const { rows } = await db.execute(cql, values)
      return { elapsed: performance.now() - start, rows }
    },
    close: () => db.close(),
  }
}
