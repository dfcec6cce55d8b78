import type { Random } from '../../support/random.mjs'
import { ANALYZERS, SASI } from '../../support/scratch'
import { clause, part, statement } from './statement'
import { clusteringOrder, columnsOf, keyOf, primaryKey, type Column, type Index, type Table } from './table'
import { COLLECTIONS, type TypeMaker } from './types'

const TARGETS = ['', 'KEYS', 'VALUES', 'ENTRIES', 'FULL']
const INDEX_KINDS: Record<string, Index['kind'][]> = {
  sai: ['SAI'],
  vector: ['SAI'],
  legacy: ['legacy index'],
  sasi: ['SASI'],
}

function targetOf(random: Random, { type }: Column) {
  if (random.chance(0.04)) return random.pick(TARGETS)
  if (!COLLECTIONS.includes(type.kind)) return ''
  if (!type.multiCell) return 'FULL'
  return random.pick(type.kind === 'map' ? ['', 'KEYS', 'VALUES', 'ENTRIES', 'ENTRIES'] : ['', 'VALUES'])
}

function holdsText({ type }: Column) {
  return [type, ...(type.multiCell ? type.inner : [])].some(({ kind }) => kind === 'text' || kind === 'ascii')
}

function saiOptions(random: Random, column: Column) {
  if (!random.chance(holdsText(column) ? 0.5 : 0.02)) return []
  return random.sample(["'case_sensitive': 'false'", "'normalize': 'true'", "'ascii': 'true'"], random.integer(1, 3))
}

function sasiOptions(random: Random, column: Column) {
  if (!holdsText(column)) return random.pick([[], ["'mode': 'PREFIX'"]])
  const analyzer = (name: string) => `'analyzer_class': '${ANALYZERS}.${name}Analyzer'`
  const stemming = ["'tokenization_enable_stemming': 'true'", "'tokenization_locale': 'en'"]
  return [
    `'mode': '${random.pick(['PREFIX', 'CONTAINS'])}'`,
    ...random.pick([
      [],
      [],
      [analyzer('NonTokenizing'), "'case_sensitive': 'false'"],
      [analyzer('Standard'), "'tokenization_normalize_lowercase': 'true'", ...stemming],
      [analyzer('Delimiter'), "'delimiter': ' '"],
    ]),
  ]
}

function suits(kind: Index['kind'], table: Table, column: Column) {
  const { type } = column
  if (table.partition.includes(column) && (table.partition.length === 1 || kind === 'SASI')) return false
  if (table.indexes.some((index) => index.column === column) && !(type.kind === 'map' && type.multiCell)) return false
  if (type.multiCell && (type.kind === 'udt' || kind === 'SASI')) return false
  return !type.cql.includes('duration') && !(kind === 'SAI' && type.kind === 'blob')
}

export function createIndex(random: Random, table: Table, theme: string, name: string) {
  const kind: Index['kind'] = random.pick(INDEX_KINDS[theme] ?? ['SAI', 'legacy index', 'SASI'])
  const suitable = columnsOf(table).filter((column) => suits(kind, table, column))
  const column: Column =
    suitable.find(({ type }) => type.kind === 'embedding') ??
    (kind === 'SASI' && random.chance(0.5) ? suitable.find(holdsText) : undefined) ??
    random.pick(suitable.length > 0 && random.chance(0.92) ? suitable : columnsOf(table))
  const target = targetOf(random, column)
  const similarity = column.type.kind === 'embedding' ? random.pick(['cosine', 'euclidean', 'dot_product']) : undefined
  const options = {
    SAI: () => (similarity ? [`'similarity_function': '${similarity}'`] : saiOptions(random, column)),
    SASI: () => sasiOptions(random, column),
    'legacy index': () => [],
  }[kind]()
  const infixes = options.some((option) => option.includes('CONTAINS'))
  if (suitable.includes(column) || random.chance(0.1))
    table.indexes.push({ name, kind, column, target, similarity, infixes })
  const using = { SAI: " USING 'sai'", SASI: ` USING ${SASI}`, 'legacy index': '' }[kind]
  const on = `${table.name} (${target ? `${target}(${column.name})` : column.name})`
  return statement(
    [
      `CREATE ${kind === 'SASI' ? 'CUSTOM ' : ''}INDEX ${name} ON ${on}${using}`,
      clause(' WITH OPTIONS = ', options.length > 0 ? [`{${options.join(', ')}}`] : []),
    ],
    'CREATE INDEX',
  )
}

export function dropIndex(random: Random, table: Table) {
  const dropped = random.pick(table.indexes)
  table.indexes = table.indexes.filter((index) => index !== dropped)
  return statement(`DROP INDEX ${dropped?.name ?? 'absent'}`, 'other schema changes')
}

export function createView(random: Random, base: Table, name: string) {
  const regular = base.others.filter(({ isStatic }) => !isStatic)
  const candidates = regular.filter(({ type }) => !type.multiCell && type.kind !== 'duration')
  const extra = random.sample(candidates, random.chance(0.03) ? 2 : random.pick([0, 1, 1]))
  const key: Column[] = random.sample([...keyOf(base), ...extra], Infinity)
  const parts = random.integer(1, Math.min(2, key.length))
  const everything = regular.length === base.others.length && random.chance(0.5)
  const others = regular.filter((column) => !key.includes(column) && (everything || random.chance(0.6)))
  const view: Table = { name, partition: key.slice(0, parts), clustering: key.slice(parts), others, indexes: [] }
  const relation = (column: Column) =>
    random.chance(extra.includes(column) ? 0.02 : 0.1)
      ? `${column.name} ${random.pick(['=', '>', '<='])} ${column.type.value().cql}`
      : `${column.name} IS NOT NULL`
  const selected = everything ? ['*'] : columnsOf(view).map((column) => part(column.name))
  const cql = [
    `CREATE MATERIALIZED VIEW ${name} AS`,
    clause(' SELECT ', selected),
    ` FROM ${base.name} WHERE ${key.map(relation).join(' AND ')} ${primaryKey(view)}`,
    clause(' WITH ', clusteringOrder(random, view)),
  ]
  return { view, creation: statement(cql, 'CREATE MATERIALIZED VIEW') }
}

export function alter(random: Random, table: Table, types: TypeMaker, name: string) {
  const add = () => {
    const type = table.others[0].type.kind === 'counter' ? types.scalar('counter') : types.anyScalar(false)
    table.others.push({ name, type })
    return `ALTER TABLE ${table.name} ADD ${name} ${type.cql}`
  }
  const dropAndAdd = () => {
    const column: Column = random.pick(table.others)
    const addition = `ALTER TABLE ${table.name} ADD ${column.name} ${column.type.cql}${column.isStatic ? ' STATIC' : ''}`
    return [`ALTER TABLE ${table.name} DROP ${column.name}`, addition]
  }
  const changes: string | string[] = random.weighted(
    [2, add],
    [2, dropAndAdd],
    [types.definitions.length > 0 ? 3 : 0, () => `ALTER TYPE u0 ADD ${name} int`],
    [types.definitions.length > 0 ? 1 : 0, () => 'DROP TYPE u0'],
    [1, () => `ALTER TABLE ${table.name} WITH default_time_to_live = ${random.pick([0, 7000])}`],
    [1, () => `TRUNCATE ${table.name}`],
  )
  return [changes].flat().map((cql) => statement(cql, 'other schema changes'))
}
