import {
  printQualifiedName,
  quoteName,
  type AlterTypeStatement,
  type CreateTypeStatement,
  type DropTypeStatement,
  type FieldDeclaration,
  type TypeChange,
} from '../cql'
import { invalid, portabilityNote, unsupported } from '../errors'
import type { TypeSpec, UserTypeSpec } from '../types'
import type { ColumnDefinition, KeyspaceDefinition, Schema, TableDefinition } from './definitions'
import { editedKeyspace, existingKeyspace, findRepeat, sameData, withKeyspace, type Edit } from './edit'
import { columnsOf, findUserType } from './lookup'
import { printSyntax, resolveType } from './resolve-type'
import { freezeType, holdsUserType, innerTypes, mapInnerTypes } from './type-tree'

// Each use of a user type spells it out, so a few types that each use the last one twice would fill any disk.
const MOST_TYPE_PARTS = 50_000
const DEEPEST_TYPE = 100

type Fields = UserTypeSpec['fields']
type Change<Kind extends TypeChange['kind']> = Extract<TypeChange, { kind: Kind }>

export function createType(edit: Edit, statement: CreateTypeStatement): Schema {
  const { schema } = edit
  const { name } = statement.type
  const keyspace = existingKeyspace(schema, editedKeyspace(edit, statement.type))
  if (findUserType(schema, keyspace.name, name)) {
    if (statement.ifNotExists) return schema
    throw invalid(`A user type with name '${name}' already exists`)
  }
  const repeat = findRepeat(statement.fields.map((field) => field.name))
  if (repeat !== undefined) throw invalid(`Duplicate field name '${repeat}' in type '${name}'`)
  statement.fields.forEach(checkField)

  const fields = statement.fields.map((field) => ({
    name: field.name,
    type: resolveType(schema, keyspace.name, field.type),
  }))
  const type: UserTypeSpec = { kind: 'udt', keyspace: keyspace.name, name, fields, frozen: false }
  checkSize(type)
  return withKeyspace(schema, { ...keyspace, types: [...keyspace.types, type] })
}

export function alterType(edit: Edit, statement: AlterTypeStatement): Schema {
  const { schema } = edit
  const { change } = statement
  const keyspaceName = editedKeyspace(edit, statement.type)
  const type = findUserType(schema, keyspaceName, statement.type.name)
  if (!type) {
    if (statement.ifExists) return schema
    throw invalid(`Type ${keyspaceName}.${statement.type.name} doesn't exist`)
  }
  if (change.kind === 'alter') throw invalid('Altering field types is no longer supported')
  const fields = change.kind === 'add' ? addField(schema, type, change) : renameFields(type, change)
  if (sameData(fields, type.fields)) return schema
  const keyspace = existingKeyspace(schema, keyspaceName)
  if (change.kind === 'add') edit.warnings.push(...keyspace.tables.flatMap((table) => newFieldNotes(table, type.name)))
  return withKeyspace(schema, redefine(keyspace, { ...type, fields }))
}

/** Cassandra's indexes go by a value's bytes, which a new field changes. SAI also tests the columns that it lacks. */
function newFieldNotes({ columns, indexes, name: table }: TableDefinition, type: string): string[] {
  return columns
    .filter(
      (column) =>
        holdsUserType(column.type, type) &&
        !(column.type.kind === 'udt' && !column.type.frozen && column.type.name === type),
    )
    .filter(({ id }) => indexes.some(({ kind, columnId }) => kind === 'sai' || columnId === id))
    .map(({ name }) =>
      portabilityNote(
        `from now on, Cassandra can miss rows in an indexed query of ${quoteName(table)} that compares ${quoteName(name)}. ` +
          'Put the longer values in a new column.',
      ),
    )
}

export function dropType(edit: Edit, statement: DropTypeStatement): Schema {
  const { schema } = edit
  const { name } = statement.type
  const keyspaceName = editedKeyspace(edit, statement.type)
  const dropped = findUserType(schema, keyspaceName, name)
  if (!dropped) {
    if (statement.ifExists) return schema
    throw invalid(`Type '${keyspaceName}.${name}' doesn't exist`)
  }
  const keyspace = existingKeyspace(schema, keyspaceName)
  const types = keyspace.types.filter((type) => type !== dropped)
  const checkUnused = (sort: string, users: readonly { readonly name: string }[]): void => {
    if (users.length === 0) return
    const names = users.map((user) => user.name)
    throw invalid(`Cannot drop user type '${keyspaceName}.${name}' as it is still used by ${sort} ${names.join(', ')}`)
  }
  checkUnused(
    'user types',
    types.filter((type) => holdsUserType(type, name)),
  )
  checkUnused(
    'tables',
    keyspace.tables.filter(({ view, columns }) => !view && usesType(columns, name)),
  )
  return withKeyspace(schema, { ...keyspace, types })
}

