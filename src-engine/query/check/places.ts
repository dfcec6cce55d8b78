import { parseStatement } from '../../cql'
import { SibylError } from '../../errors'
import type { Span } from './model'
import { attempt } from './rehearsal'
import type { Rehearsal, Setting } from './rehearsal'
import { isConstant, spanOf } from './statement-text'
import type { StatementText } from './statement-text'

/** A longer statement is not compiled again and again to find its faulty value. */
const MOST_WORDS_SEARCHED = 20_000

/**
 * The value that a statement is refused for, if one is to blame. A marker fits any type, so it is the first value whose
 * replacement by a marker, along with all those before it, takes the refusal away.
 */
export function faultyValue(rehearsal: Rehearsal, text: StatementText, setting: Setting): Span | undefined {
  if (text.words.length > MOST_WORDS_SEARCHED) return undefined
  const { values } = text
  const refusalWith = (count: number): SibylError | undefined => {
    const outcome = attempt(() =>
      rehearsal.compile(parseStatement(text.withMarkers(values.slice(0, count))).statement, setting),
    )
    return outcome instanceof SibylError ? outcome : undefined
  }
  const original = refusalWith(0)?.message
  const last = refusalWith(values.length)
  // A refusal that quotes a whole relation changes with its value, though the value is not at fault.
  const isCured = (refusal: SibylError | undefined): boolean =>
    refusal?.message !== original &&
    !(refusal?.message.includes(' ?') && refusal.message.startsWith(original?.slice(0, 12) ?? ''))
  if (original === undefined || last?.code === 'syntax' || !isCured(last)) return undefined
  let [low, high] = [0, values.length]
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (isCured(refusalWith(middle))) high = middle
    else low = middle
  }
  return values[high - 1]
}

/** Words of the engine's messages that are also plausible names or values, and say nothing of the place. */
const PROSE: readonly string[] = ['a', 'an', 'be', 'it', 'value', 'column', 'table']

/** The name or constant that a message mentions first, or else the clause that it names. */
export function mentionedPlace(message: string, text: StatementText): Span {
  const said = message.split(/[^\p{L}\p{N}_]+/u)
  const body = text.words.filter(({ from }) => from >= text.head.to)
  const quoted = body.find(({ kind, value }) => kind === 'string' && message.includes(`'${value}'`))
  const firstSaid = (spelling: (word: (typeof body)[number]) => string | undefined): Span | undefined => {
    const bySpelling = new Map(body.map((word) => [spelling(word), word]))
    return said.map((one) => bySpelling.get(one)).find(Boolean)
  }
  const named = firstSaid((word) =>
    (word.kind === 'name' || word.kind === 'quoted-name' || isConstant(word)) && !PROSE.includes(word.value)
      ? word.value
      : undefined,
  )
  const clause = firstSaid(({ kind, key }) => (kind === 'keyword' ? key.toUpperCase() : undefined))
  return spanOf(quoted ?? named ?? clause ?? text.head)
}
