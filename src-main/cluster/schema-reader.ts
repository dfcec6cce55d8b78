import { parseStatement, scan, unquote } from '../../src-engine/cql'
import { toErrorData } from '../../src-engine/errors'
import { applyForeign, withoutDefaults } from '../../src-engine/query/foreign-schema/apply'
import {
  EMPTY_SCHEMA,
  findColumn,
  isKeyColumn,
  sameData,
  type ColumnDefinition,
  type KeyspaceDefinition,
  type Schema,
  type TableDefinition,
} from '../../src-engine/schema'
import type { Omission } from '../workbench/api'

export interface ClusterSchema {
  readonly schema: Schema
  readonly omitted: readonly Omission[]
}

/** A row of DESCRIBE: the keyspace, the kind, the name and the statement. */
export type DescribedRow = readonly string[]

interface ReadKeyspace {
  readonly rows: readonly DescribedRow[]
  readonly definition: KeyspaceDefinition | undefined
  readonly omitted: readonly Omission[]
}

/**
 * Turns what a cluster describes into a `Schema`, by the engine's own rules. From one reading to the next, a table, a
 * column or an index keeps its id, and whatever is unchanged keeps its identity.
 */
export class SchemaReader {
  private readonly ids: Map<string, number> = new Map()
  private nextId: number = 1
  private keyspaces: ReadonlyMap<string, ReadKeyspace> = new Map()
  private last: ClusterSchema = { schema: EMPTY_SCHEMA, omitted: [] }

  read(described: readonly DescribedRow[]): ClusterSchema {
    const groups = new Map<string, DescribedRow[]>()
    for (const row of described) {
      if (!groups.has(row[0])) groups.set(row[0], [])
      groups.get(row[0])?.push(row)
    }
    const present = new Set(described.map(identity))
    for (const element of this.ids.keys()) if (!present.has(element)) this.ids.delete(element)
    this.keyspaces = new Map([...groups].map(([name, rows]) => [name, this.readKeyspace(rows)]))
    const read = [...this.keyspaces.values()]
    const schema = { keyspaces: read.flatMap(({ definition }) => definition ?? []), nextId: this.nextId }
    const next = { schema, omitted: read.flatMap(({ omitted }) => omitted) }
    if (!sameData(next, this.last)) this.last = next
    return this.last
  }

  private readKeyspace(rows: readonly DescribedRow[]): ReadKeyspace {
    const before = this.keyspaces.get(rows[0][0])
    if (before && sameData(before.rows, rows)) return before
    const omitted: Omission[] = []
    let schema = EMPTY_SCHEMA
    for (const row of rows) {
      const [keyspace, described, name, cql] = row
      const omit = (kind: Omission['kind'], error: unknown): void =>
        void omitted.push({ keyspace: plain(keyspace), kind, name: plain(name), reason: toErrorData(error).message })
      try {
        const numbered = { ...schema, nextId: this.idOf(identity(row)) }
        schema = applyForeign(numbered, parseStatement(cql).statement, (error) => omit('options', error))
      } catch (error) {
        omit(described === 'materialized_view' ? 'view' : (described as Omission['kind']), error)
      }
    }
    const keyspace = schema.keyspaces.at(0)
    const earlier = new Map(before?.definition?.tables.map((table) => [table.id, table]))
    const tables = (keyspace?.tables ?? []).map((table) => following(earlier.get(table.id), withoutDefaults(table)))
    return { rows, omitted, definition: keyspace && { ...keyspace, tables } }
  }

  private idOf(element: string): number {
    const id = this.ids.get(element) ?? this.nextId++
    this.ids.set(element, id)
    return id
  }
}

function identity([keyspace, kind, name]: DescribedRow): string {
  return `${kind} ${keyspace}.${name}`
}

/** `table` with the column ids of its earlier definition, or that itself if nothing has changed. */
function following(earlier: TableDefinition | undefined, table: TableDefinition): TableDefinition {
  if (!earlier) return table
  let nextColumnId = Math.max(earlier.nextColumnId, table.columns.filter(isKeyColumn).length)
  const idOf = (column: ColumnDefinition): number => {
    if (isKeyColumn(column)) return column.id
    const known = findColumn(earlier, column.name)
    // A table that was made anew between two readings may have a longer key.
    return known && !table.columns.some((one) => isKeyColumn(one) && one.id === known.id) ? known.id : nextColumnId++
  }
  const ids = new Map(table.columns.map((column) => [column.id, idOf(column)]))
  const columns = table.columns.map((column) => ({ ...column, id: ids.get(column.id) as number }))
  const indexes = table.indexes.map((index) => ({ ...index, columnId: ids.get(index.columnId) as number }))
  const next = { ...table, columns, indexes, nextColumnId }
  return sameData(next, earlier) ? earlier : next
}

/** DESCRIBE quotes a name where CQL needs that. */
function plain(name: string): string {
  return name.startsWith('"') ? unquote(name, scan(name, 0)) : name
}
