import { ANALYZERS, SASI } from '../support/scratch'
import {
  columnNamed,
  columnsOf,
  isLike,
  type Change,
  type Column,
  type Index,
  type Predicate,
  type Query,
  type Table,
  type Value,
  type Write,
} from './history'

const names = (columns: Column[]) => columns.map(({ name }) => name).join(', ')

function literal(value: Value, type = ''): string {
  if (!Array.isArray(value)) return typeof value === 'string' ? `'${value}'` : String(value)
  const items = value
    .map((item) =>
      [item]
        .flat()
        .map((part) => literal(part))
        .join(': '),
    )
    .join(', ')
  return type === '' ? `(${items})` : type.startsWith('list') ? `[${items}]` : `{${items}}`
}

export function createTable(table: Table) {
  const columns = table.columns.map(({ name, type, role }) => `${name} ${type}${role === 'static' ? ' STATIC' : ''}`)
  const clustering = columnsOf(table, 'clustering')
  const key = [`(${names(columnsOf(table, 'partition'))})`, ...clustering.map(({ name }) => name)]
  const order = clustering.map(({ name, descending }) => `${name} ${descending ? 'DESC' : 'ASC'}`)
  const options = [`gc_grace_seconds = ${table.gcGraceSeconds}`, `default_time_to_live = ${table.defaultTtl}`]
  if (order.length > 0) options.push(`CLUSTERING ORDER BY (${order.join(', ')})`)
  return `CREATE TABLE t (${columns.join(', ')}, PRIMARY KEY (${key.join(', ')})) WITH ${options.join(' AND ')}`
}

const ANALYZER_OPTIONS = {
  'ignore-case': `'${ANALYZERS}.NonTokenizingAnalyzer', 'case_sensitive': 'false'`,
  words: `'${ANALYZERS}.StandardAnalyzer', 'tokenization_normalize_lowercase': 'true'`,
  delimiter: `'${ANALYZERS}.DelimiterAnalyzer'`,
}

export function createIndex({ name, column, mode, analyzer }: Index) {
  const analysis = analyzer ? `, 'analyzer_class': ${ANALYZER_OPTIONS[analyzer]}` : ''
  return `CREATE CUSTOM INDEX ${name} ON t (${column}) USING ${SASI} WITH OPTIONS = {'mode': '${mode}'${analysis}}`
}

function relation({ column, op, value }: Predicate) {
  if (!isLike(op)) return `${column} ${op} ${literal(value)}`
  const pattern = { whole: value, prefix: `${value}%`, suffix: `%${value}`, substring: `%${value}%` }[op]
  return `${column} LIKE '${pattern}'`
}

function whereClause(where: Predicate[]) {
  return where.length > 0 ? ` WHERE ${where.map(relation).join(' AND ')}` : ''
}

function target({ column, element }: Change) {
  return element === undefined ? column : `${column}[${literal(element)}]`
}

export function write(table: Table, { kind, where, changes, timestamp, ttl }: Write) {
  const given = Object.entries({ TIMESTAMP: timestamp, TTL: ttl }).filter(([, value]) => value !== undefined)
  const using = given.length > 0 ? ` USING ${given.map((option) => option.join(' ')).join(' AND ')}` : ''
  const valueOf = ({ column, value }: Change | Predicate) => literal(value, columnNamed(table, column).type)
  if (kind === 'insert') {
    const all = [...where, ...changes]
    return `INSERT INTO t (${all.map(({ column }) => column).join(', ')}) VALUES (${all.map(valueOf).join(', ')})${using}`
  }
  if (kind === 'delete') {
    return `DELETE ${changes.map(target).join(', ')}`.trim() + ` FROM t${using}${whereClause(where)}`
  }
  const assignments = changes.map((change) => {
    const [name, value] = [target(change), valueOf(change)]
    if (change.op === 'set') return `${name} = ${value}`
    return change.op === 'prepend'
      ? `${name} = ${value} + ${name}`
      : `${name} = ${name} ${change.op === 'add' ? '+' : '-'} ${value}`
  })
  return `UPDATE t${using} SET ${assignments.join(', ')}${whereClause(where)}`
}

export function select(table: Table, { select, where, reversed, limit }: Query, filtering: boolean) {
  const [first] = columnsOf(table, 'clustering')
  return [
    `SELECT ${select.join(', ') || '*'} FROM t${whereClause(where)}`,
    reversed && `ORDER BY ${first.name} ${first.descending ? 'ASC' : 'DESC'}`,
    limit && `LIMIT ${limit}`,
    filtering && 'ALLOW FILTERING',
  ]
    .filter(Boolean)
    .join(' ')
}
