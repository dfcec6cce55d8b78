import type { SSTableHeader, StoredColumn } from '../../cassandra-files'
import { quoteName } from '../../cql'
import { columnsOf, findColumn, isKeyColumn } from '../../schema'
import type { TableDefinition } from '../../schema'
import { canSucceed, droppedType } from '../../schema/succession'
import { innerTypes } from '../../schema/type-tree'
import { isMultiCell, typeName } from '../../types'
import type { TypeSpec } from '../../types'
import type { ScriptTable } from './script'

type Facts = Pick<ScriptTable, 'drops' | 'isCompact'>

/** Why an SSTable cannot be of this table, as a clause. Undefined if it can. */
export function misfit(table: TableDefinition, facts: Facts, header: SSTableHeader): string | undefined {
  const partition = columnsOf(table, 'partition').map(({ type }) => type)
  if (
    partition.length !== header.partitionKey.length ||
    !partition.every((type, at) => reads(type, header.partitionKey[at]))
  ) {
    const [ours, theirs] = [partition, header.partitionKey].map((types) => types.map(typeName).join(', '))
    return `its partition key is (${theirs}), and the schema's is (${ours})`
  }
  const clustering = columnsOf(table, 'clustering')
  const isAllStatic = facts.isCompact && clustering.length === 0
  const sameClustering =
    clustering.length === header.clustering.length &&
    header.clustering.every(
      ({ type, descending }, at) => reads(clustering[at].type, type) && descending === clustering[at].descending,
    )
  if (!sameClustering && !isAllStatic) {
    const [ours, theirs] = [clustering, header.clustering].map((columns) =>
      columns.map(({ type, descending }) => typeName(type) + (descending ? ' DESC' : '')).join(', '),
    )
    return `its clustering key is (${theirs}), and the schema's is (${ours})`
  }
  const hasHiddenValue = facts.isCompact && (isAllStatic || table.columns.every(isKeyColumn))
  for (const stored of header.columns) {
    if (hasHiddenValue && !stored.isStatic) continue
    const fault = columnMisfit(table, facts, isAllStatic ? { ...stored, isStatic: false } : stored, header)
    if (fault) return fault
  }
  return undefined
}

function columnMisfit(
  table: TableDefinition,
  { drops }: Facts,
  stored: StoredColumn,
  header: SSTableHeader,
): string | undefined {
  const name = quoteName(stored.name)
  const column = findColumn(table, stored.name)
  const wasDropped = drops.has(stored.name)
  if (!column) {
    if (wasDropped) return undefined
    return (
      `it has a column ${name} ${typeName(stored.type)}, which the schema lacks. If that was dropped, say so with ` +
      `ALTER TABLE ${quoteName(table.name)} DROP ${name}, as DESCRIBE ... WITH INTERNALS does`
    )
  }
  // Only a dropped column's name can have passed to a key column.
  if (isKeyColumn(column)) return undefined
  const droppedAt = drops.get(stored.name)
  if (wasDropped && droppedAt === undefined)
    return `the column ${name} was dropped and added again, and without USING TIMESTAMP its old cells cannot be told from its new`
  if (droppedAt !== undefined && header.newestWrite <= droppedAt) return undefined
  const succeeds = wasDropped && canSucceed(column.type, droppedType(stored.type), 'value')
  const isAlike = isMultiCell(column.type) === isMultiCell(stored.type) && (succeeds || reads(column.type, stored.type))
  if (isAlike && stored.isStatic === (column.kind === 'static')) return undefined
  const spell = (type: TypeSpec, isStatic: boolean): string => typeName(type) + (isStatic ? ' static' : '')
  return `its column ${name} is ${spell(stored.type, stored.isStatic)}, and the schema's is ${spell(column.type, column.kind === 'static')}`
}

/** A user type may have been renamed or gained fields, and is stored as a tuple is. */
function reads(type: TypeSpec, stored: TypeSpec): boolean {
  const hasFields = ({ kind }: TypeSpec): boolean => kind === 'udt' || kind === 'tuple'
  const [inner, storedInner] = [type, stored].map(innerTypes)
  if (hasFields(type) ? !hasFields(stored) || storedInner.length > inner.length : type.kind !== stored.kind)
    return false
  if (type.kind === 'vector' && stored.kind === 'vector' && type.dimension !== stored.dimension) return false
  return storedInner.every((part, at) => reads(inner[at], part))
}
