import { invalid, SibylError } from '../../errors'
import { requireColumn, viewsOf } from '../../schema'
import type { Schema, TableDefinition } from '../../schema'
import { isLiveRow, KeyLayout, liveValue } from '../../storage'
import type { Row } from '../../storage'
import { indexLimits } from '../../store'
import type { Scope } from '../terms/scope'

export type RowCheck = (row: Row, scope: Scope) => void

/** Refuses a row about to be written that one of the table's indexes or views could not hold. */
export function compileRowLimits(table: TableDefinition, schema: Schema): RowCheck {
  const limits = indexLimits(table)
  const viewChecks = viewsOf(schema, table).map((view) => compileViewKeyLimit(view, table))
  return (row, scope) => {
    if (limits.length + viewChecks.length === 0 || !isLiveRow(row, table.columns, scope.now)) return
    for (const { column, check } of limits) {
      const value = liveValue(row, column, scope.now)
      if (value) check(value, scope.warnings)
    }
    for (const check of viewChecks) check(row, scope)
  }
}

/** A view's key has at most one column beyond the base's key, so the write that completes it holds all of it. */
function compileViewKeyLimit(view: TableDefinition, base: TableDefinition): RowCheck {
  const layout = new KeyLayout(view, 'empty keys')
  const origins = view.columns.slice(0, layout.length).map(({ name }) => requireColumn(base, name))
  return (row, { now }) => {
    const values = origins.flatMap((column) => liveValue(row, column, now) ?? [])
    if (values.length < origins.length) return
    try {
      layout.key(values)
    } catch (error) {
      throw error instanceof SibylError ? invalid(`${error.message}, in the materialized view ${view.name}`) : error
    }
  }
}
