import { INDEX_KIND_NAMES } from '../../src-engine/schema'
import type { ColumnKind, IndexDefinition, KeyspaceDefinition, TableDefinition } from '../../src-engine/schema'
import { isComposite, partSpecs, typeName, type TypeSpec, type UserTypeSpec } from '../../src-engine/types'
import type { Subject } from '../workspace/subject'

export type NodeKind = 'table' | 'view' | 'index' | 'type'

/** A column, or a field of a type. */
export interface Member {
  readonly name: string
  readonly type: string
  readonly kind: ColumnKind
}

export interface NodeAction {
  readonly label: string
  readonly subject: Subject
}

export interface SchemaNode {
  readonly id: string
  readonly kind: NodeKind
  readonly name: string
  /** A word or two beside the name: "view", "SAI". */
  readonly tag: string
  /** What it is, and how it is linked: "SAI index on users.email". */
  readonly description: string
  readonly members: readonly Member[]
  /** The first is what opening it does. */
  readonly actions: readonly NodeAction[]
}

/** From a type to what uses it, or from a table to its view or index. */
export interface SchemaLink {
  readonly kind: Exclude<NodeKind, 'table'>
  readonly from: string
  readonly to: string
  /** The indexed column of `from`, or the member of `to` that has the type. */
  readonly member?: string
}

export interface SchemaGraph {
  readonly nodes: readonly SchemaNode[]
  readonly links: readonly SchemaLink[]
}

function typeId(name: string): string {
  return `type ${name}`
}

/** The user types that `type` names, without those that they use in turn. */
function namedTypes(type: TypeSpec): string[] {
  if (!isComposite(type)) return []
  return type.kind === 'udt' ? [type.name] : partSpecs(type).flatMap(namedTypes)
}

function typeLinks(to: string, members: readonly { name: string; type: TypeSpec }[]): SchemaLink[] {
  return members.flatMap(({ name, type }) =>
    [...new Set(namedTypes(type))].map((used): SchemaLink => ({ kind: 'type', from: typeId(used), to, member: name })),
  )
}

function ofType({ keyspace, name, fields }: UserTypeSpec): SchemaGraph {
  const node: SchemaNode = {
    id: typeId(name),
    kind: 'type',
    name,
    tag: 'type',
    description: 'user type',
    members: fields.map((field) => ({ name: field.name, type: typeName(field.type), kind: 'regular' })),
    actions: [{ label: 'Alter…', subject: { screen: 'type-designer', keyspace, type: name } }],
  }
  return { nodes: [node], links: typeLinks(node.id, fields) }
}

function ofTable(table: TableDefinition, base: TableDefinition | undefined): SchemaGraph {
  const { keyspace, name, columns } = table
  const designer: Subject = base
    ? { screen: 'view-designer', keyspace, base: base.name, view: name }
    : { screen: 'table-designer', keyspace, table: name }
  const node: SchemaNode = {
    id: String(table.id),
    kind: base ? 'view' : 'table',
    name,
    tag: base ? 'view' : 'table',
    description: base ? `view of ${base.name}` : 'table',
    members: columns.map((column) => ({ name: column.name, type: typeName(column.type), kind: column.kind })),
    actions: [
      { label: 'Show the rows', subject: { screen: 'rows', keyspace, table: name } },
      { label: 'Alter…', subject: designer },
      { label: 'Show the storage', subject: { screen: 'storage', keyspace, table: name } },
    ],
  }
  const links: SchemaLink[] = base
    ? [{ kind: 'view', from: String(base.id), to: node.id }]
    : typeLinks(node.id, columns)
  return { nodes: [node], links }
}

function ofIndex({ id, keyspace, name: table, columns }: TableDefinition, index: IndexDefinition): SchemaGraph {
  const { name, target } = index
  const column = columns.find((one) => one.id === index.columnId)?.name
  const tag = INDEX_KIND_NAMES[index.kind]
  const part = target === 'simple' || target === 'full' ? '' : `the ${target} of `
  const node: SchemaNode = {
    id: String(index.id),
    kind: 'index',
    name,
    tag,
    description: `${tag} index on ${part}${table}.${column}`,
    members: [],
    actions: [
      { label: 'Change…', subject: { screen: 'index-wizard', keyspace, table, index: name } },
      { label: 'Show the storage', subject: { screen: 'storage', keyspace, table } },
    ],
  }
  return { nodes: [node], links: [{ kind: 'index', from: String(id), to: node.id, member: column }] }
}

/** Tables come by name, each followed by its indexes, and then the types. */
export function schemaGraph({ tables, types }: KeyspaceDefinition): SchemaGraph {
  const byName = (a: { name: string }, b: { name: string }): number => a.name.localeCompare(b.name, 'en')
  const parts = [
    ...tables.toSorted(byName).flatMap((table) => [
      ofTable(
        table,
        tables.find(({ id }) => id === table.view?.baseId),
      ),
      ...table.indexes.toSorted((a, b) => a.columnId - b.columnId).map((index) => ofIndex(table, index)),
    ]),
    ...types.toSorted(byName).map(ofType),
  ]
  return { nodes: parts.flatMap(({ nodes }) => nodes), links: parts.flatMap(({ links }) => links) }
}
