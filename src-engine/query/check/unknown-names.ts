import { printQualifiedName, quoteName, quoteTypeName } from '../../cql'
import type { QualifiedName, Statement } from '../../cql'
import { findKeyspace, findTable } from '../../schema'
import type { KeyspaceDefinition } from '../../schema'
import { SCALAR_KINDS } from '../../types'
import { findSystemTable } from '../system'
import { withSystemSchema } from '../system/system-tables'
import type { Fix, Problem, Span } from './model'
import type { Setting } from './rehearsal'
import { similar } from './similar'
import { isName, spanOf } from './statement-text'
import type { StatementText, Word } from './statement-text'

type NameKind = 'keyspace' | 'table' | 'column' | 'type' | 'index' | 'function'

export interface UnknownName {
  readonly kind: NameKind
  readonly name: string
}

/** The engine's refusals are Cassandra's texts, which spell a missing name in all these ways. */
const REFUSALS: readonly (readonly [NameKind, RegExp])[] = [
  ['keyspace', /^keyspace '?(.+?)'? does(?: not|n't) exist$/is],
  ['table', /^table (.+) does not exist$/s],
  ['table', /^(?:Table|Base table|Materialized view) '(?:\w+\.)?(.+)' doesn't exist$/s],
  ['table', /^(?:Table|Materialized view) '(.+)' not found in /s],
  ['column', /^Undefined column name (.+) in table /s],
  ['column', /^Unknown column '(.+)' referenced in /s],
  ['column', /^Column '?(.+?)'? (?:was not found in table|doesn't exist)/s],
  ['type', /^Unknown type \w+\.(.+)$/s],
  ['type', /^Type '?\w+\.(.+?)'? doesn't exist$/s],
  ['index', /^Index '\w+\.(.+)' doesn't exist/s],
  ['function', /^Unknown function '?(?:\w+\.)?(.+?)(?:'| called)$/s],
]

const BEFORE_TABLE: readonly string[] = ['from', 'into', 'update', 'table', 'on', 'view', 'exists', 'truncate', 'copy']

function tablesOf(statement: Statement): QualifiedName[] {
  if (statement.kind === 'explain') return tablesOf(statement.statement)
  if (statement.kind === 'batch') return statement.statements.map(({ table }) => table)
  if ('base' in statement) return [statement.base]
  if ('view' in statement) return [statement.view]
  return 'table' in statement && statement.table ? [statement.table] : []
}

/** What a refusal says is missing, if it says so. */
export function unknownName(message: string, statement: Statement): UnknownName | undefined {
  const bare = tablesOf(statement).find(({ keyspace }) => keyspace === undefined)
  const isSought = bare !== undefined && statement.kind !== 'create-table'
  if (isSought && message.startsWith('No keyspace has been specified')) return { kind: 'table', name: bare.name }
  for (const [kind, pattern] of REFUSALS) {
    const name = pattern.exec(message)?.[1]
    if (name !== undefined) return { kind, name: /^".*"$/s.test(name) ? name.slice(1, -1).replaceAll('""', '"') : name }
  }
  return undefined
}

/** One word can be a table's name and a column's in the same statement. */
function playsPart(kind: NameKind, words: readonly Word[], place: number): boolean {
  const keyAt = (distance: number): string | undefined => words[place + distance]?.key
  const isTable = BEFORE_TABLE.includes(keyAt(keyAt(-1) === '.' ? -3 : -1) ?? '') && keyAt(1) !== '.'
  const isKeyspace = keyAt(1) === '.' && BEFORE_TABLE.includes(keyAt(-1) ?? '')
  switch (kind) {
    case 'table':
      return isTable
    case 'keyspace':
      return keyAt(1) === '.'
    case 'function':
      return keyAt(1) === '('
    case 'type':
      return !isTable && keyAt(-1) !== '(' && keyAt(-1) !== ','
    default:
      return !isTable && !isKeyspace && keyAt(1) !== '(' && keyAt(-1) !== 'as' && keyAt(-1) !== '.'
  }
}

/** Where the name is written. For a table, a type or an index, with the keyspace before it. */
function usesOf({ kind, name }: UnknownName, { words }: StatementText): (Span & { keyspace?: string })[] {
  const places = [...words.keys()].filter((place) => isName(words[place]) && words[place].value === name)
  const fitting = places.filter((place) => playsPart(kind, words, place))
  return (fitting.length > 0 ? fitting : places.slice(-1)).map((place) =>
    words[place - 1]?.key === '.' && kind !== 'column'
      ? { ...spanOf(words[place - 2], words[place]), keyspace: words[place - 2].value }
      : spanOf(words[place]),
  )
}

function columnNames(statement: Statement, { schema, keyspace }: Setting): string[] {
  if (statement.kind === 'create-table') return statement.columns.map(({ name }) => name)
  return tablesOf(statement).flatMap((name) => {
    const table = findSystemTable(name, keyspace) ?? findTable(schema, name.keyspace ?? keyspace ?? '', name.name)
    return table?.columns.map((column) => column.name) ?? []
  })
}

/** As CQL spells them. `written` is the keyspace before the name. */
function corrections(
  { kind, name }: UnknownName,
  written: string | undefined,
  statement: Statement,
  setting: Setting,
): string[] {
  const schema = withSystemSchema(setting.schema)
  const among = (names: readonly string[]): string[] => similar(name, [...new Set(names)], String)
  const inKeyspaces = (namesIn: (keyspace: KeyspaceDefinition) => string[]): string[] => {
    const home = findKeyspace(schema, written ?? setting.keyspace ?? '')
    const all = schema.keyspaces.flatMap((one) => namesIn(one).map((name) => ({ keyspace: one.name, name })))
    const found = similar(name, all, (one) => one.name)
    const near = found.filter(({ keyspace }) => keyspace === home?.name)
    return (near.length > 0 ? near.map((one) => ({ ...one, keyspace: written })) : found).map(printQualifiedName)
  }
  switch (kind) {
    case 'keyspace':
      return among(schema.keyspaces.map((one) => one.name)).map(quoteName)
    case 'table':
      return inKeyspaces(({ tables }) => tables.map((one) => one.name))
    case 'index':
      return inKeyspaces(({ tables }) => tables.flatMap(({ indexes }) => indexes.map((one) => one.name)))
    case 'column':
      return among(columnNames(statement, setting)).map(quoteName)
    case 'type': {
      const home = findKeyspace(schema, written ?? tablesOf(statement).at(0)?.keyspace ?? setting.keyspace ?? '')
      const prefix = written === undefined ? '' : `${quoteName(written)}.`
      const own = among(home?.types.map((one) => one.name) ?? []).map((one) => prefix + quoteTypeName(one))
      return [...own, ...('type' in statement ? [] : among([...SCALAR_KINDS, 'varchar']))]
    }
    case 'function':
      return []
  }
}

/** A problem whose fixes each put one of `spellings` in all of the `places`. */
export function didYouMean(message: string, places: readonly Span[], spellings: readonly string[]): Problem {
  const fixes = spellings.map((insert): Fix => ({
    kind: 'edit',
    label: `Change to ${insert}`,
    edits: places.map(({ from, to }) => ({ from, to, insert })),
  }))
  const question = spellings.length > 0 ? `. Did you mean ${spellings.join(' or ')}?` : ''
  return { ...spanOf(places[0]), severity: 'error', message: message + question, fixes }
}

/** Undefined if the name is not in the text, as when the keyspace in use is gone. */
export function unknownNameProblem(
  message: string,
  unknown: UnknownName,
  statement: Statement,
  text: StatementText,
  setting: Setting,
): Problem | undefined {
  const uses = usesOf(unknown, text)
  if (uses.length === 0) return undefined
  return didYouMean(message, uses, corrections(unknown, uses[0].keyspace, statement, setting))
}
