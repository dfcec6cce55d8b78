import { SibylError, type TextPosition } from '../errors'
import { MAX_TOKENS, overLimit } from '../limits'
import type { ExplainStatement, ParsedStatement, SchemaStatement, Statement, TypeSyntax } from './ast'
import { acceptTableWord, Cursor, parseTableName } from './cursor'
import { parseCopy } from './parse-copy'
import { parseDescribe } from './parse-describe'
import { parseCreateIndex, parseDropIndex } from './parse-index'
import { parseAlterKeyspace, parseCreateKeyspace, parseDropKeyspace } from './parse-keyspace'
import { parseSelect } from './parse-select'
import { parseAlterTable, parseCreateTable, parseDropTable } from './parse-table'
import { parseType } from './parse-type'
import { parseAlterType, parseCreateType, parseDropType } from './parse-user-type'
import { parseAlterView, parseCreateView, parseDropView } from './parse-view'
import { acceptWrite, parseBatch } from './parse-write'
import { START_OF_TEXT } from './position'
import { countTokens } from './scanner'

/** In UTF-16 units. Cassandra's default limit on a request is as many bytes. */
export const MAX_STATEMENT_LENGTH = 16 * 1024 * 1024

const ACCESS_CONTROL = 'Roles, users and permissions are'

/** By a statement's first word. */
const UNSUPPORTED_STATEMENTS: ReadonlyMap<string, string> = new Map([
  ['grant', ACCESS_CONTROL],
  ['revoke', ACCESS_CONTROL],
  ['list', ACCESS_CONTROL],
  ['add', ACCESS_CONTROL],
  ...['capture', 'consistency', 'expand', 'login', 'paging', 'serial', 'show', 'source', 'tracing'].map(
    (word: string): [string, string] => [word, `The cqlsh command ${word.toUpperCase()} is`],
  ),
])

/** By the word after CREATE, ALTER or DROP. */
const UNSUPPORTED_OBJECTS: ReadonlyMap<string, string> = new Map([
  ['function', 'User-defined functions are'],
  ['aggregate', 'User-defined aggregates are'],
  ['trigger', 'Triggers are'],
  ['search', 'DSE Search is'],
  ['role', ACCESS_CONTROL],
  ['user', ACCESS_CONTROL],
  ['identity', ACCESS_CONTROL],
])

const SCHEMA_STATEMENT_KINDS: Readonly<Record<SchemaStatement['kind'], true>> = {
  'create-keyspace': true,
  'alter-keyspace': true,
  'drop-keyspace': true,
  'create-table': true,
  'alter-table': true,
  'drop-table': true,
  'create-index': true,
  'drop-index': true,
  'create-type': true,
  'alter-type': true,
  'drop-type': true,
  'create-view': true,
  'alter-view': true,
  'drop-view': true,
}

export function isSchemaStatement(statement: Statement): statement is SchemaStatement {
  return statement.kind in SCHEMA_STATEMENT_KINDS
}

/**
 * Parses one statement, with or without its semicolon. `origin` is where the text starts in a script. Every failure is
 * a `SibylError` with a position: `syntax`; `unsupported` for the rest of Cassandra's grammar; or `invalid` for a text
 * that is too long, and for the few forms that Cassandra parses only to refuse.
 */
export function parseStatement(text: string, origin: TextPosition = START_OF_TEXT): ParsedStatement {
  const parsed = parseWhole(text, origin, parseAnyStatement)
  // Names and options are stored, and shown, as UTF-8.
  if (isSchemaStatement(parsed.statement) && /\p{Surrogate}/u.test(text))
    throw new SibylError('invalid', 'The statement has a lone surrogate, which UTF-8 cannot hold', origin)
  return parsed
}

/** As `parseStatement`, for a statement to explain. The word EXPLAIN may be left out. */
export function parseExplained(text: string): ParsedStatement & { readonly statement: ExplainStatement } {
  return parseWhole(text, START_OF_TEXT, (cursor) => parseExplain(cursor, cursor.accept('explain')))
}

/** A type alone, such as `map<text, int>`. */
export function parseTypeText(text: string): TypeSyntax {
  return parseWhole(text, START_OF_TEXT, parseType).statement
}

