import { isKeyColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { tokenOf } from '../../storage'
import { unpackCollection } from '../../types'
import type { CollectionSpec } from '../../types'
import type { RowView } from '../scan/row-view'
import { bigintBytes, intBytes } from '../terms/numbers'
import { bucketOf } from './buckets'
import { keyOf } from './copy-design'
import type { CopyColumn, CopyDesign } from './copy-design'

/** The collection that the copy has an entry for each element of. */
export function spreadColumn({ partition }: CopyDesign): ColumnDefinition | undefined {
  return partition.flatMap(({ origin }) => (origin.kind === 'element' || origin.kind === 'key' ? origin.column : []))[0]
}

/** The columns outside the base's primary key that the copy's key is made from. */
export function movingColumns(design: CopyDesign): ColumnDefinition[] {
  const origins = keyOf(design).flatMap(({ origin }) => (origin.kind === 'token' ? [] : origin.column))
  return [...new Set(origins)].filter((column) => !isKeyColumn(column))
}

/** The base's columns that the copy is made from, in the base's order. */
export function sourceColumns(design: CopyDesign): ColumnDefinition[] {
  const all = [...keyOf(design), ...design.others]
  return design.base.columns.filter((column) =>
    all.some(({ origin }) => 'column' in origin && origin.column === column),
  )
}

/**
 * The key values of a base row's entries, with one for each live element of a spread collection, in their order. It is
 * null where the entry cannot exist: no key holds a null, and no partition key is empty.
 */
export function entryKeys(design: CopyDesign, row: RowView): (Uint8Array[] | null)[] {
  const keyFor = (element: readonly Uint8Array[]): Uint8Array[] | null => {
    const values = keyOf(design).map((column) => keyValue(column, row, element))
    const isWhole = values.every((value) => value !== null)
    return isWhole && (design.partition.length > 1 || values[0].length > 0) ? values : null
  }
  const spread = spreadColumn(design)
  if (!spread) return [keyFor([])]
  const packed = row.value(spread)
  const parts = packed ? unpackCollection(spread.type as CollectionSpec, packed) : []
  const stride = spread.type.kind === 'map' ? 2 : 1
  return Array.from({ length: parts.length / stride }, (_, at) => keyFor(parts.slice(at * stride, (at + 1) * stride)))
}

function keyValue({ origin, type }: CopyColumn, row: RowView, element: readonly Uint8Array[]): Uint8Array | null {
  switch (origin.kind) {
    case 'column':
      return row.value(origin.column)
    case 'key':
      return element[0]
    case 'element':
      return element[element.length - 1]
    case 'token':
      return tokenOf(row.key())
    case 'bucket': {
      const value = row.value(origin.column)
      if (!value) return null
      const bucket = bucketOf(origin.buckets, value)
      return type.kind === 'int' ? intBytes(bucket) : bigintBytes(BigInt(bucket))
    }
  }
}
