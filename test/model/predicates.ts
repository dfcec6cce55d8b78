import {
  columnNamed,
  isLike,
  type Comparison,
  type Index,
  type Predicate,
  type Row,
  type Scalar,
  type Table,
} from './history'
import { compare } from './order'

const HOLDS: Record<Comparison, (order: number) => boolean> = {
  '=': (order) => order === 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
}

const LIKE = {
  whole: (term: string, wanted: string) => term === wanted,
  prefix: (term: string, wanted: string) => term.startsWith(wanted),
  suffix: (term: string, wanted: string) => term.endsWith(wanted),
  substring: (term: string, wanted: string) => term.includes(wanted),
}

/** The histories' text has nothing but letters, spaces and commas, so this is all that the analyzers do to it. */
function terms(text: string, index?: Index) {
  if (index?.analyzer === 'words') return text.toLowerCase().split(/[ ,]/).filter(Boolean)
  if (index?.analyzer === 'delimiter') return text.split(',').filter(Boolean)
  return [index?.analyzer === 'ignore-case' ? text.toLowerCase() : text]
}

export function operatorsServed(table: Table, { column, mode, analyzer }: Index): Predicate['op'][] {
  if (columnNamed(table, column).type !== 'text') return ['=', 'IN', '<', '<=', '>', '>=']
  const tokenizing = analyzer === 'words' || analyzer === 'delimiter'
  return [
    'whole',
    'prefix',
    ...(tokenizing ? [] : (['=', 'IN'] as const)),
    ...(mode === 'CONTAINS' ? (['suffix', 'substring'] as const) : []),
  ]
}

/** The oldest index that serves a predicate fixes its meaning. */
export function servingIndex(table: Table, indexes: Index[], { column, op }: Predicate) {
  return indexes.find((index) => index.column === column && operatorsServed(table, index).includes(op))
}

/** As in Cassandra, a pattern without terms has no effect beside another indexed predicate. */
export function effective(table: Table, indexes: Index[], where: Predicate[]) {
  const indexOf = (predicate: Predicate) => servingIndex(table, indexes, predicate)
  const others = where.filter((one) => !isLike(one.op) || terms(one.value as string, indexOf(one)).length > 0)
  return others.some(indexOf) ? others : where
}

export function matches(row: Row, predicate: Predicate, index?: Index): boolean {
  const held = row[predicate.column] ?? null
  if (held === null) return false
  const { op, value } = predicate
  if (op === 'IN') return value.some((one) => matches(row, { ...predicate, op: '=', value: one }, index))
  if (op === 'CONTAINS KEY') return (held as Scalar[][]).some(([key]) => key === value)
  if (op === 'CONTAINS') return (held as Scalar[]).some((item) => (Array.isArray(item) ? item[1] : item) === value)
  if (isLike(op) || (op === '=' && typeof value === 'string')) {
    const test = LIKE[isLike(op) ? op : 'whole']
    const wanted = terms(value as string, index)
    return wanted.length > 0 && wanted.every((one) => terms(held as string, index).some((term) => test(term, one)))
  }
  return HOLDS[op](compare(held as Scalar, value))
}
