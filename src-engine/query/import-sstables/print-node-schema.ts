import { printQualifiedName, quoteName, quoteString, quoteTypeName } from '../../cql'
import { TABLE_OPTION_NAMES } from '../../schema'
import { isSystemKeyspace } from '../../schema/system-keyspaces'
import type { CqlType } from '../../types'
import { nameOf, wordsOf } from './statement-text'

/** A row of a table in `system_schema`. Its key is the keyspace's name, and then those of a table and a part of it. */
export interface SchemaRow {
  readonly key: readonly string[]
  readonly values: ReadonlyMap<string, { readonly type: CqlType; readonly bytes: Uint8Array }>
}

type RowsOf = (table: string) => readonly SchemaRow[]

function valueOf<T>({ values }: SchemaRow, column: string): T | undefined {
  const value = values.get(column)
  return value?.type.decode(value.bytes, 0, value.bytes.length) as T | undefined
}

const textOf = (row: SchemaRow, column: string): string => valueOf<string>(row, column) ?? ''
const tableName = ({ key: [keyspace, name] }: SchemaRow): string => printQualifiedName({ keyspace, name })
const namesOf = (columns: readonly SchemaRow[]): string[] => columns.map(({ key }) => quoteName(key[2]))

/** The users' keyspaces as a script. `rowsOf` gives the rows of a table in `system_schema`. */
export function printNodeSchema(rowsOf: RowsOf): string {
  const rows = (table: string): SchemaRow[] => rowsOf(table).filter(({ key }) => !isSystemKeyspace(key[0]))
  const byTable = (table: string): ((owner: SchemaRow) => SchemaRow[]) => {
    const groups = new Map<string, SchemaRow[]>()
    for (const row of rows(table)) groups.set(tableName(row), [...(groups.get(tableName(row)) ?? []), row])
    return (owner) => groups.get(tableName(owner)) ?? []
  }
  const [columns, drops, masks] = ['columns', 'dropped_columns', 'column_masks'].map(byTable)
  const statements = [
    ...rows('keyspaces').map(
      (row) =>
        `CREATE KEYSPACE ${quoteName(row.key[0])} WITH ${printOptions(row, ['replication', 'durable_writes']).join(' AND ')}`,
    ),
    ...printTypes(rows('types')),
    ...rows('tables').flatMap((row) => printTable(row, columns(row), drops(row), masks(row))),
    ...rows('indexes').map(printIndex),
    ...rows('views').map((row) => printView(row, columns(row))),
  ]
  return statements.map((statement) => `${statement};\n`).join('')
}

function printOptions({ values }: SchemaRow, names: readonly string[]): string[] {
  return [...values]
    .filter(([name]) => names.includes(name))
    .map(([name, { type, bytes }]) => `${name} = ${type.literal(bytes)}`)
}

/** Each after those that it uses. */
function printTypes(types: readonly SchemaRow[]): string[] {
  const printed: string[] = []
  const waiting = new Map(types.map((row) => [tableName(row), row]))
  const visit = (row: SchemaRow | undefined): void => {
    if (!row || !waiting.delete(tableName(row))) return
    const [keyspace, name] = row.key
    const fieldTypes = valueOf<string[]>(row, 'field_types') ?? []
    for (const text of fieldTypes)
      for (const word of wordsOf(text)) visit(waiting.get(printQualifiedName({ keyspace, name: nameOf(text, word) })))
    const fields = (valueOf<string[]>(row, 'field_names') ?? []).map(
      (field, at) => `${quoteName(field)} ${fieldTypes[at]}`,
    )
    printed.push(`CREATE TYPE ${quoteName(keyspace)}.${quoteTypeName(name)} (${fields.join(', ')})`)
  }
  types.forEach(visit)
  return printed
}

function ofKind(columns: readonly SchemaRow[], kind: string): SchemaRow[] {
  const position = (row: SchemaRow): number => valueOf<number>(row, 'position') ?? 0
  return columns.filter((row) => textOf(row, 'kind') === kind).sort((a, b) => position(a) - position(b))
}

