import { join } from 'node:path'
import type { Random } from '../support/random.mjs'
import { CREATE_KEYSPACE, SASI } from '../support/scratch'

/** What one lane has stored, as `observe` reads it back. */
export type State = Readonly<Record<string, unknown>>
/** A method of the database, and its arguments. */
export type Request = readonly [method: string, ...values: unknown[]]

export interface Step {
  /** The kind of work, by which crash points are counted. */
  readonly work: string
  readonly request: Request
  /** The keys of the state that change. Undefined removes one. */
  readonly change: State
}

export const WRITERS = 3
/** All writers add to the same counters, each in a digit of its own, and append to the same list. */
export const DIGIT = 2 ** 16
export const ELEMENTS = 1_000_000
export const CLUSTERINGS = [0, 1, 2, 3]
export const VALUES = [0, 1, 2]

const cql = (work: string, text: string, change: State = {}): Step => ({ work, request: ['execute', text], change })
const none = (keys: readonly string[]) => Object.fromEntries(keys.map((key) => [key, undefined]))
const viewOf = (table: string, columns: string, keys: string[]) =>
  `CREATE MATERIALIZED VIEW ks.${table}_view AS SELECT ${columns} FROM ks.${table}
   WHERE ${keys.map((key) => `${key} IS NOT NULL`).join(' AND ')} PRIMARY KEY (${keys})`

/** What is there before the lanes start: each name, how `observe` describes it, and its statement. */
const FOUNDATION = [
  ['ks', 'keyspace', CREATE_KEYSPACE],
  [
    'ks.items',
    'table',
    // A view's base must have some grace.
    'CREATE TABLE ks.items (k int, c int, s int STATIC, t text, v int, e vector<float, 2>, PRIMARY KEY (k, c)) WITH gc_grace_seconds = 1',
  ],
  [
    'ks.mirror',
    'table',
    'CREATE TABLE ks.mirror (k int, c int, t text, v int, e vector<float, 2>, PRIMARY KEY (k, c)) WITH gc_grace_seconds = 0',
  ],
  ['ks.mirror_v', 'legacy', 'CREATE INDEX mirror_v ON ks.mirror (v)'],
  ['ks.mirror_t', 'sai', "CREATE INDEX mirror_t ON ks.mirror (t) USING 'sai'"],
  ['ks.tally', 'table', 'CREATE TABLE ks.tally (k int PRIMARY KEY, n counter)'],
  ['ks.ledger', 'table', 'CREATE TABLE ks.ledger (k int PRIMARY KEY, n int, l list<int>) WITH gc_grace_seconds = 0'],
  ['ks.loaded', 'table', 'CREATE TABLE ks.loaded (k int PRIMARY KEY, v int, w int)'],
  ['ks.loaded_v', 'sai', "CREATE INDEX loaded_v ON ks.loaded (v) USING 'sai'"],
  ['ks.loaded_view', 'view', viewOf('loaded', '*', ['v', 'k'])],
]

export function foundationStep(schema: State) {
  const missing = FOUNDATION.find(([name]) => !schema[name])
  return missing && cql('create', missing[2], { [missing[0]]: missing[1] })
}