function parseWhole<Parsed>(
  text: string,
  origin: TextPosition,
  parse: (cursor: Cursor) => Parsed,
): { readonly statement: Parsed; readonly markers: ParsedStatement['markers'] } {
  if (text.length > MAX_STATEMENT_LENGTH) {
    const message = `The statement has ${text.length} characters, and the limit is ${MAX_STATEMENT_LENGTH}`
    throw new SibylError('invalid', message, origin)
  }
  if (text.length > MAX_TOKENS && countTokens(text) > MAX_TOKENS) {
    const { message } = overLimit('A statement', MAX_TOKENS, 'tokens', 'Bind the values, or send less at once')
    throw new SibylError('invalid', message, origin)
  }
  const cursor = new Cursor(text, origin)
  const statement = parse(cursor)
  const ended = cursor.at(';')
  while (cursor.at(';')) cursor.advance()
  if (cursor.current.kind !== 'end') {
    throw cursor.unexpected('the end of the statement', ended ? 'Only one statement can be given here' : undefined)
  }
  return { statement, markers: cursor.markers }
}

function acceptExplainable(cursor: Cursor): ExplainStatement['statement'] | undefined {
  if (cursor.accept('select')) return parseSelect(cursor)
  return acceptWrite(cursor) ?? (cursor.accept('begin') ? parseBatch(cursor) : undefined)
}

function parseExplain(cursor: Cursor, afterWord: boolean): ExplainStatement {
  const analyze = afterWord && cursor.accept('analyze')
  const { start } = cursor.current
  const statement = acceptExplainable(cursor)
  if (!statement) throw cursor.unexpected(undefined, 'Only a query or a write can be explained')
  return { kind: 'explain', analyze, statement, text: cursor.textSince(start) }
}

export function parseAnyStatement(cursor: Cursor): Statement {
  const explainable = acceptExplainable(cursor)
  if (explainable) return explainable
  if (cursor.accept('explain')) return parseExplain(cursor, true)
  if (cursor.accept(cursor.at('desc') ? 'desc' : 'describe')) return parseDescribe(cursor)

  refuseListed(cursor, UNSUPPORTED_STATEMENTS)
  const verb = cursor.expectOneOf(['create', 'alter', 'drop', 'use', 'truncate', 'copy', 'flush', 'compact', 'rebuild'])
  switch (verb) {
    case 'create':
      return parseCreate(cursor)
    case 'alter':
      refuseListed(cursor, UNSUPPORTED_OBJECTS)
      if (cursor.accept('keyspace')) return parseAlterKeyspace(cursor)
      if (acceptTableWord(cursor)) return parseAlterTable(cursor)
      if (cursor.accept('type')) return parseAlterType(cursor)
      if (cursor.acceptPhrase('materialized', 'view')) return parseAlterView(cursor)
      throw cursor.unexpected()
    case 'drop':
      refuseListed(cursor, UNSUPPORTED_OBJECTS)
      if (cursor.accept('keyspace')) return parseDropKeyspace(cursor)
      if (acceptTableWord(cursor)) return parseDropTable(cursor)
      if (cursor.accept('type')) return parseDropType(cursor)
      if (cursor.acceptPhrase('materialized', 'view')) return parseDropView(cursor)
      cursor.expect('index')
      return parseDropIndex(cursor)
    case 'use':
      return { kind: 'use', keyspace: cursor.name('a keyspace name') }
    case 'truncate':
      acceptTableWord(cursor)
      return { kind: 'truncate', table: parseTableName(cursor) }
    case 'copy':
      return parseCopy(cursor)
    case 'flush':
    case 'compact':
      return { kind: verb, table: cursor.at(';') || cursor.current.kind === 'end' ? undefined : parseTableName(cursor) }
    case 'rebuild':
      cursor.expect('index')
      return { kind: 'rebuild-index', index: cursor.qualifiedName('an index name') }
  }
}

function parseCreate(cursor: Cursor): SchemaStatement {
  if (cursor.at('or')) throw cursor.unsupported('User-defined functions and aggregates are')
  refuseListed(cursor, UNSUPPORTED_OBJECTS)
  if (cursor.accept('keyspace')) return parseCreateKeyspace(cursor)
  if (acceptTableWord(cursor)) return parseCreateTable(cursor)
  if (cursor.accept('type')) return parseCreateType(cursor)
  if (cursor.acceptPhrase('materialized', 'view')) return parseCreateView(cursor)
  const custom = cursor.accept('custom')
  cursor.expect('index')
  return parseCreateIndex(cursor, custom)
}

function refuseListed(cursor: Cursor, subjects: ReadonlyMap<string, string>): void {
  const subject = subjects.get(cursor.current.key)
  if (subject !== undefined) throw cursor.unsupported(subject)
}
