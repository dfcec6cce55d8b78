import { expect, test } from 'vitest'
import { randomHistory } from './generator'
import type { History } from './history'
import { token } from './order'
import { PLANS_RUN, replay, type Disagreement } from './replay'
import { printScript, scriptOf, type Statement } from './script'
import { shrink } from './shrink'
import { INDEXES, SHAPES } from './tables'

const SEED = Number(process.env.SIBYL_MODEL_SEED ?? 1)
const DEFAULT_RUNS = 5
const RUNS = Number(process.env.SIBYL_MODEL_RUNS ?? DEFAULT_RUNS)
if (!Number.isInteger(SEED) || !(RUNS >= 1)) throw new Error('--seed takes an integer, and --runs a positive one')

const SETTINGS = [
  {},
  { blockBytes: 32, segmentRows: 4, loadChunkBytes: 128, cacheBytes: 512 },
  { memtableBytes: 2048, blockBytes: 256, segmentRows: 16 },
]

async function report(history: History, settings: object, { kind }: Disagreement) {
  const smallest = await shrink(history, async (smaller) => (await replay(scriptOf(smaller), settings))?.kind === kind)
  const actions = scriptOf(smallest)
  const found = await replay(actions, settings)
  return `${printScript(actions)}\n${found?.detail ?? `This failed before (${kind}), but not every time`}`
}

test.each(Object.entries(SHAPES))('every plan agrees with the model on a table with %s', async (_, columns) => {
  PLANS_RUN.clear()
  for (let seed = SEED; seed < SEED + RUNS; seed += 1) {
    const history = randomHistory(columns, seed)
    const actions = scriptOf(history)
    for (const settings of SETTINGS) {
      const found = await replay(actions, settings)
      if (found)
        expect.fail(`Seed ${seed}, settings ${JSON.stringify(settings)}\n${await report(history, settings, found)}`)
    }
  }
  if (RUNS >= DEFAULT_RUNS) expect([...PLANS_RUN]).toEqual(expect.arrayContaining(['scan', 'index', 'intersection']))
})

test('the histories exercise the engine', () => {
  const histories = Object.values(SHAPES).flatMap((columns) =>
    Array.from({ length: DEFAULT_RUNS }, (_, run) => randomHistory(columns, 1 + run)),
  )
  const statements = histories.flatMap(scriptOf).filter((action): action is Statement => 'cql' in action)
  const indexed = statements.filter(({ indexes }) => indexes?.length)
  const fruitful = indexed.filter(({ rows }) => rows?.length && rows[0].count !== 0)
  expect(fruitful.length / indexed.length).toBeGreaterThan(0.4)

  for (const index of INDEXES) {
    expect(fruitful.filter(({ indexes }) => indexes?.includes(index)).length, index.name).toBeGreaterThan(5)
  }
  expect(fruitful.filter(({ indexes = [] }) => indexes.length > 1).length, 'intersections').toBeGreaterThan(40)
  const interrupted = statements.filter(
    ({ query, rows = [] }) => query?.interruption && rows.length > Number(query.pageSize),
  )
  expect(interrupted.length, 'paging across a flush, compaction or reopening').toBeGreaterThan(20)
  expect(
    statements.some(({ rows }) => rows?.some(({ c }) => c === null)),
    'a partition of static cells',
  ).toBe(true)
  expect(
    statements.some(({ error }) => error === 'SPARSE'),
    'a value too common for SPARSE',
  ).toBe(true)
})

test("the model's tokens are Cassandra 5.0's", () => {
  expect([[1], [-4], [600, 'é']].map(token)).toEqual([-4069959284402364209n, 6444551675498762966n, 197395972530072475n])
})
