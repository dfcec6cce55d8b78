import { printQualifiedName, quoteName } from '../../cql'
import { listOf } from '../../plan'
import { EMPTY_SCHEMA, findColumn, findIndex, findKeyspace, findTable, findUserType } from '../../schema'
import { holdsUserType, isCounterTable, isKeyColumn } from '../../schema'
import type { KeyspaceDefinition, Schema, TableDefinition } from '../../schema'
import { mapInnerTypes } from '../../schema/type-tree'
import { typeName, type TypeSpec, type UserTypeSpec } from '../../types'
import { runnableElements } from '../inspect/schema-script'
import { indexElement, printColumn, printWhere, type SchemaElement } from '../system/print'

export const BRIEF = { defaults: false, internals: false }

/** How a keyspace from elsewhere joins a target's schema: what is missing is added, and nothing is altered. */
export interface Additions {
  /** What the target lacks, each after all that it needs. */
  readonly missing: readonly SchemaElement[]
  /** The indexes and views whose names the target uses for others. */
  readonly different: readonly { readonly kind: 'index' | 'view'; readonly name: string; readonly reason: string }[]
  /** Why the rows cannot go there, as sentences without a full stop. */
  readonly conflicts: readonly string[]
}

/** `unread` tells why the target's schema lacks an element that the target itself has. */
export function planAdditions(
  keyspace: KeyspaceDefinition,
  target: Schema,
  unread?: (element: SchemaElement) => string | undefined,
): Additions {
  const wanted: Schema = { ...EMPTY_SCHEMA, keyspaces: [keyspace] }
  const missing: SchemaElement[] = []
  const different: Additions['different'][number][] = []
  const conflicts = new Set<string>()
  for (const element of runnableElements(wanted, keyspace, BRIEF)) {
    const { kind, name } = element
    const [ours, theirs] = [wanted, target].map((schema) => outline(schema, element))
    const reason = kind === 'index' ? undefined : unread?.(element)
    if (reason !== undefined)
      conflicts.add(`The target has a ${kind} ${quoteName(name)} that Sibyl cannot read: ${reason}`)
    else if (theirs === undefined) missing.push(element)
    else if (kind === 'table') for (const text of tableConflicts(wanted, target, element)) conflicts.add(text)
    else if (ours === theirs) continue
    else if (kind === 'type') conflicts.add(`The target's type ${quoteName(name)} has ${theirs}, and not ${ours}`)
    else
      different.push({
        kind: kind === 'index' ? kind : 'view',
        name,
        reason: 'The target has a different one of this name',
      })
  }
  return { missing, different, conflicts: [...conflicts] }
}

/** The keyspace with these tables, their views and the types that they use. */
export function withOnlyTables(keyspace: KeyspaceDefinition, ids: readonly number[]): KeyspaceDefinition {
  const tables = keyspace.tables.filter(({ id, view }) => ids.includes(view?.baseId ?? id))
  const columns = tables.flatMap((table) => table.columns)
  const types = keyspace.types.filter((type) => columns.some((column) => holdsUserType(column.type, type.name)))
  return { ...keyspace, tables, types }
}

/** Tables and user types, however deep in a column's type, name their keyspace. */
export function renamed(keyspace: KeyspaceDefinition, name: string): KeyspaceDefinition {
  const move = (type: TypeSpec): TypeSpec =>
    mapInnerTypes(type.kind === 'udt' ? { ...type, keyspace: name } : type, move)
  const tables = keyspace.tables.map((table) => ({
    ...table,
    keyspace: name,
    columns: table.columns.map((column) => ({ ...column, type: move(column.type) })),
  }))
  return { ...keyspace, name, types: keyspace.types.map(move) as UserTypeSpec[], tables }
}

/** What must agree for an element to count as being there. Undefined if its name is free. */
function outline(schema: Schema, { keyspace, kind, name }: SchemaElement): string | undefined {
  switch (kind) {
    case 'keyspace':
      return findKeyspace(schema, name)?.name
    case 'type':
      return fieldsOf(findUserType(schema, keyspace, name))
    case 'index': {
      const found = findIndex(schema, keyspace, name)
      return found && indexElement(found.table, { ...found.index, className: undefined }).cql
    }
    default: {
      const table = findTable(schema, keyspace, name)
      const base = findKeyspace(schema, keyspace)?.tables.find(({ id }) => id === table?.view?.baseId)
      return table && JSON.stringify([base?.name, keyOf(table), table.columns.map(printColumn), printWhere(table)])
    }
  }
}

function fieldsOf(type: UserTypeSpec | undefined): string | undefined {
  return type && `(${type.fields.map((field) => `${quoteName(field.name)} ${typeName(field.type)}`).join(', ')})`
}

function keyOf({ columns }: TableDefinition): string {
  return JSON.stringify(columns.filter(isKeyColumn).map(({ name, kind, descending }) => [name, kind, descending]))
}

/** The target's table may have further columns, and other options. */
function tableConflicts(wanted: Schema, target: Schema, { keyspace, name }: SchemaElement): string[] {
  const [ours, theirs] = [wanted, target].map((schema) => findTable(schema, keyspace, name) as TableDefinition)
  const subject = `The target's ${printQualifiedName(theirs)}`
  if (theirs.view) return [`${subject} is a materialized view`]
  if (keyOf(ours) !== keyOf(theirs)) return [`${subject} has another primary key`]
  if (isCounterTable(ours) !== isCounterTable(theirs))
    return [`${subject} is ${isCounterTable(theirs) ? 'a' : 'no'} counter table`]
  const lacking = ours.columns
    .filter((column) => {
      const other = findColumn(theirs, column.name)
      return !other || printColumn(other) !== printColumn(column)
    })
    .map(printColumn)
  return lacking.length > 0 ? [`${subject} lacks ${listOf(lacking)}`] : []
}
