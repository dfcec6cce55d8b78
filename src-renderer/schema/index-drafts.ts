import { quoteName } from '../../src-engine/cql'
import {
  INDEX_KIND_NAMES,
  indexSupport,
  isKeyColumn,
  possibleTargets,
  SASI_CLASS,
  type ColumnDefinition,
  type IndexDefinition,
  type IndexOperator,
  type TableDefinition,
} from '../../src-engine/schema'
import { isText } from '../../src-engine/types'
import { tableName, type Draft, type NextStep } from './drafts'

type Kind = IndexDefinition['kind']
type Target = IndexDefinition['target']

const OPERATOR_NAMES: readonly (readonly [IndexOperator, string])[] = [
  ['eq', '='],
  ['range', '<, <=, >, >='],
  ['like-prefix', "LIKE 'abc%'"],
  ['like-contains', "LIKE '%abc%'"],
  ['contains', 'CONTAINS'],
  ['contains-key', 'CONTAINS KEY'],
  ['entry', '[key] = value'],
  ['ann', 'ORDER BY .. ANN OF'],
]

/** As CREATE INDEX spells it: `name`, `KEYS(tags)`. */
export function printTarget({ name }: ColumnDefinition, target: Target): string {
  return target === 'simple' ? quoteName(name) : `${target.toUpperCase()}(${quoteName(name)})`
}

/** Those that a cluster serves too. */
export function servedOperators(index: IndexDefinition, column: ColumnDefinition): string {
  return OPERATOR_NAMES.filter(([operator]) => indexSupport(index, column, operator) === 'served')
    .map(([, name]) => name)
    .join(', ')
}

/** One for each index that the column can have and that would serve a query, SAI first. */
export function indexActions(table: TableDefinition, column: ColumnDefinition): NextStep[] {
  return (['sai', 'sasi', 'legacy'] as const).flatMap((kind: Kind) =>
    possibleTargets(table, column, kind).flatMap((target: Target) => {
      const served = servedOperators({ id: 0, name: '', kind, columnId: column.id, target, options: {} }, column)
      if (!served) return []
      const part = column.type.kind === 'map' && target !== 'full' ? ` on the ${target}` : ''
      const draft: Draft = {
        title: `Index ${column.name}`,
        text: `-- It serves ${served}\n${createIndex(table, column, kind, target)}\n`,
        keyspace: table.keyspace,
      }
      return [{ label: `Create a ${INDEX_KIND_NAMES[kind]} index${part}…`, draft }]
    }),
  )
}

function createIndex(table: TableDefinition, column: ColumnDefinition, kind: Kind, target: Target): string {
  const on = `ON ${tableName(table)} (${printTarget(column, target)})`
  if (kind === 'legacy') return `CREATE INDEX ${on} USING 'legacy_local_table';`
  if (kind === 'sasi') {
    const advice = isText(column.type) && !column.descending ? "-- The mode CONTAINS also serves LIKE '%abc%'\n" : ''
    return `${advice}CREATE CUSTOM INDEX ${on}\n  USING '${SASI_CLASS}'\n  WITH OPTIONS = {'mode': 'PREFIX'};`
  }
  const options = saiOptions(column)
  return `CREATE INDEX ${on} USING 'sai'${options ? `\n  WITH OPTIONS = {${options}}` : ''};`
}

/** The defaults, written out to be edited. */
function saiOptions(column: ColumnDefinition): string | undefined {
  if (column.type.kind === 'vector') return "'similarity_function': 'cosine'"
  if (!isText(column.type) || isKeyColumn(column)) return undefined
  return "'case_sensitive': 'true', 'normalize': 'false', 'ascii': 'false'"
}
