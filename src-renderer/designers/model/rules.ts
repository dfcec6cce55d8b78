import { findKeyspace, findTable, findUserType, type Schema, type TableDefinition } from '../../../src-engine/schema'
import {
  keyspaceDesignOf,
  newKeyspace,
  rebaseKeyspace,
  reviewAlteredKeyspace,
  reviewNewKeyspace,
  type KeyspaceDesign,
} from './keyspace-design'
import type { Review } from './review'
import { newTable, rebaseTable, tableDesignOf, type TableDesign } from './table-design'
import { reviewAlteredTable, reviewNewTable } from './table-script'
import { newType, rebaseType, reviewAlteredType, reviewNewType, typeDesignOf, type TypeDesign } from './type-design'
import { newView, reviewAlteredView, reviewNewView, type ViewDesign } from './view-design'

interface Subject<Design> {
  /** "table", "type" */
  readonly what: string
  /** A blank form. It also stands in for something that was dropped before it could be shown. */
  start(schema: Schema): Design
}

interface Creation<Design> extends Subject<Design> {
  readonly kind: 'create'
  review(schema: Schema, design: Design): Review
  exists(schema: Schema, design: Design): boolean
}

interface Alteration<Design> extends Subject<Design> {
  readonly kind: 'alter'
  /** Undefined once it has been dropped. */
  stored(schema: Schema): Design | undefined
  review(schema: Schema, design: Design, stored: Design): Review
  /** Carries the edits that led from `base` to `mine` over to `live`. */
  rebase(base: Design, mine: Design, live: Design): Design
}

/** All that differs between the designers, but for their forms. Given a name, they alter what has it. */
export type Rules<Design> = Creation<Design> | Alteration<Design>

export function keyspaceRules(name?: string): Rules<KeyspaceDesign> {
  const subject = { what: 'keyspace', start: newKeyspace }
  if (name === undefined) {
    const exists = (schema: Schema, design: KeyspaceDesign): boolean => Boolean(findKeyspace(schema, design.name))
    return { ...subject, kind: 'create', review: reviewNewKeyspace, exists }
  }
  const stored = (schema: Schema): KeyspaceDesign | undefined => {
    const keyspace = findKeyspace(schema, name)
    return keyspace && keyspaceDesignOf(keyspace)
  }
  return { ...subject, kind: 'alter', stored, review: reviewAlteredKeyspace, rebase: rebaseKeyspace }
}

export function typeRules(keyspace: string, name?: string): Rules<TypeDesign> {
  const subject = { what: 'type', start: (): TypeDesign => newType(keyspace) }
  if (name === undefined) {
    const exists = (schema: Schema, design: TypeDesign): boolean =>
      Boolean(findUserType(schema, design.keyspace, design.name))
    return { ...subject, kind: 'create', review: reviewNewType, exists }
  }
  const stored = (schema: Schema): TypeDesign | undefined => {
    const type = findUserType(schema, keyspace, name)
    return type && typeDesignOf(type)
  }
  return { ...subject, kind: 'alter', stored, review: reviewAlteredType, rebase: rebaseType }
}

/** Tables and views share their names, so one can be dropped and the other take its place. */
function find(schema: Schema, what: 'table' | 'view', keyspace: string, name: string): TableDefinition | undefined {
  const table = findTable(schema, keyspace, name)
  return Boolean(table?.view) === (what === 'view') ? table : undefined
}

export function storedTableRules(what: 'table' | 'view', keyspace: string, name: string): Rules<TableDesign> {
  const stored = (schema: Schema): TableDesign | undefined => {
    const table = find(schema, what, keyspace, name)
    return table && tableDesignOf(table)
  }
  const review = what === 'view' ? reviewAlteredView : reviewAlteredTable
  return { what, kind: 'alter', start: (): TableDesign => newTable(keyspace), stored, review, rebase: rebaseTable }
}

export function tableRules(keyspace: string, name?: string): Rules<TableDesign> {
  if (name !== undefined) return storedTableRules('table', keyspace, name)
  const exists = (schema: Schema, design: TableDesign): boolean =>
    Boolean(find(schema, 'table', design.keyspace, design.name))
  return { what: 'table', kind: 'create', start: (): TableDesign => newTable(keyspace), review: reviewNewTable, exists }
}

export function newViewRules(keyspace: string, base: string): Rules<ViewDesign> {
  const start = (schema: Schema): ViewDesign => newView(keyspace, find(schema, 'table', keyspace, base))
  const exists = (schema: Schema, design: ViewDesign): boolean =>
    Boolean(find(schema, 'view', design.keyspace, design.name))
  return { what: 'view', kind: 'create', start, review: reviewNewView, exists }
}
