import { printQualifiedName, quoteName, quoteTypeName } from '../../src-engine/cql'
import {
  baseOf,
  possibleTargets,
  type ColumnDefinition,
  type IndexDefinition,
  type Schema,
  type TableDefinition,
} from '../../src-engine/schema'
import type { UserTypeSpec } from '../../src-engine/types'
import type { ConnectionState } from '../../src-main/workbench/api'
import type { ExportSource } from '../export'
import type { Subject } from '../workspace'
import { countRows, describe, selectRows, type Draft } from './drafts'

/** A statement that loses something, and so runs only after a question. */
export interface Removal {
  readonly verb: 'Drop' | 'Truncate'
  readonly name: string
  readonly cql: string
}

/** Something to do with a part of the schema, as plain data. `useActions` does it. */
export type Action = { readonly label: string; readonly startsGroup?: boolean } & (
  | { readonly open: Subject }
  | { readonly draft: Draft }
  | { readonly source: ExportSource }
  | { readonly removal: Removal }
)

/** How a keyspace leaves a connection. */
export type CopyDirection = 'pull' | 'push'

export function copyDirection({ cluster }: ConnectionState): CopyDirection {
  return cluster ? 'pull' : 'push'
}

export const CREATE_KEYSPACE: Action = { label: 'Create a keyspace', open: { screen: 'keyspace-designer' } }
export const IMPORT_FILE: Action = { label: 'Import a file', open: { screen: 'import' } }
export const IMPORT_CASSANDRA: Action = { label: "Load Cassandra's files", open: { screen: 'cassandra-files' } }

function grouped(...groups: readonly (Action | false)[][]): Action[] {
  return groups
    .map((group) => group.filter((action) => action !== false))
    .filter((group: Action[]) => group.length > 0)
    .flatMap(([first, ...rest]: Action[], place: number) => [{ ...first, startsGroup: place > 0 }, ...rest])
}

function drop(object: string, name: string): Action {
  return { label: 'Drop…', removal: { verb: 'Drop', name, cql: `DROP ${object}` } }
}

function showCql(object: string, keyspace: string, name: string): Action {
  return { label: 'Show the CQL', draft: describe(object, keyspace, name) }
}

export function createTable(keyspace: string): Action {
  return { label: 'Create a table…', open: { screen: 'table-designer', keyspace } }
}

export function createIndex({ keyspace, name }: TableDefinition): Action {
  return { label: 'Create an index…', open: { screen: 'index-wizard', keyspace, table: name } }
}

export function showRows({ keyspace, name }: TableDefinition): Action {
  return { label: 'Show the rows', open: { screen: 'rows', keyspace, table: name } }
}

export function keyspaceActions(keyspace: string, direction: CopyDirection): Action[] {
  return grouped(
    [
      createTable(keyspace),
      { label: 'Create a type…', open: { screen: 'type-designer', keyspace } },
      { label: 'Import a file…', open: { screen: 'import', keyspace } },
    ],
    [
      { label: 'Show the diagram', open: { screen: 'diagram', keyspace } },
      { label: 'Export the schema', open: { screen: 'schema-script', keyspace } },
      {
        label: direction === 'pull' ? 'Pull into a directory…' : 'Push to a cluster…',
        open: { screen: direction, keyspace },
      },
    ],
    [
      { label: 'Alter…', open: { screen: 'keyspace-designer', keyspace } },
      drop(`KEYSPACE ${quoteName(keyspace)}`, keyspace),
    ],
  )
}

export function tableActions(schema: Schema, definition: TableDefinition): Action[] {
  const { keyspace, name: table, view } = definition
  const object = `${view ? 'MATERIALIZED VIEW' : 'TABLE'} ${printQualifiedName(definition)}`
  const designer: Subject = view
    ? { screen: 'view-designer', keyspace, base: baseOf(schema, definition).name, view: table }
    : { screen: 'table-designer', keyspace, table }
  return grouped(
    [
      showRows(definition),
      { label: 'Query in a console', draft: selectRows(definition) },
      { label: 'Count the rows', draft: countRows(definition) },
      { label: 'Show the storage', open: { screen: 'storage', keyspace, table } },
      showCql(object, keyspace, table),
    ],
    [
      !view && createIndex(definition),
      !view && { label: 'Create a view…', open: { screen: 'view-designer', keyspace, base: table } },
    ],
    [
      !view && { label: 'Import a file…', open: { screen: 'import', keyspace, table } },
      {
        label: 'Export the rows…',
        source: { cql: `SELECT * FROM ${printQualifiedName(definition)}`, keyspace, name: table },
      },
    ],
    [
      { label: 'Alter…', open: designer },
      !view && { label: 'Truncate…', removal: { verb: 'Truncate', name: table, cql: `TRUNCATE ${object}` } },
      drop(object, table),
    ],
  )
}

export function columnActions(table: TableDefinition, column: ColumnDefinition): Action[] {
  const indexable = (['sai', 'sasi', 'legacy'] as const).some((kind) => possibleTargets(table, column, kind).length > 0)
  const open: Subject = { screen: 'index-wizard', keyspace: table.keyspace, table: table.name, column: column.name }
  return indexable ? [{ label: 'Create an index…', open }] : []
}

export function indexActions(
  { keyspace, name: table }: TableDefinition,
  column: ColumnDefinition,
  { name }: IndexDefinition,
): Action[] {
  const object = `INDEX ${printQualifiedName({ keyspace, name })}`
  return grouped(
    [{ label: 'Show the storage', open: { screen: 'storage', keyspace, table } }, showCql(object, keyspace, name)],
    [
      { label: 'Change…', open: { screen: 'index-wizard', keyspace, table, column: column.name, index: name } },
      drop(object, name),
    ],
  )
}

export function typeActions({ keyspace, name }: UserTypeSpec): Action[] {
  const object = `TYPE ${quoteName(keyspace)}.${quoteTypeName(name)}`
  return grouped(
    [showCql(object, keyspace, name)],
    [{ label: 'Alter…', open: { screen: 'type-designer', keyspace, type: name } }, drop(object, name)],
  )
}

/** What someone with this schema and an empty console is likely to want. */
export function nextSteps({ keyspaces }: Schema): Action[] {
  if (keyspaces.length === 0) return [IMPORT_FILE, IMPORT_CASSANDRA, CREATE_KEYSPACE]
  const table = keyspaces.flatMap(({ tables }) => tables).at(0)
  if (!table) return [IMPORT_FILE, { ...createTable(keyspaces[0].name), label: 'Create a table' }]
  return [{ label: `Query ${table.name}`, draft: selectRows(table) }]
}
