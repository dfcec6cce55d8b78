import { invalid, toErrorData } from '../../../src-engine/errors'
import type { Span, TypedMarker } from '../../../src-engine/query/calls/check-api'
import { ByteWriter, isComposite, typeOf, unpackCollection, type TypeSpec } from '../../../src-engine/types'
import { keyOf, type BindValues, type ScriptMarker } from './markers'

/** The parts of a statement whose grammar has no place for NULL. */
const NEVER_NULL = /^(\[(limit|per_partition_limit|ttl|timestamp|json)\]|\(.*\))$/

export function takesNull({ receiver, many }: TypedMarker): boolean {
  return !many && !NEVER_NULL.test(receiver)
}

function encode(type: TypeSpec, text: string): Uint8Array {
  const out = new ByteWriter()
  typeOf(type).parse(text, out)
  return out.take()
}

/** The value is read by the marker's type and spelled anew, so nothing that is typed can become CQL. */
export function literalOf(use: TypedMarker, given: string | null): string {
  const { type, many, receiver } = use
  if (given === null) {
    if (takesNull(use)) return 'NULL'
    throw invalid('This value cannot be null')
  }
  if (many) {
    const list = { kind: 'list', element: type, frozen: true } as const
    const values = unpackCollection(list, encode(list, `[${given}]`))
    return `(${values.map((bytes: Uint8Array) => typeOf(type).literal(bytes)).join(', ')})`
  }
  const literal = typeOf(type).literal(encode(type, given))
  // A bare constant has a type of its own, which could choose another overload than the marker did.
  return /^arg\d+\(system\./.test(receiver) && !isComposite(type) ? `(${type.kind}) ${literal}` : literal
}

/** Why a marker cannot be bound yet. One of unknown type has no fault: its statement has. */
export function faultOf(marker: ScriptMarker, values: BindValues): string | undefined {
  const given = values[keyOf(marker)]
  if (!marker.use) return undefined
  if (given === undefined) return 'Give a value'
  try {
    literalOf(marker.use, given)
    return undefined
  } catch (error) {
    return toErrorData(error).message
  }
}

/** A part of a script, with a literal in place of each of its markers that has a type and a good value. */
export function bound(script: string, part: Span, markers: readonly ScriptMarker[], values: BindValues): string {
  let [text, next] = ['', part.from]
  for (const marker of markers) {
    const { from, to, use } = marker
    if (from < part.from || to > part.to || !use || faultOf(marker, values) !== undefined) continue
    // Without a space the literal could join a word, or make a comment of a minus sign.
    const before = /[\s([{]/.test(script[from - 1]) ? '' : ' '
    const after = /[\s)\]},;]/.test(script[to] ?? ' ') ? '' : ' '
    text += script.slice(next, from) + before + literalOf(use, values[keyOf(marker)]) + after
    next = to
  }
  return text + script.slice(next, part.to)
}
