import { DateTally } from './date-tally'
import { kindOf, partsOf, textOf } from './json-text'
import { NOT_FINITE } from './number-spelling'
import { NumberTally, type Example } from './number-tally'
import type { ValueKind } from './records'

export type ValueClass = 'number' | 'date' | 'time' | 'boolean' | 'uuid' | 'blob' | 'list' | 'text'

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i
const TIME = /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?$/
const BOOLEAN = /^(?:true|false)$/i
/** After this many values of plain text, and no more of other classes, a field is not looked at any further. */
const PLAINLY_TEXT = 200

/** What the values of one field have in common. */
export class FieldProfile {
  /** The values that are not null. */
  count: number = 0
  /** Values of CSV that are empty or only spaces: text in a text column, and null in any other. */
  blanks: number = 0
  longest: number = 0
  /** Whether values that are spelled differently may be equal, but for the spellings of numbers and dates. */
  respelled: boolean = false
  readonly classes: Map<ValueClass, { count: number; readonly first: Example }> = new Map()
  readonly numbers: NumberTally = new NumberTally()
  readonly dates: DateTally
  /** Values that follow the date format, and are numbers too. */
  numericDates: number = 0
  /** Of the elements of its arrays. */
  elements: FieldProfile | undefined
  hasEmptyList: boolean = false
  private plainlyText: boolean = false

  constructor(dateFormat?: string) {
    this.dates = new DateTally(dateFormat)
  }

  add(value: string, kind: ValueKind | undefined, line: number): void {
    this.count++
    if (value.length > this.longest) this.longest = value.length
    if (this.plainlyText) return
    const text = kind === undefined ? value.trim() : value
    if (text === '' && kind === undefined) return void this.blanks++
    this.respelled ||= text.length < value.length
    const found = this.classify(text, kind, line)
    const tally = this.classes.get(found)
    if (!tally) this.classes.set(found, { count: 1, first: { line, text } })
    else if (++tally.count > PLAINLY_TEXT && found === 'text') this.plainlyText = tally.count > 0.9 * this.count
  }

  private classify(text: string, kind: ValueKind | undefined, line: number): ValueClass {
    if (kind === 'boolean' || kind === 'blob') return kind
    if (kind === 'nested') return text[0] === '[' && this.addElements(text, line) ? 'list' : 'text'
    if (this.dates.addFormatted(text, line)) {
      if (kind !== 'string' && this.numbers.add(text, line)) this.numericDates++
      return 'date'
    }
    if (kind === 'number' || (kind === 'string' && (NOT_FINITE.test(text) || text === '-0.0'))) {
      this.numbers.addStandard(text)
      return 'number'
    }
    if (kind === undefined && this.numbers.add(text, line)) return 'number'
    if (this.dates.add(text, line)) return 'date'
    if (text.length === 36 && UUID.test(text)) {
      this.respelled ||= text !== text.toLowerCase()
      return 'uuid'
    }
    if (kind === undefined && BOOLEAN.test(text)) return 'boolean'
    return TIME.test(text) ? 'time' : 'text'
  }

  /** False for an array that no list of one scalar type holds. Strings stay text there, whatever they spell. */
  private addElements(array: string, line: number): boolean {
    const elements = (this.elements ??= new FieldProfile())
    const parts = partsOf(array)
    this.hasEmptyList ||= parts.length === 0
    return parts.every((part) => {
      const kind = kindOf(part)
      if (kind === 'nested' || part === 'null') return false
      elements.add(kind === 'string' ? 'text' : (textOf(part) ?? ''), kind, line)
      return elements.classes.size === 1
    })
  }
}
