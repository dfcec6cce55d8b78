import { quoteName } from '../../cql'
import { asBuffer } from '../../storage'
import { decodeTogether, gather, isComposite, isText, typeOf } from '../../types'
import type { CqlValue, TypeSpec } from '../../types'
import type { ResultColumn, SpelledRow } from '../api'
import type { RowView } from '../scan/row-view'
import { noteNullParts } from '../terms/conversions'
import type { Scope } from '../terms/scope'
import { checkRow } from './selection'
import type { Output } from './selection'

type Values = readonly (Uint8Array | null)[]

/** Makes the rows of one statement in the form that the caller asked for. */
export interface RowMaker<Row> {
  fromView(view: RowView, scope: Scope): Row
  fromValues(values: Values): Row
}

export type RowShape<Row> = (outputs: readonly Output[]) => RowMaker<Row>

export const asObjects: RowShape<Record<string, CqlValue>> = (outputs) => {
  // Copying a row that has every property already keeps a column named __proto__ an ordinary one.
  const blank: Record<string, CqlValue> = Object.fromEntries(outputs.map(({ name }) => [name, null]))
  const texts = outputs.map(({ type }) => isText(type.spec))
  const decode = ({ type }: Output, value: Uint8Array | null): CqlValue => value && type.decode(value, 0, value.length)
  const maker: RowMaker<Record<string, CqlValue>> = {
    fromView(view, scope): Record<string, CqlValue> {
      const row = { ...blank }
      for (let place = 0; place < outputs.length; place++) {
        const output = outputs[place]
        if (!output.column) row[output.name] = decode(output, output.value(view, scope))
        else if (!view.seek(output.column)) continue
        else if (texts[place]) row[output.name] = view.bytes.toString(undefined, view.start, view.end)
        else row[output.name] = output.type.decode(view.bytes, view.start, view.end)
      }
      return row
    },
    fromValues: (values) =>
      Object.fromEntries(outputs.map((output, place) => [output.name, decode(output, values[place])])),
  }
  if (!outputs.some(({ type }) => isComposite(type.spec))) return maker
  return {
    fromView: (view, scope) => decodeTogether(() => maker.fromView(view, scope)),
    fromValues: (values) => decodeTogether(() => maker.fromValues(values)),
  }
}

function spelled(spelling: 'format' | 'json'): RowShape<SpelledRow> {
  return (outputs) =>
    throughValues(outputs, (values) => values.map((value, place) => value && outputs[place].type[spelling](value)))
}

export const SPELLINGS: Readonly<Record<'text' | 'json' | 'hex', RowShape<SpelledRow>>> = {
  text: spelled('format'),
  json: spelled('json'),
  hex: (outputs) => throughValues(outputs, (values) => values.map((value) => value && asBuffer(value).toString('hex'))),
}

function throughValues<Row>(outputs: readonly Output[], fromValues: (values: Values) => Row): RowMaker<Row> {
  return { fromValues, fromView: (view, scope) => fromValues(outputs.map((output) => output.value(view, scope))) }
}

const JSON_OUTPUT: Output = { name: '[json]', type: typeOf({ kind: 'text' }), value: () => null }

/** The columns and rows of a SELECT, which for SELECT JSON are one text column. */
export class ResultLayout {
  readonly columns: readonly ResultColumn[]
  /** The same columns, with their types. */
  readonly typedColumns: readonly Output[]
  readonly types: readonly TypeSpec[]
  private readonly makers: WeakMap<RowShape<unknown>, RowMaker<unknown>> = new WeakMap()

  constructor(
    private readonly outputs: readonly Output[],
    private readonly json: boolean,
  ) {
    this.typedColumns = json ? [JSON_OUTPUT] : outputs
    this.types = Object.freeze(this.typedColumns.map(({ type }) => type.spec))
    this.columns = Object.freeze(
      this.typedColumns.map(({ name, type, column }) =>
        Object.freeze(column ? { name, type: type.name, kind: column.kind } : { name, type: type.name }),
      ),
    )
  }

  maker<Row>(shape: RowShape<Row>): RowMaker<Row> {
    let maker = this.makers.get(shape)
    if (!maker) this.makers.set(shape, (maker = this.json ? this.jsonMaker(shape) : this.plainMaker(shape)))
    return maker as RowMaker<Row>
  }

  /** Columns that are each selected once make a row no larger than the stored one, and need no check. */
  private plainMaker<Row>(shape: RowShape<Row>): RowMaker<Row> {
    const seen = new Set<unknown>([undefined])
    const isExtra = this.outputs.map(({ column }) => seen.has(column) || !seen.add(column))
    if (!isExtra.includes(true)) return shape(this.outputs)
    let length = 0
    const counted = (output: Output): Output => ({
      name: output.name,
      type: output.type,
      value(view, scope): Uint8Array | null {
        const value = output.value(view, scope)
        checkRow((length += value?.length ?? 0))
        return value
      },
    })
    const { fromView, fromValues } = shape(this.outputs.map((output, at) => (isExtra[at] ? counted(output) : output)))
    return {
      fromValues,
      fromView(view, scope): Row {
        length = 0
        return fromView(view, scope)
      },
    }
  }

  private jsonMaker<Row>(shape: RowShape<Row>): RowMaker<Row> {
    const { outputs } = this
    const maker = shape([JSON_OUTPUT])
    // Cassandra puts a name in quotes, inside the key, where it has capitals.
    const keys = outputs.map(({ name }) => JSON.stringify(name === name.toLowerCase() ? name : quoteName(name)))
    const fromValues = (values: Values): Row => {
      let length = 0
      const members = values.map((value, place) => {
        const member = `${keys[place]}: ${value ? outputs[place].type.json(value) : 'null'}`
        checkRow((length += member.length))
        return member
      })
      return maker.fromValues([Buffer.from(`{${members.join(', ')}}`)])
    }
    const valueOf = ({ type, column, value }: Output, view: RowView, scope: Scope): Uint8Array | null => {
      const bytes = value(view, scope)
      if (bytes && !column) noteNullParts(type.spec, bytes, scope)
      return bytes
    }
    return {
      fromValues,
      fromView: (view, scope) => fromValues(gather(outputs, (output) => valueOf(output, view, scope))),
    }
  }
}
