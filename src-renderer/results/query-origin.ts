// Where a result's values come from, as far as the statement's text tells.
import { parseStatement, printQualifiedName, printSelect, type SelectStatement } from '../../src-engine/cql'
import type { HexRow, HexValue, Query } from '../../src-engine/query/browse/model'
import { findTable, isKeyColumn, type Schema, type TableDefinition } from '../../src-engine/schema'

type Named = readonly { readonly name: string }[]

export interface QueryOrigin {
  readonly table: TableDefinition
  /** For each column of the result, the table's column that it shows as it is. */
  readonly columns: readonly (string | undefined)[]
  /** The place in the result of each column of the primary key. Absent unless it has them all. */
  readonly keyPlaces?: readonly number[]
  /** What follows the table's name in a `SELECT *` of the same rows. Absent where rows are no table's own. */
  readonly filter?: string
}

/** `cql` must be a statement that has run. */
export function parsedSelect(cql: string): SelectStatement | undefined {
  const { statement } = parseStatement(cql)
  return statement.kind === 'select' ? statement : undefined
}

function shownColumns({ json, items }: SelectStatement, columns: Named): (string | undefined)[] {
  return columns.map(({ name }, place) => {
    if (json) return undefined
    const selector = items.at(place)?.selector ?? { kind: 'column', name }
    return selector.kind === 'column' ? selector.name : undefined
  })
}

/** For each column of the result, the table's column if a LIKE restricts it. */
export function likeColumns(cql: string, columns: Named): (string | undefined)[] {
  const select = parsedSelect(cql)
  if (!select) return []
  const matched = select.where.flatMap((relation) =>
    relation.kind === 'column' && relation.operator === 'LIKE' ? [relation.column] : [],
  )
  return shownColumns(select, columns).map((name) => matched.find((column) => column === name))
}

/** Undefined for anything but a SELECT from a table or view of the schema. */
export function originOf({ cql, keyspace }: Query, resultColumns: Named, schema: Schema): QueryOrigin | undefined {
  const select = parsedSelect(cql)
  const table = select && findTable(schema, select.table.keyspace ?? keyspace ?? '', select.table.name)
  if (!table) return undefined
  const columns = shownColumns(select, resultColumns)
  const keyPlaces = table.columns.filter(isKeyColumn).map(({ name }) => columns.indexOf(name))
  const hasRows = !select.distinct && select.groupBy.length === 0 && columns.some((name) => name !== undefined)
  const start = `SELECT * FROM ${printQualifiedName(select.table)}`
  const filter = printSelect({ ...select, items: [] }).slice(start.length)
  return {
    table,
    columns,
    keyPlaces: keyPlaces.includes(-1) ? undefined : keyPlaces,
    filter: hasRows ? filter.replace(/^ (WHERE )?/, '') : undefined,
  }
}

export function keyOf(origin: QueryOrigin | undefined, row: HexRow): HexValue[] | undefined {
  return origin?.keyPlaces?.map((place) => row[place])
}
