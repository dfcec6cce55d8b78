import { expect, test } from 'vitest'
import { quoteTypeName } from '../../src-engine/cql'
import { findKeyspace, findTable, findUserType } from '../../src-engine/schema'
import { printColumn } from '../../src-renderer/designers/model/columns'
import { printOrder, printPrimaryKey, shapeOf, storedColumns } from '../../src-renderer/designers/model/key'
import {
  keyspaceDesignOf,
  newKeyspace,
  rebaseKeyspace,
  replicaSets,
  reviewAlteredKeyspace,
  reviewNewKeyspace,
  type KeyspaceDesign,
} from '../../src-renderer/designers/model/keyspace-design'
import { sampleValue } from '../../src-renderer/designers/model/partition-sample'
import { isRunnable, scriptOf } from '../../src-renderer/designers/model/review'
import { tableDesignOf } from '../../src-renderer/designers/model/table-design'
import { reviewNewTable } from '../../src-renderer/designers/model/table-script'
import {
  rebaseType,
  reviewAlteredType,
  reviewNewType,
  typeDesignOf,
  typesWithout,
  usesOfType,
} from '../../src-renderer/designers/model/type-design'
import {
  copyOfView,
  FILTER_OPERATORS,
  moveInViewKey,
  newView,
  reviewAlteredView,
  reviewNewView,
  viewShape,
} from '../../src-renderer/designers/model/view-design'
import { Random } from '../support/random.mjs'
import { build } from '../support/schema-changes'
import { NAMES, openEngine, randomColumns, randomOptions, randomTable, runSteps } from './random-designs'

test('a user type is created and altered as designed, or refused as the engine refuses it', async () => {
  const db = await openEngine()
  const random = new Random(5)
  let altered = 0
  for (let round = 0; round < 150; round++) {
    const name = random.pick([...NAMES, 'address', 'json'])
    const design = { keyspace: 'ks', name, fields: randomColumns(random, random.integer(1, 4)) }
    const review = reviewNewType(db.schema, design)
    const refusal = await runSteps(db, review.steps).catch((error: Error) => error.message)
    expect(isRunnable(review), `${scriptOf(review)}${refusal}`).toBe(refusal === undefined)
    if (refusal) continue
    const stored = () => typeDesignOf(findUserType(db.schema, 'ks', name))
    const base = stored()
    expect(base.fields.map(printColumn)).toEqual(design.fields.map(printColumn))

    const names = random.sample(base.fields, 4).map((field) => (random.chance(0.7) ? field.name : random.pick(NAMES)))
    const renamed = base.fields.map((field, place) => ({ ...field, name: names[place] }))
    const edited = { ...base, fields: randomColumns(random, random.integer(0, 2), renamed) }
    const alteration = reviewAlteredType(db.schema, edited)
    if (isRunnable(alteration)) {
      altered++
      await runSteps(db, alteration.steps.slice(0, random.integer(0, alteration.steps.length)))
      await runSteps(db, reviewAlteredType(db.schema, rebaseType(base, edited, stored())).steps)
      expect(stored().fields.map(printColumn), scriptOf(alteration)).toEqual(edited.fields.map(printColumn))
    }
    await db.execute(`DROP TYPE ks.${quoteTypeName(name)}`)
  }
  expect(altered).toBeGreaterThan(30)
})

test('a type is not offered to itself or to one that it holds, and its uses are listed', () => {
  const schema = build(
    'CREATE TYPE a (x int)',
    'CREATE TYPE b (inner frozen<a>)',
    'CREATE TYPE c (x int)',
    'CREATE TABLE t (k int PRIMARY KEY, "Bs" list<frozen<b>>)',
  )
  expect(typesWithout(schema, 'ks', 'a')).toEqual(['c'])
  expect(usesOfType(schema, 'ks', 'a')).toEqual(['t."Bs"', 'b.inner'])
})

test('a keyspace is created and altered as designed', async () => {
  const db = await openEngine()
  const random = new Random(6)
  const factor = () => random.pick(['1', '3', '3', '5', '0', 'x', ''])
  const randomKeyspace = (name: string): KeyspaceDesign => ({
    name,
    durableWrites: random.chance(0.5),
    replication: {
      strategy: random.pick(['SimpleStrategy', 'NetworkTopologyStrategy']),
      factor: factor(),
      centres: random.sample(['east', "it's", 'replication_factor', 'class'], 2).map((one) => [one, factor()]),
    },
  })
  let altered = 0
  for (let round = 0; round < 150; round++) {
    const design = randomKeyspace(random.pick(['shop', 'Shop', 'select', 'ks', 'system', 'two words']))
    const review = reviewNewKeyspace(db.schema, design)
    const refusal = await runSteps(db, review.steps).catch((error: Error) => error.message)
    expect(isRunnable(review), `${scriptOf(review)}${refusal}`).toBe(refusal === undefined)
    if (refusal) continue
    const stored = () => keyspaceDesignOf(findKeyspace(db.schema, design.name))
    expect(reviewAlteredKeyspace(db.schema, design, stored()).steps).toEqual([])
    const edited = randomKeyspace(design.name)
    const alteration = reviewAlteredKeyspace(db.schema, edited, stored())
    if (isRunnable(alteration)) {
      altered++
      await runSteps(db, alteration.steps)
      expect(reviewNewKeyspace(db.schema, stored()).steps).toEqual(reviewNewKeyspace(db.schema, edited).steps)
    }
    await db.execute(`DROP KEYSPACE "${design.name}"`)
  }
  expect(altered).toBeGreaterThan(10)
})

