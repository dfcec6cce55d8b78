import { printRelation } from '../../cql'
import { allTables, isKeyColumn } from '../../schema'
import type { TableDefinition } from '../../schema'
import { SCALAR_KINDS } from '../../types'
import { MOST_COLUMN_IDS } from '../rows/row'
import type { Manifest } from './manifest'

// Anyone can give a manifest a good checksum. Its numbers become file names, and its schema becomes CQL that may be sent
// to a cluster. No library checks it, as loading one would take longer than opening a directory does.

/** Throws an error that names the place, unless the value fits. */
type Shape = (value: unknown, place: string) => void

/** A commit log frame has six bytes for its number, and a file's name has room for that. */
const LARGEST_NUMBER = 2 ** 48 - 1
const OPERATORS = /^([-+*/%=<>]|[!<>]=|LIKE|CONTAINS( KEY)?)$/
/** Any literal but a string: a number, a uuid, a blob, a duration or a boolean. */
const BARE_LITERAL = /^(?!.*--)[\wµ.:+-]+$/

function demand(holds: boolean, place: string): void {
  if (!holds) throw new Error(`see ${place || 'its top'}`)
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function where(test: (value: unknown) => boolean): Shape {
  return (value, place) => demand(test(value), place)
}

function whole(least: number, most: number = LARGEST_NUMBER): Shape {
  return where((value) => typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most)
}

function matching(pattern: RegExp): Shape {
  return where((value) => typeof value === 'string' && pattern.test(value))
}

function oneOf(...choices: readonly unknown[]): Shape {
  return where((value) => choices.includes(value))
}

function optional(shape: Shape): Shape {
  return (value, place) => value === undefined || shape(value, place)
}

function listOf(item: Shape): Shape {
  return (value, place) => {
    demand(Array.isArray(value), place)
    ;(value as unknown[]).forEach((one, at) => item(one, `${place}[${at}]`))
  }
}

function mapOf(key: Shape, item: Shape): Shape {
  return (value, place) => {
    demand(isRecord(value), place)
    for (const [name, one] of Object.entries(value as object)) {
      key(name, place)
      item(one, `${place}.${name}`)
    }
  }
}

function record(fields: Readonly<Record<string, Shape>>): Shape {
  return (value, place) => {
    demand(isRecord(value), place)
    for (const name in fields) fields[name]((value as Record<string, unknown>)[name], place ? `${place}.${name}` : name)
  }
}

const text = where((value) => typeof value === 'string')
const flag = oneOf(true, false)
const plainName = matching(/^\w+$/)
const id = whole(0)
const idKey = matching(/^(0|[1-9]\d*)$/)
const fileNumber = whole(1)
const texts = mapOf(text, text)

const type: Shape = (value, place) => {
  const shape = isRecord(value) && COMPOSITES.get(value.kind)
  ;(shape || scalar)(value, place)
}
const scalar = record({ kind: oneOf(...SCALAR_KINDS) })
const userType = record({
  kind: oneOf('udt'),
  keyspace: plainName,
  name: text,
  fields: listOf(record({ name: text, type })),
  frozen: flag,
})
const COMPOSITES: ReadonlyMap<unknown, Shape> = new Map([
  ['list', record({ element: type, frozen: flag })],
  ['set', record({ element: type, frozen: flag })],
  ['map', record({ key: type, value: type, frozen: flag })],
  ['tuple', record({ elements: listOf(type) })],
  ['vector', record({ element: type, dimension: whole(1, 2 ** 31 - 1) })],
  ['udt', userType],
])

/** The parts of a syntax tree that are printed without quotes. */
const bareParts = record({
  kind: optional(matching(/^[a-z]+(-[a-z]+)?$/)),
  operator: optional(matching(OPERATORS)),
  dimension: optional(whole(1)),
})
const syntax: Shape = (value, place) => {
  if (typeof value !== 'object' || value === null) return
  if (isRecord(value)) {
    bareParts(value, place)
    if (value.kind === 'literal') (value.type === 'string' ? text : matching(BARE_LITERAL))(value.text, place)
    if (['cast', 'hint'].includes(value.kind as string)) record({ type: record({ kind: text }) })(value, place)
    if (value.kind === 'vector') record({ dimension: whole(1) })(value, place)
  }
  for (const part of Object.values(value)) syntax(part, place)
}

const column = record({
  id,
  name: text,
  type,
  kind: oneOf('partition', 'clustering', 'static', 'regular'),
  descending: flag,
})
const droppedColumn: Shape = (value, place) => {
  column(value, place)
  record({ droppedAt: matching(/^-?\d{1,19}$/) })(value, place)
}
const keptOption: Shape = (value, place) => (typeof value === 'object' ? texts(value, place) : undefined)
const table = record({
  id,
  keyspace: plainName,
  name: plainName,
  columns: listOf(column),
  nextColumnId: whole(0, MOST_COLUMN_IDS),
  droppedColumns: listOf(droppedColumn),
  indexes: listOf(
    record({
      id,
      name: plainName,
      kind: oneOf('sasi', 'sai', 'legacy'),
      className: optional(text),
      columnId: id,
      target: oneOf('simple', 'full', 'keys', 'values', 'entries'),
      options: texts,
    }),
  ),
  options: record({
    defaultTimeToLive: whole(0),
    gcGraceSeconds: whole(0),
    compaction: texts,
    others: (value, place) => {
      mapOf(plainName, keptOption)(value, place)
      record({ id: optional(matching(/^[\da-f]+(-[\da-f]+){4}$/i)) })(value, place)
    },
  }),
  view: optional(record({ baseId: id, includesAll: flag, where: listOf(syntax) })),
})

const manifest = record({
  id: whole(0, 2 ** 32 - 1),
  generation: whole(0),
  schema: record({
    keyspaces: listOf(
      record({
        name: plainName,
        replication: texts,
        durableWrites: flag,
        types: listOf(userType),
        tables: listOf(table),
      }),
    ),
    nextId: id,
  }),
  tables: mapOf(
    idKey,
    record({
      sstables: listOf(record({ data: fileNumber, overlap: optional(fileNumber), indexes: mapOf(idKey, fileNumber) })),
      flushedThrough: whole(0),
      importedAt: optional(whole(0)),
    }),
  ),
  seals: mapOf(idKey, listOf(whole(0))),
  nextFileNumber: fileNumber,
  logStart: whole(1),
  firstSegment: whole(1),
  logEnd: record({ segment: whole(0), limit: whole(1) }),
  lastWriteTime: whole(0, Number.MAX_SAFE_INTEGER),
})

function areDistinct(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length
}

function areIds(ids: readonly number[], next: number): boolean {
  return areDistinct(ids) && ids.every((one) => one < next)
}

function checkTable(one: TableDefinition, siblings: readonly TableDefinition[], entries: Manifest['tables']): void {
  const { columns, indexes, view } = one
  const of = `of ${one.keyspace}.${one.name}`
  const ids = columns.map((each) => each.id)
  const kinds = columns.map(({ kind }) => kind[0]).join('')
  const isKeyFirst = /^p+c*[sr]*$/.test(kinds) && columns.every((each, at) => !isKeyColumn(each) || each.id === at)
  const isNamedOnce = areDistinct(columns.map(({ name }) => name))
  demand(isKeyFirst && isNamedOnce && areIds(ids, one.nextColumnId), `the columns ${of}`)
  demand(
    indexes.every(({ columnId }) => ids.includes(columnId)),
    `the indexes ${of}`,
  )
  demand(
    [one, ...indexes.filter(({ kind }) => kind === 'legacy')].every((stored) => stored.id in entries),
    `the files ${of}`,
  )
  const attached = indexes.filter(({ kind }) => kind !== 'legacy')
  demand(
    entries[one.id].sstables.every(
      (entry, place) =>
        attached.every((index) => index.id in entry.indexes) && (place === 0 || entry.overlap !== undefined),
    ),
    `the index and overlap files ${of}`,
  )
  if (!view) return
  demand(
    siblings.some((base) => base.id === view.baseId && !base.view),
    `the base table ${of}`,
  )
  for (const relation of view.where) demand(typeof printRelation(relation) === 'string', `the WHERE clause ${of}`)
}

/** Throws unless the parsed JSON has the types, the names and the references of a manifest. */
export function checkedManifest(value: unknown): Manifest {
  manifest(value, '')
  const { schema, tables, seals, nextFileNumber } = value as Manifest
  const ids = allTables(schema).flatMap((one) => [one.id, ...one.indexes.map((index) => index.id)])
  demand(areIds(ids, schema.nextId), 'the ids of its tables and indexes')
  demand(areDistinct(schema.keyspaces.map(({ name }) => name)), 'the names of its keyspaces')
  for (const { name, tables: siblings } of schema.keyspaces) {
    const isAtHome = siblings.every(({ keyspace }) => keyspace === name)
    demand(isAtHome && areDistinct(siblings.map((one) => one.name)), `the tables of ${name}`)
    for (const one of siblings) checkTable(one, siblings, tables)
  }
  const numbers = Object.values(tables)
    .flatMap(({ sstables }) => sstables)
    .flatMap(({ data, overlap, indexes }) => [data, ...(overlap ? [overlap] : []), ...Object.values(indexes)])
  demand(areIds(numbers, nextFileNumber), 'the numbers of its files')
  demand(
    numbers.every((number) => seals[number]?.length === 3),
    'the seals of its files',
  )
  return value as Manifest
}
