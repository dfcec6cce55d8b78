import stringWidth from 'string-width'
import type { Completion, CompletionOption } from '../../../src-engine/complete'
import { printable } from '../../../src-engine/plan/show'

/** What Tab does: it puts text in place of the word at the cursor, or else lists the choices, if there are any. */
export type TabAction = { readonly from: number; readonly to: number; readonly insert: string } | { list: string[] }

/** By its start, or by the start of its last part, as `SASI` finds a class and `zips` finds `geo.zips`. */
function matches({ label }: CompletionOption, typed: string): boolean {
  const [name, start] = [label, typed].map((text) => text.replaceAll('"', '').toLowerCase())
  return name.startsWith(start) || name.startsWith(start, name.lastIndexOf('.') + 1)
}

function commonStart(texts: readonly string[]): string {
  const [first, ...others] = texts.map((text) => [...text])
  const differs = (letter: string, at: number): boolean =>
    others.some((other) => other[at]?.toLowerCase() !== letter.toLowerCase())
  const end = first.findIndex(differs)
  return first.slice(0, end < 0 ? undefined : end).join('')
}

export function tabAction(text: string, cursor: number, { from, to, options }: Completion): TabAction {
  const typed = text.slice(from, cursor)
  // A line editor cannot show a name that has control characters, and eighty functions would bury the columns.
  const found = options.filter((option) => {
    const shown = printable(option.insert) === option.insert && (typed !== '' || option.kind !== 'function')
    return shown && matches(option, typed)
  })
  if (found.length === 0) return { list: [] }
  if (found.length === 1) {
    const [{ insert, kind }] = found
    return { from, to, insert: kind === 'keyword' && !/\s/.test(text.charAt(to)) ? `${insert} ` : insert }
  }
  const insert = commonStart(found.map((option) => option.insert))
  const extended = insert.length > typed.length && insert.toLowerCase().includes(typed.toLowerCase())
  return extended ? { from, to: cursor, insert } : { list: found.map(({ label }) => label) }
}

/** Lines of a screen that is `width` wide, to be read down each column. */
export function inColumns(items: readonly string[], width: number): string[] {
  const pitch = Math.max(...items.map((item) => stringWidth(item))) + 2
  const height = Math.ceil(items.length / Math.max(1, Math.floor(width / pitch)))
  return Array.from({ length: height }, (_, line) =>
    items
      .filter((__, at) => at % height === line)
      .map((item) => item + ' '.repeat(pitch - stringWidth(item)))
      .join('')
      .trimEnd(),
  )
}
