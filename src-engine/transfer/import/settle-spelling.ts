import { excerpt } from '../../types'
import type { ImportChoice, ImportNote, ImportOptions } from '../import-options'
import { dateInWords, scanDate, standardDate, type DateOrder } from './date-spelling'
import { ANY_CENTURY, type DateTally } from './date-tally'
import { standardNumber, type DecimalMark } from './number-spelling'
import type { Example, NumberTally } from './number-tally'

/** How a field's numbers or dates are read. `questions` and `warnings` matter only if it is imported as such. */
export interface Settled<Choice> {
  readonly choice?: Choice
  /** A value that the choice cannot read, or that disagrees with another. */
  readonly misfit?: Example
  readonly questions: ImportNote[]
  readonly warnings: ImportNote[]
}

export interface FieldPlace {
  readonly field: string
  readonly unit: string
  readonly options: ImportOptions
}

const MARK_NAMES: Readonly<Record<DecimalMark, string>> = { '.': 'point', ',': 'comma' }
const ORDER_NAMES: Readonly<Record<DateOrder, string>> = { dmy: 'Day first', mdy: 'Month first' }

/** "'1,5' on line 3 in price" */
export function quoteExample({ line, text }: Example, { unit, field }: FieldPlace, withField: boolean = true): string {
  return `'${excerpt(text)}' on ${unit} ${line}${withField ? ` in ${excerpt(field)}` : ''}`
}

/** The choice that a field's own values prove, if they prove just one. */
export function proven<Choice extends string>(only: Partial<Record<Choice, Example>>): Choice | undefined {
  const choices = Object.keys(only) as Choice[]
  return choices.length === 1 ? choices[0] : undefined
}

export function markChoices(text: string): ImportChoice[] {
  return (['.', ','] as const).map((decimalMark) => ({
    label: `Decimal ${MARK_NAMES[decimalMark]}: ${standardNumber(text, decimalMark) ?? 'it is not a number'}`,
    options: { decimalMark },
  }))
}

export function orderChoices(text: string, firstYear: number = ANY_CENTURY): ImportChoice[] {
  const date = scanDate(text)
  return (['dmy', 'mdy'] as const).map((dateOrder) => {
    const day = date && standardDate(date, dateOrder, firstYear)
    return {
      label: `${ORDER_NAMES[dateOrder]}: ${day ? dateInWords(day) : 'it is not a date'}`,
      options: { dateOrder },
    }
  })
}

export const CENTURY_CHOICES: readonly ImportChoice[] = [1950, 1900, 2000].map((firstYear) => ({
  label: `Years are from ${firstYear} to ${firstYear + 99}`,
  options: { firstYear },
}))

/** `usual` is the mark that the file's other fields prove. */
export function settleMark(
  tally: NumberTally,
  usual: DecimalMark | undefined,
  place: FieldPlace,
): Settled<DecimalMark> {
  const { only, either, eitherWithComma } = tally
  const { decimalMark, delimiter } = place.options
  const { field } = place
  const settled = { questions: [], warnings: [] }
  const ask = (example: Example, doubt: string): ImportNote[] => [
    { message: `${quoteExample(example, place)} ${doubt}.`, field, choices: markChoices(example.text) },
  ]
  if (decimalMark) return { ...settled, choice: decimalMark, misfit: only[decimalMark === '.' ? ',' : '.'] }
  if (only['.'] && only[',']) {
    const other = `does not have the decimal mark of '${excerpt(only['.'].text)}' on ${place.unit} ${only['.'].line}`
    return { ...settled, misfit: only[','], questions: ask(only[','], other) }
  }
  if (only[','] && delimiter === ',') {
    return { ...settled, choice: ',', questions: ask(only[','], 'may be a number with a decimal comma, or text') }
  }
  const own = proven(only)
  if (own || !either) return { ...settled, choice: own }
  // A point is the standard mark, but a file with semicolons comes from a place where it is not.
  if (!eitherWithComma && (usual ?? (delimiter === ';' ? ',' : '.')) === '.') return { ...settled, choice: '.' }
  const example = eitherWithComma ?? either
  if (!usual) return { ...settled, questions: ask(example, 'may have a decimal mark or a mark between thousands') }
  const reading = `was read as ${standardNumber(example.text, usual)}, as other fields have a decimal ${MARK_NAMES[usual]}`
  return { ...settled, choice: usual, warnings: example.text.includes(usual) ? [] : ask(example, reading) }
}

/** `usual` is the order that the file's other fields prove. */
export function settleOrder(tally: DateTally, usual: DateOrder | undefined, place: FieldPlace): Settled<DateOrder> {
  const { only, either, shortYear } = tally
  const { dateOrder, firstYear } = place.options
  const { field } = place
  const questions: ImportNote[] = []
  const warnings: ImportNote[] = []
  const note = (
    example: Example,
    doubt: string,
    choices: readonly ImportChoice[] = orderChoices(example.text, firstYear),
  ): ImportNote => ({
    message: `${quoteExample(example, place)} ${doubt}.`,
    field,
    choices,
  })
  if (shortYear && firstYear === undefined)
    questions.push(note(shortYear, 'has a year without its century', CENTURY_CHOICES))
  if (dateOrder) return { choice: dateOrder, misfit: only[dateOrder === 'dmy' ? 'mdy' : 'dmy'], questions, warnings }
  if (only.dmy && only.mdy) {
    const other = `has the month first, but '${excerpt(only.dmy.text)}' on ${place.unit} ${only.dmy.line} has the day first`
    return { misfit: only.mdy, questions: [note(only.mdy, other), ...questions], warnings }
  }
  const own = proven(only)
  if (own || !either) return { choice: own, questions, warnings }
  const choice = usual ?? (tally.allDotted ? 'dmy' : undefined)
  if (!choice) return { questions: [note(either, 'may have the day or the month first'), ...questions], warnings }
  const reason = usual ? "the file's other dates have it" : 'dates with dots usually have it'
  warnings.push(note(either, `was read with the ${ORDER_NAMES[choice].toLowerCase()}, as ${reason}`))
  return { choice, questions, warnings }
}