/** `serial` is never the same twice. */
export function writerStep(writer: number, state: State, random: Random, serial: number): Step {
  const [k, c] = [writer * 2 + random.integer(0, 1), random.pick(CLUSTERINGS)]
  const [row, where] = [`row ${k} ${c}`, `WHERE k = ${k} AND c = ${c}`]
  const cells = { t: `text ${serial}`, v: random.pick(VALUES), e: [serial, 1] }
  const rowsFrom = (least: number) => none(CLUSTERINGS.filter((one) => one >= least).map((one) => `row ${k} ${one}`))
  const both = (statement: (table: string) => string, change: State) =>
    cql('batch', `BEGIN BATCH ${statement('ks.items')}; ${statement('ks.mirror')} APPLY BATCH`, change)
  const insert = (ttl: number) => (table: string) =>
    `INSERT INTO ${table} (k, c, t, v, e) VALUES (${k}, ${c}, '${cells.t}', ${cells.v}, [${cells.e}]) USING TTL ${ttl}`
  const stored = state[row] as object | undefined
  const list = (state.list ?? []) as number[]
  const element = writer * ELEMENTS + serial
  const add = (key: number) => `UPDATE ks.tally SET n = n + ${DIGIT ** writer} WHERE k = ${key};`

  return random.weighted(
    [5, () => both(insert(0), { [row]: { ...cells, expires: false } })],
    [2, () => both(insert(10_000_000), { [row]: { ...cells, expires: true } })],
    // Every check comes after this has expired. What it covered must stay away.
    [1, () => both(insert(1), none([row]))],
    [
      3,
      () =>
        both((table) => `UPDATE ${table} SET t = '${cells.t}', v = ${cells.v} ${where}`, {
          [row]: { e: null, ...stored, t: cells.t, v: cells.v, expires: false },
        }),
    ],
    [1, () => both((table) => `DELETE v FROM ${table} ${where}`, { [row]: stored && { ...stored, v: null } })],
    [1, () => both((table) => `DELETE FROM ${table} ${where}`, none([row]))],
    [1, () => both((table) => `DELETE FROM ${table} WHERE k = ${k} AND c >= ${c}`, rowsFrom(c))],
    [1, () => both((table) => `DELETE FROM ${table} WHERE k = ${k}`, { ...rowsFrom(0), ...none([`static ${k}`]) })],
    [1, () => cql('write', `UPDATE ks.items SET s = ${serial} WHERE k = ${k}`, { [`static ${k}`]: serial })],
    [
      3,
      () =>
        cql('write', `BEGIN COUNTER BATCH ${add(0)} ${add(1)} APPLY BATCH`, { count: Number(state.count ?? 0) + 1 }),
    ],
    [
      2,
      () =>
        cql('write', `UPDATE ks.ledger SET n = ${serial} WHERE k = ${writer} IF n = ${state.version ?? null}`, {
          version: serial,
        }),
    ],
    [
      3,
      () =>
        list.length > random.integer(1, 4)
          ? cql('write', `UPDATE ks.ledger SET l = l - [${list[0]}] WHERE k = -1`, { list: list.slice(1) })
          : cql('write', `UPDATE ks.ledger SET l = l + [${element}] WHERE k = -1`, { list: [...list, element] }),
    ],
  )
}

function toggle(state: State, name: string, kind: string, work: string, create: string) {
  const drop = `DROP ${{ view: 'MATERIALIZED VIEW', table: 'TABLE' }[kind] ?? 'INDEX'} ${name}`
  return state[name] ? cql('drop', drop, none([name])) : cql(work, create, { [name]: kind })
}

const USING = { sai: "USING 'sai'", legacy: '', sasi: `USING ${SASI}` }

/** Each changes the tables that the writers are using. */
export const SCHEMA_STEPS: ((state: State, random: Random) => Step)[] = [
  (state) =>
    toggle(
      state,
      'ks.items_t',
      'sasi',
      'index build, SASI',
      `CREATE CUSTOM INDEX items_t ON ks.items (t) USING ${SASI} WITH OPTIONS = {'mode': 'CONTAINS'}`,
    ),
  (state) =>
    toggle(state, 'ks.items_e', 'sai', 'index build, vector', "CREATE INDEX items_e ON ks.items (e) USING 'sai'"),
  (state) => toggle(state, 'ks.items_view', 'view', 'view build', viewOf('items', 'k, c, t, v', ['v', 'k', 'c'])),
  (state, random) => {
    const kind = random.pick(Object.keys(USING))
    const create = `CREATE ${kind === 'sasi' ? 'CUSTOM ' : ''}INDEX items_v ON ks.items (v) ${USING[kind]}`
    const change = { 'ks.items_v': kind }
    return state['ks.items_v']
      ? { work: 'index replacement', request: ['ask', 'buildIndex', { cql: create, replaces: 'items_v' }], change }
      : cql(`index build, ${kind === 'legacy' ? kind : kind.toUpperCase()}`, create, change)
  },
  (state) =>
    state['ks.mirror.extra']
      ? cql('alter', 'ALTER TABLE ks.mirror DROP extra', none(['ks.mirror.extra']))
      : cql('alter', 'ALTER TABLE ks.mirror ADD extra int', { 'ks.mirror.extra': 'column' }),
  (state) => toggle(state, 'ks.spare', 'table', 'create', 'CREATE TABLE ks.spare (k int PRIMARY KEY)'),
]

