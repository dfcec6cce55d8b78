import { parseStatement, type SchemaStatement } from '../../src-engine/cql'
import { changeSchema, EMPTY_SCHEMA, type Schema, type SchemaChange, type SchemaContext } from '../../src-engine/schema'

export const KEYSPACE = "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"

const CONTEXT: SchemaContext = { keyspace: 'ks', sasiEnabled: true, viewsEnabled: true, defaultIndex: 'legacy' }

function deepFreeze(value: unknown): void {
  if (typeof value === 'object' && !Object.isFrozen(value))
    Object.values(Object.freeze(value) ?? {}).forEach(deepFreeze)
}

/** The schema is frozen first, so a rule that writes to it fails. */
export function change(schema: Schema, cql: string, context: Partial<SchemaContext> = {}): SchemaChange {
  deepFreeze(schema)
  return changeSchema(schema, parseStatement(cql).statement as SchemaStatement, { ...CONTEXT, ...context })
}

export function run(schema: Schema, ...statements: string[]): Schema {
  return statements.reduce((current: Schema, cql: string) => change(current, cql).schema, schema)
}

/** The schema that the statements make in the keyspace `ks`. */
export function build(...statements: string[]): Schema {
  return run(EMPTY_SCHEMA, KEYSPACE, ...statements)
}
