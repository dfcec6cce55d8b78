import { readFileSync } from 'node:fs'
import { SibylError } from '../../src-engine/errors'

export interface Outcome {
  /** `ok`, or an error's code. */
  readonly code: string
  /** For an expected outcome, a part of the error's message. */
  readonly text: string
}

export interface Answer {
  readonly cql: string
  readonly expected: Outcome
}

/**
 * Reads a file of statements, one a line, with the answers that a Cassandra 5.0.9 node gave. A line `! code: text`
 * under a statement is the error; without one, it succeeded. A line `~ code: text` or `~ ok` is Sibyl's answer where
 * that differs by design. `#` starts a heading.
 */
export function readAnswers(file: URL): Answer[] {
  const answers: { cql: string; expected: Outcome }[] = []
  for (const line of readFileSync(file, 'utf8').split(/\r?\n/)) {
    const verdict = /^[!~] ([a-z-]+)(?:: (.*))?$/.exec(line)
    if (verdict) answers[answers.length - 1].expected = { code: verdict[1], text: verdict[2] ?? '' }
    else if (line !== '' && !line.startsWith('#')) answers.push({ cql: line, expected: { code: 'ok', text: '' } })
  }
  return answers
}

/** Anything thrown that is not a `SibylError` is passed on. */
export function outcomeOf(action: () => unknown): Outcome {
  try {
    action()
    return { code: 'ok', text: '' }
  } catch (error) {
    if (error instanceof SibylError) return { code: error.code, text: error.message }
    throw error
  }
}
