import { isSchemaStatement, parseStatement, quoteName, splitScript } from '../../cql'
import { invalid, toErrorData } from '../../errors'
import { changeSchema, dropTimes, findKeyspace, findTable, isKeyColumn } from '../../schema'
import type { KeyspaceDefinition, Schema, TableDefinition } from '../../schema'
import type { WriteTime } from '../../storage'
import type { Settings } from '../../store'
import type { SourceColumns } from '../../store/jobs/job'
import type { SkippedPart } from '../calls/sstables-api'
import { checkViews } from '../commands'
import { planAdditions, renamed, withOnlyTables } from '../foreign-schema/additions'
import { withoutDefaults } from '../foreign-schema/apply'
import type { Described } from './schemas'
import { sentence } from './script'
import type { Source } from './sources'

/** Replication is Cassandra's concern, and Sibyl must know the strategy of a keyspace that it makes. */
const ONE_COPY = "{'class': 'SimpleStrategy', 'replication_factor': 1}"

/** One statement that an import runs. */
export interface Creation {
  readonly kind: 'keyspace' | 'type' | 'table' | 'index' | 'view'
  readonly name: string
  readonly cql: string
}

/** What an import does to a directory's schema for one table. */
export interface Target {
  /** With all of `creations`. */
  readonly schema: Schema
  readonly table: TableDefinition
  readonly exists: boolean
  readonly creations: readonly Creation[]
  readonly skipped: readonly SkippedPart[]
}

/** Throws if the table cannot go there. The script must hold it. */
export function planTarget(
  { script, table: source }: Described,
  into: string,
  before: Schema,
  settings: Settings,
): Target {
  const { name } = source
  const whole = findKeyspace(script.schema, source.keyspace) as KeyspaceDefinition
  const only = withOnlyTables(whole, [definitionOf({ script, table: source }).id])
  const wanted = renamed({ ...only, tables: only.tables.map(withoutDefaults) }, into)
  const { missing, different, conflicts } = planAdditions(wanted, before)
  if (conflicts.length > 0) throw invalid(conflicts.join('. '))

  const skipped = [...source.skipped, ...different.map((one) => ({ ...one, reason: sentence(one.reason) }))]
  const creations: Creation[] = []
  let schema = before
  const create = (creation: Creation): void => {
    const { statement } = parseStatement(creation.cql)
    if (!isSchemaStatement(statement)) throw new Error(`Not a change of schema: ${creation.cql}`)
    // Where Cassandra's statement names no class, its index is of the legacy kind.
    const context = { ...settings, keyspace: undefined, defaultIndex: 'legacy' } as const
    schema = checkViews(changeSchema(schema, statement, context)).schema
    creations.push(creation)
  }
  for (const element of missing) {
    const kind = element.kind === 'materialized_view' ? 'view' : element.kind
    for (const { text } of splitScript(element.cql)) {
      const creation = { kind, name: element.name, cql: text.replace(/;$/, '') } as const
      try {
        create(creation)
      } catch (error) {
        if (kind === 'keyspace') create({ ...creation, cql: creation.cql.replace(/\{.*\}/s, ONE_COPY) })
        else if (kind === 'index' || kind === 'view')
          skipped.push({ kind, name: element.name, reason: sentence(toErrorData(error).message) })
        else throw error
      }
    }
  }
  const table = findTable(schema, into, name) as TableDefinition
  return { schema, table, exists: findTable(before, into, name) !== undefined, creations, skipped }
}

/** For the columns that the table has dropped and added again. */
export function dropWarnings({ table }: Target): string[] {
  return [...dropTimes(table)].map(
    ([name, droppedAt]) =>
      `Column ${quoteName(name)} was dropped here at timestamp ${droppedAt}, and takes only values written later.`,
  )
}

function definitionOf({ script, table }: Described): TableDefinition {
  return findTable(script.schema, table.keyspace, table.name) as TableDefinition
}

/**
 * Where the nodes' schemas differ, a drop counts that any of them knows of. Where the user's file is silent, so does
 * Cassandra's drop of a column that it added again. A later drop in the table that takes the rows counts too.
 */
export function sourceColumns(
  described: Described,
  { candidates, replaced }: Source,
  into: TableDefinition,
): SourceColumns {
  const columns = definitionOf(described).columns.filter((column) => !isKeyColumn(column))
  const lastIn = (schemas: readonly Described[], name: string): WriteTime | undefined =>
    schemas
      .flatMap(({ table }) => table.drops.get(name) ?? [])
      .sort((a, b) => (a < b ? 1 : -1))
      .at(0)
  const having = (name: string): Described[] =>
    replaced.filter(({ script, table }) =>
      findTable(script.schema, table.keyspace, table.name)?.columns.some((column) => column.name === name),
    )
  const ownDrops = dropTimes(into)
  const lastDrop = (name: string): WriteTime | undefined => {
    const [theirs, own] = [lastIn(candidates, name) ?? lastIn(having(name), name), ownDrops.get(name)]
    return own !== undefined && (theirs === undefined || own > theirs) ? own : theirs
  }
  return {
    columns: columns.map(({ name }) => ({ name, droppedAt: lastDrop(name) })),
    isCompact: described.table.isCompact,
  }
}
