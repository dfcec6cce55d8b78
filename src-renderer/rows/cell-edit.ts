import { shallowReactive } from 'vue'
import type { HexValue } from '../../src-engine/query/browse/model'
import type { ColumnDefinition } from '../../src-engine/schema'
import { excerpt, isText } from '../../src-engine/types'
import type { CellPlace, ShownRow } from '../results'
import { textOf } from '../results/values'
import { escapeReturns, exampleOf, nullObstacle, readTyped, unescapeReturns, type TypedValue } from './typed-value'

/** A longer value is edited in the dialog. */
const LONGEST_IN_PLACE = 120

/** One cell while it is being edited. It holds its row, so the grid may move under it. Its fields are reactive. */
export class CellEdit {
  /** Whether it is shown in the dialog. */
  large: boolean
  /** Whether `text` spells a carriage return as `\r`, and a backslash as `\\`. */
  escaped: boolean
  /** Undefined until something is typed. Until then the value stays what it was, to the byte. */
  private typed: string | undefined = undefined
  private readonly initial: string

  private constructor(
    readonly place: CellPlace,
    readonly row: ShownRow,
    readonly column: ColumnDefinition,
  ) {
    const text = textOf(column.type, this.before) ?? ''
    this.escaped = text.includes('\r')
    this.initial = this.escaped ? escapeReturns(text) : text
    this.large = text.length > LONGEST_IN_PLACE || /[\r\n]/.test(text)
  }

  static of(place: CellPlace, row: ShownRow, column: ColumnDefinition): CellEdit {
    return shallowReactive(new CellEdit(place, row, column))
  }

  get before(): HexValue {
    return this.row.values[this.place.column]
  }

  get text(): string {
    return this.typed ?? this.initial
  }

  /** Only a paste can bring a carriage return. */
  set text(text: string) {
    const needsEscapes = text.includes('\r')
    this.typed = !needsEscapes ? text : this.escaped ? text.replaceAll('\r', '\\r') : escapeReturns(text)
    this.escaped ||= needsEscapes
  }

  get isUntouched(): boolean {
    return this.typed === undefined
  }

  /** Starts again with one line, in place. */
  overwrite(text: string): void {
    this.large = this.escaped = false
    this.text = text
  }

  get nullObstacle(): string | undefined {
    return this.row.stored && nullObstacle(this.column)
  }

  get outcome(): TypedValue {
    const { typed, nullObstacle } = this
    if (typed === undefined) return { value: this.before }
    const read = readTyped(this.column, this.escaped ? unescapeReturns(typed) : typed)
    return read.error === undefined && read.value === null && nullObstacle ? { error: nullObstacle } : read
  }

  /** The error, or what will be stored where that differs from what was typed, or how to type a value. */
  get hint(): string {
    const { outcome, text } = this
    const { type } = this.column
    const example = (): string => `For example ${excerpt(exampleOf(type))}`
    if (outcome.error !== undefined)
      return isText(type) ? outcome.error : `${outcome.error.replace(/\.$/, '')}. ${example()}`
    if (isText(type)) return outcome.value === '' ? 'Empty text, which is not null' : ''
    if (text.trim() === '') return example()
    const stored = textOf(type, outcome.value) ?? 'null'
    return stored === text ? '' : `Stored as ${excerpt(stored)}`
  }
}
