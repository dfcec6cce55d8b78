import Sqlite from 'better-sqlite3'
import { invalid } from '../../errors'
import { MAX_BUILT_BYTES, overLimit } from '../../limits'
import { excerpt } from '../../types'
import type { ImportNote } from '../import-options'
import type { FileRecord, RecordSource, SourceField, ValueKind } from './records'

type SqliteValue = null | string | bigint | number | Buffer

interface SqliteColumn {
  readonly name: string
  readonly type: string
  readonly pk: number
  readonly hidden: number
}

/** The `hidden` of a generated column that is not stored. */
const COMPUTED = 2

/** Views and virtual tables are left out: a step of their queries can take any time, and cannot be cancelled. */
const TABLES = `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'
  AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name`

export function sqliteTables(path: string): string[] {
  const database = open(path)
  try {
    return reading(path, () => database.prepare<[], string>(TABLES).pluck().all())
  } finally {
    database.close()
  }
}

/** The rows of one table of an SQLite file, which is opened only to be read. */
export class SqliteRecords implements RecordSource {
  readonly fields: readonly SourceField[]
  readonly warnings: ImportNote[] = []
  private readonly database: Sqlite.Database
  private readonly rows: IterableIterator<SqliteValue[]>
  private readonly estimate: number | undefined
  private count: number = 0

  constructor(
    private readonly path: string,
    table: string,
  ) {
    const database = (this.database = open(path))
    try {
      const columns = database
        .prepare<[string], SqliteColumn>('SELECT name, type, pk, hidden FROM pragma_table_xinfo(?)')
        .all(table)
      const keyLength = columns.filter(({ pk }) => pk > 0).length
      this.fields = columns.map(({ name, type, pk }) => ({
        name,
        declaredType: type,
        keyPlace: pk || undefined,
        keyLength,
      }))
      this.estimate = rowidSpan(database, table)
      const select = `SELECT ${boundedValues(database, columns).join(', ')} FROM ${quoted(table)}`
      this.rows = database.prepare<[], SqliteValue[]>(select).raw().safeIntegers().iterate()
    } catch (error) {
      database.close()
      throw reworded(path, error)
    }
  }

  get progress(): number | undefined {
    return this.estimate && Math.min(1, this.count / this.estimate)
  }

  next(): FileRecord | undefined {
    const step = reading(this.path, () => this.rows.next())
    if (step.done) return undefined
    const line = ++this.count
    if (
      this.warnings.length === 0 &&
      step.value.some((value) => typeof value === 'string' && value.includes('\ufffd'))
    ) {
      const message = `Row ${line} has the character U+FFFD, which may stand for bytes that are not UTF-8.`
      this.warnings.push({ message, choices: [] })
    }
    return { line, values: step.value.map(textOf), kinds: step.value.map(kindOf) }
  }

  close(): void {
    this.rows.return?.()
    this.database.close()
  }
}

function open(path: string): Sqlite.Database {
  return reading(path, () => new Sqlite(path, { readonly: true, fileMustExist: true, timeout: 100 }))
}

/** Counting would read the whole table in one step. */
function rowidSpan(database: Sqlite.Database, table: string): number | undefined {
  const withoutRowid = database.prepare('SELECT wr FROM pragma_table_list(?)').pluck().get(table)
  if (withoutRowid) return undefined
  const bound = (end: string): string => `(SELECT ${end}(_rowid_) FROM ${quoted(table)})`
  return (
    database
      .prepare<[], number | null>(`SELECT 1.0 + ${bound('max')} - ${bound('min')}`)
      .pluck()
      .get() ?? undefined
  )
}

/** What selects each column, and fails before a value that is too long is fetched. Computed ones share the limit. */
function boundedValues(database: Sqlite.Database, columns: readonly SqliteColumn[]): string[] {
  const computed = columns.filter(({ hidden }) => hidden === COMPUTED).length
  database.function('refuse', { directOnly: true }, (place: number, most: number): never => {
    throw overLimit(`A value of the column ${excerpt(columns[place].name)}`, most, 'bytes')
  })
  return columns.map(({ name, hidden }, place) => {
    const most = Math.floor(MAX_BUILT_BYTES / (hidden === COMPUTED ? computed : 1))
    return `iif(octet_length(${quoted(name)}) > ${most}, refuse(${place}, ${most}), ${quoted(name)})`
  })
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}

function textOf(value: SqliteValue): string | null {
  if (value === null || typeof value === 'string') return value
  if (typeof value === 'object') return `0x${value.toString('hex')}`
  if (typeof value === 'bigint') return String(value)
  const text = Object.is(value, -0) ? '-0' : String(value)
  return /^-?\d+$/.test(text) ? `${text}.0` : text
}

function kindOf(value: SqliteValue): ValueKind {
  return typeof value === 'string' ? 'string' : typeof value === 'object' ? 'blob' : 'number'
}

function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read()
  } catch (error) {
    throw reworded(path, error)
  }
}

function reworded(path: string, error: unknown): unknown {
  return error instanceof Sqlite.SqliteError
    ? invalid(`Cannot read ${path} as an SQLite file: ${error.message}`)
    : error
}
