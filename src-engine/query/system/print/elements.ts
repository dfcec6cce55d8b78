import {
  baseOf,
  viewsOf,
  type IndexDefinition,
  type KeyspaceDefinition,
  type Schema,
  type TableDefinition,
} from '../../../schema'
import { isComposite, partSpecs, type TypeSpec, type UserTypeSpec } from '../../../types'
import { printIndex, printKeyspace, printTable, printUserType, printView } from './statements'

/** One part of a schema. In a list of them, each comes after all that it needs. */
export interface SchemaElement {
  readonly keyspace: string
  readonly kind: 'keyspace' | 'type' | 'table' | 'index' | 'materialized_view'
  readonly name: string
  /** What creates it, with the closing semicolon. */
  readonly cql: string
}

/** The keyspace and all that it holds. `internals` adds ids and dropped columns. */
export function keyspaceElements(schema: Schema, keyspace: KeyspaceDefinition, internals: boolean): SchemaElement[] {
  const tables = byName(keyspace.tables.filter(({ view }) => !view))
  return [
    keyspaceElement(keyspace),
    ...inOrderOfUse(keyspace.types).map(typeElement),
    ...tables.flatMap((table) => tableElements(schema, table, internals)),
  ]
}

/** The table, its indexes and its views. */
export function tableElements(schema: Schema, table: TableDefinition, internals: boolean): SchemaElement[] {
  return [
    { keyspace: table.keyspace, kind: 'table', name: table.name, cql: printTable(table, internals) },
    ...byName(table.indexes).map((index) => indexElement(table, index)),
    ...byName(viewsOf(schema, table)).map((view) => viewElement(schema, view, internals)),
  ]
}

export function keyspaceElement(keyspace: KeyspaceDefinition): SchemaElement {
  return { keyspace: keyspace.name, kind: 'keyspace', name: keyspace.name, cql: printKeyspace(keyspace) }
}

export function typeElement(type: UserTypeSpec): SchemaElement {
  return { keyspace: type.keyspace, kind: 'type', name: type.name, cql: printUserType(type) }
}

export function indexElement(table: TableDefinition, index: IndexDefinition): SchemaElement {
  return { keyspace: table.keyspace, kind: 'index', name: index.name, cql: printIndex(table, index) }
}

export function viewElement(schema: Schema, view: TableDefinition, internals: boolean): SchemaElement {
  const cql = printView(view, baseOf(schema, view), internals)
  return { keyspace: view.keyspace, kind: 'materialized_view', name: view.name, cql }
}

/** Cassandra's order, which ignores letter case. */
export function byName<Item extends { readonly name: string }>(items: readonly Item[]): Item[] {
  return [...items].sort(
    (a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase()) || compareText(a.name, b.name),
  )
}

/** By name, here with capitals first, except that a type follows those that it uses. */
export function inOrderOfUse(types: readonly UserTypeSpec[]): UserTypeSpec[] {
  const ordered = new Map<string, UserTypeSpec>()
  const visit = (type: TypeSpec): void => {
    if (!isComposite(type) || (type.kind === 'udt' && ordered.has(type.name))) return
    if (type.kind !== 'udt') return partSpecs(type).forEach(visit)
    // A use may be frozen, which freezes its fields, so the keyspace's own definition is the one to print.
    const definition = types.find(({ name }) => name === type.name) ?? type
    partSpecs(definition).forEach(visit)
    ordered.set(type.name, definition)
  }
  for (const type of [...types].sort((a, b) => compareText(a.name, b.name))) visit(type)
  return [...ordered.values()]
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}