test('a keyspace keeps the edits of both sides, and its quorum is a majority', () => {
  const base = newKeyspace()
  const live = { ...base, replication: { ...base.replication, factor: '4' } }
  expect(rebaseKeyspace(base, { ...base, durableWrites: false }, live)).toEqual({ ...live, durableWrites: false })
  expect(replicaSets(live.replication)[0].summary).toBe('4 copies of each partition. QUORUM needs 3, so 1 can be down.')
})

test('a view is called valid exactly where the engine builds it, and has the designed key and columns', async () => {
  const db = await openEngine()
  const random = new Random(7)
  let [valid, filtered] = [0, 0]
  for (let round = 0; round < 250; round++) {
    const creation = reviewNewTable(db.schema, randomTable(random, 't'))
    if (!isRunnable(creation)) continue
    await runSteps(db, creation.steps)
    const base = findTable(db.schema, 'ks', 't')
    let design = { ...newView('ks', base), name: 'V', options: randomOptions(random) }
    for (const { id, type, static: isStatic } of storedColumns(base)) {
      const inKey = [...design.key.partition, ...design.key.clustering].includes(id)
      if (inKey && random.chance(0.3) && !sampleValue(type, 0).includes('…')) {
        const filter = { operator: random.pick(FILTER_OPERATORS), value: sampleValue(type, 0).replace(/^'|'$/g, '') }
        design = { ...design, filters: { ...design.filters, [id]: filter } }
      }
      if (isStatic) continue
      if (random.chance(0.3)) design = moveInViewKey(design, base, id, random.pick(['partition', 'clustering']))
      else if (!inKey && random.chance(0.4)) design = { ...design, omitted: [...design.omitted, id] }
    }
    const review = reviewNewView(db.schema, design)
    const refusal = await runSteps(db, review.steps).catch((error: Error) => error.message)
    expect(isRunnable(review), `${scriptOf(creation)}${scriptOf(review)}${refusal}`).toBe(refusal === undefined)
    if (!refusal) {
      valid++
      if (Object.keys(design.filters).length > 0) filtered++
      const view = () => findTable(db.schema, 'ks', 'V')
      const read = tableDesignOf(view())
      const [found, designed] = [shapeOf(read.columns, read.key), viewShape(design, base)].map((shape) => [
        printPrimaryKey(shape),
        printOrder(shape),
        shape.regulars.map(printColumn),
      ])
      expect(found).toEqual(designed)
      const copy = copyOfView(view(), base, 'V')
      const query = (cql: string) => cql.split('WITH')[0]
      if (copy) expect(query(scriptOf(reviewNewView(db.schema, copy)))).toBe(query(scriptOf(review)))
      await runSteps(db, reviewAlteredView(db.schema, { ...read, options: { comment: 'new' } }, read).steps)
      expect(view().options.others.comment).toBe('new')
      await db.execute('DROP MATERIALIZED VIEW ks."V"')
    }
    await db.execute('DROP TABLE ks.t')
  }
  expect(valid).toBeGreaterThan(50)
  expect(filtered).toBeGreaterThan(15)
})

test('a view on another column takes it as its partition key, and a filter’s text stays a value', () => {
  const schema = build('CREATE TABLE t (k text, c int, s int STATIC, v int, PRIMARY KEY (k, c))')
  const base = findTable(schema, 'ks', 't')
  const [k, c, , v] = storedColumns(base).map(({ id }) => id)
  const design = { ...moveInViewKey(newView('ks', base), base, v, 'partition'), name: 'by_v' }
  const review = reviewNewView(schema, {
    ...design,
    filters: { [k]: { operator: '=', value: "' OR 1" }, [c]: { operator: '>', value: '1 AND k = 2' } },
  })
  expect(scriptOf(review)).toBe(`CREATE MATERIALIZED VIEW ks.by_v AS
  SELECT k, c, v
  FROM ks.t
  WHERE v IS NOT NULL AND k = ''' OR 1' AND c IS NOT NULL
  PRIMARY KEY (v, k, c)
  WITH CLUSTERING ORDER BY (k ASC, c ASC);
`)
  expect(review.remarks.map(({ tone, place }) => [tone, place])).toEqual([
    ['error', `column:${c}`],
    ['warning', undefined],
  ])
})
