import { beforeAll, expect, test } from 'vitest'
import { CassandraNode } from './cassandra-node'
import { randomScript } from './generator/script'
import type { Statement } from './generator/statement'
import { OPTIONS } from './options'
import { isOpen, printCase, replay, type JudgedStep } from './replay'
import { shrink } from './shrink'
import { ALL, Tally } from './tally'

const SETTINGS = [{}, { blockBytes: 64, segmentRows: 4 }]
/** The size of run for which the least counts below are meant. */
const FULL_RUN = 20_000
const FEATURES = `INSERT, UPDATE, DELETE, BATCH, INSERT JSON, USING TTL, USING TIMESTAMP, conditions, counters,
  element updates, range and partition deletes, CREATE TYPE, CREATE TABLE, CREATE INDEX, CREATE MATERIALIZED VIEW,
  other schema changes, FLUSH, COMPACT, SLEEP, DESCRIBE, SELECT, SELECT JSON, IN, ranges, token(), multi-column relations,
  CONTAINS and entries, LIKE, ALLOW FILTERING, SAI, legacy index, SASI, views, nearest neighbours, ORDER BY, GROUP BY,
  DISTINCT, LIMIT, PER PARTITION LIMIT, paging, aggregates, CAST, arithmetic, functions, element selectors,
  writetime() and ttl()`.split(/,\s+/)

const node = CassandraNode.forFile()
const tally = new Tally()
/** For each kind of difference, the script that first showed it, up to that statement. */
const differences = new Map<string, { seed: number; steps: JudgedStep[]; count: number }>()

function settingsOf(seed: number) {
  return SETTINGS[seed % SETTINGS.length]
}

/** One wrong write shows in many queries, so a script's wrong results count as one kind. */
function kindOf({ statement, cassandra, sibyl, difference }: JudgedStep, seed: number) {
  if (statement.features[0] === 'DESCRIBE') return 'DESCRIBE'
  return cassandra.code === 'ok' && sibyl.code === 'ok' ? `Results of script ${seed}` : `${difference}`
}

async function report(seed: number, steps: JudgedStep[]) {
  const kind = kindOf(steps[steps.length - 1], seed)
  let shortest = steps
  const differs = async (script: Statement[]) => {
    const again = await replay(node, script, settingsOf(seed))
    const last = again[script.length - 1]
    if (!last || !isOpen(last) || kindOf(last, seed) !== kind) return false
    shortest = again
    return true
  }
  await shrink(
    steps.map(({ statement }) => statement),
    differs,
  )
  return printCase(shortest)
}

beforeAll(async () => {
  for (let seed = OPTIONS.seed; tally.of(ALL).statements < OPTIONS.statements; seed += 1) {
    const steps = await replay(node, randomScript(seed), settingsOf(seed))
    for (const [at, step] of steps.entries()) {
      tally.add(step)
      if (!isOpen(step)) continue
      const kind = kindOf(step, seed)
      const first = differences.get(kind) ?? { seed, steps: steps.slice(0, at + 1), count: 0 }
      differences.set(kind, { ...first, count: first.count + 1 })
    }
  }
  tally.print()
}, 0)

test('Sibyl and Cassandra agree on the generated statements', async () => {
  const resultsFirst = [...differences].sort(
    ([a], [b]) => Number(b.startsWith('Results')) - Number(a.startsWith('Results')),
  )
  for (const [place, [kind, { seed, steps, count }]] of resultsFirst.entries()) {
    const shown = place < OPTIONS.shrink ? await report(seed, steps) : printCase(steps.slice(-1))
    console.log(`\n# ${kind}; ${count} in all. To repeat: --only generated --seed ${seed} --statements 1\n${shown}`)
  }
  expect([...differences.keys()]).toEqual([])
})

test('the run exercises every feature', ({ skip }) => {
  skip(OPTIONS.statements < FULL_RUN, `Shares are judged from ${FULL_RUN} statements on`)
  expect([...tally.features.keys()].sort()).toEqual([ALL, ...FEATURES].sort())
  for (const [feature, { statements, accepted, answered, fruitful, excused }] of tally.features) {
    expect.soft(accepted, `${feature}: accepted`).toBeGreaterThan(Math.max(10, 0.35 * statements))
    expect.soft(fruitful, `${feature}: with rows`).toBeGreaterThanOrEqual(0.3 * answered)
    expect.soft(excused, `${feature}: excused`).toBeLessThan(0.2 * statements)
  }
  const { statements, accepted, excused } = tally.of(ALL)
  expect(accepted / statements, 'accepted').toBeGreaterThan(0.7)
  expect(accepted / statements, 'accepted').toBeLessThan(0.95)
  expect(excused / statements, 'excused').toBeLessThan(0.02)
  const { neighbours } = tally
  expect(neighbours.ofCassandra / neighbours.cassandra, 'recall').toBeGreaterThan(0.95)
  expect(neighbours.ofSibyl / neighbours.sibyl, "Cassandra's recall of Sibyl's neighbours").toBeGreaterThan(0.95)
})
