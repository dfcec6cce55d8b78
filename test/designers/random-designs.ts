import type { TypeSyntax } from '../../src-engine/cql'
import { openDatabase, type Database } from '../../src-engine/query'
import { SCALAR_KINDS } from '../../src-engine/types'
import { newColumn, type ColumnDesign } from '../../src-renderer/designers/model/columns'
import { NO_KEY, reverseOrder } from '../../src-renderer/designers/model/key'
import { TABLE_OPTIONS } from '../../src-renderer/designers/model/option-catalogue'
import { startOf, withOption, type OptionsDesign } from '../../src-renderer/designers/model/options'
import type { Review } from '../../src-renderer/designers/model/review'
import { withRole, type TableDesign } from '../../src-renderer/designers/model/table-design'
import {
  chooseType,
  COMPOSITE_KINDS,
  partsOf,
  TEXT,
  withParts,
  type TypeChoice,
} from '../../src-renderer/designers/model/type-choices'
import { onTestFinished } from 'vitest'
import { MemoryFileSystem } from '../support/memory-file-system'
import type { Random } from '../support/random.mjs'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'

export const NAMES = [
  ...['a', 'b', 'c', 'k', 'Name', 'two words', 'say "hi"', "it's", 'select', 'true', 'key', 'static', 'int'],
  ...['x; DROP TABLE t', '-- y', 'größe', '1st', '__proto__', 'a_renamed', '?'],
]
export const USER_TYPES = ['address', 'text', 'Two Words']

/** In memory, with the keyspace `ks` and the `USER_TYPES`. */
export async function openEngine(): Promise<Database> {
  const db = await openDatabase(scratchFolder(), { files: new MemoryFileSystem() })
  onTestFinished(() => db.close())
  await db.execute(CREATE_KEYSPACE)
  await db.execute('CREATE TYPE ks.address (street text, n int)')
  await db.execute('CREATE TYPE ks."text" (tags set<text>, n int)')
  await db.execute('CREATE TYPE ks."Two Words" (home frozen<address>, n int)')
  return db
}

export async function runSteps(db: Database, steps: Review['steps']) {
  for (const { cql } of steps) await db.execute(cql)
}

/** As the builder's menus make one. */
export function randomType(random: Random, depth = 0): TypeSyntax {
  const choice: TypeChoice = random.weighted(
    [8, () => random.pick(SCALAR_KINDS)],
    [depth < 2 ? 3 : 0, () => random.pick(COMPOSITE_KINDS)],
    [1, () => `udt:${random.pick(USER_TYPES)}`],
  )
  const type = chooseType(TEXT, choice, depth > 0)
  const parts = partsOf(type).map(() => randomType(random, depth + 1))
  return withParts(depth === 0 && 'frozen' in type ? { ...type, frozen: random.chance(0.5) } : type, parts)
}

export function randomColumns(random: Random, count: number, others: readonly ColumnDesign[] = []) {
  const columns = [...others]
  for (const name of random.sample(NAMES, count)) columns.push(newColumn(columns, name, randomType(random)))
  return columns
}

const VALUES: Record<string, string[]> = {
  comment: ["it's; -- fine", '42', 'true'],
  default_time_to_live: ['60', '0', '-1'],
  gc_grace_seconds: ['3600', '0', '1 AND cdc = true'],
  bloom_filter_fp_chance: ['0.5', '1e-3', '2'],
  crc_check_chance: ['0.5', '0'],
  speculative_retry: ['50ms', 'NEVER', 'often'],
  additional_write_policy: ['90p'],
  min_index_interval: ['64', '4096'],
  max_index_interval: ['8192', '100'],
  memtable: ['trie', 'mine'],
  memtable_flush_period_in_ms: ['1000'],
  id: [''],
}

export function randomOptions(random: Random, options: OptionsDesign = {}) {
  for (const option of random.sample(TABLE_OPTIONS, random.integer(0, 3))) {
    const values = option.variants?.map(startOf) ?? option.choices ?? VALUES[option.name]
    options = withOption(options, option.name, random.pick(values))
  }
  for (const name of Object.keys(options)) if (random.chance(0.2)) options = withOption(options, name, undefined)
  return options
}

export function randomTable(random: Random, name: string): TableDesign {
  const columns = randomColumns(random, random.integer(1, 7))
  let design: TableDesign = { keyspace: 'ks', name, columns, key: NO_KEY, options: randomOptions(random) }
  for (const [place, { id }] of random.sample(columns, columns.length).entries()) {
    const roles = ['partition', 'clustering', 'clustering', 'clustering', 'static', 'regular', 'regular', 'regular']
    const role = place === 0 ? 'partition' : random.pick(roles)
    design = withRole(design, id, role)
    if (role === 'clustering' && random.chance(0.5)) design = { ...design, key: reverseOrder(design.key, id) }
  }
  return design
}
