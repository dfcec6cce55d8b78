import { InvalidArgumentError } from 'commander'
import { parseStatement, type CopyStatement } from '../../src-engine/cql'

export interface TableName {
  readonly keyspace: string
  readonly name: string
}

/** The names in `text`, read as COPY reads what follows it. */
function parseNames(text: string): CopyStatement | undefined {
  try {
    const { statement } = parseStatement(`COPY ${text} TO ''`)
    return statement.kind === 'copy-to' && statement.file === '' ? statement : undefined
  } catch {
    return undefined
  }
}

export function tableName(text: string): TableName {
  const { table, columns } = parseNames(text) ?? {}
  if (table?.keyspace !== undefined && !columns) return { keyspace: table.keyspace, name: table.name }
  throw new InvalidArgumentError('It must be KEYSPACE.TABLE, with double quotes where CQL needs them.')
}

export function columnNames(text: string): readonly string[] {
  const columns = parseNames(`t (${text})`)?.columns
  if (columns) return columns
  throw new InvalidArgumentError('It must be names with commas between, and double quotes where CQL needs them.')
}