function printKey(columns: readonly SchemaRow[]): string {
  const partition = `(${namesOf(ofKind(columns, 'partition_key')).join(', ')})`
  return `PRIMARY KEY (${[partition, ...namesOf(ofKind(columns, 'clustering'))].join(', ')})`
}

function printClauses(row: SchemaRow, columns: readonly SchemaRow[], without: readonly string[]): string {
  const order = ofKind(columns, 'clustering').map(
    (one) => `${quoteName(one.key[2])} ${textOf(one, 'clustering_order')}`,
  )
  const options = printOptions(
    row,
    TABLE_OPTION_NAMES.filter((name) => name !== 'extensions' && !without.includes(name)),
  )
  return [...options, ...(order.length > 0 ? [`CLUSTERING ORDER BY (${order.join(', ')})`] : [])].join(' AND ')
}

function printTable(
  row: SchemaRow,
  stored: readonly SchemaRow[],
  drops: readonly SchemaRow[],
  masks: readonly SchemaRow[],
): string[] {
  const flags = valueOf<Set<string>>(row, 'flags') ?? new Set()
  const isCompact = flags.has('dense') || !flags.has('compound')
  // Such a table keeps its columns as static ones, beside a hidden clustering column and a hidden value.
  const isAllStatic = isCompact && !flags.has('dense')
  const columns = stored.filter((column) =>
    isAllStatic ? ['partition_key', 'static'].includes(textOf(column, 'kind')) : textOf(column, 'type') !== 'empty',
  )
  const declare = (column: SchemaRow): string => {
    const isStatic = textOf(column, 'kind') === 'static' && !isAllStatic
    return `${quoteName(column.key[2])} ${textOf(column, 'type')}${isStatic ? ' STATIC' : ''}`
  }
  const mask = ({ key }: SchemaRow): string =>
    masks.some((one) => one.key[2] === key[2]) ? ' MASKED WITH DEFAULT' : ''
  const lines = [...columns.map((column) => declare(column) + mask(column)), printKey(columns)]
  const clauses = printClauses(row, columns, []) + (isCompact ? ' AND COMPACT STORAGE' : '')
  const alter = `ALTER TABLE ${tableName(row)}`
  return [
    `CREATE TABLE ${tableName(row)} (${lines.join(', ')}) WITH ${clauses}`,
    ...drops.flatMap((drop) => {
      const successor = columns.find(({ key }) => key[2] === drop.key[2])
      // A key column can be renamed to a dropped name.
      if (successor && !['static', 'regular'].includes(textOf(successor, 'kind'))) return []
      const milliseconds = Buffer.from(drop.values.get('dropped_time')?.bytes ?? new Uint8Array(8)).readBigInt64BE()
      const dropping = `${alter} DROP ${quoteName(drop.key[2])} USING TIMESTAMP ${milliseconds * 1000n}`
      return successor ? [dropping, `${alter} ADD ${declare(successor)}`] : [dropping]
    }),
  ]
}

function printIndex(row: SchemaRow): string {
  const options = new Map(valueOf<Map<string, string>>(row, 'options'))
  const subject = `INDEX ${quoteName(row.key[2])} ON ${tableName(row)} (${options.get('target') ?? ''})`
  const className = options.get('class_name')
  if (className === undefined) return `CREATE ${subject}`
  const entries = [...options].filter(([name]) => name !== 'target' && name !== 'class_name')
  const map = entries.map((entry) => entry.map(quoteString).join(': ')).join(', ')
  return `CREATE CUSTOM ${subject} USING ${quoteString(className)}${map && ` WITH OPTIONS = {${map}}`}`
}

function printView(row: SchemaRow, columns: readonly SchemaRow[]): string {
  const selected = valueOf<boolean>(row, 'include_all_columns') ? '*' : namesOf(columns).join(', ')
  const base = printQualifiedName({ keyspace: row.key[0], name: textOf(row, 'base_table_name') })
  return (
    `CREATE MATERIALIZED VIEW ${tableName(row)} AS SELECT ${selected} FROM ${base} WHERE ${textOf(row, 'where_clause')} ` +
    `${printKey(columns)} WITH ${printClauses(row, columns, ['default_time_to_live'])}`
  )
}
