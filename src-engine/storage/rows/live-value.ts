import { isKeyColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { isCollection, packCollection } from '../../types'
import type { TypeSpec } from '../../types'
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

/** A collection without live elements is null. */
export function liveCollection(collection: Collection, spec: TypeSpec, now: number): Uint8Array | null {
  const parts: Uint8Array[] = []
  for (const element of collection.elements) {
    if (!isLiveCell(element, now)) continue
    if (spec.kind !== 'list') parts.push(element.path)
    if (spec.kind !== 'set') parts.push(element.value)
  }
  return isCollection(spec) && parts.length > 0 ? packCollection(spec, parts) : null
}
