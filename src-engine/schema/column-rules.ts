import { invalid } from '../errors'
import { compareBytes, isCollection, isMultiCell, typeName, type ScalarKind, type TypeSpec } from '../types'
import type { ColumnDefinition, ColumnKind } from './definitions'

export const STATIC_WITHOUT_CLUSTERING =
  'Static columns are only useful (and thus allowed) if the table has at least one clustering column'

type Successions = Readonly<Partial<Record<ScalarKind, readonly ScalarKind[]>>>

/** For each type, the others whose stored values Cassandra can read as its own. */
const READS: Successions = {
  bigint: ['timestamp'],
  blob: ['ascii', 'date', 'decimal', 'duration', 'inet', 'smallint', 'text', 'time', 'tinyint', 'varint'],
  text: ['ascii'],
  timestamp: ['bigint'],
  uuid: ['timeuuid'],
}

/** Those of them that also sort alike, as a set's elements and a map's keys must. */
const READS_IN_ORDER: Successions = { blob: ['ascii', 'text'], text: ['ascii'] }

const KIND_ORDER: readonly ColumnKind[] = ['partition', 'clustering', 'static', 'regular']

/** Throws for a type that no column can have. */
export function checkColumnType(type: TypeSpec): void {
  const inner = innerTypes(type)
  const refuse = (problem: string): never => {
    throw invalid(`${problem}: ${typeName(type)}`)
  }
  if (inner.some(isMultiCell)) refuse('Non-frozen collections are not allowed inside collections')
  if (inner.some(({ kind }) => kind === 'counter')) refuse('Counters are not allowed inside collections')
  if (type.kind === 'set' && type.element.kind === 'duration') refuse('Durations are not allowed inside sets')
  if (type.kind === 'map' && type.key.kind === 'duration') refuse('Durations are not allowed as map keys')
  inner.forEach(checkColumnType)
}

export function holdsDuration(type: TypeSpec): boolean {
  return type.kind === 'duration' || innerTypes(type).some(holdsDuration)
}

/** Whether Cassandra lets a column of `type` take the name of a dropped one. */
export function canSucceed(type: TypeSpec, dropped: TypeSpec, successions: Successions = READS): boolean {
  if (!isCollection(type) || !isCollection(dropped)) {
    if (isCollection(type) || isCollection(dropped)) return false
    return type.kind === dropped.kind || (successions[type.kind]?.includes(dropped.kind) ?? false)
  }
  if (type.kind !== dropped.kind || type.frozen !== dropped.frozen) return false
  const droppedInner = innerTypes(dropped)
  return innerTypes(type).every((inner, place) =>
    canSucceed(inner, droppedInner[place], place === 0 && type.kind !== 'list' ? READS_IN_ORDER : successions),
  )
}

export function isKeyColumn({ kind }: ColumnDefinition): boolean {
  return kind === 'partition' || kind === 'clustering'
}

/** The order of `SELECT *`. Names sort by their UTF-8 bytes, of which Cassandra takes the first as signed. */
export function inSelectOrder(columns: Iterable<ColumnDefinition>): ColumnDefinition[] {
  const encoder = new TextEncoder()
  return Array.from(columns, (column) => {
    const name = encoder.encode(column.name)
    name[0] ^= 0x80
    return { column, name, rank: KIND_ORDER.indexOf(column.kind) }
  })
    .sort(
      (a, b) => a.rank - b.rank || (isKeyColumn(a.column) ? a.column.id - b.column.id : compareBytes(a.name, b.name)),
    )
    .map(({ column }) => column)
}

function innerTypes(type: TypeSpec): TypeSpec[] {
  if (!isCollection(type)) return []
  return type.kind === 'map' ? [type.key, type.value] : [type.element]
}
