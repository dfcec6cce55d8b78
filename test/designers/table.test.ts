import { expect, test } from 'vitest'
import { findTable, TABLE_OPTION_NAMES, type Schema } from '../../src-engine/schema'
import { SCALAR_KINDS } from '../../src-engine/types'
import { changeColumn, newColumn, printColumn } from '../../src-renderer/designers/model/columns'
import { moveInKey, shapeOf, stepInKey } from '../../src-renderer/designers/model/key'
import { TABLE_OPTIONS } from '../../src-renderer/designers/model/option-catalogue'
import { fallbackOf, optionClauses, startOf, variantOf } from '../../src-renderer/designers/model/options'
import { failureText } from '../../src-renderer/designers/model/outcome'
import { blocks, isRunnable, scriptOf } from '../../src-renderer/designers/model/review'
import {
  copyOfTable,
  newTable,
  rebaseTable,
  tableDesignOf,
  withRole,
  type TableDesign,
} from '../../src-renderer/designers/model/table-design'
import { reviewAlteredTable, reviewNewTable } from '../../src-renderer/designers/model/table-script'
import { SCALAR_GROUPS } from '../../src-renderer/designers/model/type-choices'
import { Random } from '../support/random.mjs'
import { build, run } from '../support/schema-changes'
import { NAMES, openEngine, randomColumns, randomOptions, randomTable, runSteps } from './random-designs'

const stored = (schema: Schema, name = 't') => tableDesignOf(findTable(schema, 'ks', name))
const idOf = ({ columns }: TableDesign, name: string) => columns.find((column) => column.name === name).id
const drop = (design: TableDesign, { id }: { id: string }) => ({
  ...design,
  columns: changeColumn(design.columns, id, { dropped: true }),
})
const rename = (design: TableDesign, from: string, name: string) => ({
  ...design,
  columns: changeColumn(design.columns, design.columns.find(({ storedAs }) => storedAs === from).id, { name }),
})

/** What two designs of one table have in common, whatever their ids. */
function essence({ columns, key, options }: TableDesign) {
  const { partition, clustering, statics, regulars } = shapeOf(columns, key)
  return {
    partition: partition.map(printColumn),
    clustering: clustering.map((column) => [printColumn(column), column.descending]),
    others: [...statics, ...regulars].map(printColumn).sort(),
    options: TABLE_OPTIONS.map((option) => {
      const value = options[option.name] ?? fallbackOf(option, options)
      return option.kind === 'number' ? Number(value) : value
    }),
  }
}

test('the form has every scalar type and every option of the engine, and each variant is valid as it starts', () => {
  expect(Object.values(SCALAR_GROUPS).flat().sort()).toEqual(SCALAR_KINDS)
  expect(TABLE_OPTIONS.map(({ name }) => name).sort()).toEqual([...TABLE_OPTION_NAMES].sort())
  for (const option of TABLE_OPTIONS) {
    for (const variant of option.variants ?? []) {
      const design = { ...newTable('ks'), name: 't', options: { [option.name]: startOf(variant) } }
      expect(reviewNewTable(build(), design).remarks.filter(blocks)).toEqual([])
      expect(
        variantOf(option, stored(build(scriptOf(reviewNewTable(build(), design)))).options[option.name] as []),
      ).toBe(variant)
    }
  }
})

test('a new table is called valid exactly where the engine runs it, and reads back as it was designed', async () => {
  const db = await openEngine()
  const random = new Random(1)
  let valid = 0
  for (let round = 0; round < 300; round++) {
    const design = randomTable(random, random.pick(['t', 'Select', 'select', '1st', 'two words']))
    const review = reviewNewTable(db.schema, design)
    const refusal = await runSteps(db, review.steps).catch((error: Error) => error.message)
    expect(isRunnable(review), `${scriptOf(review)}${refusal}`).toBe(refusal === undefined)
    if (refusal) continue
    valid++
    const read = stored(db.schema, design.name)
    expect(essence(read)).toEqual(essence(design))
    expect(reviewAlteredTable(db.schema, read, read)).toEqual({ steps: [], remarks: [] })
    await runSteps(db, reviewNewTable(db.schema, copyOfTable(read, 'copy')).steps)
    expect(essence(stored(db.schema, 'copy'))).toEqual(essence(design))
    await db.execute(`DROP TABLE ks."${design.name}"`)
    await db.execute('DROP TABLE ks.copy')
  }
  expect(valid).toBeGreaterThan(80)
})

