import { findColumn, findIndex, findTable, type Schema } from '../../src-engine/schema'
import { designOf, type IndexDesign, type IndexPlace, type IndexSearch } from '../../src-engine/schema/index-design'

export const STEPS = ['Search', 'Options', 'Try it', 'Create'] as const

/** The names that the wizard is opened with. Any may be absent. */
export interface PlaceNames {
  readonly keyspace?: string
  readonly table?: string
  readonly column?: string
  /** The index to change. */
  readonly index?: string
}

export interface Built {
  readonly name: string
  readonly statements: readonly string[]
  readonly warnings: readonly string[]
  /** Null where the column has no value to search for, and absent where none was looked for. */
  sample?: string | null
}

/** All that the user has said, as plain data. */
export interface WizardForm {
  place: PlaceNames
  step: number
  /** Only what the user chose. The rest of the design is recommended. */
  wishes: Partial<IndexDesign>
  name: string
  /** Absent until the user replaces the real value that is shown. */
  text?: string
  /** Absent until the user replaces the suggested one. */
  search?: IndexSearch
  built?: Built
}

/** An index that is to be changed decides the table and the column, and its options are the wishes. */
export function newForm(schema: Schema, names: PlaceNames): WizardForm {
  const { keyspace, table, column, index } = names
  const old = keyspace !== undefined && index !== undefined ? findIndex(schema, keyspace, index) : undefined
  const indexed = old?.table.columns.find(({ id }) => id === old.index.columnId)
  if (!old || !indexed) return { place: { keyspace, table, column }, step: 0, wishes: {}, name: '' }
  const place = { keyspace, table: old.table.name, column: indexed.name, index }
  return { place, step: 1, wishes: designOf(old.index, indexed), name: '' }
}

/** Undefined until a column is chosen, and once it has been dropped. */
export function placeOf(schema: Schema, names: PlaceNames, sasiEnabled: boolean): IndexPlace | undefined {
  const table = findTable(schema, names.keyspace ?? '', names.table ?? '')
  const column = table && findColumn(table, names.column ?? '')
  if (!table || !column) return undefined
  const replaces = table.indexes.find(({ name, columnId }) => name === names.index && columnId === column.id)
  return { schema, table, column, sasiEnabled, replaces }
}

/** What the form names and the schema has lost, as a sentence. */
export function lossOf(schema: Schema, { place, built }: Pick<WizardForm, 'place' | 'built'>): string | undefined {
  const { keyspace = '', column, index } = place
  if (built) return findIndex(schema, keyspace, built.name) ? undefined : `The index ${built.name} has been dropped.`
  if (place.table === undefined) return undefined
  const table = findTable(schema, keyspace, place.table)
  if (!table) return `The table ${keyspace}.${place.table} no longer exists. Choose another.`
  if (column === undefined) return undefined
  if (!findColumn(table, column)) return `The table no longer has the column ${column}. Choose another.`
  const isKept = index === undefined || placeOf(schema, place, true)?.replaces !== undefined
  return isKept ? undefined : `The index ${index} no longer exists, so this creates a new one.`
}
