import type { CellFact } from '../../src-engine/query/browse/model'
import {
  ByteWriter,
  isComposite,
  NULL_PART,
  partSpecs,
  typeOf,
  unpackCollection,
  unpackFields,
  unpackVector,
  type TypeSpec,
} from '../../src-engine/types'

/** A value, or a part of one under its index, key or field name. */
export interface ValuePart {
  readonly label: string
  readonly spec: TypeSpec
  readonly bytes: Uint8Array | null
}

/** The parts one level down, in their stored order. Undefined for null, and for a value that is not made of others. */
export function partsOf({ spec, bytes }: ValuePart): ValuePart[] | undefined {
  if (!bytes || !isComposite(spec)) return undefined
  const specs = partSpecs(spec)
  if (spec.kind === 'tuple' || spec.kind === 'udt') {
    const fields = unpackFields(bytes)
    return specs.map((part, place) => ({
      label: spec.kind === 'udt' ? spec.fields[place].name : String(place),
      spec: part,
      bytes: fields[place] ?? null,
    }))
  }
  const parts = spec.kind === 'vector' ? unpackVector(spec, bytes) : unpackCollection(spec, bytes)
  return Array.from({ length: parts.length / specs.length }, (_, place) => {
    const value = parts[(place + 1) * specs.length - 1]
    return {
      label: spec.kind === 'map' ? typeOf(spec.key).literal(parts[2 * place]) : String(place),
      spec: specs[specs.length - 1],
      bytes: value === NULL_PART ? null : value,
    }
  })
}

/** In UTC, to the microsecond. A time outside the years 1 to 9999 stays a number. */
export function formatWriteTime(microseconds: string): string {
  const rest = ((BigInt(microseconds) % 1000n) + 1000n) % 1000n
  const type = typeOf({ kind: 'timestamp' })
  const out = new ByteWriter()
  type.encode((BigInt(microseconds) - rest) / 1000n, out)
  const instant = type.format(out.take())
  return instant.endsWith('Z') ? `${instant.slice(0, -1)}${String(rest).padStart(3, '0')}Z` : microseconds
}

export function describeFact({ writeTime, ttl }: CellFact): string {
  const life = ttl === null ? 'no TTL' : `TTL ${ttl.toLocaleString('en-US')} s`
  return `written ${formatWriteTime(writeTime)} · ${life}`
}
