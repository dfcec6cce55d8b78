import { InvalidArgumentError } from 'commander'
import { parseStatement, type CopyStatement, type QualifiedName } from '../../src-engine/cql'

export interface TableName {
  readonly keyspace: string
  readonly name: string
}

export type TableChoice = QualifiedName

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

/** A repeated option adds to the list. No table's name has a comma. */
export function tableNames(text: string, earlier: readonly TableChoice[] = []): TableChoice[] {
  const chosen = text.split(',').map((item) => {
    const { table, columns } = parseNames(item) ?? {}
    if (table && !columns) return table
    throw new InvalidArgumentError('It must be TABLE or KEYSPACE.TABLE, with double quotes where CQL needs them.')
  })
  return [...earlier, ...chosen]
}

export function columnNames(text: string): readonly string[] {
  const columns = parseNames(`t (${text})`)?.columns
  if (columns) return columns
  throw new InvalidArgumentError('It must be names with commas between, and double quotes where CQL needs them.')
}
