import { GENERIC_TYPE_WORDS, quoteName, quoteTypeName, SCALAR_TYPE_WORDS } from '../cql'
import { findColumn, findKeyspace, findUserType, INDEX_KIND_NAMES, isKeyColumn } from '../schema'
import type { ColumnDefinition, ColumnKind, KeyspaceDefinition, TableDefinition } from '../schema'
import { typeName, type TypeSpec } from '../types'
import { offer, type CompletionOption } from './completion'
import { hasPassed, namedIn, qualifier, type Context } from './context'

type Members = (keyspace: KeyspaceDefinition) => CompletionOption[]

const COLUMN = 'a column name'
const COLUMN_NOTES: Readonly<Record<ColumnKind, string>> = {
  partition: ', partition key',
  clustering: ', clustering key',
  static: ', static',
  regular: '',
}

const nothing: Members = () => []
const tables: Members = (keyspace) => keyspace.tables.filter(({ view }) => !view).map(offerTable)
const views: Members = (keyspace) => keyspace.tables.filter(({ view }) => view).map(offerTable)
const readable: Members = (keyspace) => keyspace.tables.map(offerTable)
const types: Members = (keyspace) => keyspace.types.map(({ name }) => offer('type', quoteTypeName(name), 'user type'))
const indexes: Members = (keyspace) =>
  keyspace.tables.flatMap((table) =>
    table.indexes.map(({ name, kind }) =>
      offer('index', quoteName(name), `${INDEX_KIND_NAMES[kind]} on ${table.name}`),
    ),
  )

function offerTable({ name, view }: TableDefinition): CompletionOption {
  return offer(view ? 'view' : 'table', quoteName(name))
}

function offerColumn({ name, type, kind }: ColumnDefinition): CompletionOption {
  return offer('column', quoteName(name), typeName(type) + COLUMN_NOTES[kind])
}

/** The names in the schema that may stand at the cursor. Where a statement gives a new name, there are none. */
export function names(context: Context): CompletionOption[] {
  const { roles, verb, object, schema } = context
  const makes = verb === 'create' ? object : undefined
  const keyspaces = (): CompletionOption[] => schema.keyspaces.map(({ name }) => offer('keyspace', quoteName(name)))
  if (roles.has('a field name')) return fields(context)
  if (roles.has(COLUMN)) return columns(context)
  if (roles.has('a type') || roles.has('a native type')) return columnTypes(context)
  if (roles.has('a name')) return members(context, readable, true)
  if (roles.has('a keyspace name')) return makes ? [] : keyspaces()
  if (roles.has('a view name')) return members(context, makes ? nothing : views)
  if (roles.has('an index name')) return makes ? [] : members(context, indexes)
  if (roles.has('a type name')) return members(context, makes && !hasPassed(context, '(') ? nothing : types)
  if (!roles.has('a table name')) return []
  if (makes === 'table') return members(context, nothing)
  return members(context, ['select', 'copy', 'flush', 'compact'].includes(verb) ? readable : tables)
}

/** After a dot, that keyspace's members. Otherwise those of the keyspace in use, and the keyspaces, `bare` or dotted. */
function members(context: Context, of: Members, bare: boolean = false): CompletionOption[] {
  const { schema } = context
  const given = qualifier(context)
  const own = membersIn(context, given ?? context.keyspace, of)
  if (given !== undefined) return own
  const keyspaces = schema.keyspaces.map(({ name }) => {
    return offer('keyspace', quoteName(name), undefined, quoteName(name) + (bare ? '' : '.'))
  })
  if (context.keyspace !== undefined) return [...own, ...keyspaces]
  // With no keyspace in use, a table's own name finds it too.
  const qualified = schema.keyspaces.flatMap((keyspace) =>
    of(keyspace).map(({ kind, label, detail }) => offer(kind, `${quoteName(keyspace.name)}.${label}`, detail)),
  )
  return [...keyspaces, ...qualified]
}