function randomEdits(random: Random, base: TableDesign): TableDesign {
  const { partition, clustering, statics, regulars } = shapeOf(base.columns, base.key)
  const keys = [...partition, ...clustering]
  let design = { ...base, columns: randomColumns(random, random.integer(0, 2), base.columns) } as TableDesign
  for (const column of [...statics, ...regulars]) if (random.chance(0.4)) design = drop(design, column)
  const names = random.chance(0.5) ? keys.map(({ name }) => name) : NAMES
  for (const [place, name] of random.sample(names, keys.length).entries()) {
    if (names !== NAMES || random.chance(0.4)) design = rename(design, keys[place].name, name)
  }
  return { ...design, options: randomOptions(random, base.options) }
}

test('the ALTER statements give the designed table, even when they stop halfway and are worked out again', async () => {
  const db = await openEngine()
  const random = new Random(2)
  let [valid, resumed] = [0, 0]
  for (let round = 0; round < 500; round++) {
    const creation = reviewNewTable(db.schema, randomTable(random, 't'))
    if (!isRunnable(creation)) continue
    await runSteps(db, creation.steps)
    const base = stored(db.schema)
    const design = randomEdits(random, base)
    const review = reviewAlteredTable(db.schema, design, base)
    if (isRunnable(review)) {
      valid++
      await runSteps(db, review.steps.slice(0, random.integer(0, review.steps.length)))
      const live = stored(db.schema)
      const rest = reviewAlteredTable(db.schema, rebaseTable(base, design, live), live)
      expect(rest.remarks.filter(blocks), scriptOf(review)).toEqual([])
      if (rest.steps.length > 0 && rest.steps.length < review.steps.length) resumed++
      await runSteps(db, rest.steps)
      expect(essence(stored(db.schema)), scriptOf(review)).toEqual(essence(design))
    } else if (review.steps.length > 0) {
      await expect(runSteps(db, review.steps), scriptOf(review)).rejects.toThrow()
    }
    await db.execute('DROP TABLE ks.t')
  }
  expect(valid).toBeGreaterThan(80)
  expect(resumed).toBeGreaterThan(25)
})

test('each fault is placed beside its cause, and all are found at once', () => {
  let design = { ...newTable('ks'), name: 'two words', options: { gc_grace_seconds: 'soon', memtable: 'mine' } }
  const add = (name: string, type: object) =>
    (design = { ...design, columns: [...design.columns, newColumn(design.columns, name, type as never)] })
  add('span', { kind: 'duration' })
  add('id', { kind: 'int' })
  add('Total', { kind: 'vector', element: { kind: 'float' }, dimension: 0 })
  add('', { kind: 'int' })
  const { remarks } = reviewNewTable(build(), withRole(design, 'new_2', 'clustering'))
  expect(remarks.map(({ place, tone, message }) => `${place} ${tone}: ${message}`)).toEqual([
    expect.stringMatching(/^name error: .*non-alphanumeric-underscore/),
    "option:gc_grace_seconds error: Invalid integer value soon for 'gc_grace_seconds'",
    expect.stringMatching(/^option:memtable warning: Portability: /),
    'column:new_3 error: Another column is named id.',
    'column:new_4 note: Every statement must spell it with its quotes: "Total"',
    'column:new_5 missing: Name the column.',
    "column:new_2 error: duration type is not supported for PRIMARY KEY column 'span'",
    'column:new_4 error: vectors may only have positive dimensions; given 0',
  ])
})

