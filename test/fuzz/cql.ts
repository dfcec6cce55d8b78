import { expect } from 'vitest'
import { complete } from '../../src-engine/complete'
import { parseStatement, quoteName, splitScript, tokenize } from '../../src-engine/cql'
import { openDatabase } from '../../src-engine/query'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { mutateCql, validScript } from './corpus'
import { Fuzzing, mustWork } from './fuzzing'

const START = { offset: 0, line: 1, column: 1 }
const STATEMENTS_PER_SCRIPT = 300
const BOUND = [
  ...[null, undefined, 0, -1, 1.5, NaN, 2 ** 53, 2n ** 64n, '', 'a', '\ud800', true, new Date(NaN), new Date(0)],
  ...[[], [1, null], [[]], {}, { a: 1 }, new Set(['a']), new Map([[1, 2]]), new Uint8Array(3), Symbol('s'), () => 1],
  Object.create(null),
]

export function openQuickly(directory: string) {
  return openDatabase(directory, { clock: { now: () => Date.UTC(2030, 0, 1) }, settings: { syncPeriod: 3_600_000 } })
}

/** Whatever was accepted must be readable in every spelling, from memory and from files. */
export async function readEverything(db) {
  for (const upkeep of ['', 'FLUSH', 'COMPACT']) {
    if (upkeep) await db.execute(upkeep)
    for (const { keyspace, name } of db.schema.keyspaces.flatMap(({ tables }) => tables)) {
      const select = `SELECT * FROM ${quoteName(keyspace)}.${quoteName(name)}`
      await db.executeSpelled(select, [], { spelling: upkeep ? 'json' : 'text' })
      await db.execute(select)
    }
  }
  await db.execute('DESCRIBE SCHEMA')
}

/** Runs valid scripts, and beside each statement a damaged one: through the editor's aids, EXPLAIN and the engine. */
export async function fuzzCql(share: number) {
  const fuzzing = new Fuzzing('CQL', share)
  const { random } = fuzzing
  while (fuzzing.goesOn) {
    const script = validScript(random)
    const directory = scratchFolder()
    const db = await openQuickly(directory)
    for (const cql of [CREATE_KEYSPACE, 'USE ks']) await db.execute(cql)
    for (const valid of script) {
      if (!fuzzing.goesOn) break
      const isTried = random.chance(STATEMENTS_PER_SCRIPT / script.length)
      if (!isTried && /^SELECT/i.test(valid)) continue
      const works = await fuzzing.also(valid, () => db.execute(valid))
      // What is refused as it stands is mostly refused for the same cause when it is damaged.
      for (let left = !isTried ? 0 : works ? 3 : random.integer(0, 1); left > 0; left--)
        await tryStatement(fuzzing, db, mutateCql(random, valid, script))
    }
    await fuzzing.also(script[0], () => mustWork(readEverything(db)))
    await db.close()
    await fuzzing.also(script[0], () => mustWork(openQuickly(directory).then((again) => again.close())))
  }
  fuzzing.finish()
}

async function tryStatement(fuzzing: Fuzzing, db, cql: string) {
  const { random } = fuzzing
  // It would name a file.
  if (/copy/i.test(cql)) return
  const parsed = await fuzzing.also(cql, () => parseStatement(cql))
  const values = parsed?.markers.map(() => random.pick(BOUND)) ?? []
  const use = random.weighted(
    [2, () => () => mustWork(db.ask('check', { keyspace: 'ks', statements: [{ text: cql, position: START }] }))],
    [1, () => () => mustWork(edit(db, cql, random.integer(0, cql.length)))],
    [parsed ? 1 : 0, () => () => db.explain(cql, values, { analyze: random.chance(0.5) })],
  )
  await fuzzing.also(cql, use)
  const options = random.chance(0.2) ? { pageSize: 2 } : {}
  await fuzzing.try(cql, async () => {
    const { pagingState } = await db.execute(cql, values, options)
    if (pagingState) await db.executeSpelled(cql, values, { ...options, pagingState, spelling: 'text' })
  })
}

async function edit(db, cql: string, offset: number) {
  for (const { text, position } of splitScript(cql)) expect(cql.startsWith(text, position.offset)).toBe(true)
  tokenize(cql)
  complete(cql, offset, db.schema, 'ks')
}
