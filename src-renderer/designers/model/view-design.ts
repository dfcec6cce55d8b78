import { printQualifiedName, printRelation, quoteName } from '../../../src-engine/cql'
import { SibylError } from '../../../src-engine/errors'
import {
  columnsOf,
  findColumn,
  findKeyspace,
  findTable,
  isCounterTable,
  isKeyColumn,
  requireColumn,
  type ColumnDefinition,
  type Schema,
  type TableDefinition,
} from '../../../src-engine/schema'
import { ByteWriter, typeOf } from '../../../src-engine/types'
import type { ColumnDesign } from './columns'
import {
  keyRemarks,
  moveInKey,
  NO_KEY,
  printNames,
  printPrimaryKey,
  printWith,
  shapeOf,
  storedColumns,
  storedId,
  storedKey,
  type KeyDesign,
  type KeyPart,
  type Shape,
} from './key'
import { optionClauses, optionRemarks, optionSteps, storedOptions, type OptionsDesign } from './options'
import { blocks, printName, probe, reviewSteps, type Remark, type Review } from './review'
import type { TableDesign } from './table-design'
import { keyspaceRemarks, newTableRemarks, spareTable } from './table-script'

export const FILTER_OPERATORS = ['=', '<', '<=', '>', '>='] as const

/** Keeps the rows whose value of a key column of the base table compares so. */
export interface RowFilter {
  readonly operator: (typeof FILTER_OPERATORS)[number]
  /** As it would stand in a CSV file. */
  readonly value: string
}

/** A new view. Its ids are those of the base table's columns. A stored view is a `TableDesign`. */
export interface ViewDesign {
  readonly keyspace: string
  readonly name: string
  readonly base: string
  readonly key: KeyDesign
  readonly omitted: readonly string[]
  readonly filters: Readonly<Partial<Record<string, RowFilter>>>
  readonly options: OptionsDesign
}

/** The tables that can have a view. */
export function possibleBases(schema: Schema, keyspace: string): TableDefinition[] {
  return findKeyspace(schema, keyspace)?.tables.filter((table) => !table.view && !isCounterTable(table)) ?? []
}

/** It starts with the base table's key, all of which it must keep. */
export function newView(keyspace: string, base: TableDefinition | undefined): ViewDesign {
  const key = base ? storedKey(base) : NO_KEY
  return { keyspace, name: '', base: base?.name ?? '', key, omitted: [], filters: {}, options: {} }
}

export function baseTable(schema: Schema, { keyspace, base }: ViewDesign): TableDefinition | undefined {
  return findTable(schema, keyspace, base)
}

/**
 * As `moveInKey`. The first column from outside the base table's key to enter the partition key is what the view is
 * for, so it takes that part for itself, and the base table's key moves to the clustering columns.
 */
export function moveInViewKey(
  design: ViewDesign,
  base: TableDefinition,
  id: string,
  part?: KeyPart,
  before?: string,
): ViewDesign {
  const { key } = design
  const original = storedKey(base)
  const takesOver =
    part === 'partition' &&
    ![...original.partition, ...original.clustering].includes(id) &&
    key.partition.join() === original.partition.join()
  const cleared = takesOver ? { ...key, partition: [], clustering: [...key.partition, ...key.clustering] } : key
  const omitted = design.omitted.filter((other) => other !== id)
  return { ...design, key: moveInKey(cleared, id, part, before), omitted }
}

/** A view cannot hold a static column. */
function selected(design: ViewDesign, base: TableDefinition): ColumnDesign[] {
  return storedColumns(base).filter((column) => !column.static && !design.omitted.includes(column.id))
}

export function viewShape(design: ViewDesign, base: TableDefinition | undefined): Shape {
  return shapeOf(base ? selected(design, base) : [], design.key)
}

function printFilter(column: ColumnDefinition, { operator, value }: RowFilter): string {
  const type = typeOf(column.type)
  const bytes = new ByteWriter()
  type.parse(value, bytes)
  return `${quoteName(column.name)} ${operator} ${type.literal(bytes.written())}`
}

