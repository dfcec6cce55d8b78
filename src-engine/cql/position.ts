import type { TextPosition } from '../errors'
import { BYTE_ORDER_MARK } from './scanner'

export const START_OF_TEXT: TextPosition = { offset: 0, line: 1, column: 1 }

/**
 * The position of `text[to]`, given that of `text[from]`. LF, CRLF and a lone CR each end a line, and a leading byte
 * order mark takes no column.
 */
export function advancePosition(position: TextPosition, text: string, from: number, to: number): TextPosition {
  let { line, column } = position
  for (let index = from === 0 && text[0] === BYTE_ORDER_MARK ? 1 : from; index < to; index++) {
    const code = text.charCodeAt(index)
    if (code === 0x0a || (code === 0x0d && text.charCodeAt(index + 1) !== 0x0a)) {
      line++
      column = 1
    } else {
      column++
    }
  }
  return { offset: position.offset + to - from, line, column }
}
