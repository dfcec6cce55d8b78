import { isKeyColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { isCollection, packCollection, packFields } from '../../types'
import type { TypeSpec, UserTypeSpec } from '../../types'
import { isCollectionData, isLiveCell } from './row'
import type { Collection, Row } from './row'

/** The value that a query sees in one of the row's own columns. */
export function liveValue(row: Row, column: ColumnDefinition, now: number): Uint8Array | null {
  if (isKeyColumn(column)) return row.keyValues[column.id] ?? null
  const data = row.cells[column.id]
  if (!data) return null
  if (isCollectionData(data)) return liveCollection(data, column.type, now)
  return isLiveCell(data, now) ? data.value : null
}

/** The packed value. A collection without live elements is null, and so is a user type without live fields. */
export function liveCollection(collection: Collection, spec: TypeSpec, now: number): Uint8Array | null {
  if (spec.kind === 'udt') return liveFields(collection, spec, now)
  const parts: Uint8Array[] = []
  for (const element of collection.elements) {
    if (!isLiveCell(element, now)) continue
    if (spec.kind !== 'list') parts.push(element.path)
    if (spec.kind !== 'set') parts.push(element.value)
  }
  return isCollection(spec) && parts.length > 0 ? packCollection(spec, parts) : null
}

function liveFields({ elements }: Collection, { fields }: UserTypeSpec, now: number): Uint8Array | null {
  const parts = fields.map((): Uint8Array | null => null)
  for (const element of elements) {
    if (isLiveCell(element, now)) parts[(element.path[0] << 8) | element.path[1]] = element.value
  }
  return parts.some((part) => part !== null) ? packFields(parts) : null
}
