import { expectationAfter, isName, scanPastComments, type Expectation, type QualifiedName, type Step } from '../cql'
import { findTable, type Schema, type TableDefinition } from '../schema'
import { nameOf, type Place } from './place'

/** What is known of the statement at the cursor. */
export interface Context extends Expectation {
  /** The statement's start, as the parser was given it. */
  readonly start: string
  readonly schema: Schema
  /** For names without one: that of the statement's own subject, or else the one in use. */
  readonly keyspace: string | undefined
  /** The first word, in lowercase. In a batch or after EXPLAIN, that of the inner statement, as with `steps`. */
  readonly verb: string
  /** What CREATE, ALTER or DROP acts on: `keyspace`, `table`, `view`, `type` or `index`. */
  readonly object: string | undefined
  /** Whether the statement names the table that it reads or changes, before the cursor or after it. */
  readonly namesTable: boolean
  /** That table, if it exists. */
  readonly table: TableDefinition | undefined
}

const INNER_VERBS: ReadonlySet<string> = new Set(['select', 'insert', 'update', 'delete'])
const OBJECTS: readonly string[] = ['keyspace', 'table', 'view', 'type', 'index']
const STATEMENT_ENDS: ReadonlySet<string> = new Set([...INNER_VERBS, ';', 'apply', 'create', 'alter', 'drop'])

export function contextAt({ before, after, keyspace: inUse }: Place, schema: Schema): Context {
  // People name the table first, and come back for the columns.
  const start = before.replace(/\b(select\s+)(?=from\b)/i, '$1* ')
  const expectation = expectationAfter(start)
  const all = expectation.steps
  const inner = all[0]?.key === 'create' ? 0 : all.map(({ key }) => INNER_VERBS.has(key)).lastIndexOf(true)
  const steps = all.slice(Math.max(0, inner))
  const verb = steps[0]?.key ?? ''
  const words = steps.slice(1, 3).map(({ key }) => (key === 'columnfamily' ? 'table' : key))
  const object = ['create', 'alter', 'drop'].includes(verb) ? OBJECTS.find((word) => words.includes(word)) : undefined

  const own = object === undefined ? undefined : namedIn(steps, `a ${object} name`)
  const keyspace = own?.keyspace ?? inUse
  const name = namedIn(steps, 'a table name') ?? tableAhead(after)
  const home = name?.keyspace ?? keyspace
  const table = name && home !== undefined ? findTable(schema, home, name.name) : undefined
  return { ...expectation, steps, start, schema, keyspace, verb, object, namesTable: name !== undefined, table }
}

/** The first name in that role, with its keyspace if it has one. */
export function namedIn(steps: readonly Step[], role: string): QualifiedName | undefined {
  const at = steps.findIndex((step) => step.role === role)
  if (at < 0) return undefined
  if (steps[at + 1]?.key !== '.') return { keyspace: undefined, name: steps[at].text }
  return { keyspace: steps[at].text, name: steps[at + 2]?.text ?? '' }
}

/** The name before the dot that the cursor follows. */
export function qualifier({ steps }: Context): string | undefined {
  return steps.at(-1)?.key === '.' ? steps.at(-2)?.text : undefined
}

export function hasPassed({ steps }: Context, key: string): boolean {
  return steps.some((step) => step.key === key)
}

function tableAhead(text: string): QualifiedName | undefined {
  let lexeme = scanPastComments(text, 0)
  while (lexeme.key !== 'from') {
    if (lexeme.kind === 'end' || STATEMENT_ENDS.has(lexeme.key)) return undefined
    lexeme = scanPastComments(text, lexeme.end)
  }
  const first = scanPastComments(text, lexeme.end)
  if (!isName(first)) return undefined
  const dot = scanPastComments(text, first.end)
  if (dot.key !== '.') return { keyspace: undefined, name: nameOf(text, first) }
  const second = scanPastComments(text, dot.end)
  return isName(second) ? { keyspace: nameOf(text, first), name: nameOf(text, second) } : undefined
}
