import {
  columnNamed,
  isLike,
  OPTIONAL,
  type History,
  type Index,
  type Query,
  type Row,
  type Step,
  type Write,
} from './history'
import { Model } from './model'
import { servingIndex } from './predicates'
import * as spell from './spelling'

export interface Statement {
  readonly cql: string
  /** A part of the message that the statement must fail with. */
  readonly error?: string
  readonly rows?: Row[]
  readonly query?: Query
  /** Those that serve the query's predicates. */
  readonly indexes?: Index[]
  /** The content of the file that COPY names. */
  readonly csv?: string
}

/** Something to do to a database, with the outcome that the model predicts. */
export type Action = Statement | { readonly sleep: number } | { readonly reopen: true }

export const CSV_FILE = 'rows.csv'

/** Turns steps into actions. A step that makes no sense where it stands gives none, so any part of a history is one. */
class ScriptWriter {
  private readonly model: Model
  private hasOptional = true
  /** For each explicit timestamp, when the first cell written with it expires. */
  private readonly firstExpiry = new Map<number, number>()

  constructor(private readonly table: History['table']) {
    this.model = new Model(table)
  }

  action(step: Step): Action | undefined {
    const { model } = this
    switch (step.kind) {
      case 'insert':
      case 'update':
      case 'delete':
        return this.writes([step])
      case 'batch':
        return this.writes(step.writes)
      case 'copy':
        return this.copy(step)
      case 'query':
        return this.query(step)
      case 'create-index':
        if (model.indexes.includes(step.index) || !this.exists(step.index.column)) return
        if (step.index.mode === 'SPARSE' && model.coversDenseValue(step.index.column, [])) {
          return { cql: spell.createIndex(step.index), error: 'SPARSE' }
        }
        model.indexes.push(step.index)
        return { cql: spell.createIndex(step.index) }
      case 'drop-index':
        if (!model.indexes.includes(step.index)) return
        model.indexes = model.indexes.filter((index) => index !== step.index)
        return { cql: `DROP INDEX ${step.index.name}` }
      case 'rebuild-index':
        if (!model.indexes.includes(step.index)) return
        if (step.index.mode === 'SPARSE' && model.coversDenseValue(step.index.column, [])) return
        return { cql: `REBUILD INDEX ${step.index.name}` }
      case 'add-column':
        if (this.hasOptional) return
        this.hasOptional = true
        return { cql: `ALTER TABLE t ADD ${OPTIONAL} ${columnNamed(this.table, OPTIONAL).type}` }
      case 'drop-column':
        return this.dropColumn()
      case 'truncate':
        model.truncate()
        return { cql: 'TRUNCATE t' }
      case 'flush':
      case 'compact':
        return { cql: step.kind.toUpperCase() }
      case 'sleep':
        model.now += step.seconds
        return { sleep: step.seconds }
      case 'reopen':
        return { reopen: true }
    }
  }

  private exists(column: string) {
    return this.hasOptional || column !== OPTIONAL
  }

  private dropColumn() {
    if (!this.hasOptional) return
    const cql = `ALTER TABLE t DROP ${OPTIONAL}`
    if (this.model.indexes.some(({ column }) => column === OPTIONAL))
      return { cql, error: 'dependent secondary indexes' }
    this.hasOptional = false
    this.model.dropColumn(OPTIONAL)
    return { cql }
  }

  /**
   * Cassandra turns an expired cell into a tombstone whenever it happens to compact it, and that changes how the cell
   * ties with another expiring one of the same timestamp. Such a tie has no one right answer, so none is written.
   */
  private withoutAmbiguousTie(write: Write): Write {
    const ttl = write.ttl ?? this.table.defaultTtl
    if (write.timestamp === undefined || write.kind === 'delete' || ttl === 0) return write
    const first = this.firstExpiry.get(write.timestamp) ?? Infinity
    if (first <= this.model.now) return { ...write, ttl: 0 }
    this.firstExpiry.set(write.timestamp, Math.min(first, this.model.now + ttl))
    return write
  }

