import type {
  CopyFromStatement,
  MaintenanceStatement,
  QualifiedName,
  RebuildIndexStatement,
  SchemaStatement,
  TruncateStatement,
} from '../cql'
import { changeSchema, requireIndex, requireTable } from '../schema'
import type { Control, Store, TableStore } from '../store'
import { copyFrom } from './copy-from'
import type { Scope } from './terms/scope'

/** The statements that change the schema or files. They are checked when they run, and never prepared. */
export type Command =
  SchemaStatement | TruncateStatement | MaintenanceStatement | RebuildIndexStatement | CopyFromStatement

/** Gives the summary, if there is one. */
export async function runCommand(
  command: Command,
  store: Store,
  keyspace: string | undefined,
  scope: Scope,
  control: Control,
): Promise<string | undefined> {
  const tableNamed = (name: QualifiedName): TableStore => store.table(requireTable(store.schema, name, keyspace))
  switch (command.kind) {
    case 'copy-from':
      return copyFrom(command, requireTable(store.schema, command.table, keyspace), store, scope, control)
    case 'truncate':
      await store.truncate(tableNamed(command.table), control)
      return undefined
    case 'flush':
    case 'compact':
      for (const table of command.table ? [tableNamed(command.table)] : store.tables)
        await store[command.kind](table, control)
      return undefined
    case 'rebuild-index':
      await store.schemaChanges.rebuild((schema) => requireIndex(schema, command.index, keyspace), control)
      return undefined
    default: {
      const context = { keyspace, sasiEnabled: store.settings.sasiEnabled }
      const { warnings } = await store.schemaChanges.apply((schema) => changeSchema(schema, command, context), control)
      for (const warning of warnings) scope.warnings.add(warning)
      return undefined
    }
  }
}
