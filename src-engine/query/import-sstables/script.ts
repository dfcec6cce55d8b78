import { parseStatement, splitScript } from '../../cql'
import type { AlterTableStatement, ScriptStatement, Statement } from '../../cql'
import { toErrorData } from '../../errors'
import { EMPTY_SCHEMA, findColumn, findKeyspace, findTable } from '../../schema'
import type { Schema } from '../../schema'
import { withTable } from '../../schema/edit'
import { isSystemKeyspace } from '../../schema/system-keyspaces'
import { toWriteTime } from '../../storage'
import type { WriteTime } from '../../storage'
import type { SkippedPart } from '../calls/sstables-api'
import { applyForeign } from '../foreign-schema/apply'
import { nameOf, outlineOf, withCompactTables, wordsOf } from './statement-text'
import type { StatementOutline } from './statement-text'

const ONE_COPY = { class: 'org.apache.cassandra.locator.SimpleStrategy', replication_factor: '1' }
/** DESCRIBE prints these, and they say nothing of rows. */
const CREATED_BESIDE: readonly string[] = ['function', 'aggregate', 'trigger', 'or', 'role', 'user']

/** What a script says of a table or a view, beyond its definition. */
export interface ScriptTable {
  readonly keyspace: string
  readonly name: string
  /** 32 hexadecimal digits. */
  readonly id: string | undefined
  /** Set on a view. */
  readonly base: string | undefined
  readonly isCompact: boolean
  /** The time of each name's last drop. Undefined where the script gives none. */
  readonly drops: Map<string, WriteTime | undefined>
  readonly skipped: SkippedPart[]
  /** Why Sibyl cannot hold it. */
  refusal: string | undefined
}

/** The schema that a script of Cassandra's makes, as far as Sibyl can hold it. */
export class Script {
  schema: Schema = EMPTY_SCHEMA
  readonly tables: ScriptTable[] = []
  /** Of the statements that belong to no table, and could not be read. */
  readonly warnings: string[] = []

  /** `keyspace` serves for names without one, until a USE. A keyspace that the script does not create is made. */
  constructor(
    readonly path: string,
    readonly text: string,
    private keyspace: string,
  ) {
    for (const statement of splitScript(withCompactTables(text))) this.read(statement)
  }

  find(keyspace: string, name: string | undefined): ScriptTable | undefined {
    return this.tables.find((table) => table.keyspace === keyspace && table.name === name)
  }

  private read({ text, position }: ScriptStatement): void {
    const outline = outlineOf(text)
    const { verb, subject, name, keyspace = this.keyspace } = outline
    const unread = (reason: string): void =>
      void this.warnings.push(
        `The statement at line ${position.line} of ${this.path} is passed over: ${sentence(reason)}`,
      )
    if (verb === 'use') return void (this.keyspace = nameOf(text, wordsOf(text)[1]))
    if (!subject) {
      if (verb !== 'create' || !CREATED_BESIDE.includes(wordsOf(text)[1]?.key)) unread('it defines no table')
      return
    }
    const table = this.tableOf(outline, keyspace)
    if (isSystemKeyspace(keyspace) || (subject === 'keyspace' && verb === 'create' && findKeyspace(this.schema, name)))
      return
    if (subject !== 'keyspace' && !findKeyspace(this.schema, keyspace)) {
      const made = { name: keyspace, replication: ONE_COPY, durableWrites: true, types: [], tables: [] }
      this.schema = { ...this.schema, keyspaces: [...this.schema.keyspaces, made] }
    }
    const owner = this.find(keyspace, outline.base) ?? table
    const skip = (kind: SkippedPart['kind'], part: string, reason: string): void =>
      void owner?.skipped.push({ kind, name: part, reason: sentence(reason) })
    for (const column of outline.maskedColumns)
      skip('mask', column, 'Sibyl has no data masking, and shows the values in full')
    try {
      this.apply(parseStatement(outline.text).statement, table, (error) =>
        skip('options', name, toErrorData(error).message),
      )
    } catch (error) {
      const { message } = toErrorData(error)
      if (subject === 'table' && table) table.refusal ??= message
      else if (owner && (subject === 'index' || subject === 'view'))
        skip(subject, name || `on ${outline.base}`, message)
      else unread(message)
    }
  }

  private tableOf(
    { verb, subject, name, base, isCompact, text }: StatementOutline,
    keyspace: string,
  ): ScriptTable | undefined {
    if (subject !== 'table' && subject !== 'view') return undefined
    const known = this.find(keyspace, name)
    if (known && verb === 'drop') this.tables.splice(this.tables.indexOf(known), 1)
    if (known || verb !== 'create') return known
    const table = {
      keyspace,
      name,
      id: givenId(text),
      base,
      isCompact,
      drops: new Map(),
      skipped: [],
      refusal: undefined,
    }
    this.tables.push(table)
    return table
  }

  private apply(statement: Statement, table: ScriptTable | undefined, omitOption: (error: unknown) => void): void {
    if (statement.kind === 'alter-table' && table) return this.alter(statement, table, omitOption)
    if (statement.kind === 'create-table' && table?.isCompact && statement.primaryKeys[0]?.clustering.length === 0) {
      // Cassandra gives the order of its hidden clustering column.
      statement = { ...statement, clusteringOrder: [] }
    }
    if (statement.kind === 'create-table' || statement.kind === 'create-view') {
      // A table here is another than the one there, and two imports of it must not share an id.
      statement = { ...statement, properties: new Map([...statement.properties].filter(([name]) => name !== 'id')) }
    }
    this.schema = applyForeign(this.schema, statement, omitOption, this.keyspace)
  }

  /** A column that the script never declared can be dropped too, which tells the files' cells of it from a misfit. */
  private alter(statement: AlterTableStatement, table: ScriptTable, omitOption: (error: unknown) => void): void {
    const { change } = statement
    const definition = findTable(this.schema, table.keyspace, table.name)
    if (!definition || change.kind !== 'drop') {
      this.schema = applyForeign(this.schema, statement, omitOption, this.keyspace)
      return
    }
    const time = change.timestamp === undefined ? undefined : toWriteTime(BigInt(change.timestamp))
    for (const name of change.columns) table.drops.set(name, time)
    const columns = change.columns.filter((name) => findColumn(definition, name))
    const schema = applyForeign(
      this.schema,
      { ...statement, change: { ...change, columns } },
      omitOption,
      this.keyspace,
    )
    // Sibyl's table will be new, and has no past that could limit the types of its columns.
    this.schema = withTable(schema, {
      ...(findTable(schema, table.keyspace, table.name) ?? definition),
      droppedColumns: [],
    })
  }
}

/** The WHERE clause of a view, which comes before its key, may compare a column named id. */
function givenId(text: string): string | undefined {
  const words = wordsOf(text)
  const options = words.slice(words.findIndex(({ key }) => key === 'primary'))
  const id = options.find(({ kind }, at) => kind === 'uuid' && options[at - 2]?.key === 'id')
  return id && text.slice(id.start, id.end).replaceAll('-', '').toLowerCase()
}

export function sentence(text: string): string {
  return text.replace(/\.?$/, '.')
}
