import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import { CLI } from '../cli/processes'
import { scratchFolder } from '../support/scratch'
import { FILE_LIMITS } from './files'
import { LIMITS, SCHEMA, type Limit } from './statements'
import { PEAK_MIB, startCapped, WAYS } from './ways'

/** Set by `npm run test:limits`, which also runs what takes seconds. */
const IS_WHOLE = process.env.SIBYL_ALL_LIMITS !== undefined
/** The buffers that a large statement leaves are freed late, and would add up to a peak that no one statement has. */
const LIMITS_PER_PROCESS = IS_WHOLE ? 1 : Infinity
const base = mkdtempSync(join(tmpdir(), 'sibyl-'))

beforeAll(async () => {
  const db = await openDatabase(base)
  for (const cql of SCHEMA) await db.execute(cql)
  await db.close()
})
afterAll(() => rmSync(base, { recursive: true }))

function copyOfBase() {
  const directory = scratchFolder()
  cpSync(base, directory, { recursive: true })
  return directory
}

async function expectLimit(
  name: string,
  { most, past = most + 1, huge, refusal }: Omit<Limit, 'make'>,
  accepts: boolean,
  run,
) {
  if (accepts) expect.soft(await run(most), `${name}, at the limit`).toBeUndefined()
  for (const size of huge && IS_WHOLE ? [past, huge] : [past])
    expect.soft(await run(size), `${name}, at ${size}`).toEqual(expect.stringContaining(refusal))
}

function expectPeak(name: string, peak: number) {
  if (IS_WHOLE) console.log(`${name}: ${peak} MiB at the most`)
  expect(peak).toBeLessThan(PEAK_MIB)
}

async function expectLimits(wayName: string, names: string[], accepts: (limit: Limit) => boolean) {
  let peak = 0
  for (let first = 0; first < names.length; first += LIMITS_PER_PROCESS) {
    const way = await WAYS[wayName](copyOfBase())
    for (const name of names.slice(first, first + LIMITS_PER_PROCESS)) {
      const limit = LIMITS[name]
      await expectLimit(name, limit, accepts(limit), (size) => way.run(...[limit.make(size)].flat()))
    }
    peak = Math.max(peak, await way.close())
  }
  expectPeak(names.length === 1 ? names[0] : wayName, peak)
}

const namesOf = (passes: (limit: Limit) => unknown) => Object.keys(LIMITS).filter((name) => passes(LIMITS[name]))
const isText = (limit: Limit) => typeof limit.make(20) === 'string'

if (IS_WHOLE) {
  test.each(namesOf(({ slow }) => slow))('the library: %s', (name) => expectLimits('library', [name], () => true))
}

describe('a statement at a limit runs, and one past it is refused', () => {
  const quick = namesOf(({ slow }) => !slow)
  const everyText = IS_WHOLE ? namesOf(isText) : ['nested terms']
  const isQuick = ({ slow }: Limit) => !slow
  test('in the library', () => expectLimits('library', quick, isQuick))
  test('in the console', () => expectLimits('console', everyText, isQuick))
  test('over the protocol', () =>
    expectLimits(
      'protocol',
      everyText.filter((name) => !LIMITS[name].unframed),
      ({ slow, served }) => !slow || served,
    ))
  test('in a script', () =>
    expectLimits(
      'command',
      IS_WHOLE ? [...quick, 'characters', 'tokens', 'keys of a read', 'a row of JSON'] : ['nested terms'],
      isQuick,
    ))
})

test.each(IS_WHOLE ? Object.keys(FILE_LIMITS) : [])('%s', async (name) => {
  const directory = copyOfBase()
  let most = 0
  await expectLimit(name, FILE_LIMITS[name], true, async (size) => {
    const { status, said, peak } = await startCapped([CLI, ...FILE_LIMITS[name].make(size, scratchFolder(), directory)])
      .ended
    most = Math.max(most, peak)
    return status === 0 ? undefined : said.slice(-1000)
  })
  expectPeak(name, most)
})
