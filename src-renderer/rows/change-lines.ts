import { quoteName } from '../../src-engine/cql'
import type { CellChange, HexValue } from '../../src-engine/query/browse/model'
import { findColumn, isKeyColumn, type TableDefinition } from '../../src-engine/schema'
import { excerpt, typeName } from '../../src-engine/types'
import { literalOf } from '../results/values'
import type { PendingChange } from './change-set'

/** One thing that can be undone: a new row, a deletion, or one cell of an update. */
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

function describeCell(table: TableDefinition, { column, type, value, was }: CellChange, where: string): string {
  const spec = findColumn(table, column)?.type
  if (!spec || typeName(spec) !== type) return `${quoteName(column)} in ${where}`
  return `${quoteName(column)} to ${excerpt(literalOf(spec, value))} in ${where} (was ${excerpt(literalOf(spec, was))})`
}

/** `table` is absent once the table that the change was made for has been dropped. */
export function linesOf({ id, kind, key, cells }: PendingChange, table: TableDefinition | undefined): ChangeLine[] {
  const verb = kind === 'insert' ? 'Add' : kind === 'delete' ? 'Delete' : 'Set'
  if (!table) return [{ id, verb, text: 'a row of the dropped table' }]
  if (kind === 'insert') {
    const given = table.columns
      .filter(isKeyColumn)
      .map(({ name }) => cells.find(({ column }) => column === name)?.value ?? null)
    return [{ id, verb, text: describeKey(table, given) || 'a row without a key yet' }]
  }
  const where = `${key.includes(null) ? 'the static values of ' : ''}${describeKey(table, key)}`
  if (kind === 'delete') return [{ id, verb, text: where }]
  return cells.map((cell) => ({ id, column: cell.column, verb, text: describeCell(table, cell, where) }))
}

export function lineCount(changes: readonly PendingChange[]): number {
  return changes.reduce((count, { kind, cells }) => count + (kind === 'update' ? cells.length : 1), 0)
}
