import { assert, expect } from 'vitest'
import { requireTable, type Schema } from '../../src-engine/schema'
import {
  DESIGN_FIELDS,
  IndexDesigner,
  PLAIN_DESIGN,
  reviewDesign,
  type IndexDesign,
  type IndexPlace,
} from '../../src-engine/schema/index-design'
import { CONSTANTS } from '../cassandra/generator/constants'
import type { Random } from './random.mjs'

export const CREATE_TYPE = 'CREATE TYPE ks.pair (a int, b text)'

const TEXTS = ["'Red foxes, running'", "'the Café,cafe'", "'a red fox'", "'Straße'", "'50% of it''s runs'", "'RED'"]
const MAPS = ["{'a': 1, 'B': 2}", "{'b': 2}", "{'a': 3}"]

/** Literals of each scalar type, and of each kind of composite one. */
export const VALUES: Record<string, string[]> = {
  ...CONSTANTS,
  text: [...TEXTS, ...CONSTANTS.text],
  'list<text>': ["['Red', 'red', 'Café']", "['fox']", "['RED', 'fox']"],
  'list<blob>': ['[0x01, 0x02]', '[0x02]'],
  'list<duration>': ['[1h]'],
  'list<vector<float, 2>>': ['[[1, 2], [3, 4]]', '[[3, 4]]'],
  'set<int>': ['{1, 2}', '{2, 3}', '{4}'],
  'set<frozen<pair>>': ["{{a: 1, b: 'x'}}", "{{a: 1, b: 'x'}, {a: 2}}"],
  'map<text, int>': MAPS,
  'map<int, text>': ["{1: 'Red', 2: 'fox'}", "{1: 'red'}"],
  'map<text, text>': ["{'a': 'Red', 'B': 'fox'}", "{'a': 'red'}"],
  'frozen<list<text>>': ["['a', 'b']", "['b']"],
  'frozen<set<int>>': ['{1, 2}', '{3}'],
  'frozen<map<text, int>>': MAPS,
  'tuple<int, text>': ["(1, 'a')", "(2, 'it''s')"],
  pair: ["{a: 1, b: 'x'}"],
  'frozen<pair>': ["{a: 1, b: 'x'}", '{a: 2}'],
  'vector<float, 3>': ['[1, 0, 0]', '[0.6, 0.8, 0]', '[0, 0.28, 0.96]', '[-1, 0, 0]'],
  'vector<float, 1>': ['[1]', '[-0.5]', '[0.25]'],
  'vector<int, 2>': ['[1, 2]', '[3, 4]'],
}

/** For each place that a column can have in a table, the rest of its CREATE TABLE. */
const LAYOUTS: Record<string, string> = {
  regular: ', PRIMARY KEY (k, c))',
  static: ' STATIC, PRIMARY KEY (k, c))',
  clustering: ', PRIMARY KEY (k, c, v))',
  descending: ', PRIMARY KEY (k, v, c)) WITH CLUSTERING ORDER BY (v DESC, c ASC)',
  partition: ', PRIMARY KEY ((k, v), c))',
  'sole partition': ', PRIMARY KEY (v, k, c))',
}

export interface TestTable {
  readonly type: string
  readonly layout: string
  /** Makes `ks.t`, whose column `v` is to be indexed. */
  readonly create: string
}

/** A table for each type in each place that Cassandra allows it. */
export const TABLES: TestTable[] = [
  ...Object.keys(VALUES).flatMap((type) =>
    Object.entries(LAYOUTS)
      .slice(0, /^(list|set|map|pair|duration)/.test(type) ? 2 : undefined)
      .map(([layout, rest]) => ({ type, layout, create: `CREATE TABLE ks.t (k int, c int, v ${type}${rest}` })),
  ),
  { type: 'counter', layout: 'regular', create: 'CREATE TABLE ks.t (k int PRIMARY KEY, v counter)' },
]

/** Each value stands in two partitions. An empty key is left out where it is not allowed. */
export function inserts({ type, layout }: TestTable): string[] {
  const values = (VALUES[type] ?? []).filter((value) => layout !== 'sole partition' || !/^(''|0x)$/.test(value))
  return [...values, ...values].map((value, k) => `INSERT INTO ks.t (k, c, v) VALUES (${k}, ${k % 3}, ${value})`)
}

export function placeIn(schema: Schema, column = 'v'): IndexPlace {
  const table = requireTable(schema, { name: 't' }, 'ks')
  return { schema, table, column: table.columns.filter(({ name }) => name === column)[0], sasiEnabled: true }
}

export function settled(designer: IndexDesigner, wishes: Partial<IndexDesign>): IndexDesign {
  const design = designer.settle(wishes)
  assert(design, 'The column can have no index')
  return design
}

/** What the engine's calls take for the wizard's index on a column of `ks.t`. Every wish must be met. */
export function designIndex({ schema }: { schema: Schema }, wishes: Partial<IndexDesign>, column = 'v') {
  const place = placeIn(schema, column)
  const design = settled(new IndexDesigner(place), wishes)
  expect(design).toMatchObject(wishes)
  return { cql: reviewDesign(place, design, '').create, goal: design.goal }
}

export interface Offered {
  readonly design: IndexDesign
  /** The fields whose value is marked as Sibyl's own. */
  readonly own: readonly string[]
}

/** Every design that can be reached by choosing, field by field, a value that is not disabled. */
export function* everyDesign(designer: IndexDesigner): Generator<Offered> {
  const first = designer.settle({})
  if (first) yield* designsFrom(designer, { ...PLAIN_DESIGN, target: first.target }, [], 0)
}

function* designsFrom(designer: IndexDesigner, design: IndexDesign, own: string[], at: number): Generator<Offered> {
  if (at === DESIGN_FIELDS.length) return yield { design, own }
  const field = DESIGN_FIELDS[at]
  const offers = designer.offers(design, field)
  if (offers.length === 0) return yield* designsFrom(designer, design, own, at + 1)
  const usable = offers.filter(({ disabled }) => !disabled)
  if (usable.length === 0) throw new Error(`No ${field} can be chosen for ${JSON.stringify(design)}`)
  for (const offer of usable)
    yield* designsFrom(designer, { ...design, [field]: offer.value }, offer.own ? [...own, field] : own, at + 1)
}

/** One of `everyDesign`, in which each goal and kind is about as likely as another. With `portable`, one with no mark. */
export function randomDesign(designer: IndexDesigner, random: Random, portable = false): IndexDesign | undefined {
  let design = designer.settle({})
  for (const field of DESIGN_FIELDS) {
    if (!design) return undefined
    const offers = designer.offers(design, field)
    const usable = offers.filter(({ disabled, own }) => !disabled && !(portable && own))
    if (offers.length > 0 && usable.length === 0) return undefined
    design = offers.length > 0 ? { ...design, [field]: random.pick(usable).value } : design
  }
  return design && designer.settle(design)
}
