import type { ErrorData } from '../../../src-engine/errors'
import { countOf } from '../../../src-engine/plan'

/** What to say of a script of `total` statements that stopped after `done` of them. */
export function failureText({ code, message }: ErrorData, done: number, total: number): string {
  const cause =
    code === 'cancelled' ? 'Cancelled' : total === 1 ? message : `Statement ${done + 1} of ${total} failed: ${message}`
  const sentence = cause.replace(/\.?$/, '.')
  if (done === 0) return sentence
  const stand = done === 1 ? 'has run and stands' : 'have run and stand'
  return `${sentence} ${countOf(done, 'statement')} ${stand}. The form now has only what is left to do.`
}
