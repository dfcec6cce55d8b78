import { toErrorData } from '../../src-engine/errors'

/** Control characters, line and paragraph separators, and the marks that reorder the text after them. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

/** The text on one line, with an escape in place of each character that could drive a terminal. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character: string): string =>
      SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** `located` says whether a line of the script means anything to the reader. A syntax error names its own. */
export function describeError(error: unknown, located: boolean = true): string {
  const { code, message, position } = toErrorData(error)
  if (code === 'syntax') return printable(message)
  return `Error${located && position ? ` at line ${position.line}` : ''}: ${printable(message)}`
}