  private writes(all: Write[]) {
    const writes = all
      .filter((write) => write.changes.every(({ column }) => this.exists(column)) && this.model.hasPositions(write))
      .map((write) => this.withoutAmbiguousTie(write))
    if (writes.length === 0) return
    this.model.apply(writes)
    const statements = writes.map((write) => spell.write(this.table, write))
    return { cql: statements.length === 1 ? statements[0] : `BEGIN BATCH ${statements.join('; ')}; APPLY BATCH` }
  }

  private copy({ columns, rows }: Extract<Step, { kind: 'copy' }>) {
    if (!columns.every((column) => this.exists(column))) return
    const isKey = ({ column }: { column: string }) => /partition|clustering/.test(columnNamed(this.table, column).role)
    for (const row of rows) {
      const fields = columns.map((column, at) => ({ column, value: row[at] }))
      const where = fields.filter(isKey).map((field) => ({ ...field, op: '=' }))
      const changes = fields.filter((field) => !isKey(field)).map((field) => ({ ...field, op: 'set' }))
      this.model.apply([{ kind: 'insert', where, changes } as Write])
    }
    const lines = rows.map((row) => row.map((value) => (typeof value === 'string' ? `"${value}"` : value)).join(','))
    return { cql: `COPY t (${columns.join(', ')}) FROM '${CSV_FILE}'`, csv: `${lines.join('\n')}\n` }
  }

  private query(query: Query): Action | undefined {
    const { model, table } = this
    const { where, select } = query
    if (![...select, ...where.map(({ column }) => column)].every((column) => this.exists(column))) return
    const serving = where.map((predicate) => servingIndex(table, model.indexes, predicate))
    if (where.some(({ op }, at) => isLike(op) && !serving[at])) return
    const indexes = [...new Set(serving)].filter((index) => index !== undefined)
    const cql = spell.select(table, query, !this.surelyNeedsNoFiltering(query, serving))

    const dense = ({ mode, column }: Index) =>
      mode === 'SPARSE' &&
      model.coversDenseValue(
        column,
        where.filter((predicate) => predicate.column === column),
      )
    if (indexes.some(dense)) return { cql, error: 'SPARSE' }

    const all = table.columns.map(({ name }) => name).filter((name) => this.exists(name))
    const shown = select[0] === 'count(*)' ? ['count'] : select.length > 0 ? select : all
    const rows = model.select(query).map((row: Row) => Object.fromEntries(shown.map((name) => [name, row[name]])))
    return { cql, rows, query, indexes }
  }

  /** Either a whole partition key with a slice, or what one index serves on a column outside the key. */
  private surelyNeedsNoFiltering({ where }: Query, serving: (Index | undefined)[]) {
    const key = this.table.columns.filter(({ role }) => role === 'partition' || role === 'clustering')
    const positions = where.map(({ column }) => key.findIndex(({ name }) => name === column))
    if (positions.every((at) => at < 0)) return serving.every((index) => index && index === serving[0])
    const last = Math.max(...positions)
    const fixed = (name: string) => where.some(({ column, op }) => column === name && (op === '=' || op === 'IN'))
    return (
      positions.every((at) => at >= 0) &&
      !where.some(({ op }) => isLike(op)) &&
      key.every(({ name, role }, at) => fixed(name) || (role === 'clustering' && at >= last))
    )
  }
}

export function scriptOf({ table, steps }: History): Action[] {
  const writer = new ScriptWriter(table)
  return [{ cql: spell.createTable(table) }, ...steps.flatMap((step) => writer.action(step) ?? [])]
}

/** The actions as CQL, with comments for what CQL cannot say. */
export function printScript(actions: Action[]) {
  const lines = actions.map((action) => {
    if ('sleep' in action) return `-- ${action.sleep} s pass`
    if ('reopen' in action) return '-- close and reopen'
    const { cql, csv, query } = action
    const notes = [
      csv && `${CSV_FILE} holds ${JSON.stringify(csv)}`,
      query?.pageSize && `in pages of ${query.pageSize}`,
      query?.interruption && `${query.interruption} after the first`,
    ].filter(Boolean)
    return notes.length > 0 ? `${cql}; -- ${notes.join(', ')}` : `${cql};`
  })
  return lines.join('\n')
}
