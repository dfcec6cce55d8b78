// The statements behind the files in src-engine/cassandra-files/testdata.
import { CONSTANTS, SCALARS } from '../cassandra/generator/constants'
import { times } from '../cassandra/generator/types'
import { compressionOption } from './writing-node'

const TWENTY_YEARS = 630_720_000

export function createKeyspace(name: string) {
  return `CREATE KEYSPACE ${name} WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}`
}

/** Every type and every kind of write, in three SSTables with these compressions. */
export function kinds(compressions: string[], { hasVectors, passes2038 }) {
  const scalars = SCALARS.map((kind) => `a_${kind}`)
  const row = (n: number) => `'p${n % 3}', 0, ${n >> 1}, '${n % 2 ? 'x' : ''}'`
  const at = (partition: number, c: number, d = 'x') => `p = 'p${partition}' AND q = 0 AND c = ${c} AND d = '${d}'`
  const [first, second, third] = compressions.map((name) => `ALTER TABLE kinds WITH ${compressionOption(name, 1)}`)
  const filling = (from: number) =>
    times(9, (n) => {
      const values = SCALARS.map((kind) => CONSTANTS[kind][(from + n) % CONSTANTS[kind].length])
      return `INSERT INTO kinds (p, q, c, d, ${scalars}) VALUES (${row(from + n)}, ${values})`
    })
  return [
    'CREATE TYPE place (name text, height int)',
    `CREATE TABLE kinds (p text, q int, c int, d text, ${SCALARS.map((kind) => `a_${kind} ${kind}`)},
      note text STATIC, marks set<int> STATIC, steps list<text>, scores map<text, int>, home place,
      trip frozen<list<place>>, pair tuple<int, frozen<place>>, gone int, ${hasVectors ? 'aim vector<float, 2>,' : ''}
      PRIMARY KEY ((p, q), c, d)) WITH CLUSTERING ORDER BY (c DESC, d ASC)`,
    first,
    ...filling(0),
    `UPDATE kinds SET note = 'first', marks = {1, 2, 3} WHERE p = 'p0' AND q = 0`,
    `UPDATE kinds SET steps = ['a', 'b'], scores = {'x': 1, 'y': 2}, home = {name: 'hill', height: 90},
      trip = [{name: 'lake'}], pair = (1, {height: 2}), gone = 1 WHERE ${at(1, 0)}`,
    `INSERT INTO kinds (p, q, c, d, a_int) VALUES ('deleted', 1, 1, 'x', 1)`,
    `INSERT INTO kinds (p, q, note) VALUES ('only static', 1, 'alone')`,
    'FLUSH',

    second,
    ...filling(9),
    `UPDATE kinds SET steps = ['z'] + steps, scores['y'] = null, home.height = 91 WHERE ${at(1, 0)}`,
    `UPDATE kinds SET marks = marks - {2} WHERE p = 'p0' AND q = 0`,
    `INSERT INTO kinds (p, q, c, d, a_int) VALUES ('timed', 1, 1, 'expired', 1) USING TTL 10`,
    `INSERT INTO kinds (p, q, c, d, a_int) VALUES ('timed', 1, 2, 'expiring', 2) USING TTL ${passes2038 ? TWENTY_YEARS : 5000}`,
    `INSERT INTO kinds (p, q, c, d, a_int) VALUES ('timed', 1, 3, 'early', 3) USING TIMESTAMP -9223372036854775807`,
    `INSERT INTO kinds (p, q, c, d, a_int) VALUES ('timed', 1, 4, 'late', 4) USING TIMESTAMP 9223372036854775806`,
    ...(hasVectors ? [`UPDATE kinds SET aim = [0.5, -1] WHERE ${at(1, 0)}`] : []),
    'FLUSH',

    'ALTER TABLE kinds DROP gone',
    'ALTER TABLE kinds ADD gone int',
    'ALTER TYPE place ADD wet boolean',
    third,
    ...filling(18),
    `DELETE FROM kinds WHERE p = 'deleted' AND q = 1`,
    `DELETE FROM kinds WHERE ${at(0, 1)}`,
    `DELETE a_text FROM kinds WHERE ${at(1, 3)}`,
    `DELETE FROM kinds WHERE p = 'p2' AND q = 0 AND c > 1 AND c <= 5`,
    `DELETE FROM kinds WHERE p = 'p2' AND q = 0 AND c >= 4 AND c < 8`,
    `DELETE FROM kinds WHERE p = 'p0' AND q = 0 AND c > 10`,
    `INSERT INTO kinds (p, q, c, d, home) VALUES ('p2', 0, 5, 'after', {wet: true})`,
    'SLEEP 100',
  ]
}

/** More columns than fit a bitmap, and more clustering values than fit one header. */
export function broad() {
  const keys = times(34, (n) => `c${n}`)
  const columns = times(70, (n) => `v${n}`)
  const insert = (k: number, given: string[]) =>
    `INSERT INTO broad (k, ${keys}, ${given}) VALUES (${k}, ${keys.map((_, n) => (n % 11 === k ? "''" : `'${n}'`))},
      ${given.map((name) => name.slice(1))})`
  return [
    `CREATE TABLE broad (k int, ${keys.map((name) => `${name} text`)}, ${columns.map((name) => `${name} int`)},
      PRIMARY KEY (k, ${keys}))`,
    insert(0, columns),
    insert(1, ['v0', 'v33', 'v69']),
    insert(2, columns.slice(2, -1)),
  ]
}

