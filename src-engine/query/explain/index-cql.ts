import { parseStatement, printQualifiedName, quoteName } from '../../cql'
import type { SchemaStatement } from '../../cql'
import { SibylError } from '../../errors'
import { changeSchema, findIndex, findTable, indexSupport, possibleTargets, SASI_CLASS } from '../../schema'
import type { IndexDefinition, Schema, TableDefinition } from '../../schema'
import type { Store } from '../../store'
import { printIndex, printIndexTarget } from '../system/print/statements'
import { operatorsOf } from '../where/filtering-rules'
import type { ColumnRestriction } from '../where/restriction'

// The statements that findings and alternatives suggest. None has a semicolon, and all are portable.

/** The schema after the statements, or undefined if one is refused. */
export function schemaAfter(
  { schema, settings }: Pick<Store, 'schema' | 'settings'>,
  statements: readonly string[],
): Schema | undefined {
  const context = { ...settings, keyspace: undefined }
  try {
    return statements.reduce(
      (before, cql) => changeSchema(before, parseStatement(cql).statement as SchemaStatement, context).schema,
      schema,
    )
  } catch (error) {
    if (error instanceof SibylError) return undefined
    throw error
  }
}

/** `stem` with only the characters that a name may have, and a number if a table or an index has it already. */
export function freeName(schema: Schema, keyspace: string, stem: string): string {
  const plain = stem.replace(/\W/g, '').slice(0, 44)
  for (let number = 0; ; number++) {
    const name = number === 0 ? plain : `${plain}_${number}`
    if (!findIndex(schema, keyspace, name) && !findTable(schema, keyspace, name)) return name
  }
}

/** Makes an index of this kind that serves the restriction. Undefined where Cassandra has none, or refuses another. */
export function createIndexFor(
  store: Pick<Store, 'schema' | 'settings'>,
  table: TableDefinition,
  { column, span, restriction }: ColumnRestriction,
  kind: IndexDefinition['kind'],
): string | undefined {
  const name = freeName(store.schema, table.keyspace, `${table.name}_${column.name}_${kind === 'sai' ? 'idx' : kind}`)
  const index = possibleTargets(table, column, kind)
    .map((target): IndexDefinition => ({ id: 0, name, kind, columnId: column.id, target, options: {} }))
    .find((candidate) => indexSupport(candidate, column, operatorsOf(restriction)[0]) === 'served')
  if (!index || span) return undefined
  const className = { sai: 'sai', sasi: SASI_CLASS, legacy: 'legacy_local_table' }[kind]
  const cql =
    `CREATE ${kind === 'sasi' ? 'CUSTOM ' : ''}INDEX ${quoteName(name)} ON ${printQualifiedName(table)} ` +
    `(${printIndexTarget(table, index)}) USING '${className}'`
  return schemaAfter(store, [cql]) && cql
}

export function dropIndex({ keyspace }: TableDefinition, { name }: IndexDefinition): string {
  return `DROP INDEX ${printQualifiedName({ keyspace, name })}`
}

/** Drops an index, and makes it again as `changed`. */
export function recreateIndex(table: TableDefinition, changed: IndexDefinition): string[] {
  return [dropIndex(table, changed), printIndex(table, changed).replace(/;$/, '')]
}