export const UPKEEP_STEPS = [
  cql('flush', 'FLUSH'),
  cql('flush', 'FLUSH ks.items'),
  cql('compaction', 'COMPACT'),
  cql('index build, legacy', 'REBUILD INDEX ks.mirror_v'),
  cql('index build, SAI', 'REBUILD INDEX ks.mirror_t'),
].map((step) => () => step)

/** The values by key of the files that are loaded. They overlap. */
const FILES = [0, 1, 2].map((file) =>
  Object.fromEntries(Array.from({ length: 12 }, (_, row) => [file * 5 + row, (file + row) % VALUES.length])),
)

/** The paths and contents of those files. */
export function inputFiles(folder: string) {
  return FILES.map((rows, file): [string, string] => [
    join(folder, `input-${file}.csv`),
    ['k,v,w\n', ...Object.entries(rows).map(([k, v]) => `${k},${v},1\n`)].join(''),
  ])
}

/** The tables that only the lane of loads makes and fills. Its state has the values by key of each. */
export const LOADED_TABLES = ['ks.loaded', 'ks.loaded_by_w', 'imported.rows']

export function loadSteps(folder: string): ((state: State, random: Random) => Step)[] {
  const paths = inputFiles(folder).map(([path]) => path)
  const adding = (state: State, rows: object) => ({ 'ks.loaded': { ...(state['ks.loaded'] as object), ...rows } })
  const importing = (file: number, keyspace: string, table: string): Request => [
    'ask',
    'importFile',
    { path: paths[file], keyspace, table },
  ]
  return [
    (state, random) => {
      const file = random.integer(0, 2)
      return cql(
        'COPY',
        `COPY ks.loaded (k, v, w) FROM '${paths[file]}' WITH HEADER = true`,
        adding(state, FILES[file]),
      )
    },
    (state) =>
      state['ks.loaded_by_w']
        ? cql('drop', 'DROP TABLE ks.loaded_by_w', none(['ks.loaded_by_w']))
        : {
            work: 'denormalized table',
            request: ['applyAlternative', 'SELECT k, v FROM ks.loaded WHERE w = 1', 'table'],
            change: { 'ks.loaded_by_w': state['ks.loaded'] ?? {} },
          },
    (state, random) => {
      const [k, v] = [random.integer(0, 30), random.pick(VALUES)]
      return cql('write', `INSERT INTO ks.loaded (k, v, w) VALUES (${k}, ${v}, 1)`, adding(state, { [k]: v }))
    },
    () => cql('truncate', 'TRUNCATE ks.loaded', none(['ks.loaded'])),
    (state, random) => {
      const file = random.integer(0, 2)
      return { work: 'import', request: importing(file, 'ks', 'loaded'), change: adding(state, FILES[file]) }
    },
    (state) =>
      state.imported
        ? cql('drop', 'DROP KEYSPACE imported', none(['imported', 'imported.rows']))
        : {
            work: 'import with its table',
            request: importing(0, 'imported', 'rows'),
            change: { imported: 'keyspace', 'imported.rows': FILES[0] },
          },
  ]
}
