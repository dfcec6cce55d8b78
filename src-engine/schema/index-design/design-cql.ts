import { parseStatement, printQualifiedName, quoteName, quoteString, type CreateIndexStatement } from '../../cql'
import { invalid, SibylError } from '../../errors'
import { changeSchema, type SchemaChange } from '../change-schema'
import type { ColumnDefinition, IndexDefinition, Schema, TableDefinition } from '../definitions'
import { withTable } from '../edit'
import { SASI_CLASS } from '../sasi-catalogue'
import type { IndexPlace } from './design'

const CLASSES: Readonly<Record<IndexDefinition['kind'], string>> = {
  sai: 'sai',
  sasi: SASI_CLASS,
  legacy: 'legacy_local_table',
}

/** As CREATE INDEX spells it: `name`, `KEYS(tags)`. */
export function printTarget({ name }: ColumnDefinition, target: IndexDefinition['target']): string {
  return target === 'simple' ? quoteName(name) : `${target.toUpperCase()}(${quoteName(name)})`
}

/** With an option to a line, and no semicolon. An empty name is left to the engine. */
export function createIndexCql(
  { table, column }: Pick<IndexPlace, 'table' | 'column'>,
  { name, kind, target, options }: IndexDefinition,
): string {
  const entries = Object.entries(options).map((entry) => `  ${entry.map(quoteString).join(': ')}`)
  return [
    `CREATE ${kind === 'sasi' ? 'CUSTOM ' : ''}INDEX${name && ` ${quoteName(name)}`}`,
    `ON ${printQualifiedName(table)} (${printTarget(column, target)})`,
    `USING ${quoteString(CLASSES[kind])}`,
    ...(entries.length > 0 ? ['WITH OPTIONS = {', entries.join(',\n'), '}'] : []),
  ].join('\n')
}

export function parseCreateIndex(cql: string): CreateIndexStatement {
  const { statement } = parseStatement(cql)
  if (statement.kind === 'create-index') return statement
  throw invalid('Expected a CREATE INDEX statement')
}

export function keepingIndexes(
  schema: Schema,
  table: TableDefinition,
  keeps: (index: IndexDefinition) => boolean,
): Schema {
  return withTable(schema, { ...table, indexes: table.indexes.filter(keeps) })
}

/** What the engine makes of a CREATE INDEX: the change, or the message with which it refuses. */
export function verdictOn(schema: Schema, cql: string, sasiEnabled: boolean): SchemaChange | string {
  try {
    const context = { keyspace: undefined, sasiEnabled, viewsEnabled: true, defaultIndex: 'legacy' } as const
    return changeSchema(schema, parseCreateIndex(cql), context)
  } catch (error) {
    if (error instanceof SibylError) return error.message
    throw error
  }
}
