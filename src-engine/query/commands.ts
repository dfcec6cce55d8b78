import type {
  CopyStatement,
  MaintenanceStatement,
  QualifiedName,
  RebuildIndexStatement,
  SchemaStatement,
  TruncateStatement,
} from '../cql'
import { invalid } from '../errors'
import { allTables, baseOf, changeSchema, requireIndex, requireTable } from '../schema'
import type { Schema, SchemaChange, TableDefinition } from '../schema'
import type { Control, Store } from '../store'
import { copyFrom } from './copy-from'
import { copyTo } from './export'
import type { Scope } from './terms/scope'
import { viewFilter } from './where/view-filter'
import { survivorsNote } from './write/drop-times'

/** The statements that change the schema or files. They are checked when they run, and never prepared. */
export type Command = SchemaStatement | TruncateStatement | MaintenanceStatement | RebuildIndexStatement | CopyStatement

/** Gives the summary, if there is one. */
export async function runCommand(
  command: Command,
  store: Store,
  keyspace: string | undefined,
  scope: Scope,
  control: Control,
): Promise<string | undefined> {
  switch (command.kind) {
    case 'copy-from':
      return copyFrom(command, requireTable(store.schema, command.table, keyspace), store, scope, control)
    case 'copy-to':
      return copyTo(command, store, keyspace, scope, control)
    case 'truncate':
      await store.schemaChanges.truncate((schema) => baseTable(schema, command.table, keyspace), control)
      return undefined
    case 'flush':
    case 'compact': {
      const named = command.table && store.table(requireTable(store.schema, command.table, keyspace))
      for (const table of named ? store.withDerived(named) : store.tables) {
        await store[command.kind](table, control).catch((error: unknown) => {
          const wasDropped = !store.tables.includes(table)
          if (table === named || !wasDropped) throw error
        })
      }
      return undefined
    }
    case 'rebuild-index':
      await store.schemaChanges.rebuild((schema) => requireIndex(schema, command.index, keyspace), control)
      return undefined
    default: {
      const context = { ...store.settings, keyspace, dropTime: (): number => store.writeClock.present() }
      const { warnings } = await store.schemaChanges.apply((schema) => {
        const change = checkViews(changeSchema(schema, command, context))
        if (command.kind === 'alter-table') change.warnings.push(...dropNotes(store, change.schema))
        return change
      }, control)
      for (const warning of warnings) scope.warnings.add(warning)
      return undefined
    }
  }
}

/** For the columns that `after` has dropped, and the store not yet. */
function dropNotes(store: Store, after: Schema): string[] {
  return allTables(after).flatMap((altered) => {
    const table = store.table(altered)
    const dropped = altered.droppedColumns.slice(table.definition.droppedColumns.length)
    return dropped.flatMap((column) => survivorsNote(table, column) ?? [])
  })
}

export function baseTable(schema: Schema, name: QualifiedName, keyspace: string | undefined): TableDefinition {
  const table = requireTable(schema, name, keyspace)
  if (table.view) throw invalid('Cannot TRUNCATE materialized view directly; must truncate base table instead')
  return table
}

/** The schema's own rules cannot tell whether the values in a view's WHERE clause fit their columns. */
export function checkViews(change: SchemaChange): SchemaChange {
  for (const table of allTables(change.schema)) if (table.view) viewFilter(table, baseOf(change.schema, table))
  return change
}