function checkField({ type }: FieldDeclaration): void {
  if (type.kind === 'counter') throw invalid('A user type cannot contain counters')
  if (type.kind === 'udt' && !type.frozen) throw invalid('A user type cannot contain non-frozen UDTs')
}

function addField(schema: Schema, owner: UserTypeSpec, { field, ifNotExists }: Change<'add'>): Fields {
  checkField(field)
  const { name } = field
  const ownerName = printQualifiedName(owner)
  if (owner.fields.some((other) => other.name === name)) {
    if (ifNotExists) return owner.fields
    throw invalid(`Cannot add field ${name} to type ${ownerName}: a field with name ${name} already exists`)
  }
  const type = resolveType(schema, owner.keyspace, field.type)
  const refusal = `Cannot add new field ${name} of type ${printSyntax(field.type, owner.keyspace)} to user type ${ownerName}`
  if (holdsUserType(type, owner.name)) throw invalid(`${refusal} as it would create a circular reference`)
  const keyed = existingKeyspace(schema, owner.keyspace).tables.filter((table) =>
    usesType(columnsOf(table, 'partition'), owner.name),
  )
  if (keyed.length > 0) {
    const names = keyed.map(printQualifiedName).join(', ')
    throw invalid(`${refusal} as the type is being used in partition key by the following tables: ${names}`)
  }
  return [...owner.fields, { name, type }]
}

/** Each pair is judged against the type as it was. Only the result must have distinct names. */
function renameFields(owner: UserTypeSpec, { renames, ifExists }: Change<'rename'>): Fields {
  const fields = [...owner.fields]
  for (const [from, to] of new Map(renames)) {
    const place = owner.fields.findIndex(({ name }) => name === from)
    if (place >= 0) fields[place] = { ...fields[place], name: to }
    // The misspelling is in Cassandra's text.
    else if (!ifExists) throw invalid(`Unkown field ${from} in user type ${printQualifiedName(owner)}`)
  }
  const repeat = findRepeat(fields.map(({ name }) => name))
  if (repeat !== undefined) throw invalid(`Duplicate field name ${repeat} in type ${owner.keyspace}`)
  return fields
}

/** Rewrites every use of a type. What does not use it keeps its identity. */
function redefine(keyspace: KeyspaceDefinition, definition: UserTypeSpec): KeyspaceDefinition {
  checkSize(definition)
  const frozen = freezeType(definition)
  const rewrite = (type: TypeSpec): TypeSpec => {
    if (type.kind === 'udt' && type.name === definition.name) return type.frozen ? frozen : definition
    return mapInnerTypes(type, rewrite)
  }
  const rewriteTable = (table: TableDefinition): TableDefinition => {
    if (!usesType(table.columns, definition.name)) return table
    const columns = table.columns.map((column) => {
      const type = rewrite(column.type)
      return type === column.type ? column : { ...column, type }
    })
    return { ...table, columns }
  }
  const types = keyspace.types.map((type) => rewrite(type) as UserTypeSpec)
  types.filter((type, place) => type !== keyspace.types[place]).forEach(checkSize)
  return { ...keyspace, types, tables: keyspace.tables.map(rewriteTable) }
}

function usesType(columns: readonly ColumnDefinition[], name: string): boolean {
  return columns.some(({ type }) => holdsUserType(type, name))
}

function checkSize(definition: UserTypeSpec): void {
  let parts = 0
  const visit = (type: TypeSpec, depth: number): void => {
    if (++parts > MOST_TYPE_PARTS || depth > DEEPEST_TYPE) {
      throw unsupported(
        `Spelled out, ${quoteName(definition.name)} would have more than ${MOST_TYPE_PARTS} parts or ` +
          `${DEEPEST_TYPE} levels. So large a user type is`,
      )
    }
    for (const inner of innerTypes(type)) visit(inner, depth + 1)
  }
  visit(definition, 1)
}
