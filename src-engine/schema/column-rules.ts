import { compareBytes, isCollection, type TypeSpec } from '../types'
import type { ColumnDefinition, ColumnKind } from './definitions'
import { innerTypes } from './type-tree'

export const STATIC_WITHOUT_CLUSTERING =
  'Static columns are only useful (and thus allowed) if the table has at least one clustering column'

type Successions = Readonly<Partial<Record<TypeSpec['kind'], readonly TypeSpec['kind'][]>>>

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
