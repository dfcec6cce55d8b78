import { OPTIONAL, type Column, type Index, type Scalar } from './history'

const REGULAR: Column[] = [
  { name: 'name', type: 'text', role: 'regular' },
  { name: 'body', type: 'text', role: 'regular' },
  { name: 'n', type: 'int', role: 'regular' },
  { name: 'seen', type: 'bigint', role: 'regular' },
  { name: 'plain', type: 'int', role: 'regular' },
  { name: OPTIONAL, type: 'int', role: 'regular' },
  { name: 'tags', type: 'set<int>', role: 'regular' },
  { name: 'items', type: 'list<int>', role: 'regular' },
  { name: 'pairs', type: 'map<text, int>', role: 'regular' },
]

const STATIC: Column[] = [
  { name: 'title', type: 'text', role: 'static' },
  { name: 'rank', type: 'int', role: 'static' },
  { name: 'marks', type: 'set<int>', role: 'static' },
]

const k: Column = { name: 'k', type: 'int', role: 'partition' }
const j: Column = { name: 'j', type: 'text', role: 'partition' }
const c: Column = { name: 'c', type: 'int', role: 'clustering' }
const d: Column = { name: 'd', type: 'text', role: 'clustering' }

export const SHAPES: Record<string, Column[]> = {
  'no clustering columns': [k, ...REGULAR],
  'one clustering column': [k, c, ...REGULAR],
  'two clustering columns, the second descending, and static columns': [
    k,
    c,
    { ...d, descending: true },
    ...STATIC,
    ...REGULAR,
  ],
  'a composite partition key, descending clustering and static columns': [
    k,
    j,
    { ...c, descending: true },
    ...STATIC,
    ...REGULAR,
  ],
}

const WORDS = [
  'ring',
  'Ring',
  'rings',
  'spring',
  'string',
  'rind',
  'ringring',
  'in',
  'Éclair',
  'éclat',
  'ОЗЕРО',
  'зеро',
]
const PHRASES = [
  'ring,rind',
  'Ring spring',
  'spring,in string',
  'in,in',
  'éclat Éclair,ring',
  'rind зеро,ОЗЕРО',
  'rings',
]
const NUMBERS = [-2147483648, -300, -1, 0, 1, 2, 255, 256, 2147483647]

/** Few values a column, so that writes collide and predicates match. Collections take theirs from `ELEMENTS`. */
export const VALUES: Record<string, Scalar[]> = {
  k: [1, 2, 3, -4, 5, 600, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24],
  j: ['x', 'é'],
  c: [-5, 0, 1, 2, 300],
  d: ['', 'in', 'ring', 'rings', 'éclat'],
  title: WORDS.slice(0, 6),
  rank: [-1, 0, 1, 2],
  name: ['', ...WORDS],
  body: ['', ...PHRASES],
  n: NUMBERS,
  seen: [-70_000, -1, 0, 7, 8, 9, 100, 101, 102, 65_536, 2_000_000_000],
  plain: [0, 1, 2],
  [OPTIONAL]: [-1, 0, 1],
}
export const ELEMENTS = [-1, 0, 1, 2]
export const MAP_KEYS = ['', 'a', 'ab', 'é']

export const INDEXES: Index[] = [
  { name: 'name_prefix', column: 'name', mode: 'PREFIX' },
  { name: 'name_contains', column: 'name', mode: 'CONTAINS', analyzer: 'ignore-case' },
  { name: 'body_words', column: 'body', mode: 'PREFIX', analyzer: 'words' },
  { name: 'body_pieces', column: 'body', mode: 'CONTAINS', analyzer: 'delimiter' },
  { name: 'n_prefix', column: 'n', mode: 'PREFIX' },
  { name: 'seen_sparse', column: 'seen', mode: 'SPARSE' },
  { name: 'extra_prefix', column: OPTIONAL, mode: 'PREFIX' },
  { name: 'title_contains', column: 'title', mode: 'CONTAINS' },
  { name: 'rank_prefix', column: 'rank', mode: 'PREFIX' },
  { name: 'c_prefix', column: 'c', mode: 'PREFIX' },
  { name: 'd_contains', column: 'd', mode: 'CONTAINS' },
]