test('columns are dropped last, unless their names are needed, and a cleared option gets its default', () => {
  const schema = build('CREATE TABLE t (a int, b int, v ascii, w int, PRIMARY KEY (a, b)) WITH gc_grace_seconds = 5')
  const base = stored(schema)
  let design = base.columns.slice(2).reduce(drop, rename(rename(base, 'a', 'b'), 'b', 'a'))
  design = { ...design, options: {}, columns: [...design.columns, newColumn(design.columns, 'v')] }
  const review = reviewAlteredTable(schema, design, base)
  expect(scriptOf(review)).toBe(`ALTER TABLE ks.t
  WITH gc_grace_seconds = 864000;
ALTER TABLE ks.t DROP v;
ALTER TABLE ks.t RENAME a TO a_renamed;
ALTER TABLE ks.t RENAME b TO a;
ALTER TABLE ks.t RENAME a_renamed TO b;
ALTER TABLE ks.t ADD v text;
ALTER TABLE ks.t DROP w;
`)
  expect(review.steps.flatMap(({ drops }) => drops ?? [])).toEqual(['v', 'w'])
  expect(
    optionClauses({ min_index_interval: '4096', max_index_interval: '8192' }, { max_index_interval: '8192' }),
  ).toEqual(['min_index_interval = 4096', 'max_index_interval = 8192'])
})

test('the Bloom filter’s default follows the compaction strategy', () => {
  const leveled = { compaction: [['class', 'LeveledCompactionStrategy']] } as const
  expect(optionClauses({ ...leveled, bloom_filter_fp_chance: '0.01' }, leveled)).toEqual([
    'bloom_filter_fp_chance = 0.01',
  ])
  expect(optionClauses(leveled, {})).toContain('bloom_filter_fp_chance = 0.1')
})

test('edits carry over to a table that has changed, and never drop a later column of the same name', () => {
  const before = build('CREATE TABLE t (k int PRIMARY KEY, v int, w int)')
  const base = stored(before)
  const dropping = base.columns.slice(1).reduce(drop, rename(base, 'k', 'id'))
  const mine = { ...dropping, options: { comment: 'mine' }, columns: [...dropping.columns, newColumn([], 'x')] }
  const changes = ['DROP v', 'ADD v int', 'ADD x int', 'RENAME k TO key', 'WITH gc_grace_seconds = 5']
  const after = run(before, ...changes.map((change) => `ALTER TABLE t ${change}`))
  const review = reviewAlteredTable(after, rebaseTable(base, mine, stored(after)), stored(after))
  expect(review.steps.map(({ cql }) => cql.replace(/^ALTER TABLE ks.t\s+/, ''))).toEqual([
    "WITH comment = 'mine'",
    'RENAME key TO id',
    'ADD x text',
    'DROP w',
  ])
  expect(review.remarks).toEqual([{ tone: 'error', message: 'Another column is named x.', place: 'column:new' }])

  const anew = run(before, 'DROP TABLE t', 'CREATE TABLE t (k int PRIMARY KEY, v int, w int)')
  expect(reviewAlteredTable(anew, rebaseTable(base, dropping, stored(anew)), stored(anew)).steps).toEqual([])
})

test('a column steps along the whole key and back, and loses its direction outside the clustering columns', () => {
  const design = stored(build('CREATE TABLE t (a int, b int, c int, d int, PRIMARY KEY ((a, b), c, d))'))
  const names = (ids: readonly string[]) => ids.map((id) => design.columns.find((one) => one.id === id).name).join('')
  const a = idOf(design, 'a')
  let { key } = design
  const seen = ([1, 1, 1, 1, 1, -1, -1, -1, -1, -1] as const).map((step) => {
    const move = stepInKey(key, a, step)
    if (move) key = moveInKey(key, a, move.part, move.before)
    return `${names(key.partition)}|${names(key.clustering)}`
  })
  expect(seen.join(' ')).toBe('ba|cd b|acd b|cad b|cda b|cda b|cad b|acd ba|cd ab|cd ab|cd')
  expect(moveInKey({ partition: [], clustering: [a], descending: [a] }, a, 'partition').descending).toEqual([])
})

test('a script that stops says where, and what stands', () => {
  const error = { code: 'io', message: 'The disk is full' } as const
  expect(failureText(error, 0, 1)).toBe('The disk is full.')
  expect(failureText(error, 2, 3)).toBe(
    'Statement 3 of 3 failed: The disk is full. 2 statements have run and stand. The form now has only what is left to do.',
  )
  expect(failureText({ code: 'cancelled', message: '' }, 1, 3)).toMatch(/^Cancelled. 1 statement has run and stands./)
})
