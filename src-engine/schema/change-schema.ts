import type { SchemaStatement } from '../cql'
import { alterTable } from './alter-table-rules'
import type { Schema } from './definitions'
import type { Edit, SchemaContext } from './edit'
import { createIndex, dropIndex } from './index-rules'
import { alterKeyspace, createKeyspace, dropKeyspace } from './keyspace-rules'
import { checkSchemaSize } from './schema-size'
import { createTable, dropTable } from './table-rules'
import { alterType, createType, dropType } from './type-rules'
import { alterView, createView, dropView } from './view-rules'

export interface SchemaChange {
  readonly schema: Schema
  readonly warnings: string[]
}

/**
 * The schema after a statement, or the error that Cassandra gives for it. Whatever the statement leaves unchanged keeps
 * its identity, so one that changes nothing gives back the same schema object.
 */
export function changeSchema(schema: Schema, statement: SchemaStatement, context: SchemaContext): SchemaChange {
  const edit: Edit = { ...context, schema, warnings: [] }
  const changed = apply(edit, statement)
  checkSchemaSize(changed)
  return { schema: changed, warnings: edit.warnings }
}

function apply(edit: Edit, statement: SchemaStatement): Schema {
  switch (statement.kind) {
    case 'create-keyspace':
      return createKeyspace(edit, statement)
    case 'alter-keyspace':
      return alterKeyspace(edit, statement)
    case 'drop-keyspace':
      return dropKeyspace(edit, statement)
    case 'create-table':
      return createTable(edit, statement)
    case 'alter-table':
      return alterTable(edit, statement)
    case 'drop-table':
      return dropTable(edit, statement)
    case 'create-index':
      return createIndex(edit, statement)
    case 'drop-index':
      return dropIndex(edit, statement)
    case 'create-type':
      return createType(edit, statement)
    case 'alter-type':
      return alterType(edit, statement)
    case 'drop-type':
      return dropType(edit, statement)
    case 'create-view':
      return createView(edit, statement)
    case 'alter-view':
      return alterView(edit, statement)
    case 'drop-view':
      return dropView(edit, statement)
  }
}
