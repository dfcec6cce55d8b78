import { toErrorData } from '../../src-engine/errors'
import { printable } from '../../src-engine/plan/show'

/** `located` says whether a line of the script means anything to the reader. A syntax error names its own. */
export function describeError(error: unknown, located: boolean = true): string {
  const { code, message, position } = toErrorData(error)
  if (code === 'syntax') return printable(message)
  return `Error${located && position ? ` at line ${position.line}` : ''}: ${printable(message)}`
}
