import { printable } from './printable'

/** From here on, a character may be drawn as wide as two letters. */
const FIRST_WIDE = 0x1100

/** No less than the cells that the text takes in a monospaced font. */
export function columnsOf(text: string): number {
  let columns = 0
  for (const character of text) columns += (character.codePointAt(0) ?? 0) >= FIRST_WIDE && character !== '…' ? 2 : 1
  return columns
}

function fittingStart(text: string, columns: number): string {
  let start = ''
  let used = 0
  for (const character of text) {
    used += columnsOf(character)
    if (used > columns) break
    start += character
  }
  return start
}

/** Printable lines that fit `columns`, broken at spaces where they can be. The last ends in "…" if text was cut. */
export function wrap(text: string, columns: number, mostLines: number): string[] {
  const lines: string[] = []
  let rest = printable(text)
  while (rest !== '') {
    const start = fittingStart(rest, columns)
    if (start === rest) return [...lines, rest]
    if (lines.length === mostLines - 1) return [...lines, `${fittingStart(rest, columns - 1)}…`]
    const space = rest.lastIndexOf(' ', start.length)
    const broken = space > start.length / 3
    lines.push(broken ? rest.slice(0, space) : start)
    rest = rest.slice(broken ? space + 1 : start.length)
  }
  return lines
}