/** The relation of each key column, and remarks on the filters that have none. */
function restrictions(design: ViewDesign, base: TableDefinition, shape: Shape): [string[], Remark[]] {
  const remarks: Remark[] = []
  const relations = [...shape.partition, ...shape.clustering].map(({ id, name }) => {
    const column = base.columns.filter(isKeyColumn).find((candidate) => storedId(base, candidate) === id)
    const filter = design.filters[id]
    const place = `column:${id}` as const
    if (filter?.value === '') remarks.push({ tone: 'missing', message: `Give a value for ${quoteName(name)}.`, place })
    else if (column && filter) {
      try {
        return printFilter(column, filter)
      } catch (error) {
        if (!(error instanceof SibylError)) throw error
        remarks.push({ tone: 'error', message: error.message, place })
      }
    }
    return printRelation({ kind: 'not-null', column: name })
  })
  return [relations, remarks]
}

export function reviewNewView(schema: Schema, design: ViewDesign): Review {
  const { keyspace, name, options } = design
  const base = baseTable(schema, design)
  const shape = viewShape(design, base)
  const columns = base ? selected(design, base) : []
  const [relations, filterRemarks] = base ? restrictions(design, base, shape) : [[], []]
  const lines = [
    `CREATE MATERIALIZED VIEW ${printName(keyspace)}.${printName(name)} AS`,
    `SELECT ${base && columns.length < base.columns.length ? printNames(columns) : '*'}`,
    `FROM ${printName(keyspace)}.${printName(design.base)}`,
    `WHERE ${relations.join(' AND ') || '…'}`,
    printPrimaryKey(shape),
    printWith(shape, optionClauses(options)),
  ]
  const steps = [{ cql: lines.join('\n  ').trim() }]
  const homeless = keyspaceRemarks(schema, keyspace)
  if (homeless.length > 0) return { steps, remarks: homeless }
  if (!base) return { steps, remarks: [{ tone: 'missing', message: 'Choose a base table.', place: 'name' }] }

  const found = [...newTableRemarks(schema, design, 'view'), ...keyRemarks(shape), ...filterRemarks]
  return reviewSteps(schema, steps, [...found, ...viewKeyRemarks(schema, design, shape, lines)])
}

/** Tries the statement with a spare name and no options, so that the key is judged before the view has a name. */
function viewKeyRemarks(schema: Schema, { keyspace }: ViewDesign, shape: Shape, lines: readonly string[]): Remark[] {
  if (shape.partition.length === 0) return []
  const cql = [`CREATE MATERIALIZED VIEW ${spareTable(schema, keyspace, 'new_view')} AS`, ...lines.slice(1, -1)].join(
    ' ',
  )
  return probe(schema, [{ cql, place: 'key' }]).filter(blocks)
}

export function reviewAlteredView(schema: Schema, { options }: TableDesign, stored: TableDesign): Review {
  const alter = `ALTER MATERIALIZED VIEW ${printQualifiedName(stored)}`
  const remarks = optionRemarks(schema, alter, options, stored.options)
  return reviewSteps(schema, optionSteps(alter, options, stored.options), remarks)
}

/** A new view like a stored one. Undefined where the form cannot express its WHERE clause. */
export function copyOfView(view: TableDefinition, base: TableDefinition, name: string): ViewDesign | undefined {
  const idOf = (column: { name: string }): string => storedId(base, requireColumn(base, column.name))
  const filters: Record<string, RowFilter> = {}
  for (const relation of view.view?.where ?? []) {
    if (relation.kind === 'not-null') continue
    if (relation.kind !== 'column' || relation.value.kind !== 'literal') return undefined
    const id = idOf({ name: relation.column })
    const operator = FILTER_OPERATORS.find((known) => known === relation.operator)
    if (!operator || id in filters) return undefined
    filters[id] = { operator, value: relation.value.text }
  }
  const key = {
    partition: columnsOf(view, 'partition').map(idOf),
    clustering: columnsOf(view, 'clustering').map(idOf),
    descending: view.columns.filter(({ descending }) => descending).map(idOf),
  }
  const omitted = base.columns.filter((column) => !findColumn(view, column.name)).map(idOf)
  return { keyspace: view.keyspace, name, base: base.name, key, omitted, filters, options: storedOptions(view.options) }
}
