import type { Selector, Term } from '../../cql'
import { invalid } from '../../errors'
import {
  ByteWriter,
  compareBytes,
  isCollection,
  NULL_PART,
  packCollection,
  partSpecs,
  typeName,
  typeOf,
  unpackCollection,
  unpackFields,
} from '../../types'
import type { CollectionSpec, TypeSpec } from '../../types'
import { termNode } from '../terms/compile-term'
import type { Expression, Scope, Value } from '../terms/scope'
import type { TermTable } from '../terms/term-node'

export type PartSelector = Extract<Selector, { kind: 'field' | 'element' | 'slice' }>

/** A field, an element or a slice of a value. */
export interface Part {
  readonly type: TypeSpec
  /** Its value, and the places of the fields or entries that it was taken from. */
  take(whole: Uint8Array, scope: Scope): { readonly value: Value; readonly places: readonly number[] }
}

const form = new ByteWriter()

export function partText(selector: PartSelector, table: TermTable): string {
  const text = (term: Term | undefined): string => (term ? termNode(term, table).text() : '')
  if (selector.kind === 'field') return `.${selector.field}`
  return selector.kind === 'element' ? `[${text(selector.key)}]` : `[${text(selector.from)}..${text(selector.to)}]`
}

/** `owner` is how errors spell the whole value. */
export function compilePart(selector: PartSelector, whole: TypeSpec, owner: string, table: TermTable): Part {
  if (selector.kind === 'field') return compileField(selector.field, whole, owner)
  const { kind } = selector
  if (!isCollection(whole)) {
    const verb = kind === 'element' ? 'is of' : 'of'
    throw invalid(`Invalid ${kind} selection: ${owner} ${verb} type ${typeName(whole)} is not a collection`)
  }
  if (whole.kind === 'list') {
    const what = kind === 'element' ? 'Element' : 'Slice'
    throw invalid(`${what} selection is only allowed on sets and maps, but ${owner} is a list`)
  }
  const types = partSpecs(whole)
  const bound = (term: Term | undefined): Expression<Uint8Array | undefined> => {
    if (!term) return () => undefined
    const refusal = (what: string): Error => invalid(`Invalid ${what} value for ${kind} selection on ${owner}`)
    if (term.kind === 'null') throw refusal('null')
    const name = `${whole.kind === 'map' ? 'key' : 'value'}(${owner})`
    const expression = termNode(term, table).compile({ name, type: types[0] })
    return (scope) => {
      const key = expression(scope)
      if (key === null || (key === undefined && kind === 'element')) throw refusal(key === null ? 'null' : 'unset')
      return key
    }
  }

  if (kind === 'element') {
    const key = bound(selector.key)
    return {
      type: types[types.length - 1],
      take(bytes, scope): ReturnType<Part['take']> {
        const wanted = key(scope)
        const { parts, places } = entriesBetween(whole, bytes, wanted, wanted)
        const value = parts.at(-1)
        return { value: value && value !== NULL_PART ? value : null, places }
      },
    }
  }
  const [from, to] = [bound(selector.from), bound(selector.to)]
  return {
    type: whole,
    take(bytes, scope): ReturnType<Part['take']> {
      const { parts, places } = entriesBetween(whole, bytes, from(scope), to(scope))
      return { value: parts.length > 0 || whole.frozen ? packCollection(whole, parts) : null, places }
    },
  }
}

function compileField(field: string, whole: TypeSpec, owner: string): Part {
  if (whole.kind !== 'udt') {
    throw invalid(`Invalid field selection: ${owner} of type ${typeName(whole)} is not a user type`)
  }
  const place = whole.fields.findIndex(({ name }) => name === field)
  if (place < 0) throw invalid(`${owner} of type ${typeName(whole)} has no field ${field}`)
  return {
    type: whole.fields[place].type,
    take: (bytes) => ({ value: unpackFields(bytes)[place] ?? null, places: [place] }),
  }
}

/** Both bounds are included. */
function entriesBetween(
  spec: CollectionSpec,
  bytes: Uint8Array,
  from: Uint8Array | undefined,
  to: Uint8Array | undefined,
): { parts: Uint8Array[]; places: number[] } {
  const types = partSpecs(spec)
  const ordered = (key: Uint8Array): Uint8Array => {
    form.length = 0
    typeOf(types[0]).writeOrdered(key, 0, key.length, form)
    return form.take()
  }
  const [low, high] = [from && ordered(from), to && ordered(to)]
  const all = unpackCollection(spec, bytes)
  const parts: Uint8Array[] = []
  const places: number[] = []
  for (let at = 0; at < all.length; at += types.length) {
    const key = ordered(all[at])
    if (high && compareBytes(key, high) > 0) break
    if (low && compareBytes(key, low) < 0) continue
    parts.push(...all.slice(at, at + types.length))
    places.push(at / types.length)
  }
  return { parts, places }
}
