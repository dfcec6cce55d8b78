import { quoteTypeName } from '../../../src-engine/cql'
import { findKeyspace, holdsUserType, type Schema } from '../../../src-engine/schema'
import type { UserTypeSpec } from '../../../src-engine/types'
import {
  columnNameRemarks,
  isAdded,
  newColumn,
  placeOf,
  printColumn,
  rebaseColumns,
  renameSteps,
  type ColumnDesign,
} from './columns'
import { nameRemarks, printName, probe, reviewSteps, unusedName, type Remark, type Review } from './review'
import { keyspaceRemarks } from './table-script'
import { syntaxOf } from './type-choices'

export interface TypeDesign {
  readonly keyspace: string
  readonly name: string
  readonly fields: readonly ColumnDesign[]
}

export function newType(keyspace: string): TypeDesign {
  return { keyspace, name: '', fields: [newColumn([])] }
}

/** A field keeps its place and its kind for good, so they are its id. */
export function typeDesignOf({ keyspace, name, fields }: UserTypeSpec): TypeDesign {
  return {
    keyspace,
    name,
    fields: fields.map(({ name, type }, place) => ({
      id: `${place}.${type.kind}`,
      name,
      type: syntaxOf(type),
      static: false,
      storedAs: name,
    })),
  }
}

export function rebaseType(_: TypeDesign, mine: TypeDesign, live: TypeDesign): TypeDesign {
  return { ...live, fields: rebaseColumns(mine.fields, live.fields) }
}

/** Those that a field of `name` can have: all but itself and the types that hold it. */
export function typesWithout(schema: Schema, keyspace: string, name: string): string[] {
  const types = findKeyspace(schema, keyspace)?.types ?? []
  return types.filter((type) => !holdsUserType(type, name)).map((type) => type.name)
}

/** The columns and fields that hold the type, as `table.column`. */
export function usesOfType(schema: Schema, keyspace: string, name: string): string[] {
  const { tables = [], types = [] } = findKeyspace(schema, keyspace) ?? {}
  const owners = [...tables, ...types.map((type) => ({ name: type.name, columns: type.fields }))]
  return owners.flatMap((owner) =>
    owner.columns
      .filter(({ type }) => holdsUserType(type, name))
      .map((column) => `${printName(owner.name)}.${printName(column.name)}`),
  )
}

function frozenOnlyRemarks(fields: readonly ColumnDesign[]): Remark[] {
  const message = 'With a collection that is not frozen, columns can hold this type only frozen.'
  return fields
    .filter((field) => isAdded(field) && 'frozen' in field.type && !field.type.frozen)
    .map((field) => ({ tone: 'note', message, place: placeOf(field) }))
}

export function reviewNewType(schema: Schema, { keyspace, name, fields }: TypeDesign): Review {
  const create = (type: string, body: string): string =>
    `CREATE TYPE ${printName(keyspace)}.${printName(type, quoteTypeName)} (${body})`
  const steps = [{ cql: create(name, `\n  ${fields.map(printColumn).join(',\n  ')}\n`) }]
  const homeless = keyspaceRemarks(schema, keyspace)
  if (homeless.length > 0) return { steps, remarks: homeless }

  const spare = unusedName('new_type', findKeyspace(schema, keyspace)?.types.map((type) => type.name) ?? [])
  const probes = fields
    .filter((field) => field.name !== '')
    .map((field) => ({ cql: create(spare, printColumn(field)), place: placeOf(field) }))
  return reviewSteps(schema, steps, [
    ...nameRemarks(name, 'type', 'name', quoteTypeName),
    ...probe(schema, name === '' ? [] : [{ cql: create(name, 'f int'), place: 'name' }]),
    ...(fields.length > 0 ? [] : [{ tone: 'missing', message: 'Add a field.', place: 'columns' } as const]),
    ...columnNameRemarks(fields, 'field'),
    ...probe(schema, probes),
    ...frozenOnlyRemarks(fields),
  ])
}

export function reviewAlteredType(schema: Schema, { keyspace, name, fields }: TypeDesign): Review {
  const alter = `ALTER TYPE ${printName(keyspace)}.${quoteTypeName(name)}`
  const steps = [
    ...renameSteps(alter, fields),
    ...fields.filter(isAdded).map((field) => ({ cql: `${alter} ADD ${printColumn(field)}`, place: placeOf(field) })),
  ]
  return reviewSteps(schema, steps, [...columnNameRemarks(fields, 'field'), ...frozenOnlyRemarks(fields)])
}
