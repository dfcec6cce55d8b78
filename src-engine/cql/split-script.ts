import type { TextPosition } from '../errors'
import { advancePosition, START_OF_TEXT } from './position'
import { scanPastComments } from './scanner'

export interface ScriptStatement {
  /** From its first token to its semicolon, or to its last token if it has none. */
  readonly text: string
  /** Where `text` starts in the script. */
  readonly position: TextPosition
  /** Whether a semicolon ends it. Only a script's last statement can be incomplete, and a prompt then reads on. */
  readonly complete: boolean
}

/**
 * Cuts any text into statements in one pass, and never throws. Comments between statements and empty statements are
 * left out. A comment that is never closed is kept, so that parsing reports what it swallowed.
 */
export function splitScript(script: string): ScriptStatement[] {
  const statements: ScriptStatement[] = []
  let position = START_OF_TEXT
  let current = scanPastComments(script, 0)
  while (current.kind !== 'end') {
    if (current.key === ';') {
      current = scanPastComments(script, current.end)
      continue
    }
    const start = current.start
    let end = start
    let begun = false
    let inBatch = false
    let complete = false
    while (!complete && current.kind !== 'end') {
      // All three words are reserved, so they mean nothing else.
      if (current.key === 'begin') begun = true
      else if (current.key === 'batch') inBatch = begun
      else if (current.key === 'apply') begun = inBatch = false
      complete = current.key === ';' && !inBatch
      end = current.end
      current = scanPastComments(script, end)
    }
    position = advancePosition(position, script, position.offset, start)
    statements.push({ text: script.slice(start, end), position, complete })
  }
  return statements
}
