/** Control characters, line and paragraph separators, the marks that reorder the text after them, and what XML bars. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

/** The text on one line, with a JSON escape in place of each character that could drive a terminal or hide text. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character: string): string =>
      SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
