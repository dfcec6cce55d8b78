import { scan, scanPastComments, splitScript, unquote, type Lexeme } from '../cql'

/** Where the cursor is in a script. */
export interface Place {
  readonly from: number
  readonly to: number
  /** What the cursor is in. An `open-string` lacks its closing quote. */
  readonly within: 'word' | 'quoted-name' | 'string' | 'open-string'
  /** The cursor's statement, up to the word or the string. */
  readonly before: string
  /** The script after the word. */
  readonly after: string
  /** As the last USE before the statement leaves it. */
  readonly keyspace: string | undefined
}

type Span = Pick<Place, 'from' | 'to' | 'within'>

/** Undefined in a comment, a number or anything else that is never completed. */
export function placeAt(text: string, offset: number, keyspace: string | undefined): Place | undefined {
  const span = spanAt(text, offset)
  if (!span) return undefined
  const start = span.within.endsWith('string') ? span.from - 1 : span.from
  const statements = splitScript(text.slice(0, start))
  const own = statements.at(-1)?.complete === false ? statements.pop() : undefined
  for (const statement of statements) keyspace = usedKeyspace(statement.text) ?? keyspace
  return { ...span, before: text.slice(own?.position.offset ?? start, start), after: text.slice(span.to), keyspace }
}

function spanAt(text: string, offset: number): Span | undefined {
  let lexeme = scan(text, 0)
  while (lexeme.end < offset) lexeme = scan(text, lexeme.end)
  const { kind, start, end, unterminated } = lexeme
  const between: Span = { from: offset, to: offset, within: 'word' }
  if (start >= offset || kind === 'end') return between
  const behind = offset === end && !unterminated
  switch (kind) {
    case 'word':
    case 'boolean':
      return { from: start, to: end, within: 'word' }
    case 'symbol':
      return behind ? between : undefined
    case 'comment':
      return behind && text[start + 1] === '*' ? between : undefined
    case 'quoted-name':
      return { from: start, to: closes(text, lexeme, offset) ? end : offset, within: kind }
    case 'string':
      if (behind || text[start] === '$') return undefined
      return closes(text, lexeme, offset)
        ? { from: start + 1, to: end - 1, within: 'string' }
        : { from: start + 1, to: offset, within: 'open-string' }
    default:
      return undefined
  }
}

/** A quote that was just opened pairs with the next one in the script, which is not its own. */
function closes(text: string, { end, unterminated }: Lexeme, offset: number): boolean {
  return !unterminated && /^[\w.]*$/.test(text.slice(offset, Math.max(offset, end - 1)))
}

/** The name that a word or a closed quoted name stands for. */
export function nameOf(text: string, lexeme: Lexeme): string {
  return lexeme.kind === 'quoted-name' ? unquote(text, lexeme) : lexeme.key
}

function usedKeyspace(statement: string): string | undefined {
  const first = scanPastComments(statement, 0)
  return first.key === 'use' ? nameOf(statement, scanPastComments(statement, first.end)) : undefined
}
