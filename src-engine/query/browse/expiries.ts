// A statement has one TTL, so a value whose parts expire at different times takes several statements.
import { quoteName } from '../../cql'
import type { ColumnDefinition } from '../../schema'
import { asBuffer, isCollectionData, isLiveCell, toBinary } from '../../storage'
import type { ColumnData, Element } from '../../storage'
import { isCollection, packCollection, typeOf, unpackCollection, unpackFields } from '../../types'
import type { CollectionSpec, UserTypeSpec } from '../../types'
import { literalOf } from './row-key'

/** The second from which a cell is dead, `NEVER`, or undefined for the table's default TTL. */
export type Expiry = number | undefined

/** `target = value`, in a statement whose TTL ends at `expiry`. */
export interface Write {
  readonly target: string
  readonly value: string
  readonly expiry: Expiry
  /** Whether it sets a whole column, and so fits an INSERT. The others must run after those, and in their order. */
  readonly whole: boolean
}

/** Writes `value` so that it expires when `stored` would have. Where nothing is stored, it expires at `otherwise`. */
export function writesKeepingExpiry(
  column: ColumnDefinition,
  value: Uint8Array | null,
  stored: ColumnData | undefined,
  otherwise: Expiry,
  now: number,
): Write[] {
  const { type } = column
  const target = quoteName(column.name)
  const whole = (expiry: Expiry): Write[] => [{ target, value: literalOf(column, value), expiry, whole: true }]
  if (!value || !stored) return whole(otherwise)
  if (!isCollectionData(stored)) return whole(isLiveCell(stored, now) ? stored.expiresAt : otherwise)

  const elements = stored.elements.filter((element) => isLiveCell(element, now))
  const expiries = [...new Set(elements.map(({ expiresAt }) => expiresAt))].sort((a, b) => b - a)
  const latest = expiries.at(0)
  if (latest === undefined || expiries.length === 1) return whole(latest ?? otherwise)
  if (type.kind === 'udt') return fieldWrites(target, type, value, elements, latest)
  return isCollection(type) ? elementWrites(target, type, value, elements, latest) : whole(latest)
}

function fieldWrites(name: string, type: UserTypeSpec, value: Uint8Array, stored: Element[], latest: number): Write[] {
  const parts = unpackFields(value)
  return type.fields.map((field, place) => {
    const part = parts[place]
    return {
      target: `${name}.${quoteName(field.name)}`,
      value: part ? typeOf(field.type).literal(part) : 'null',
      expiry: stored.find(({ path }) => asBuffer(path).readUInt16BE() === place)?.expiresAt ?? latest,
      whole: false,
    }
  })
}

/** An element keeps the expiry of the stored one with its key or value. A new one takes the latest. */
function elementWrites(
  name: string,
  type: CollectionSpec,
  value: Uint8Array,
  stored: Element[],
  latest: number,
): Write[] {
  const waiting = new Map<string, number[]>()
  for (const element of stored) {
    const identity = toBinary(type.kind === 'list' && element.value ? element.value : element.path)
    if (!waiting.get(identity)?.push(element.expiresAt)) waiting.set(identity, [element.expiresAt])
  }

  const parts = unpackCollection(type, value)
  const width = type.kind === 'map' ? 2 : 1
  const runs: { expiry: number; parts: Uint8Array[] }[] = [{ expiry: latest, parts: [] }]
  for (let at = 0; at < parts.length; at += width) {
    const expiry = waiting.get(toBinary(parts[at]))?.shift() ?? latest
    if (at === 0) runs[0].expiry = expiry
    else if (runs[runs.length - 1].expiry !== expiry) runs.push({ expiry, parts: [] })
    runs[runs.length - 1].parts.push(...parts.slice(at, at + width))
  }
  return runs.map((run, place) => {
    const literal = typeOf(type).literal(packCollection(type, run.parts))
    return {
      target: name,
      value: place === 0 ? literal : `${name} + ${literal}`,
      expiry: run.expiry,
      whole: place === 0,
    }
  })
}
