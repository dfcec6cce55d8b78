import { printQualifiedName, printSelector } from '../../cql'
import { isKeyColumn, requireTable } from '../../schema'
import type { Schema } from '../../schema'
import { isCollection, NULL_PART, unpackCollection } from '../../types'
import type { TypeSpec } from '../../types'
import type { ColumnFacts, HexPage, HexValue, PageRequest, RowRequest } from './model'
import { keyRelations, keyValues } from './row-key'

const MOST_SPELLINGS = 100

/** The write time and TTL of each cell of a row, as it is now. Empty if the row is gone. */
export async function rowFacts(
  schema: Schema,
  request: RowRequest,
  read: (page: PageRequest) => Promise<HexPage>,
): Promise<ColumnFacts[]> {
  const table = requireTable(schema, { keyspace: request.keyspace, name: request.table }, undefined)
  const key = keyValues(table, request.key)
  const isHead = key.length < table.columns.filter(isKeyColumn).length
  const columns = table.columns.filter((column) => (isHead ? column.kind === 'static' : !isKeyColumn(column)))
  if (columns.length === 0) return []

  const items = columns
    .map(({ name }) => printSelector({ kind: 'column', name }))
    .map((name) => `${name}, writetime(${name}), ttl(${name})`)
  // In a view, keys that are equal but for their bytes are rows of their own.
  const spelled = table.view
    ? table.columns.slice(0, key.length).map(({ name }) => printSelector({ kind: 'column', name }))
    : []
  const most = table.view ? MOST_SPELLINGS : 1
  const from = `FROM ${printQualifiedName(table)} WHERE ${keyRelations(table, key)}`
  const cql = `SELECT ${[...items, ...spelled].join(', ')} ${from} LIMIT ${most}`
  const { rows, types } = (await read({ cql, pageSize: most })).result
  const own = rows.find((row) => spelled.every((_, place) => row[3 * columns.length + place] === request.key[place]))
  return (own ? [own] : rows.slice(0, 1)).flatMap((row) =>
    columns.map(({ name }, place): ColumnFacts => {
      const [times, ttls] = [3 * place + 1, 3 * place + 2].map((at) => perCell(row[at], types[at]))
      return {
        column: name,
        value: row[3 * place],
        cells: times.map(
          (time, cell) => time && { writeTime: String(time.readBigInt64BE()), ttl: ttls[cell]?.readInt32BE() ?? null },
        ),
      }
    }),
  )
}

/** `writetime` and `ttl` give a list for a type that is not frozen. */
function perCell(value: HexValue, type: TypeSpec): (Buffer | null)[] {
  if (value === null) return []
  const bytes = Buffer.from(value, 'hex')
  if (!isCollection(type)) return [bytes]
  return unpackCollection(type, bytes).map((part) => (part === NULL_PART ? null : Buffer.from(part)))
}