function membersIn({ schema }: Context, name: string | undefined, of: Members): CompletionOption[] {
  const keyspace = name === undefined ? undefined : findKeyspace(schema, name)
  return keyspace ? of(keyspace) : []
}

function columnTypes(context: Context): CompletionOption[] {
  const scalars = [...SCALAR_TYPE_WORDS].map((name) => offer('type', name))
  if (context.roles.has('a native type')) return scalars
  const generics = [...GENERIC_TYPE_WORDS].map((name) => offer('type', name, undefined, `${name}<`))
  return [...scalars, ...generics, ...membersIn(context, context.keyspace, types)]
}

function columns(context: Context): CompletionOption[] {
  const { verb, object, steps, table } = context
  if (verb === 'create' && object === 'table') return declaredColumns(context)
  if (!context.namesTable) return membersIn(context, context.keyspace, anyColumns)
  const last = steps.at(-1)?.key
  if (!table || (verb === 'alter' && (hasPassed(context, 'add') || last === 'to'))) return []
  const passed = steps.filter(({ role }) => role === COLUMN).map(({ text }) => text)
  const fits = (column: ColumnDefinition): boolean => {
    if (verb === 'insert' || verb === 'copy') return !passed.includes(column.name)
    if (verb === 'alter') return isKeyColumn(column) === hasPassed(context, 'rename')
    if (verb !== 'update' && verb !== 'delete') return true
    if (hasPassed(context, 'where')) return isKeyColumn(column) !== hasPassed(context, 'if')
    // Right of the equals sign, only the column itself may stand.
    return context.roles.has('a value') ? column.name === passed.at(-1) : !isKeyColumn(column)
  }
  return table.columns.filter(fits).map(offerColumn)
}

/** Before FROM is typed: the columns of all tables, each name once. */
function anyColumns({ tables: all }: KeyspaceDefinition): CompletionOption[] {
  const holders = new Map<string, string[]>()
  for (const table of all.filter(({ view }) => !view)) {
    for (const { name } of table.columns) holders.set(name, [...(holders.get(name) ?? []), table.name])
  }
  return [...holders].map(([name, [first, ...others]]) =>
    offer('column', quoteName(name), others.length === 0 ? `in ${first}` : `in ${others.length + 1} tables`),
  )
}

/** In CREATE TABLE: the columns so far, inside PRIMARY KEY (...) and CLUSTERING ORDER BY (...). */
function declaredColumns({ steps }: Context): CompletionOption[] {
  const declared: string[] = []
  let depth = 0
  let options = false
  for (const { key, role, text } of steps) {
    if (key === '(') depth++
    else if (key === ')') depth--
    else if (key === 'with') options = true
    else if (role === COLUMN && depth === 1 && !options) declared.push(text)
  }
  return depth > 1 || options ? declared.map((name) => offer('column', quoteName(name))) : []
}

function fields(context: Context): CompletionOption[] {
  const type = context.object === 'type' ? alteredType(context) : typeBeforeDot(context)
  if (type?.kind !== 'udt') return []
  return type.fields.map((field) => offer('field', quoteName(field.name), typeName(field.type)))
}

function alteredType(context: Context): TypeSpec | undefined {
  const { schema, keyspace, steps } = context
  const name = namedIn(steps, 'a type name')
  if (!name || keyspace === undefined || !hasPassed(context, 'rename') || steps.at(-1)?.key === 'to') return undefined
  return findUserType(schema, keyspace, name.name)
}

/** Of `column.field.`, which the cursor follows. */
function typeBeforeDot({ steps, table }: Context): TypeSpec | undefined {
  const path: string[] = []
  for (let at = steps.length - 1; steps[at]?.key === '.'; at -= 2) path.unshift(steps[at - 1].text)
  let type = table && findColumn(table, path[0])?.type
  for (const name of path.slice(1)) {
    type = type?.kind === 'udt' ? type.fields.find((field) => field.name === name)?.type : undefined
  }
  return type
}
