import { quoteName, scan, tokenize, unquote, type ScriptStatement } from '../../../src-engine/cql'
import type { Span, TypedMarker } from '../../../src-engine/query/calls/check-api'

/** A `?` or a `:name` in a script. */
export interface ScriptMarker extends Span {
  /** Absent for `?`. */
  readonly name?: string
  readonly line: number
  /** Absent while its statement has an error that hides it. */
  readonly use?: TypedMarker
}

/** What the user has given, by `keyOf`: text to be read by the marker's type, or null. */
export type BindValues = Readonly<Record<string, string | null>>

/** Where an edit has moved the character at an offset, or null if it was deleted. */
export type Move = (offset: number) => number | null

/** Markers of one name share a value. A `?` is known by its place, so that no edit hands its value to another. */
export function keyOf({ name, from }: ScriptMarker): string {
  return name === undefined ? `?${from}` : `:${quoteName(name)}`
}

export function markersIn(statements: readonly ScriptStatement[]): ScriptMarker[] {
  return statements.flatMap(({ text, position }: ScriptStatement) => {
    let [line, counted] = [position.line, 0]
    return (/[?:]/.test(text) ? tokenize(text) : []).flatMap(({ kind, start, end }): ScriptMarker[] => {
      if (kind !== 'marker') return []
      line += text.slice(counted, start).split('\n').length - 1
      counted = start
      const place = { from: position.offset + start, to: position.offset + end, line }
      if (text[start] === '?') return [place]
      const name = scan(text, start + 1)
      return [{ ...place, name: name.kind === 'quoted-name' ? unquote(text, name) : name.key }]
    })
  })
}

export function withUses(markers: readonly ScriptMarker[], uses: readonly TypedMarker[]): ScriptMarker[] {
  const byPlace = new Map(uses.map((use: TypedMarker) => [use.from, use]))
  return markers.map((marker: ScriptMarker) => ({ ...marker, use: byPlace.get(marker.from) }))
}

export function movedMarkers(markers: readonly ScriptMarker[], move: Move): ScriptMarker[] {
  return markers.flatMap((marker: ScriptMarker) => {
    const from = move(marker.from)
    return from === null ? [] : [{ ...marker, from, to: from + marker.to - marker.from }]
  })
}

export function movedValues(values: BindValues, move: Move): BindValues {
  const entries = Object.entries(values).flatMap(([key, value]) => {
    if (!key.startsWith('?')) return [[key, value] as const]
    const from = move(Number(key.slice(1)))
    return from === null ? [] : [[`?${from}`, value] as const]
  })
  return Object.fromEntries(entries)
}
