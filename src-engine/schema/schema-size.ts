import { MAX_BUILT_BYTES, overLimit } from '../limits'
import type { TypeSpec } from '../types'
import type { KeyspaceDefinition, Schema, TableDefinition } from './definitions'
import { innerTypes } from './type-tree'

/** Of a table, or the fields of a user type. */
const MOST_COLUMNS = 10_000
/** About what the manifest takes for a type, beside its name. */
const PART_BYTES = 40

const sizes = new WeakMap<object, number>()

function sumOf<Item extends object>(items: readonly Item[], sizeOf: (item: Item) => number): number {
  let sum = 0
  for (const item of items) {
    const size = sizes.get(item) ?? sizeOf(item)
    sizes.set(item, size)
    sum += size
  }
  return sum
}

function namedSize(parts: readonly { readonly name: string; readonly type: TypeSpec }[], owner: string): number {
  if (parts.length > MOST_COLUMNS) throw overLimit(owner, MOST_COLUMNS, owner === 'A table' ? 'columns' : 'fields')
  return parts.reduce((sum, { name, type }) => sum + name.length + sumOf([type], typeSize), 0)
}

function typeSize(type: TypeSpec): number {
  if (type.kind === 'udt') return PART_BYTES + type.name.length + namedSize(type.fields, 'A user type')
  return PART_BYTES + sumOf(innerTypes(type), typeSize)
}

function tableSize({ columns, droppedColumns }: TableDefinition): number {
  return (
    namedSize(columns, 'A table') +
    sumOf(
      droppedColumns.map(({ type }) => type),
      typeSize,
    )
  )
}

function keyspaceSize({ types, tables }: KeyspaceDefinition): number {
  return sumOf(types, typeSize) + sumOf(tables, tableSize)
}

/** Each use of a user type spells it out, wherever a schema is stored or shown. */
export function checkSchemaSize({ keyspaces }: Schema): void {
  if (sumOf(keyspaces, keyspaceSize) > MAX_BUILT_BYTES)
    throw overLimit('The schema, with each use of a user type spelled out,', MAX_BUILT_BYTES, 'bytes')
}
