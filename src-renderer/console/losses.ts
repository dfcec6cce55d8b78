import { parseStatement, printQualifiedName, quoteName } from '../../src-engine/cql'
import type { QualifiedName, ScriptStatement, Statement } from '../../src-engine/cql'
import { SibylError } from '../../src-engine/errors'
import { listOf } from '../../src-engine/plan'
import { findColumn, findIndex, findKeyspace, findTable, findUserType, viewsOf } from '../../src-engine/schema'
import type { Schema, TableDefinition } from '../../src-engine/schema'

const MOST_NAMES = 8

function namesOf(things: readonly { readonly name: string }[]): string {
  const names = things.slice(0, MOST_NAMES).map(({ name }) => quoteName(name))
  return listOf(things.length > MOST_NAMES ? [...names, `${things.length - MOST_NAMES} more`] : names)
}

function lossesIn(statement: Statement, schema: Schema, inUse: string | undefined): string[] {
  const full = ({ keyspace = inUse ?? '', name }: QualifiedName): [keyspace: string, name: string] => [keyspace, name]
  const printed = (written: QualifiedName): string => printQualifiedName({ ...written, keyspace: full(written)[0] })
  const ofTable = (name: QualifiedName, losses: (table: TableDefinition) => string[]): string[] => {
    const table = findTable(schema, ...full(name))
    return table ? losses(table) : []
  }
  switch (statement.kind) {
    case 'drop-keyspace': {
      const tables = findKeyspace(schema, statement.keyspace)?.tables
      if (!tables) return []
      const held = tables.length > 0 ? `, with all that it holds: ${namesOf(tables)}` : ''
      return [`The keyspace ${quoteName(statement.keyspace)}${held}`]
    }
    case 'drop-table':
      return ofTable(statement.table, ({ indexes }) => {
        const also =
          indexes.length > 0 ? ` and its ${indexes.length > 1 ? 'indexes' : 'index'} ${namesOf(indexes)}` : ''
        return [`The table ${printed(statement.table)}, with all its rows${also}`]
      })
    case 'truncate':
      return ofTable(statement.table, (table) => {
        const views = viewsOf(schema, table)
        return [`All rows of ${printed(statement.table)}${views.length > 0 ? `, also in ${namesOf(views)}` : ''}`]
      })
    case 'alter-table':
      return ofTable(statement.table, (table) =>
        (statement.change.kind === 'drop' ? statement.change.columns : [])
          .filter((name: string) => findColumn(table, name))
          .map((name: string) => `The column ${quoteName(name)} of ${printed(statement.table)}, with all its values`),
      )
    case 'drop-view':
      return ofTable(statement.view, () => [`The view ${printed(statement.view)}`])
    case 'drop-index':
      return findIndex(schema, ...full(statement.index)) ? [`The index ${printed(statement.index)}`] : []
    case 'drop-type':
      return findUserType(schema, ...full(statement.type)) ? [`The type ${printed(statement.type)}`] : []
    default:
      return []
  }
}

/** The statements that `start` matches, up to a syntax error, from which on nothing runs. */
function* parsed(statements: readonly ScriptStatement[], start: RegExp): Generator<Statement> {
  try {
    for (const { text } of statements) if (start.test(text)) yield parseStatement(text).statement
  } catch (error) {
    if (!(error instanceof SibylError)) throw error
  }
}

/** What a script would take away of all that `schema` holds, each thing once. What it makes itself is no loss. */
export function lossesOfScript(statements: readonly ScriptStatement[], schema: Schema, keyspace?: string): string[] {
  const losses: string[] = []
  for (const statement of parsed(statements, /^(use|drop|truncate|alter)\b/i)) {
    if (statement.kind === 'use') keyspace = statement.keyspace
    losses.push(...lossesIn(statement, schema, keyspace))
  }
  return [...new Set(losses)]
}

/** The paths that a script's COPY TO statements name, each once. */
export function filesWritten(statements: readonly ScriptStatement[]): string[] {
  const copies = [...parsed(statements, /^copy\b/i)]
  return [...new Set(copies.flatMap((statement: Statement) => (statement.kind === 'copy-to' ? [statement.file] : [])))]
}
