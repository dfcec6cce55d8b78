import { excerpt, type TypeSpec } from '../../types'
import type { ImportChoice, ImportNote } from '../import-options'
import type { DateOrder } from './date-spelling'
import type { FieldProfile, ValueClass } from './field-profile'
import { numberType, type DecimalMark } from './number-spelling'
import type { Example } from './number-tally'
import { quoteExample, type FieldPlace, type Settled } from './settle-spelling'

const TEXT: TypeSpec = { kind: 'text' }
const NULL_WORD = /^(?:null|none|nil|n\/?a|#n\/a|nan|\\n|-|\?|\.)$/i
const PLURALS: Readonly<Record<ValueClass, string>> = {
  number: 'numbers',
  date: 'dates',
  time: 'times of day',
  boolean: 'booleans',
  uuid: 'UUIDs',
  blob: 'blobs',
  list: 'lists',
  text: 'text',
}

export interface Inferred {
  readonly type: TypeSpec
  /** Why it is text, where most values are something else. */
  readonly whyText?: ImportNote
}

/** The option that would make this text no value, if it looks like a word for that. */
export function nullChoices(text: string): ImportChoice[] {
  if (text === '') return [{ label: 'Empty text means no value', options: { emptyIsNull: true } }]
  return NULL_WORD.test(text) ? [{ label: `${text} means no value`, options: { nullText: text } }] : []
}

/** The narrowest usual type that loses nothing of any value. */
export function inferType(
  profile: FieldProfile,
  marks: Settled<DecimalMark>,
  orders: Settled<DateOrder>,
  place: FieldPlace,
): Inferred {
  const classes = new Map(profile.classes)
  // Under a format such as %Y%m%d, some numbers are dates by chance.
  if (classes.has('number') && classes.get('date')?.count === profile.numericDates) classes.delete('date')
  const [most, next] = [...classes].sort(
    (a, b) => b[1].count - a[1].count || Number(a[0] === 'text') - Number(b[0] === 'text'),
  )
  if (!most || most[0] === 'text') return { type: TEXT }
  const [found] = most
  const text = (
    example: Example,
    cause: string,
    choices: readonly ImportChoice[] = nullChoices(example.text),
  ): Inferred => ({
    type: TEXT,
    whyText: {
      message: `${excerpt(place.field)} is text, though it holds ${PLURALS[found]}: ${quoteExample(example, place, false)} ${cause}.`,
      field: place.field,
      choices,
    },
  })
  if (next) {
    const { first } = next[1]
    const hasPrefix = found === 'number' && /^(?:0\d|\+\d)/.test(first.text)
    return text(first, hasPrefix ? `would lose its leading ${first.text[0]}` : 'is not one of them')
  }
  if (found === 'number') {
    const { numbers } = profile
    const kind = numberType(numbers.needs[marks.choice ?? '.'])
    if (marks.misfit) return text(marks.misfit, 'has another decimal mark', marks.questions.at(0)?.choices)
    return {
      type: !kind || !numbers.hasDigits || (numbers.looksLikeCodes && !place.options.decimalMark) ? TEXT : { kind },
    }
  }
  if (found === 'date') {
    const { fine, hasTime } = profile.dates
    if (orders.misfit) return text(orders.misfit, 'has day and month in another order', [])
    if (fine) return text(fine, 'is finer than the milliseconds of a timestamp')
    return { type: { kind: hasTime ? 'timestamp' : 'date' } }
  }
  return { type: found === 'list' ? listType(profile) : { kind: found } }
}

/** Only a frozen list tells an empty one from null. */
function listType({ elements, hasEmptyList }: FieldProfile): TypeSpec {
  const [found = 'text'] = elements?.classes.keys() ?? []
  const kind = found === 'number' ? numberType(elements?.numbers.needs['.'] ?? 0) : found === 'boolean' ? found : 'text'
  return kind ? { kind: 'list', element: { kind }, frozen: hasEmptyList } : TEXT
}
