import { tokenize } from '../../cql'
import type { TokenKind } from '../../cql'
import type { Span, StatementToCheck } from './model'

export interface Word extends Span {
  readonly kind: TokenKind
  /** A name as the schema stores it, a string's content, and anything else as written. */
  readonly value: string
  /** What the grammar matches: a bare word in lowercase, or a symbol. Otherwise empty. */
  readonly key: string
}

const BARE: readonly TokenKind[] = ['keyword', 'type', 'name']
const CONSTANTS: readonly TokenKind[] = ['string', 'number', 'boolean', 'uuid', 'blob', 'duration']
const OPENERS: readonly string[] = ['(', '[', '{']
const CLOSERS: readonly string[] = [')', ']', '}']
const BEFORE_VALUE: readonly string[] = ['=', '<', '<=', '>', '>=', '!=', '+=', '-=', '(', ',', 'contains', 'like']
const AFTER_WHERE: readonly string[] = ['group', 'order', 'per', 'limit', 'allow', 'if', ';']

export function isName({ kind }: Word): boolean {
  return kind === 'quoted-name' || BARE.includes(kind)
}

export function isConstant({ kind }: Word): boolean {
  return CONSTANTS.includes(kind)
}

export function spanOf(first: Span, last: Span = first): Span {
  return { from: first.from, to: last.to }
}

function readWord(kind: TokenKind, source: string): Pick<Word, 'value' | 'key'> {
  if (kind === 'symbol' || BARE.includes(kind)) return { value: source.toLowerCase(), key: source.toLowerCase() }
  if (kind !== 'string' && kind !== 'quoted-name') return { value: source, key: '' }
  const [quote] = source
  return { value: quote === '$' ? source.slice(2, -2) : source.slice(1, -1).replaceAll(quote + quote, quote), key: '' }
}

/** Finds the parts of a statement in its text, since neither the syntax tree nor the engine's refusals hold places. */
export class StatementText {
  /** Without comments. There is at least one. */
  readonly words: readonly Word[]
  private readonly offset: number

  constructor(private readonly statement: StatementToCheck) {
    const { text } = statement
    const offset = (this.offset = statement.position.offset)
    const tokens = tokenize(text).filter(({ kind, unterminated }) => kind !== 'comment' || unterminated)
    this.words = tokens.map(({ kind, start, end }) => ({
      kind,
      from: offset + start,
      to: offset + end,
      ...readWord(kind, text.slice(start, end)),
    }))
  }

  /** The statement's opening words, which stand for all of it. */
  get head(): Span {
    const { words } = this
    return spanOf(words[0], ['create', 'alter', 'drop'].includes(words[0].key) ? words.at(1) : undefined)
  }

  /** Where a further clause would go. */
  get end(): number {
    return (this.words.findLast(({ key }) => key !== ';') ?? this.words[0]).to
  }

  /** The word at an offset, or else the next or the last. */
  wordAt(offset: number): Word {
    return this.words.find(({ to }) => to > offset) ?? this.words[this.words.length - 1]
  }

  /** The names before the first bracket or WITH: those of what a CREATE would make. */
  get openingNames(): string[] {
    const end = this.words.findIndex(({ key }) => ['(', 'with', 'as'].includes(key))
    return this.words.slice(0, end < 0 ? undefined : end).map(({ value }) => value)
  }

  /** Each relation of the first WHERE clause. */
  get relations(): Span[] {
    const { words } = this
    const found: Span[] = []
    let first = words.findIndex(({ key }) => key === 'where') + 1
    for (let place = first; first > 0 && place < words.length; place = this.closing(place) + 1) {
      const last = this.closing(place)
      const next = words.at(last + 1)?.key ?? ';'
      if (place === first || (next !== 'and' && !AFTER_WHERE.includes(next))) continue
      found.push(spanOf(words[first], words[last]))
      if (next !== 'and') break
      first = last + 2
      place = last + 1
    }
    return found
  }

  /** The constants, collection literals and function calls outside a selection, each as a whole. */
  get values(): Span[] {
    const { words } = this
    const found: Span[] = []
    const isQuery = words.some(({ key }) => key === 'select')
    for (let place = isQuery ? words.findIndex(({ key }) => key === 'from') : 1; place < words.length; place++) {
      const word = words[place]
      const startsValue = BEFORE_VALUE.includes(words[place - 1].key)
      const isCall = startsValue && isName(word) && words.at(place + 1)?.key === '('
      if (!isCall && !isConstant(word) && word.key !== '{' && !(startsValue && word.key === '[')) continue
      place = this.closing(isCall ? place + 1 : place)
      found.push(spanOf(word, words[place]))
    }
    return found
  }

  isBlankBetween(from: number, to: number): boolean {
    return this.statement.text.slice(from - this.offset, to - this.offset).trim() === ''
  }

  /** The text with a marker in place of each span. They must be in order. */
  withMarkers(spans: readonly Span[]): string {
    const starts = [0, ...spans.map(({ to }) => to - this.offset)]
    const ends = spans.map(({ from }) => from - this.offset)
    return starts.map((start, place) => this.statement.text.slice(start, ends.at(place))).join(' ? ')
  }

  /** The place of the bracket that closes the one at `place`, or `place` itself if there is none there. */
  private closing(place: number): number {
    let depth = 0
    for (let at = place; at < this.words.length; at++) {
      const { key } = this.words[at]
      depth += OPENERS.includes(key) ? 1 : CLOSERS.includes(key) ? -1 : 0
      if (depth <= 0) return at
    }
    return this.words.length - 1
  }
}
