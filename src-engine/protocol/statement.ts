import { isSchemaStatement } from '../cql'
import type { ParsedStatement, QualifiedName, SelectStatement, Statement, WriteStatement } from '../cql'
import { invalid } from '../errors'
import { markersIn } from '../query/check/markers'
import { prepareParsed } from '../query/prepare'
import type { Prepared } from '../query/prepare'
import { SelectPlan } from '../query/select/select-plan'
import { useOfMarker } from '../query/terms/compile-term'
import type { MarkerUse } from '../query/terms/compile-term'
import { WritePlan } from '../query/write/write-plan'
import { columnsOf, findTable, keyspaceOf } from '../schema'
import type { Store } from '../store'
import type { Variable } from './bound-values'
import { nodeTable } from './node-tables'
import type { Endpoint } from './node-tables'
import { ERROR, Refusal } from './refusal'
import { listColumns, NO_COLUMNS } from './responses'
import type { Column, ColumnList } from './responses'

/** Beside those that change the schema. None of them names a file. */
const SERVED: ReadonlySet<Statement['kind']> = new Set([
  'select',
  'insert',
  'update',
  'delete',
  'batch',
  'use',
  'truncate',
  'describe',
  'explain',
  'flush',
  'compact',
  'rebuild-index',
])

const BATCH = { keyspace: '[batch]', table: '[batch]' }

/** About the most memory that each takes in a compiled statement. */
const BYTES = { character: 4, token: 300, selector: 700, part: 500, column: 600, statement: 4000 } as const

export interface TextSize {
  readonly characters: number
  readonly tokens: number
}

/** A client's statement, compiled for one schema. */
export interface ServedStatement {
  readonly parsed: ParsedStatement
  readonly prepared: Prepared
  /** By marker. */
  readonly variables: readonly Variable[]
  /** What its results name as their table. */
  readonly origin: Pick<Column, 'keyspace' | 'table'>
  /** Known beforehand only for a SELECT. */
  readonly columns: ColumnList
  /** False for a read of a system table, whose rows are found for each run. */
  readonly isReusable: boolean
  readonly text: TextSize
  /** About how much memory it takes. */
  readonly bytes: number
}

/** The parts of a statement that each read or write one table. */
export function partsOf(statement: Statement): readonly (SelectStatement | WriteStatement)[] {
  switch (statement.kind) {
    case 'explain':
      return partsOf(statement.statement)
    case 'batch':
      return statement.statements
    case 'select':
    case 'insert':
    case 'update':
    case 'delete':
      return [statement]
    default:
      return []
  }
}

export function compileStatement(
  store: Store,
  parsed: ParsedStatement,
  text: TextSize,
  inUse: string | undefined,
  endpoint: Endpoint,
): ServedStatement {
  const { statement, markers } = parsed
  if (!SERVED.has(statement.kind) && !isSchemaStatement(statement)) {
    throw new Refusal(
      ERROR.unauthorized,
      "A client's statement may not read or write the server's files. cqlsh has a COPY for the client's own",
    )
  }
  const originOf = (table: QualifiedName): ServedStatement['origin'] => ({
    keyspace: keyspaceOf(table, inUse),
    table: table.name,
  })
  const system =
    statement.kind === 'select' &&
    nodeTable(store, { ...statement.table, keyspace: statement.table.keyspace ?? inUse }, endpoint)
  const { schema } = store
  const prepared: Prepared = system
    ? { plan: new SelectPlan(statement, system, schema), markers, schema, keyspace: inUse }
    : prepareParsed(store, parsed, inUse)

  const parts = partsOf(statement)
  const origin = parts.length > 0 ? originOf(parts[0].table) : { keyspace: 'system', table: statement.kind }
  const variables: Variable[] = []
  const ownMarkers = statement.kind === 'explain' ? statement.statement : statement
  if (markers.length > 0) {
    if (ownMarkers.kind === 'batch') describeMarkers(ownMarkers.using, BATCH, variables)
    for (const part of parts) describeMarkers(part, originOf(part.table), variables)
  }
  if (Object.keys(variables).length < markers.length) throw invalid('The type of a bind marker cannot be inferred')

  const { plan } = prepared
  const columns =
    plan instanceof SelectPlan
      ? listColumns(plan.layout.typedColumns.map(({ name, type }) => ({ ...origin, name, type: type.spec })))
      : NO_COLUMNS
  const bytes = bytesOf(parts, text, prepared) + columns.bytes.length
  return { parsed, prepared, variables, origin, columns, isReusable: !system, text, bytes }
}

function bytesOf(parts: ReturnType<typeof partsOf>, text: TextSize, { plan, schema, keyspace }: Prepared): number {
  let bytes = text.characters * BYTES.character + text.tokens * BYTES.token + BYTES.statement
  if (plan instanceof SelectPlan) bytes += plan.selection.size * BYTES.selector
  for (const part of parts) {
    const takesAll = part.kind === 'select' ? part.items.length === 0 : part.kind === 'insert' && part.json
    const table = takesAll ? findTable(schema, keyspaceOf(part.table, keyspace), part.table.name) : undefined
    bytes += BYTES.part + (table?.columns.length ?? 0) * BYTES.column
  }
  return bytes
}

/** Puts each marker that has been compiled at its place in `variables`. */
function describeMarkers(syntax: object, origin: ServedStatement['origin'], variables: Variable[]): void {
  for (const marker of markersIn(syntax)) {
    const use = useOfMarker(marker)
    if (!use) continue
    const { many } = use
    variables[marker.index] = {
      ...origin,
      name: marker.name ?? nameOf(use),
      type: many ? { kind: 'list', element: use.type, frozen: true } : use.type,
      many,
    }
  }
}

/** As Cassandra names a `?`: `c`, `in(c)`, and where a relation has several columns `(c,d)`, `in(c,d)`, or one of them. */
function nameOf({ name, many }: MarkerUse): string {
  const [, list, place] = /^\((.*)\)(?:\[(\d+)\])?$/.exec(name) ?? []
  const columns = list?.split(', ')
  if (many) return `in(${columns?.join(',') ?? name})`
  if (!columns) return name
  return place === undefined ? `(${columns.join(',')})` : (columns[Number(place)] ?? name)
}

/** The marker of each column of the partition key. Empty unless the statement has one table, and all of them. */
export function partitionKeyMarkers({ parsed, variables, prepared: { plan } }: ServedStatement): number[] {
  const reached = plan instanceof WritePlan ? plan.modifications : plan instanceof SelectPlan ? [plan.table] : []
  const tables = [...new Set(reached.map(({ definition }) => definition))]
  if (tables.length !== 1 || variables[0]?.table === BATCH.table) return []
  const places = new Map<string, number>()
  for (const marker of markersIn(parsed.statement)) {
    const use = useOfMarker(marker)
    if (use && !use.many) places.set(use.name, marker.index)
  }
  const key = columnsOf(tables[0], 'partition').map(({ name }) => places.get(name) ?? -1)
  return key.includes(-1) ? [] : key
}
