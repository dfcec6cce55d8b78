import { isSchemaStatement } from '../../cql'
import type { CreateTableStatement, CreateViewStatement, SchemaStatement, Statement } from '../../cql'
import { unsupported } from '../../errors'
import { changeSchema, DEFAULT_TABLE_OPTIONS, findKeyspace, sameData } from '../../schema'
import type { Schema, SchemaContext, TableDefinition } from '../../schema'
import { checkViews } from '../commands'
import { defaultsBeside, fullOptions, type FullOptions } from '../system/print/full-options'

/** What Cassandra has, it has allowed. */
const PERMISSIVE: Omit<SchemaContext, 'keyspace'> = { sasiEnabled: true, viewsEnabled: true, defaultIndex: 'legacy' }

/**
 * The schema after a statement that a Cassandra has accepted, by the engine's own rules. An option of a table or a view
 * that they refuse is left out, and `omitOption` is told why. Whatever else they refuse throws.
 */
export function applyForeign(
  schema: Schema,
  statement: Statement,
  omitOption: (error: unknown) => void,
  keyspace?: string,
): Schema {
  if (!isSchemaStatement(statement)) throw unsupported('Its definition is')
  const apply = (one: SchemaStatement): Schema => {
    const change = changeSchema(schema, one, { ...PERMISSIVE, keyspace })
    return (one.kind === 'create-view' ? checkViews(change) : change).schema
  }
  try {
    return apply(statement)
  } catch (error) {
    if (statement.kind === 'create-table' || statement.kind === 'create-view') {
      return withKnownOptions(statement, apply, omitOption)
    }
    if (statement.kind !== 'create-keyspace' || findKeyspace(schema, statement.keyspace)) throw error
    // Sibyl acts on no replication strategy, so it can hold one that it does not know.
    const { properties, keyspace: name } = statement
    const given = properties.get('replication')
    if (typeof given !== 'object' || !given.has('class')) throw error
    const durableWrites = properties.get('durable_writes') !== 'false'
    const created = { name, replication: Object.fromEntries(given), durableWrites, types: [], tables: [] }
    return { ...schema, keyspaces: [...schema.keyspaces, created] }
  }
}

function withKnownOptions(
  statement: CreateTableStatement | CreateViewStatement,
  apply: (statement: SchemaStatement) => Schema,
  omit: (error: unknown) => void,
): Schema {
  let properties: CreateTableStatement['properties'] = new Map()
  let created = apply({ ...statement, properties })
  for (const option of statement.properties) {
    const more = new Map([...properties, option])
    try {
      created = apply({ ...statement, properties: more })
      properties = more
    } catch (error) {
      omit(error)
    }
  }
  return created
}

/** Cassandra spells out every option, and a definition holds those that were given. */
export function withoutDefaults(table: TableDefinition): TableDefinition {
  const { options } = table
  const [full, defaults] = [fullOptions(options), defaultsBeside(options)]
  const isDefault = (name: string): boolean =>
    name in full && sameData(full[name as keyof FullOptions], defaults[name as keyof FullOptions])
  const others = Object.fromEntries(Object.entries(options.others).filter(([name]) => !isDefault(name)))
  const { compaction } = isDefault('compaction') ? DEFAULT_TABLE_OPTIONS : options
  return { ...table, options: { ...options, compaction, others } }
}
