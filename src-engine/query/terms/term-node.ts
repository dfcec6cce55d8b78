import { printType } from '../../cql'
import type { TypeSyntax } from '../../cql'
import { resolveType } from '../../schema'
import type { Schema, TableDefinition } from '../../schema'
import type { TypeSpec } from '../../types'
import type { Argument } from './assignment'
import type { Expression } from './scope'

/** What a term is given to: a column, or a part of a statement. */
export interface Receiver {
  readonly name: string
  readonly type: TypeSpec
}

/** Without the schema, a type hint cannot name a user type. */
export type TermTable = TableDefinition & { readonly schema?: Schema }

/** A term that has no type yet: its receiver decides. */
export interface TermNode extends Argument {
  readonly hasMarker: boolean
  /** The type that it has whatever its receiver. */
  exact(): TypeSpec | undefined
  compile(receiver: Receiver): Expression
}

export function hintedType(syntax: TypeSyntax, table: TermTable): TypeSpec {
  return resolveType(table.schema ?? { keyspaces: [], nextId: 0 }, table.keyspace, syntax)
}

/** Cassandra spells a user type with its keyspace. */
export function hintText(syntax: TypeSyntax, { keyspace }: TermTable): string {
  const qualify = (type: TypeSyntax): TypeSyntax => {
    if (type.kind === 'udt') return { ...type, keyspace: type.keyspace ?? keyspace }
    if (type.kind === 'map') return { ...type, key: qualify(type.key), value: qualify(type.value) }
    if (type.kind === 'tuple') return { ...type, elements: type.elements.map(qualify) }
    return 'element' in type ? { ...type, element: qualify(type.element) } : type
  }
  return printType(qualify(syntax))
}

export function listText(nodes: readonly Argument[]): string {
  return nodes.map((node) => node.text()).join(', ')
}

/** `parts` are keys and values in turn. */
export function entriesText(parts: readonly string[]): string {
  return `{${parts.map((part, place) => (place === 0 ? '' : place % 2 === 1 ? ': ' : ', ') + part).join('')}}`
}
