import { SibylError, unsupported, type TextPosition } from '../errors'
import { overLimit } from '../limits'
import type { Marker, QualifiedName } from './ast'
import { advancePosition } from './position'
import { isName, scanPastComments, unquote, type Lexeme } from './scanner'
import { RESERVED_WORDS } from './words'

/** How deep values, types, selectors and bracketed relations may nest. Each operator in a chain is a level. */
export const MAX_NESTING_DEPTH = 100

/** Of any list but one of values. Checking columns, relations or assignments compares each with the others. */
const MOST_ITEMS = 10_000

const LONGEST_EXCERPT = 40

/**
 * The parser's place in one statement. Words are matched in lowercase. Whatever `accept` tries in vain at one place is
 * remembered, so that a syntax error lists all that could have stood there. `at` and `peek` leave no such trace.
 */
export class Cursor {
  current: Lexeme
  readonly markers: (string | undefined)[] = []
  private readonly tried: string[] = []
  private triedCount: number = 0
  private passedEnd: number = 0
  private depth: number = 0
  /** The deepest level in the part of the tree that the innermost `chain` is measuring. */
  private deepest: number = 0

  constructor(
    private readonly text: string,
    private readonly origin: TextPosition,
  ) {
    this.current = scanPastComments(text, 0)
  }

  /** Moves past the current lexeme, and returns it. */
  advance(): Lexeme {
    const passed = this.current
    if (passed.unterminated) throw this.unexpected()
    // Cassandra's lexer takes these letters for the start of -NaN, -Infinity or a negative duration, and then fails.
    if (passed.key === '-' && /[nNiIP]/.test(this.text.charAt(passed.end))) {
      throw this.error(`put a space between '-' and ${this.describe(this.peek(1))}, as Cassandra needs one there`)
    }
    this.current = scanPastComments(this.text, passed.end)
    this.triedCount = 0
    this.passedEnd = passed.end
    return passed
  }

  /** The text from an offset to the end of the last lexeme that was passed. */
  textSince(start: number): string {
    return this.text.slice(start, this.passedEnd)
  }

  peek(distance: number): Lexeme {
    let found = this.current
    for (let step = 0; step < distance; step++) found = scanPastComments(this.text, found.end)
    return found
  }

  /** The first of `keys` that lies `distance` lexemes ahead or further. */
  search(keys: readonly string[], distance: number): string | undefined {
    let found = this.peek(distance)
    while (found.kind !== 'end' && !keys.includes(found.key)) found = scanPastComments(this.text, found.end)
    return found.kind === 'end' ? undefined : found.key
  }

  at(key: string): boolean {
    return this.current.key === key
  }

  accept(key: string): boolean {
    if (this.current.key !== key) {
      this.tried[this.triedCount++] = key
      return false
    }
    this.advance()
    return true
  }

  expect(key: string): void {
    if (!this.accept(key)) throw this.unexpected()
  }

  /** Takes words such as IF NOT EXISTS. Once the first is there, the rest must follow. */
  acceptPhrase(first: string, ...rest: string[]): boolean {
    if (!this.accept(first)) return false
    for (const key of rest) this.expect(key)
    return true
  }

  acceptOneOf<Key extends string>(keys: readonly Key[]): Key | undefined {
    return keys.find((key: Key): boolean => this.accept(key))
  }

  expectOneOf<Key extends string>(keys: readonly Key[]): Key {
    const key = this.acceptOneOf(keys)
    if (key === undefined) throw this.unexpected()
    return key
  }

  /** `what` describes it in a syntax error: "a column name". */
  name(what: string): string {
    if (!isName(this.current)) {
      if (this.at('?')) throw this.unexpected(what, `Bind variables cannot be used for ${what.replace(/^an? /, '')}s`)
      const reserved = RESERVED_WORDS.has(this.source(this.current).toLowerCase())
      throw this.unexpected(what, reserved ? 'A reserved word is a name only in double quotes' : undefined)
    }
    const name = this.advance()
    return name.kind === 'word' ? name.key : unquote(this.text, name)
  }

  qualifiedName(what: string): QualifiedName {
    const first = this.name(what)
    if (!this.at('.')) return { keyspace: undefined, name: first }
    this.advance()
    return { keyspace: first, name: this.name(what) }
  }

  string(what: string): string {
    if (this.current.kind !== 'string') throw this.unexpected(what)
    return unquote(this.text, this.advance())
  }

  /** Takes `?` or `:name` if one is there, and gives it the next place. */
  acceptMarker(): Marker | undefined {
    if (!this.at('?') && !this.at(':')) return undefined
    const name = this.advance().key === ':' ? this.name('a marker name') : undefined
    return { kind: 'marker', index: this.markers.push(name) - 1, name }
  }

