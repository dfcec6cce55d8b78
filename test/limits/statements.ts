import { ANALYZERS, CREATE_KEYSPACE, SASI } from '../support/scratch'

const MIB = 2 ** 20

export const listed = (count: number, item: (place: number) => unknown = String, separator = ',') =>
  Array.from({ length: count }, (_, place) => item(place)).join(separator)
const nested = (depth: number, open: string, inner: string, close: string) =>
  open.repeat(depth) + inner + close.repeat(depth)
const batch = (count: number, item) => `BEGIN UNLOGGED BATCH ${listed(count, item, ' ')} APPLY BATCH`
const set = (assignment: string, where = 'k = 2') => `UPDATE t SET ${assignment} WHERE ${where}`
const ofMebibyte = (selectors: string) => `SELECT ${selectors} FROM t WHERE k = 1`
const keys = (a: number, b: number) => `a IN (${listed(a)}) AND b IN (${listed(b)})`

export const SCHEMA = [
  CREATE_KEYSPACE,
  'USE ks',
  `CREATE TYPE wide (${listed(1000, (at) => `f${at} int`)})`,
  `CREATE TABLE t (k int PRIMARY KEY, v text, w text, b blob, z set<smallint>, f frozen<list<int>>, s set<int>, n varint,
    d decimal, u frozen<list<frozen<wide>>>)`,
  'CREATE TABLE keyed (a int, b int, c text, d int, v text, PRIMARY KEY (a, b, c, d))',
  'CREATE TABLE named (k text PRIMARY KEY)',
  `CREATE TABLE broad (k int PRIMARY KEY, ${listed(999, (at) => `c${at} int`)})`,
  `CREATE CUSTOM INDEX ON t (w) USING ${SASI} WITH OPTIONS =
    {'mode': 'CONTAINS', 'analyzer_class': '${ANALYZERS}.StandardAnalyzer'}`,
  "CREATE INDEX ON t (s) USING 'sai'",
  `INSERT INTO t (k, v, w, s) VALUES (1, '${'a'.repeat(MIB)}', 'some words', {1, 2})`,
  'FLUSH',
]

export interface Limit {
  /** The statement for a size. An array has its values too, and is for the library alone. */
  readonly make: (size: number) => string | [string, unknown]
  /** The greatest size that is accepted, unless `past` is set. */
  readonly most: number
  /** The least size that this limit refuses, where another is met before it. */
  readonly past?: number
  /** A size that would exhaust the memory or the stack, were it not refused in time. */
  readonly huge?: number
  readonly refusal: string
  /** Set where the accepted statement takes too long for every run of the tests. */
  readonly slow?: true
  /** Set where it is too long for one frame. */
  readonly unframed?: true
  /** Set where the accepted statement comes near the server's own limit on memory. */
  readonly served?: true
}

const DEEP = { huge: 100_000, refusal: 'nesting is limited to 100 levels' }
const ITEMS = { most: 10_000, huge: 100_000, refusal: 'at most 10,000' }
const BUILT = 'at most 67,108,864'
const WRITTEN = 'may write at most 16777216 bytes'