export const SHOP = {
  schema: [
    'CREATE TYPE address (street text, city text)',
    `CREATE TABLE orders (customer int, id int, status text, item text, total decimal, ship_to frozen<address>,
      PRIMARY KEY (customer, id)) WITH comment = 'Orders by customer'`,
    'CREATE INDEX orders_by_status ON orders (status)',
    "CREATE INDEX orders_by_total ON orders (total) USING 'sai'",
    `CREATE MATERIALIZED VIEW orders_by_item AS SELECT * FROM orders
      WHERE item IS NOT NULL AND customer IS NOT NULL AND id IS NOT NULL PRIMARY KEY (item, customer, id)`,
    'CREATE TABLE visits (page text PRIMARY KEY, hits counter, bytes counter)',
    'CREATE TABLE unused (k int PRIMARY KEY)',
  ],
  early: [
    ...['kettle', 'teapot', 'mug', 'kettle', 'tray', 'mug'].map(
      (item, n) => `INSERT INTO orders (customer, id, status, item, total, ship_to)
        VALUES (${n % 3}, ${n}, 'open', '${item}', ${n * 7 + 4}.50, {street: '${n + 1} Quay Road', city: 'Leith'})`,
    ),
    "UPDATE visits SET hits = hits + 3, bytes = bytes + 4000 WHERE page = '/'",
    "UPDATE visits SET hits = hits + 1 WHERE page = '/old'",
  ],
  late: [
    "UPDATE orders SET status = 'sent' WHERE customer = 0 AND id = 0",
    'DELETE FROM orders WHERE customer = 1 AND id = 4',
    "UPDATE visits SET hits = hits - 1 WHERE page = '/'",
    "UPDATE visits SET hits = hits + 5 WHERE page = '/help'",
    "DELETE FROM visits WHERE page = '/old'",
  ],
}

/** Of these types, Cassandra puts only `route` and `unit` in schema.cql. */
export const NESTED = [
  'CREATE TYPE unit (name text)',
  'CREATE TYPE stop (name text, unit frozen<unit>)',
  'CREATE TYPE route (stops frozen<list<stop>>)',
  'CREATE TYPE "Key" (n int)',
  'CREATE TYPE fare (cents int)',
  `CREATE TABLE trips (k frozen<tuple<"Key">> PRIMARY KEY, route frozen<route>, unit frozen<unit>,
    fares map<text, frozen<fare>>)`,
  `INSERT INTO trips (k, route, fares) VALUES (({n: 1}), {stops: [{name: 'quay', unit: {name: 'km'}}]},
    {'day': {cents: 250}})`,
  'FLUSH',
  'ALTER TYPE fare ADD currency text',
  `INSERT INTO trips (k, fares) VALUES (({n: 2}), {'night': {cents: 400, currency: 'EUR'}})`,
]

const BOOKS = `Jane Austen|1811|Sense and Sensibility|romance
Jane Austen|1813|Pride and Prejudice|romance,satire
Jane Austen|1817|Persuasion|romance
Mary Shelley|1818|Frankenstein|gothic,science fiction
Mary Shelley|1826|The Last Man|science fiction
Charles Dickens|1838|Oliver Twist|social
Charles Dickens|1853|Bleak House|social,satire
Charles Dickens|1859|A Tale of Two Cities|historical
Charles Dickens|1861|Great Expectations|social
Emily Brontë|1847|Wuthering Heights|gothic,romance
Herman Melville|1851|Moby-Dick|adventure,sea
George Eliot|1860|The Mill on the Floss|social
George Eliot|1872|Middlemarch|social
Jules Verne|1864|Journey to the Centre of the Earth|adventure,science fiction
Jules Verne|1870|Twenty Thousand Leagues Under the Seas|adventure,sea
Jules Verne|1872|Around the World in Eighty Days|adventure
Jules Verne|1875|The Mysterious Island|adventure
Robert Louis Stevenson|1883|Treasure Island|adventure,sea
Robert Louis Stevenson|1886|Kidnapped|adventure,historical
H. G. Wells|1895|The Time Machine|science fiction
H. G. Wells|1896|The Island of Doctor Moreau|science fiction
H. G. Wells|1897|The Invisible Man|science fiction
H. G. Wells|1898|The War of the Worlds|science fiction
Arthur Conan Doyle|1902|The Hound of the Baskervilles|mystery
Arthur Conan Doyle|1912|The Lost World|adventure
Edith Wharton|1905|The House of Mirth|social
Edith Wharton|1920|The Age of Innocence|social,romance`

/** Rows for people to read. They were written in the past, so that a write at the real time comes after them. */
export function books() {
  const written = Date.UTC(2025, 0, 1) * 1000
  const insert = (line: string) => {
    const [author, year, title, genres] = line.split('|')
    return `INSERT INTO books (author, year, title, genres, copies) VALUES ('${author}', ${year}, '${title}',
      {'${genres.replaceAll(',', "', '")}'}, ${(Number(year) % 5) + 1}) USING TIMESTAMP ${written}`
  }
  return [
    'CREATE TABLE books (author text, year int, title text, genres set<text>, copies int, PRIMARY KEY (author, year))',
    ...BOOKS.split('\n').map(insert),
    'FLUSH',
    `UPDATE books USING TIMESTAMP ${written + 1e6} SET copies = 12 WHERE author = 'Jane Austen' AND year = 1813`,
    `DELETE FROM books USING TIMESTAMP ${written + 1e6} WHERE author = 'Mary Shelley' AND year = 1826`,
  ]
}