  /** One item or more. */
  separated<Item>(separator: string, parseItem: (cursor: Cursor) => Item, most: number = MOST_ITEMS): Item[] {
    const items = [parseItem(this)]
    while (this.accept(separator)) this.checkCount(items.push(parseItem(this)), most)
    return items
  }

  /** `(a, b)`, with one item or more. */
  parenthesized<Item>(parseItem: (cursor: Cursor) => Item): Item[] {
    this.expect('(')
    const items = this.separated(',', parseItem)
    this.expect(')')
    return items
  }

  /** Items with commas between, or none, between two brackets. */
  bracketed<Item>(open: string, close: string, parseItem: (cursor: Cursor) => Item, most?: number): Item[] {
    this.expect(open)
    if (this.accept(close)) return []
    const items = this.separated(',', parseItem, most)
    this.expect(close)
    return items
  }

  /** Call it after each item of a list. */
  checkCount(count: number, most: number = MOST_ITEMS, subject: string = 'This list', unit: string = 'items'): void {
    if (count > most)
      throw new SibylError('invalid', overLimit(subject, most, unit).message, this.position(this.current))
  }

  /** Every rule that can reach itself goes through here, so that no text can exhaust the stack. */
  nested<Result>(parse: (cursor: Cursor) => Result): Result {
    this.reach(++this.depth)
    const result = parse(this)
    this.depth--
    return result
  }

  /**
   * For a tree that grows at its root, as in `a + b + c` and `a.b.c`. `extend` gives the new root, or undefined at the
   * end. Each step pushes all that came before it a level down, so no walk of the tree can exhaust the stack either.
   */
  chain<Node>(parseFirst: (cursor: Cursor) => Node, extend: (cursor: Cursor, root: Node) => Node | undefined): Node {
    const outside = this.deepest
    this.deepest = this.depth
    let root = parseFirst(this)
    for (let next: Node | undefined; (next = extend(this, root)) !== undefined; root = next)
      this.reach(this.deepest + 1)
    this.deepest = Math.max(outside, this.deepest)
    return root
  }

  private reach(level: number): void {
    if (level > MAX_NESTING_DEPTH) throw this.error(`nesting is limited to ${MAX_NESTING_DEPTH} levels`)
    this.deepest = Math.max(this.deepest, level)
  }

  source({ start, end }: Lexeme): string {
    return this.text.slice(start, end)
  }

  position(where: Lexeme): TextPosition {
    return advancePosition(this.origin, this.text, 0, where.start)
  }

  unsupported(what: string, where: Lexeme = this.current): SibylError {
    return unsupported(what, this.position(where))
  }

  error(problem: string, where: Lexeme = this.current): SibylError {
    const position = this.position(where)
    const message = `Syntax error at line ${position.line}, column ${position.column}: ${problem}`
    return new SibylError('syntax', message, position)
  }

  /** The error for the current lexeme. `what` describes one more thing that was expected. */
  unexpected(what?: string, hint?: string): SibylError {
    const { kind, start, unterminated } = this.current
    if (unterminated) {
      const closer = kind === 'comment' ? '*/' : this.text[start] === '$' ? '$$' : this.text[start]
      return this.error(`found a ${kind.replace('-', ' ')} that never ends, expected a closing ${closer}`)
    }
    const expected = [...new Set(this.tried.slice(0, this.triedCount))].map(spellKey)
    if (what !== undefined) expected.push(what)
    const last = expected.pop()
    const list = expected.length > 0 ? `${expected.join(', ')} or ${last}` : last
    return this.error(`found ${this.describe(this.current)}, expected ${list}${hint === undefined ? '' : `. ${hint}`}`)
  }

  /** As an error names what it found. */
  describe(lexeme: Lexeme): string {
    const { kind } = lexeme
    if (kind === 'end') return 'the end of the statement'
    const source = this.source(lexeme)
    if (kind === 'invalid' && !/^[!-~]$/.test(source)) {
      const codePoint = `U+${(source.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`
      return /[\p{C}\p{Z}]/u.test(source) ? `the character ${codePoint}` : `'${source}' (${codePoint})`
    }
    const excerpt = source.length > LONGEST_EXCERPT ? `${source.slice(0, LONGEST_EXCERPT)}...` : source
    if (kind === 'string') return `the string ${excerpt}`
    return kind === 'quoted-name' ? `the name ${excerpt}` : `'${excerpt}'`
  }
}

function spellKey(key: string): string {
  return /^[a-z]/.test(key) ? key.toUpperCase() : `'${key}'`
}

export function parseColumnName(cursor: Cursor): string {
  return cursor.name('a column name')
}

export function parseTableName(cursor: Cursor): QualifiedName {
  return cursor.qualifiedName('a table name')
}

export function parseFieldName(cursor: Cursor): string {
  return cursor.name('a field name')
}

export function acceptTableWord(cursor: Cursor): boolean {
  return cursor.accept(cursor.at('columnfamily') ? 'columnfamily' : 'table')
}
