import type { JsonRow } from '../../cql'
import { invalid, SibylError } from '../../errors'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { asBuffer } from '../../storage'
import { excerpt, fromJsonValue, jsonName, parseJson, typeOf } from '../../types'
import { compileTerm } from '../terms/compile-term'
import type { Bound, Expression, Scope } from '../terms/scope'

const NOT_A_MAP = 'Could not decode JSON string as a map'

/** Gives the value that INSERT JSON has for each column. The text is read once for each run. */
export function compileJsonRow(
  { value, omitted }: JsonRow,
  table: TableDefinition,
): (column: ColumnDefinition) => Expression {
  const text = compileTerm(value, { name: '[json]', type: { kind: 'text' } }, table)
  const runs = new WeakMap<Scope, Bound[]>()
  return (column) => (scope) => {
    const values = runs.get(scope) ?? splitRow(text(scope), table, scope.warnings)
    runs.set(scope, values)
    return values[column.id] ?? (column.id in values || omitted === 'null' ? null : undefined)
  }
}

/** By column id, with holes for the columns that are left out. */
function splitRow(text: Bound, table: TableDefinition, notes: Set<string>): Bound[] {
  const json = text ? asBuffer(text).toString() : 'null'
  const object = parseJson(json, NOT_A_MAP)
  if (object === null) throw invalid('Got null for INSERT JSON values')
  if (!(object instanceof Map)) throw invalid(`${NOT_A_MAP}: it is not an object. (String was: ${excerpt(json)})`)
  const members = new Map([...object].map(([key, member]) => [jsonName(key), member]))
  const values: Bound[] = []
  for (const { id, name, type } of table.columns) {
    const member = members.get(name)
    if (member === undefined) continue
    members.delete(name)
    try {
      values[id] = fromJsonValue(typeOf(type), member, notes)
    } catch (error) {
      throw error instanceof SibylError ? invalid(`Error decoding JSON value for ${name}: ${error.message}`) : error
    }
  }
  const [unknown] = members.keys()
  if (unknown !== undefined) throw invalid(`JSON values map contains unrecognized column: ${excerpt(unknown)}`)
  return values
}
