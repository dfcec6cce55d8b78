import { isSchemaStatement, parseStatement, type ScriptStatement } from '../../../src-engine/cql'
import { SibylError } from '../../../src-engine/errors'
import { changeSchema, type Schema } from '../../../src-engine/schema'
import { setsScene } from './statement-range'

/** Each keystroke applies these anew. */
const MOST_CHANGES = 300

/** The schema with what the statements would make and drop, for its names. One that would be refused is passed over. */
export function schemaAfter(
  statements: readonly ScriptStatement[],
  schema: Schema,
  keyspace: string | undefined,
): Schema {
  for (const { text } of statements.filter(setsScene).slice(0, MOST_CHANGES)) {
    try {
      const { statement } = parseStatement(text)
      if (statement.kind === 'use') keyspace = statement.keyspace
      const context = { keyspace, sasiEnabled: true, viewsEnabled: true, defaultIndex: 'sai' } as const
      if (isSchemaStatement(statement)) schema = changeSchema(schema, statement, context).schema
    } catch (error) {
      if (!(error instanceof SibylError)) throw error
    }
  }
  return schema
}
