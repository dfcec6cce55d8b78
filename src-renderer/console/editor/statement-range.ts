import type { ScriptStatement } from '../../../src-engine/cql'
import type { StatementToCheck } from '../../../src-engine/query/calls/check-api'

export interface TextRange {
  readonly from: number
  readonly to: number
}

export function rangeOf({ position, text }: ScriptStatement): TextRange {
  return { from: position.offset, to: position.offset + text.length }
}

/**
 * The statement that a cursor means: the one around it, or else one on its line. On a line between two statements, it
 * is the one above, unless the line is a comment with no blank line between it and the statement below.
 */
export function statementAt(
  script: string,
  statements: readonly ScriptStatement[],
  cursor: number,
): TextRange | undefined {
  const place = statements.findLastIndex(({ position }: ScriptStatement) => position.offset < cursor)
  const before = place >= 0 ? rangeOf(statements[place]) : undefined
  const after = place + 1 < statements.length ? rangeOf(statements[place + 1]) : undefined
  if (!before || !after) return before ?? after
  if (cursor <= before.to) return before
  if (!script.slice(cursor, after.from).includes('\n')) return after
  if (!script.slice(before.to, cursor).includes('\n')) return before
  const fromLineStart = script.slice(script.lastIndexOf('\n', cursor - 1), after.from)
  return /\n[ \t]*\n/.test(fromLineStart) ? before : after
}

/** To put before the part of a script that starts at `from`, so that the engine's lines and columns are the editor's. */
export function blanksBefore(script: string, from: number): string {
  const lines = script.slice(0, from).split('\n')
  return '\n'.repeat(lines.length - 1) + ' '.repeat(lines[lines.length - 1].length)
}

/** Whether it may change the schema or the keyspace that later statements find. */
export function setsScene({ text }: ScriptStatement): boolean {
  return /^(use|create|alter|drop)\b/i.test(text)
}

/** The statements that are `wanted`, with those before them that may change what they find. */
export function toCheck(
  statements: readonly ScriptStatement[],
  wanted: (statement: ScriptStatement) => boolean,
): StatementToCheck[] {
  return statements.slice(0, statements.findLastIndex(wanted) + 1).flatMap((statement: ScriptStatement) => {
    const { text, position } = statement
    if (wanted(statement)) return [{ text, position }]
    return setsScene(statement) ? [{ text, position, quiet: true }] : []
  })
}
