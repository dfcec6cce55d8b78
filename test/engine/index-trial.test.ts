import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { assert, describe, expect, test } from 'vitest'
import { analyze, createAnalyzer } from '../../src-engine/analysis'
import type { Database } from '../../src-engine/query'
import { distinctAt, tally } from '../../src-engine/query/index-trial/distinct'
import {
  analyzerOf,
  IndexDesigner,
  reviewDesign,
  type IndexDesign,
  type IndexSearch,
  type SearchOperator,
} from '../../src-engine/schema/index-design'
import { TABLE_FOLDER } from '../../src-engine/storage'
import { CREATE_TYPE, designIndex, inserts, placeIn, randomDesign, settled, TABLES } from '../support/index-designs'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { filesIn, numbers, openInKeyspace, repeat, run } from './open-table'

const open = (directory?: string) => openInKeyspace(directory, { settings: { syncPeriod: 60_000 } })

async function withTitles(...titles: string[]) {
  const db = await open()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY, v text)')
  for (const [k, title] of titles.entries()) await db.execute('INSERT INTO t (k, v) VALUES (?, ?)', [k, title])
  return db
}

test('a trial finds the rows that the built index finds, and the sample query finds some', async () => {
  const db = await open()
  await db.execute(CREATE_TYPE)
  const random = new Random(5)
  const texts = TABLES.filter(({ type }) => type === 'text')
  const counts = { searches: 0, withRows: 0 }
  for (const table of TABLES.filter((one) => one.layout === 'regular' || texts.includes(one) || random.chance(0.15))) {
    const rows = inserts(table)
    const changes = table.type === 'counter' || table.layout !== 'regular' ? [] : ['DELETE FROM t WHERE k = 0']
    await run(db, [table.create, ...rows, ...changes].join(';'))
    for (let round = 0; round < (texts.includes(table) ? 8 : 1); round++) {
      const place = placeIn(db.schema)
      const design = randomDesign(new IndexDesigner(place), random)
      if (!design) continue
      const { create: cql, index, operators } = reviewDesign(place, design, '')
      const survey = await db.ask('surveyIndex', { cql, goal: design.goal })
      const suggested = survey.search
      assert(suggested, cql)
      const searches = operators.flatMap(({ operator }) => {
        if (operator === 'in') return []
        const wanted = index.target === 'entries' ? [] : random.sample(survey.examples, 2)
        const pieces = operator.startsWith('like') ? ['RUN', 'cafe', 'fox red', 'the'] : []
        return [suggested.text, ...wanted, ...pieces].map((text): IndexSearch => ({ ...suggested, operator, text }))
      })
      const trials = await Promise.all(searches.map((search) => db.ask('trySearch', { cql, search, whole: false })))

      await db.ask('buildIndex', { cql })
      for (const trial of trials) {
        const real = await db.execute(trial.cql)
        const place = trial.keyColumns.findIndex(({ name }) => name === 'k')
        expect(
          trial.rows.map(({ key }) => Number(key[place])),
          `${table.create}; ${cql}; ${trial.cql}`,
        ).toEqual(real.rows.map(({ k }) => k))
        counts.searches++
        counts.withRows += Number(trial.matches > 0)
      }
      const sample = await db.ask('findSampleQuery', { cql, goal: design.goal })
      expect((await db.execute(String(sample))).rows, cql).not.toEqual([])
      await db.execute(`DROP INDEX ${index.name}`)
    }
    await db.execute('DROP TABLE t')
  }
  expect(counts.searches).toBeGreaterThan(700)
  expect(counts.withRows).toBeGreaterThan(counts.searches / 2)
})

describe('the stages of a text', () => {
  test('show what each step changes or drops', async () => {
    const db = await withTitles()
    const { cql } = designIndex(db, { goal: 'words', stopWords: true, stemming: true, ascii: true })
    expect(await db.ask('traceText', { cql, text: '😀 The Cafés, running' })).toEqual({
      text: '😀 The Cafés, running',
      isCut: false,
      steps: ['letterCase', 'stopWords', 'stemmer', 'nfc', 'ascii'],
      tokens: [
        { start: 3, end: 6, forms: ['The', 'the', null, null, null, null] },
        { start: 7, end: 12, forms: ['Cafés', 'cafés', 'cafés', 'café', 'café', 'cafe'] },
        { start: 14, end: 21, forms: ['running', 'running', 'running', 'run', 'run', 'run'] },
      ],
    })
    const long = await db.ask('traceText', { cql, text: 'running '.repeat(1000) })
    expect([long.isCut, long.tokens.at(-1)?.forms[0]]).toEqual([true, 'running'])
  })

  test("end in the analyzer's terms", async () => {
    const db = await withTitles()
    const random = new Random(2)
    const place = placeIn(db.schema)
    const text = "\uFEFFThe ΟΔΟΣ of Straße, les Cafe\u0301s;und die Häuser, don't 東京 kitapları R2D2"
    for (let round = 0; round < 60; round++) {
      const { create: cql, index } = reviewDesign(
        place,
        randomDesign(new IndexDesigner(place), random) as IndexDesign,
        '',
      )
      const { tokens } = await db.ask('traceText', { cql, text })
      const terms = analyze(createAnalyzer(analyzerOf(index, place.column)), Buffer.from(text))
      expect(tokens.flatMap(({ forms }) => forms.at(-1) ?? [])).toEqual(terms)
      expect(tokens.map(({ start, end }) => text.slice(start, end))).toEqual(tokens.map(({ forms }) => forms[0]))
    }
  })
})

