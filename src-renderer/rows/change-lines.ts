import { quoteName } from '../../src-engine/cql'
import type { CellChange, HexValue } from '../../src-engine/query/browse/model'
import { findColumn, isKeyColumn, type TableDefinition } from '../../src-engine/schema'
import { excerpt, typeName, type TypeSpec } from '../../src-engine/types'
import { literalOf } from '../results/values'
import type { PendingChange } from './change-set'

/** One thing that can be undone: a new row, a deletion, one cell of an update, or a new row's cell whose column has gone. */
export interface ChangeLine {
  readonly id: string
  readonly column?: string
  readonly verb: 'Add' | 'Set' | 'Delete'
  readonly text: string
}

function describeKey({ columns }: TableDefinition, key: readonly HexValue[]): string {
  return key
    .flatMap((value, place) => {
      const { name, type } = columns[place]
      return value === null ? [] : `${quoteName(name)} = ${excerpt(literalOf(type, value))}`
    })
    .join(', ')
}

/** Undefined once the table has no such column. */
function specOf(table: TableDefinition, { column, type }: CellChange): TypeSpec | undefined {
  const spec = findColumn(table, column)?.type
  return spec && typeName(spec) === type ? spec : undefined
}

function describeCell(table: TableDefinition, cell: CellChange, where: string): string {
  const { column, value, was } = cell
  const spec = specOf(table, cell)
  if (!spec) return `${quoteName(column)} in ${where}`
  return `${quoteName(column)} to ${excerpt(literalOf(spec, value))} in ${where} (was ${excerpt(literalOf(spec, was))})`
}

/** `table` is absent once the table that the change was made for has been dropped. */
export function linesOf({ id, kind, key, cells }: PendingChange, table: TableDefinition | undefined): ChangeLine[] {
  const verb = kind === 'insert' ? 'Add' : kind === 'delete' ? 'Delete' : 'Set'
  if (!table) return [{ id, verb, text: 'a row of the dropped table' }]
  const cellLines = (some: readonly CellChange[], where: string): ChangeLine[] =>
    some.map((cell) => ({ id, column: cell.column, verb: 'Set', text: describeCell(table, cell, where) }))
  if (kind === 'insert') {
    const [fitting, orphaned] = [true, false].map((fits) => cells.filter((cell) => !!specOf(table, cell) === fits))
    const given = table.columns
      .filter(isKeyColumn)
      .map(({ name }) => fitting.find(({ column }) => column === name)?.value ?? null)
    return [
      { id, verb, text: describeKey(table, given) || 'a row without a key yet' },
      ...cellLines(orphaned, 'the new row'),
    ]
  }
  const where = `${key.includes(null) ? 'the static values of ' : ''}${describeKey(table, key)}`
  if (kind === 'delete') return [{ id, verb, text: where }]
  return cellLines(cells, where)
}

export function lineCount(changes: readonly PendingChange[]): number {
  return changes.reduce((count, { kind, cells }) => count + (kind === 'update' ? cells.length : 1), 0)
}
