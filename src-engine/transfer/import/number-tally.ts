import { needsOf, NOT_FINITE, standardNumber, type DecimalMark } from './number-spelling'

/** A value that shows something about a field. */
export interface Example {
  readonly line: number
  readonly text: string
}

const INTEGER = /^(?:0|-?[1-9]\d*)$/
/** A plus sign or a leading zero would be lost, and 12E3 is more often a code. */
const NO_QUANTITY = /^(?:\+|-?0\d|-?\d\d+[eE])/
const SEVERAL_GROUPS = /^\d{1,3}(?:(?:\D\d{3}){2,}| \d{3})$/

/** What the numbers of one field need, under either decimal mark. */
export class NumberTally {
  /** Bits of `NEEDS`, were this the mark. */
  readonly needs: Record<DecimalMark, number> = { '.': 0, ',': 0 }
  /** The first number that only this mark can read. */
  readonly only: Partial<Record<DecimalMark, Example>> = {}
  /** The first, such as 1.234, that the marks read differently. */
  either: Example | undefined
  /** The first, such as 1,234, that has a comma and that the marks read differently. */
  eitherWithComma: Example | undefined
  /** False while there is nothing but NaN and the like, which may be words. */
  hasDigits: boolean = false
  /** Whether all are spelled as in CQL, and whole. */
  plain: boolean = true
  /** The length of every value so far while all look like 555 123 456, and otherwise -1. */
  private codeLength: number | undefined

  /** Digits in groups, all of one length, are more likely phone numbers or addresses. */
  get looksLikeCodes(): boolean {
    return (this.codeLength ?? -1) > 0
  }

  /** A number that is spelled as in CQL. */
  addStandard(number: string): void {
    const needs = number.length < 10 && INTEGER.test(number) ? 0 : needsOf(number)
    this.needs['.'] |= needs
    this.needs[','] |= needs
    this.hasDigits ||= !NOT_FINITE.test(number)
    this.codeLength = -1
  }

  /** False, with nothing noted, unless the text is a number that nothing would be lost from. */
  add(text: string, line: number): boolean {
    if (INTEGER.test(text) || NOT_FINITE.test(text)) {
      this.addStandard(text)
      return true
    }
    if (NO_QUANTITY.test(text)) return false
    const point = standardNumber(text, '.')
    const comma = point !== undefined && this.only['.'] ? undefined : standardNumber(text, ',')
    if (point === undefined && comma === undefined) return false
    this.hasDigits = true
    this.plain = false
    if (point !== undefined) this.needs['.'] |= needsOf(point)
    if (comma !== undefined) this.needs[','] |= needsOf(comma)
    if (point === undefined || comma === undefined) {
      this.only[point === undefined ? ',' : '.'] ??= { line, text }
    } else if (point !== comma) {
      this.either ??= { line, text }
      if (text.includes(',')) this.eitherWithComma ??= { line, text }
    }
    if (this.codeLength !== -1) {
      this.codeLength = SEVERAL_GROUPS.test(text) && (this.codeLength ?? text.length) === text.length ? text.length : -1
    }
    return true
  }
}
