// writetime, maxwritetime and ttl.
import { invalid } from '../../errors'
import { isKeyColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { asBuffer, cellsIn, isCollectionData, isLiveCell } from '../../storage'
import type { Cell } from '../../storage'
import { isMultiCell, NULL_PART, packCollection } from '../../types'
import type { TypeSpec } from '../../types'
import type { RowView } from '../scan/row-view'
import { collectionOf } from '../terms/assignment'
import { bigintBytes, intBytes } from '../terms/numbers'
import type { Scope, Value } from '../terms/scope'
import type { Part } from './parts'
import { fromSource } from './selected'
import type { Selected } from './selected'

export const CELL_FACTS: ReadonlySet<string> = new Set(['writetime', 'maxwritetime', 'ttl'])

/** The live cells behind a part of a column: one for each element, or for each field, where a null field has none. */
function cellsOf(row: RowView, column: ColumnDefinition, path: readonly Part[], scope: Scope): (Cell | undefined)[] {
  const data = row.data(column)
  if (!data) return []
  const { type } = column
  const live = cellsIn(data).filter((cell) => isLiveCell(cell, scope.now))
  let cells: (Cell | undefined)[] = live
  if (type.kind === 'udt' && isCollectionData(data) && live.length > 0) {
    cells = type.fields.map(() => undefined)
    for (const cell of data.elements) if (isLiveCell(cell, scope.now)) cells[asBuffer(cell.path).readUInt16BE()] = cell
  }
  let value = path.length > 0 ? row.value(column) : null
  let whole = type
  for (const part of path) {
    const taken = value && part.take(value, scope)
    if (!taken?.value || taken.places.length === 0) return []
    if (isMultiCell(whole)) cells = taken.places.map((place) => cells[place])
    value = taken.value
    whole = part.type
  }
  return cells
}

/** `path` leads from the column to the part that `argument` spells. */
export function compileCellFact(
  fact: string,
  argument: string,
  column: ColumnDefinition,
  path: readonly Part[],
): Selected {
  if (isKeyColumn(column)) throw invalid(`Cannot use selection function ${fact} on PRIMARY KEY part ${column.name}`)
  const single: TypeSpec = { kind: fact === 'ttl' ? 'int' : 'bigint' }
  const list = collectionOf('list', single)
  const isList = fact !== 'maxwritetime' && isMultiCell((path.at(-1) ?? column).type)
  const factOf = (cell: Cell | undefined, now: number): Value => {
    if (!cell) return null
    if (fact !== 'ttl') return bigintBytes(BigInt(cell.timestamp))
    return cell.ttl > 0 ? intBytes(cell.expiresAt - now) : null
  }
  const later = (a: Cell | undefined, b: Cell | undefined): Cell | undefined =>
    !a || (b && b.timestamp > a.timestamp) ? b : a
  return fromSource(`${fact}(${argument})`, isList ? list : single, {
    read(row, scope): Value {
      const cells = cellsOf(row, column, path, scope)
      if (cells.length === 0) return null
      if (!isList) return factOf(cells.reduce(later), scope.now)
      return packCollection(
        list,
        cells.map((cell) => factOf(cell, scope.now) ?? NULL_PART),
      )
    },
  })
}