test('a long value is shown around its match, which is marked in a whole value too', async () => {
  const db = await withTitles(
    `${'a '.repeat(1500)}Needle${' b'.repeat(1500)}`,
    'The needles',
    `${'🙂'.repeat(100)}.need`,
  )
  const { cql } = designIndex(db, { goal: 'contains' })
  const { rows } = await db.ask('trySearch', { cql, search: { operator: 'like-contains', text: 'NEED' }, whole: false })
  const shown = rows
    .sort((a, b) => Number(a.key[0]) - Number(b.key[0]))
    .map(({ value, marks }) => [value, ...marks.map((mark) => value.slice(...mark))])
  expect(shown).toEqual([
    [`…${'a '.repeat(20)}Needle${' b'.repeat(57)}…`, 'Need'],
    ['The needles', 'need'],
    [`…${'🙂'.repeat(78)}.need`, 'need'],
  ])
})

test('a small table is counted exactly, and a search marks the words that matched', async () => {
  const db = await withTitles('The Running Man', 'Run Lola Run', 'Run Lola Run', 'It')
  await db.execute('INSERT INTO t (k) VALUES (9)')
  const index = designIndex(db, { goal: 'words', stopWords: true, stemming: true })
  const survey = await db.ask('surveyIndex', index)
  expect(survey).toMatchObject({ isWhole: true, rows: 5, values: 4, distinctValues: 3, distinctTerms: 3 })
  expect(survey.examples[0]).toBe('The Running Man')
  expect(survey.commonTerms[0]).toEqual({ term: 'run', rows: 3 })
  expect(survey.warnings).toEqual(['No search can find 1 value, such as “It”: the analyzer leaves no term.'])

  const search = (operator: SearchOperator, text: string) =>
    db.ask('trySearch', { cql: index.cql, search: { operator, text }, whole: false })
  expect(await search('like-whole', 'the men runs')).toMatchObject({ terms: ['men', 'run'], matches: 0 })
  expect((await search('like-whole', "man's runs")).rows).toEqual([
    {
      key: ['0'],
      value: 'The Running Man',
      marks: [
        [4, 11],
        [12, 15],
      ],
    },
  ])
  await expect(search('like-contains', 'un')).rejects.toThrow(/needs a SASI index with 'mode': 'CONTAINS'/)
  await expect(search('eq', '')).rejects.toThrow('There is nothing to search for')
  expect(db.schema.keyspaces[0].tables[0].indexes).toEqual([])
})

test('an empty column has no sample query, and a value of the wrong type is refused', async () => {
  const db = await open()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY, v int)')
  const index = designIndex(db, {})
  expect(await db.ask('surveyIndex', index)).toMatchObject({ isWhole: true, rows: 0, bytes: 0, examples: [] })
  const search = { operator: 'eq', text: '1; DROP TABLE t' } as const
  await expect(db.ask('trySearch', { cql: index.cql, search, whole: false })).rejects.toThrow(/1; DROP TABLE t/)
  await expect(db.ask('buildIndex', { cql: 'DROP TABLE ks.t' })).rejects.toThrow('Expected a CREATE INDEX statement')
  await db.ask('buildIndex', { cql: index.cql })
  expect(await db.ask('findSampleQuery', index)).toBeNull()
})

test('a long vector is offered whole, so that it can be searched for', async () => {
  const db = await open()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY, v vector<float, 768>)')
  await db.execute(`INSERT INTO t (k, v) VALUES (1, [${Array(768).fill(0.125)}])`)
  const index = designIndex(db, { goal: 'similar' })
  const [text] = (await db.ask('surveyIndex', index)).examples
  const { rows } = await db.ask('trySearch', { cql: index.cql, search: { operator: 'ann', text }, whole: false })
  expect(rows).toMatchObject([{ key: ['1'], score: 1 }])
})

test('values that an index could not take are warned of', async () => {
  const db = await withTitles('x'.repeat(9000), 'red, green')
  const warnings = async (wishes: Partial<IndexDesign>) =>
    (await db.ask('surveyIndex', designIndex(db, wishes))).warnings
  expect(await warnings({ kind: 'sai' })).toEqual([expect.stringMatching(/could not be written.*size 9000/)])
  expect(await warnings({ goal: 'item' })).toContainEqual(expect.stringMatching(/not trimmed.*“red, green”/))
  expect(await warnings({ goal: 'prefix' })).toEqual([expect.stringMatching(/^Portability: .*would miss 1 value\.$/)])
})

