import type { TypedMarker } from '../../../src-engine/query/calls/check-api'
import { isText, typeName, type TypeSpec } from '../../../src-engine/types'
import { faultOf, takesNull } from './literals'
import { keyOf, type BindValues, type ScriptMarker } from './markers'

/** One row of the form: a `?`, or all the markers of one name. */
export interface BindField {
  readonly key: string
  readonly label: string
  /** Empty while it is unknown. */
  readonly type: string
  readonly line: number
  readonly example: string
  readonly takesNull: boolean
  readonly takesEmpty: boolean
  readonly fault: string | undefined
}

const EXAMPLES: Readonly<Partial<Record<TypeSpec['kind'], string>>> = {
  blob: '0xcafe',
  boolean: 'true or false',
  date: '2025-12-31',
  duration: '1h30m',
  inet: '192.0.2.1',
  time: '23:59:59',
  timestamp: '2025-12-31 23:59:59.999Z',
  list: '[a, b]',
  set: '{a, b}',
  map: '{key: value}',
  tuple: '(a, b)',
  udt: '{field: value}',
  vector: '[0.1, 0.2]',
}

function fieldOf(key: string, markers: readonly ScriptMarker[], values: BindValues): BindField {
  const [{ name, line }] = markers
  const uses = markers.flatMap(({ use }: ScriptMarker) => use ?? [])
  const first = uses.at(0)
  const types = uses.map(({ type, many }: TypedMarker) => (many ? `list of ${typeName(type)}` : typeName(type)))
  return {
    key,
    label: name === undefined ? `? ${first?.receiver ?? ''}`.trim() : key,
    type: [...new Set(types)].join(', '),
    line,
    example: first?.many ? 'a, b, c' : ((first && EXAMPLES[first.type.kind]) ?? ''),
    takesNull: uses.every(takesNull),
    takesEmpty: first !== undefined && uses.every(({ type, many }: TypedMarker) => many || isText(type)),
    fault: markers.map((marker: ScriptMarker) => faultOf(marker, values)).find(Boolean),
  }
}

export function fieldsOf(markers: readonly ScriptMarker[], values: BindValues): BindField[] {
  const byKey = new Map<string, ScriptMarker[]>()
  for (const marker of markers) if (!byKey.get(keyOf(marker))?.push(marker)) byKey.set(keyOf(marker), [marker])
  return Array.from(byKey, ([key, same]) => fieldOf(key, same, values))
}
