import { DAY, stemOf } from './people.mjs'

const FROM_PEOPLE = 'SELECT id, name FROM people WHERE'
const matching = (index) =>
  `SELECT id, people.name FROM ${index} JOIN people ON id = ${index}.rowid WHERE ${index} MATCH ?`

/** For each stem, the share of the rows that hold it. */
function stemShares(people) {
  const shares = new Map()
  for (const { bio } of people) {
    for (const stem of new Set(bio.split(' ').map(stemOf)))
      shares.set(stem, (shares.get(stem) ?? 0) + 1 / people.length)
  }
  return shares
}

/**
 * `values` takes a query's values from a row, or gives nothing if the row has none to suit. `identity` is the same for
 * values that ask the same question. `cqlValues` and `sqlValues` spell them for each side.
 */
function queries(people, random) {
  const shares = stemShares(people)
  const share = (word) => shares.get(stemOf(word))
  const byStems = (words) => words.map(stemOf).sort()
  const words = {
    cql: `${FROM_PEOPLE} bio LIKE ?`,
    cqlValues: (all) => [all.join(' ')],
    sql: matching('bios'),
    sqlValues: (all) => [all.map((word) => `"${word}"`).join(' AND ')],
    identity: byStems,
  }
  return [
    {
      name: 'Point read',
      samples: 5000,
      values: ({ id }) => [id],
      cql: `${FROM_PEOPLE} id = ?`,
      sql: `${FROM_PEOPLE} id = ?`,
    },
    {
      name: "Prefix 'Given Fam%'",
      samples: 2000,
      values: ({ name }) => [name.slice(0, name.indexOf(' ') + 4)],
      cql: `${FROM_PEOPLE} name LIKE ?`,
      cqlValues: ([prefix]) => [`${prefix}%`],
      // A bound LIKE pattern would make SQLite prepare the statement again at each run.
      sql: `${FROM_PEOPLE} name >= ? COLLATE NOCASE AND name < ? COLLATE NOCASE`,
      sqlValues: ([prefix]) => [prefix, `${prefix}~`],
    },
    {
      name: 'Substring, five letters',
      samples: 300,
      values: ({ name }) => {
        const start = random.integer(name.indexOf(' ') + 1, name.length - 5)
        return [name.slice(start, start + 5).toLowerCase()]
      },
      cql: `${FROM_PEOPLE} name LIKE ?`,
      cqlValues: ([part]) => [`%${part}%`],
      sql: matching('names'),
      sqlValues: ([part]) => [`"${part}"`],
    },
    {
      name: "One stemmed word, a row's rarest",
      samples: 300,
      values: ({ bio }) => [bio.split(' ').reduce((rarest, word) => (share(word) < share(rarest) ? word : rarest))],
      ...words,
    },
    {
      name: 'Two common words',
      samples: 100,
      values: ({ bio }) => {
        const [first, ...rest] = bio.split(' ').filter((word) => share(word) >= 0.01 && share(word) <= 0.1)
        const second = rest.find((word) => stemOf(word) !== stemOf(first))
        return second && [first, second]
      },
      ...words,
    },
    {
      name: 'One day of joined',
      samples: 200,
      values: ({ joined }) => [0, DAY].map((offset) => joined - (joined % DAY) + offset),
      cql: `${FROM_PEOPLE} joined >= ? AND joined < ?`,
      cqlValues: (bounds) => bounds.map((time) => new Date(time)),
      sql: `${FROM_PEOPLE} joined >= ? AND joined < ?`,
    },
    {
      name: 'country = ? AND age = ?',
      samples: 100,
      values: ({ country, age }) => [country, age],
      cql: `${FROM_PEOPLE} country = ? AND age = ?`,
      sql: `${FROM_PEOPLE} country = ? AND age = ?`,
    },
    {
      name: 'count(*), age >= ? AND country = ?',
      samples: 50,
      values: ({ age, country }) => [age, country],
      cql: 'SELECT count(*) FROM people WHERE age >= ? AND country = ?',
      sql: 'SELECT count(*) AS count FROM people WHERE age >= ? AND country = ?',
    },
    {
      name: 'score < about 500, no index',
      samples: 15,
      values: ({ score }) => [475 + (score % 51)],
      cql: `${FROM_PEOPLE} score < ? ALLOW FILTERING`,
      sql: `${FROM_PEOPLE} score < ?`,
    },
  ]
}

/** Each query with its values for both sides, from random rows and all different. The first half is the warm-up. */
export function chooseQueries(people, random) {
  const same = (values) => values
  return queries(people, random).map(
    ({ name, samples, values, identity = same, cql, cqlValues = same, sql, sqlValues = same }) => {
      const chosen = new Map()
      for (let tries = 0; tries < 100 * samples && chosen.size < 2 * samples; tries++) {
        const one = values(random.pick(people))
        if (one) chosen.set(String(identity(one)), one)
      }
      const all = [...chosen.values()]
      return { name, sibyl: { text: cql, runs: all.map(cqlValues) }, sqlite: { text: sql, runs: all.map(sqlValues) } }
    },
  )
}
