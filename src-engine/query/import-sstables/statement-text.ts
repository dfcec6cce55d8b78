import { isName, scan, scanPastComments, unquote } from '../../cql'
import type { Lexeme } from '../../cql'
import { MAX_TOKENS, overLimit } from '../../limits'

// What can be told of a statement from its words alone, also where Sibyl's grammar refuses it.

export type Subject = 'keyspace' | 'type' | 'table' | 'index' | 'view'

const SUBJECTS: ReadonlyMap<string, Subject> = new Map([
  ['keyspace', 'keyspace'],
  ['schema', 'keyspace'],
  ['type', 'type'],
  ['table', 'table'],
  ['columnfamily', 'table'],
  ['index', 'index'],
  ['view', 'view'],
])

/** A look-ahead is tried only once, which keeps the time linear. */
const COMMENTED_TABLE = /^(?=[^]*\*\/$)(\/\*\s*Warning: Table (?=.* legacy API)[^]*?)(CREATE TABLE[^]*)\*\/$/

export interface StatementOutline {
  readonly verb: string
  /** Undefined unless it changes a keyspace, a type, a table, an index or a view. */
  readonly subject: Subject | undefined
  /** For an index or a view, that of its table. */
  readonly keyspace: string | undefined
  readonly name: string
  /** The table of an index or a view. */
  readonly base: string | undefined
  readonly isCompact: boolean
  readonly maskedColumns: readonly string[]
  /** Without COMPACT STORAGE and masks. */
  readonly text: string
}

export function wordsOf(text: string): Lexeme[] {
  const words: Lexeme[] = []
  for (let word = scanPastComments(text, 0); word.kind !== 'end'; word = scanPastComments(text, word.end))
    if (words.push(word) > MAX_TOKENS) throw overLimit('A statement of a schema', MAX_TOKENS, 'tokens')
  return words
}

export function nameOf(text: string, word: Lexeme | undefined): string {
  return word?.kind === 'quoted-name' ? unquote(text, word) : (word?.key ?? '')
}

/** The script with each COMPACT STORAGE table taken out of the comment in which Cassandra prints it. Lines keep their numbers. */
export function withCompactTables(script: string): string {
  let [plain, done] = ['', 0]
  for (let word = scan(script, 0); word.kind !== 'end'; word = scan(script, word.end)) {
    const [, warning, statements] =
      (word.kind === 'comment' && COMMENTED_TABLE.exec(script.slice(word.start, word.end))) || []
    if (!statements) continue
    plain += script.slice(done, word.start) + warning.replace(/[^\n]/g, '') + statements
    done = word.end
  }
  return plain + script.slice(done)
}

export function outlineOf(text: string): StatementOutline {
  const words = wordsOf(text)
  const key = (at: number): string | undefined => words[at]?.key
  const qualified = (at: number): (string | undefined)[] =>
    key(at + 1) === '.' ? [nameOf(text, words[at]), nameOf(text, words[at + 2])] : [undefined, nameOf(text, words[at])]

  const verb = key(0) ?? ''
  let at = key(1) === 'custom' || key(1) === 'materialized' ? 2 : 1
  const subject = ['create', 'alter', 'drop'].includes(verb) ? SUBJECTS.get(key(at++) ?? '') : undefined
  while (['if', 'not', 'exists'].includes(key(at) ?? '')) at++
  const [ownKeyspace, name = ''] = key(at) === 'on' ? [] : qualified(at)
  const joint = verb === 'create' && subject === 'index' ? 'on' : verb === 'create' && subject === 'view' ? 'from' : ''
  const [baseKeyspace, base] = joint ? qualified(words.findIndex((word) => word.key === joint) + 1) : []
  const keyspace = subject === 'keyspace' ? name : (baseKeyspace ?? ownKeyspace)

  const cuts: [first: number, last: number][] = []
  const maskedColumns: string[] = []
  let isCompact = false
  let column = ''
  for (let place = at, depth = 0; subject === 'table' && place < words.length; place++) {
    const word = key(place)
    if (word === '(' || word === '<') depth++
    if (word === ')' || word === '>') depth--
    if (word === 'add' || (depth === 1 && (word === '(' || word === ','))) column = nameOf(text, words[place + 1])
    if (word === 'masked' && key(place + 1) === 'with' && place > at + 2 && (depth === 1 || column !== '')) {
      maskedColumns.push(column)
      cuts.push([place, (place = endOfMask(words, place + 2))])
    } else if (verb === 'create' && depth === 0 && word === 'compact' && key(place + 1) === 'storage') {
      isCompact = true
      cuts.push(key(place + 2) === 'and' ? [place, place + 2] : [place - 1, place + 1])
    }
  }
  const plain = cuts.reduceRight(
    (rest, [first, last]) => `${rest.slice(0, words[first].start)} ${rest.slice(words[last].end)}`,
    text,
  )
  return { verb, subject, keyspace, name, base, isCompact, maskedColumns, text: plain }
}

/** The last word of DEFAULT, or of a function's call. */
function endOfMask(words: readonly Lexeme[], first: number): number {
  let at = first
  if (words[at]?.key === 'default' || !words[at] || !isName(words[at])) return Math.min(at, words.length - 1)
  for (let depth = 0; ++at < words.length - 1;) {
    if (words[at].key === '(') depth++
    if (words[at].key === ')' && --depth === 0) break
  }
  return Math.min(at, words.length - 1)
}