export const LIMITS: Record<string, Limit> = {
  characters: {
    make: (size) => `${'SELECT k'.padEnd(size - 6)}FROM t`,
    most: 16 * MIB,
    refusal: 'the limit is 16777216',
    unframed: true,
    slow: true,
  },
  tokens: {
    make: (size) => set(`f = [${'1,'.repeat(Math.ceil(size / 2) - 6)}1]`),
    most: 1_000_000,
    huge: 4_000_000,
    refusal: '1,000,000 tokens',
    slow: true,
    served: true,
  },
  'nested terms': { make: (size) => set(`n = ${nested(size, '(', '1', ')')}`), most: 100, ...DEEP },
  'nested calls': { make: (size) => set(`n = ${nested(size, 'abs(', '(varint)1', ')')}`), most: 99, ...DEEP },
  'nested selectors': { make: (size) => `SELECT ${nested(size, '[', 'k', ']')} FROM t`, most: 100, ...DEEP },
  'chained operators': { make: (size) => `SELECT k${' + k'.repeat(size)} FROM t`, most: 100, ...DEEP },
  'nested relations': {
    make: (size) => `SELECT k FROM t WHERE ${nested(size, '(', 'k = 1', ')')}`,
    most: 100,
    ...DEEP,
  },
  'nested types': {
    make: (size) => `CREATE TABLE deep${size} (k int PRIMARY KEY, v ${nested(size, 'tuple<', 'int', '>')})`,
    most: 100,
    ...DEEP,
  },
  'nested JSON': {
    make: (size) => `INSERT INTO t JSON '{"k": 3, "v": ${nested(size - 1, '[', '', ']')}, "v": ""}'`,
    most: 1000,
    huge: 2_000_000,
    refusal: 'nested more than 1000 deep',
  },
  'values in JSON': {
    make: (size) => set(`f = fromJson('[${'1,'.repeat(size - 1)}1]')`),
    most: 1_000_000,
    huge: 4_000_000,
    refusal: '1,000,000 names and values',
    slow: true,
  },
  relations: {
    make: (size) => `SELECT k FROM t WHERE ${listed(size, (at) => `s CONTAINS ${at}`, ' AND ')}`,
    most: 1000,
    huge: 20_000,
    refusal: 'at most 1,000 items',
    slow: true,
  },
  assignments: { make: (size) => set(listed(size, (at) => `s = s + {${at}}`)), ...ITEMS, huge: 20_000, slow: true },
  columns: {
    make: (size) => `CREATE TABLE broad${size} (k int PRIMARY KEY, ${listed(size - 1, (at) => `c${at} int`)})`,
    ...ITEMS,
    slow: true,
  },
  fields: { make: (size) => `CREATE TYPE wide${size} (${listed(size, (at) => `c${at} int`)})`, ...ITEMS, slow: true },
  'columns of a result': {
    make: (size) => ofMebibyte(listed(size, (at) => `k AS c${at}`)),
    most: 50_000,
    refusal: 'at most 50,000',
    slow: true,
  },
  selectors: {
    make: (size) => ofMebibyte(`[${listed(size - 1, () => 'k')}]`),
    most: 50_000,
    refusal: '50,000 selectors',
    slow: true,
  },
  'keys of a read': {
    make: (size) => `SELECT v FROM keyed WHERE ${keys(size, 1000)}`,
    most: 100,
    huge: 10_000,
    refusal: 'at most 100000 keys',
    slow: true,
  },
  'keys of tuples': {
    make: (size) =>
      `SELECT v FROM keyed WHERE a IN (${listed(size)}) AND (b, c) IN (${listed(1000, (at) => `(${at}, '')`)})`,
    most: 100,
    refusal: 'at most 100000 keys',
    slow: true,
  },
  'keys of a deletion': {
    make: (size) => `DELETE FROM keyed WHERE ${keys(size, 1000)}`,
    most: 100,
    huge: 10_000,
    refusal: 'at most 100000 keys',
    slow: true,
  },
  'keys of an update': {
    make: (size) => `UPDATE keyed SET v = '' WHERE ${keys(size, 1000)} AND c = '' AND d = 0`,
    most: 100,
    refusal: 'at most 100000 keys',
    slow: true,
  },
  'keys of a batch': {
    make: (size) => batch(size, () => `DELETE FROM keyed WHERE ${keys(100, 100)}`),
    most: 10,
    huge: 1000,
    refusal: '100,000 keys',
    slow: true,
  },
  'bytes of keys': {
    make: (size) => `SELECT v FROM keyed WHERE ${keys(size, 100)} AND c = '${'a'.repeat(60_000)}'`,
    most: 11,
    huge: 1000,
    refusal: BUILT,
    slow: true,
  },
  'bytes of one key': {
    make: (size) => `INSERT INTO named (k) VALUES ('${'a'.repeat(size)}')`,
    most: 65_535,
    refusal: 'maximum of 65535',
  },
  'statements of a batch': {
    make: (size) => batch(size, (at) => `DELETE FROM t WHERE k = ${at + 9}`),
    most: 65_535,
    refusal: '65,535 statements',
    slow: true,
    served: true,
  },
  'columns of JSON rows': {
    make: (size) => batch(size, (at) => `INSERT INTO broad JSON '{"k": ${at}}'`),
    most: 250,
    huge: 5000,
    refusal: '250,000 columns',
    slow: true,
  },
  'a value written to many keys': {
    make: (size) => set(`v = '${'a'.repeat(MIB - 100)}' + ''`, `k IN (${listed(size, (at) => at + 9)})`),
    most: 16,
    huge: 10_000,
    refusal: WRITTEN,
    slow: true,
  },
  'elements written to many keys': {
    make: (size) => set(`z = z + {${listed(10_000)}}`, `k IN (${listed(size, (at) => at + 9)})`),
    most: 50,
    past: 101,
    huge: 10_000,
    refusal: '1,000,000 cells and elements',
    slow: true,
  },
  'a repeated column': {
    make: (size) => ofMebibyte(listed(size + 1, () => 'v')),
    most: 64,
    huge: 5000,
    refusal: BUILT,
    slow: true,
  },
  'a row of JSON': {
    make: (size) => ofMebibyte(`JSON ${listed(size, () => 'v')}`),
    most: 63,
    huge: 5000,
    refusal: BUILT,
    slow: true,
  },
  'repeated aggregates': {
    make: (size) => ofMebibyte(listed(size, () => 'max(v)')),
    most: 64,
    huge: 5000,
    refusal: BUILT,
    slow: true,
  },
  'a built value': {
    make: (size) => ofMebibyte(`collection_count([${listed(size, () => 'v')}])`),
    most: 64,
    huge: 5000,
    refusal: BUILT,
    slow: true,
  },
  'absent fields': {
    make: (size) => `SELECT k FROM t WHERE k = 9 AND u = [${listed(size, () => '{f0: 1}')}] ALLOW FILTERING`,
    most: 16_760,
    huge: 150_000,
    refusal: BUILT,
    slow: true,
  },
  'JSON of JSON': {
    make: (size) => `SELECT ${nested(size, 'toJson(', "(text)'a'", ')')} FROM t WHERE k = 1`,
    most: 25,
    huge: 90,
    refusal: BUILT,
    slow: true,
  },
  'JSON keys within keys': {
    make: (size) =>
      ofMebibyte(`toJson((${nested(size, 'frozen<map<', 'text', ', int>>')})${nested(size, '{', `'"'`, ': 1}')})`),
    most: 24,
    huge: 45,
    refusal: BUILT,
    slow: true,
  },
  'a default vector': {
    make: (size) => ofMebibyte(`mask_hash(mask_default((vector<vector<float, 1000000>, ${size}>)null))`),
    most: 16,
    huge: 1_000_000,
    refusal: BUILT,
    slow: true,
  },
  dimensions: {
    make: (size) => `CREATE TABLE far${size} (k int PRIMARY KEY, v vector<float, ${size}>)`,
    most: 1_000_000,
    huge: 2 ** 31 - 1,
    refusal: '1,000,000 dimensions',
  },
  digits: {
    make: (size) => set(`n = ${'9'.repeat(size)}`),
    most: 100_000,
    huge: 4_000_000,
    refusal: 'at most 100000 digits',
  },
  'digits of a fraction': {
    make: (size) => set(`d = abs(0.${'9'.repeat(size - 1)})`),
    most: 100_000,
    huge: 4_000_000,
    refusal: 'at most 100000 digits',
  },
  'an exponent': {
    make: (size) => set(`d = (decimal)1 + (decimal)1e-${size}`),
    most: 100_000,
    huge: 2 ** 31 - 1,
    refusal: 'at most 100000 digits',
    slow: true,
  },
  'a pattern': {
    make: (size) =>
      `SELECT k FROM t WHERE w LIKE '%${listed(size / 4, (at) => at.toString(36), ' ')
        .padEnd(size)
        .slice(0, size - 2)}%'`,
    most: 65_535,
    refusal: '65,535 bytes',
    slow: true,
  },
  'bound elements': {
    make: (size) => [set('f = ?'), [Array(size).fill(1)]],
    most: 1_000_000,
    refusal: '1,000,000 elements',
    slow: true,
  },
  'a repeated marker': {
    make: (size) => [
      `SELECT k FROM t WHERE k = 9 AND b IN (${listed(size, () => ':b')}) ALLOW FILTERING`,
      { b: new Uint8Array(MIB) },
    ],
    most: 64,
    huge: 5000,
    refusal: BUILT,
    slow: true,
  },
}