describe('changing an index', () => {
  async function crowded() {
    const directory = scratchFolder()
    const db = await open(directory)
    const rows = repeat(12, (k) => `INSERT INTO t (k, v) VALUES (${k}, ${k < 6 ? 7 : k + 10});`)
    await run(db, `CREATE TABLE t (k int PRIMARY KEY, v int); ${rows} FLUSH t;`)
    const cqlOf = (wishes: Partial<IndexDesign>) => {
      const place = placeIn(db.schema)
      const changing = { ...place, replaces: place.table.indexes.at(0) }
      return reviewDesign(changing, settled(new IndexDesigner(changing), wishes), 'by_v').create
    }
    return { db, directory, cqlOf }
  }
  const kinds = (db: Database) => placeIn(db.schema).table.indexes.map(({ name, kind }) => `${name} ${kind}`)

  test('goes from each kind to each, and leaves no file of the old one', async () => {
    const { db, directory, cqlOf } = await crowded()
    await db.ask('buildIndex', { cql: cqlOf({ kind: 'sai' }) })
    for (const kind of ['sai', 'sasi', 'sasi', 'legacy', 'legacy', 'sai', 'legacy', 'sasi', 'sai'] as const) {
      await db.ask('buildIndex', { cql: cqlOf({ kind }), replaces: 'by_v' })
      expect(kinds(db)).toEqual([`by_v ${kind}`])
      expect(await numbers(db, 'SELECT k FROM t WHERE v = 7')).toEqual([0, 1, 2, 3, 4, 5])
      expect(filesIn(db, TABLE_FOLDER)).toHaveLength(2)
    }
    await db.close()
    expect(await numbers(await open(directory), 'SELECT k FROM t WHERE v = 16')).toEqual([6])
  })

  test.each(['sai', 'legacy'] as const)('keeps the old %s index if the new one fails or is cancelled', async (kind) => {
    const { db, cqlOf } = await crowded()
    await db.ask('buildIndex', { cql: cqlOf({ kind }) })
    const [before, files] = [db.schema, filesIn(db, TABLE_FOLDER)]
    const sparse = cqlOf({ kind: 'sasi', mode: 'SPARSE' })
    const { warnings } = await db.ask('surveyIndex', { cql: sparse, goal: 'exact' })
    expect(warnings).toEqual([expect.stringMatching(/and “7” is in more. Creating the index will fail/)])
    await expect(db.ask('buildIndex', { cql: sparse, replaces: 'by_v' })).rejects.toThrow(/more than 5 keys/)

    const stop = new AbortController()
    const control = { signal: stop.signal, onProgress: () => stop.abort() }
    const cancelled = db.ask('buildIndex', { cql: cqlOf({ kind: 'sasi' }), replaces: 'by_v' }, control)
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' })
    expect([db.schema, filesIn(db, TABLE_FOLDER)]).toEqual([before, files])
    expect(await numbers(db, 'SELECT k FROM t WHERE v = 7')).toHaveLength(6)
  })
})

test.each([
  ['unique values', (random: Random) => random.fraction()],
  ['equally common values', (random: Random) => random.integer(1, 30_000)],
  ['words', (random: Random) => Math.floor(random.fraction() ** -1.7)],
])('a twentieth of the rows tells the number of distinct %s to a fifth', (_, draw) => {
  const random = new Random(1)
  const all = Array.from({ length: 400_000 }, () => draw(random))
  const ratio = distinctAt(tally(all.slice(0, 20_000)).values(), 20) / new Set(all).size
  expect(Math.abs(ratio - 1)).toBeLessThan(0.2)
})

test('a large table is sampled, and says so', async () => {
  const db = await open()
  const path = join(scratchFolder(), 'rows.csv')
  writeFileSync(
    path,
    repeat(60_000, (row) => `${row % 3},${row},${row % 3 === 1 ? 'one' : 'other'} ${row % 3000}`),
  )
  await run(db, `CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c)); COPY t (k, c, v) FROM '${path}'`)
  const index = designIndex(db, { goal: 'words' })
  const survey = await db.ask('surveyIndex', index)
  expect(survey).toMatchObject({ isWhole: false, rowsRead: 20_000, rows: 60_000, values: 60_000 })
  expect(Number(survey.distinctValues) / 3000).toBeCloseTo(1, 1)
  expect(survey.commonTerms[1].term).toBe('one')
  expect(survey.commonTerms[1].rows / survey.rowsRead).toBeCloseTo(1 / 3, 1)

  const unique = designIndex(db, { goal: 'exact' }, 'c')
  for (const text of (await db.ask('surveyIndex', unique)).examples.slice(-2)) {
    const found = await db.ask('trySearch', { cql: unique.cql, search: { operator: 'eq', text }, whole: false })
    expect(found).toMatchObject({ isWhole: false, matches: 1 })
  }

  const request = { cql: index.cql, search: { operator: 'like-whole', text: '17' } } as const
  expect(await db.ask('trySearch', { ...request, whole: false })).toMatchObject({ isWhole: false, rowsRead: 50_000 })
  expect(await db.ask('trySearch', { ...request, whole: true })).toMatchObject({ isWhole: true, matches: 20 })
  const stop = new AbortController()
  const control = { signal: stop.signal, onProgress: () => stop.abort() }
  await expect(db.ask('trySearch', { ...request, whole: true }, control)).rejects.toMatchObject({ code: 'cancelled' })
})
