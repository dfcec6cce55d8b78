import { isCollection, typeName, type TypeSpec } from '../types'
import { innerTypes, mapInnerTypes } from './type-tree'

/**
 * What Cassandra asks of a type that takes over another's bytes. `cell`: it reads them as they lie in an SSTable, where
 * some types have no length before them. `value`: it reads them. `order`: it also sorts them alike.
 */
type Demand = 'cell' | 'value' | 'order'

type Kinds = readonly TypeSpec['kind'][]

/** For each type, the others that it can take over from. */
const READS: Readonly<Record<Demand, Partial<Record<TypeSpec['kind'], Kinds>>>> = {
  cell: { bigint: ['timestamp'], text: ['ascii'], timestamp: ['bigint'], uuid: ['timeuuid'] },
  value: {
    bigint: ['timestamp'],
    date: ['int'],
    text: ['ascii'],
    time: ['bigint'],
    timestamp: ['bigint'],
    uuid: ['timeuuid'],
    varint: ['bigint', 'int', 'timestamp'],
  },
  order: { blob: ['ascii', 'text'], text: ['ascii'] },
}

const FIXED_LENGTH: Kinds = ['bigint', 'boolean', 'double', 'float', 'int', 'timestamp', 'timeuuid', 'uuid']

/** A type as Cassandra remembers it for a dropped column: user types become tuples, except inside a vector. */
export function droppedType(type: TypeSpec): TypeSpec {
  if (type.kind === 'vector') return type
  const expanded = mapInnerTypes(type, droppedType)
  return expanded.kind === 'udt' ? { kind: 'tuple', elements: innerTypes(expanded) } : expanded
}

/** Whether Cassandra lets a column of `type` take the name of one that was dropped with `droppedType` `old`. */
export function canSucceed(type: TypeSpec, old: TypeSpec, demand: Demand = 'cell'): boolean {
  const inner = innerTypes(type)
  const oldInner = innerTypes(old)
  if (isCollection(type)) {
    if (!isCollection(old) || type.kind !== old.kind || type.frozen !== old.frozen) return false
    const sorted = (place: number): boolean => place === 0 && type.kind !== 'list'
    return inner.every((part, place) => canSucceed(part, oldInner[place], sorted(place) ? 'order' : demand))
  }
  if (type.kind === 'tuple' || (type.kind === 'udt' && demand === 'order')) {
    if (old.kind !== 'tuple' || inner.length < oldInner.length) return false
    return oldInner.every((part, place) => canSucceed(inner[place], part, demand === 'order' ? demand : 'value'))
  }
  if (type.kind === 'udt') return false
  if (type.kind === 'vector') return typeName(type) === typeName(old)
  if (type.kind === 'blob' && demand === 'value') return true
  if (type.kind === 'blob' && demand === 'cell')
    return !isCollection(old) && old.kind !== 'counter' && !hasFixedLength(old)
  return type.kind === old.kind || (READS[demand][type.kind]?.includes(old.kind) ?? false)
}

function hasFixedLength(type: TypeSpec): boolean {
  return type.kind === 'vector' ? hasFixedLength(type.element) : FIXED_LENGTH.includes(type.kind)
}
