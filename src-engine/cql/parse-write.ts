import type {
  Assignment,
  BatchStatement,
  DeleteStatement,
  Deletion,
  InsertStatement,
  IntegerTerm,
  JsonRow,
  Relation,
  UpdateStatement,
  Using,
  WriteStatement,
} from './ast'
import { parseColumnName, parseTableName, type Cursor } from './cursor'
import { parseColumnPart, parseConditional } from './parse-condition'
import { parseRelations } from './parse-relation'
import { atColumn, parseIntegerTerm, parseTerm, parseTermBeforeColumn } from './parse-term'

/** As many as the native protocol can send. */
const MOST_IN_BATCH = 0xffff

const NO_USING: Using = { ttl: undefined, timestamp: undefined }

/** Takes an INSERT, an UPDATE or a DELETE if one starts here. */
export function acceptWrite(cursor: Cursor): WriteStatement | undefined {
  if (cursor.accept('insert')) return parseInsert(cursor)
  if (cursor.accept('update')) return parseUpdate(cursor)
  return cursor.accept('delete') ? parseDelete(cursor) : undefined
}

/** What follows BEGIN. */
export function parseBatch(cursor: Cursor): BatchStatement {
  const type = cursor.acceptOneOf(['unlogged', 'counter']) ?? 'logged'
  cursor.expect('batch')
  const using = parseUsing(cursor)
  const statements: WriteStatement[] = []
  for (let write = acceptWrite(cursor); write !== undefined; write = acceptWrite(cursor)) {
    cursor.checkCount(statements.push(write), MOST_IN_BATCH, 'A batch', 'statements')
    cursor.accept(';')
  }
  cursor.expect('apply')
  cursor.expect('batch')
  return { kind: 'batch', type, using, statements }
}

function parseInsert(cursor: Cursor): InsertStatement {
  cursor.expect('into')
  const table = parseTableName(cursor)
  const row = cursor.accept('json') ? { columns: [], values: [], json: parseJsonRow(cursor) } : parseValues(cursor)
  const ifNotExists = cursor.acceptPhrase('if', 'not', 'exists')
  return { kind: 'insert', table, ...row, ifNotExists, using: parseUsing(cursor) }
}

function parseValues(cursor: Cursor): Pick<InsertStatement, 'columns' | 'values'> {
  const columns = cursor.parenthesized(parseColumnName)
  cursor.expect('values')
  return { columns, values: cursor.parenthesized(parseTerm) }
}

function parseJsonRow(cursor: Cursor): JsonRow {
  return {
    value: cursor.acceptMarker() ?? { kind: 'literal', type: 'string', text: cursor.string('JSON in single quotes') },
    omitted: cursor.accept('default') ? cursor.expectOneOf(['null', 'unset']) : 'null',
  }
}

function parseUpdate(cursor: Cursor): UpdateStatement {
  const table = parseTableName(cursor)
  const using = parseUsing(cursor)
  cursor.expect('set')
  const kinds = new Map<string, Assignment['kind']>()
  const fields = new Set<string>()
  const assignments = cursor.separated(',', (): Assignment => {
    const first = cursor.current
    const assignment = parseAssignment(cursor)
    const earlier = kinds.get(assignment.column)
    const field = assignment.kind === 'set-field' ? JSON.stringify([assignment.column, assignment.field]) : undefined
    const repeated = field !== undefined && fields.has(field)
    if (repeated || earlier === 'set' || (earlier !== undefined && assignment.kind === 'set')) {
      throw cursor.error(`Multiple incompatible setting of column ${assignment.column}`, first)
    }
    if (field !== undefined) fields.add(field)
    kinds.set(assignment.column, assignment.kind)
    return assignment
  })
  return { kind: 'update', table, using, assignments, where: parseWhere(cursor), ...parseConditional(cursor) }
}

function parseAssignment(cursor: Cursor): Assignment {
  const { column, key, field } = parseColumnPart(cursor)
  if (key === undefined && field === undefined) {
    if (cursor.accept('+=')) return { kind: 'add', column, value: parseTerm(cursor) }
    if (cursor.accept('-=')) return { kind: 'subtract', column, value: parseTerm(cursor) }
  }
  cursor.expect('=')
  if (key !== undefined) return { kind: 'set-element', column, key, value: parseTerm(cursor) }
  if (field !== undefined) return { kind: 'set-field', column, field, value: parseTerm(cursor) }
  return atColumn(cursor, 0) ? parseFromColumn(cursor, column) : parseFromTerm(cursor, column)
}

/** The right side of `c = c + t`, `c = c - t`, and `c = c -1`, whose sign is part of the number. */
function parseFromColumn(cursor: Cursor, column: string): Assignment {
  const operand = cursor.current
  const operator = cursor.peek(1)
  const signed = operator.kind === 'integer'
  if (!signed && operator.key !== '+' && operator.key !== '-') {
    if (parseColumnName(cursor) === column) throw cursor.unexpected("'+' or '-'")
    throw cursor.error(`found ${cursor.describe(operand)}, expected a value. Text goes in single quotes`, operand)
  }
  if (parseColumnName(cursor) !== column) {
    const sign = cursor.source(operator).startsWith('-') ? '-' : '+'
    throw cursor.error(`Only expressions of the form X = X ${sign}${signed ? ' ' : ''}<value> are supported.`, operand)
  }
  if (signed) return { kind: 'add', column, value: parseIntegerTerm(cursor) }
  cursor.advance()
  return { kind: operator.key === '+' ? 'add' : 'subtract', column, value: parseTerm(cursor) }
}

/** The right side of `c = t` and `c = t + c`. */
function parseFromTerm(cursor: Cursor, column: string): Assignment {
  const value = parseTermBeforeColumn(cursor)
  if (!cursor.at('+')) return { kind: 'set', column, value }
  cursor.advance()
  const operand = cursor.current
  if (parseColumnName(cursor) === column) return { kind: 'prepend', column, value }
  throw cursor.error('Only expressions of the form X = <value> + X are supported.', operand)
}

function parseDelete(cursor: Cursor): DeleteStatement {
  let deletions: Deletion[] = []
  if (!cursor.accept('from')) {
    deletions = cursor.separated(',', parseDeletion)
    cursor.expect('from')
  }
  const table = parseTableName(cursor)
  const timestamp = cursor.acceptPhrase('using', 'timestamp') ? parseIntegerTerm(cursor) : undefined
  return {
    kind: 'delete',
    table,
    deletions,
    using: { ttl: undefined, timestamp },
    where: parseWhere(cursor),
    ...parseConditional(cursor),
  }
}

function parseDeletion(cursor: Cursor): Deletion {
  return { key: undefined, ...parseColumnPart(cursor) }
}

function parseWhere(cursor: Cursor): Relation[] {
  cursor.expect('where')
  return parseRelations(cursor)
}

/** As in Cassandra, the last TTL and the last TIMESTAMP count. */
function parseUsing(cursor: Cursor): Using {
  if (!cursor.accept('using')) return NO_USING
  let ttl: IntegerTerm | undefined
  let timestamp: IntegerTerm | undefined
  do {
    if (cursor.expectOneOf(['ttl', 'timestamp']) === 'ttl') ttl = parseIntegerTerm(cursor)
    else timestamp = parseIntegerTerm(cursor)
  } while (cursor.accept('and'))
  return { ttl, timestamp }
}
