import type { KeyspaceDefinition } from '../../src-engine/schema'
import type { CopyOrder, CopyPreview } from '../../src-main/workbench/cluster-api'

export type Direction = CopyOrder['direction']

/** What is saved of a pull or a push with its tab. Confirmations are no part of it, since each run needs its own. */
export interface CopyForm {
  keyspace: string
  /** A directory's path for a pull, and a saved connection's name for a push. */
  target: string
  /** Empty for the keyspace's own name. */
  into: string
  leftOut: string[]
  rows: 'all' | 'sample' | 'none'
  /** A number field gives empty text while it holds no number. */
  partitions: number | ''
}

export function newForm(keyspace: string): CopyForm {
  return { keyspace, target: '', into: '', leftOut: [], rows: 'all', partitions: 1000 }
}

/** Views come with their tables. */
export function tablesOf(keyspace: KeyspaceDefinition | undefined): string[] {
  return (keyspace?.tables ?? []).flatMap(({ name, view }) => (view ? [] : [name])).sort()
}

/** The order, or else what the form still lacks. */
export function orderOf(direction: Direction, form: CopyForm, all: readonly string[]): CopyOrder | string {
  const { keyspace, target, rows, partitions } = form
  const tables = all.filter((name: string) => !form.leftOut.includes(name))
  if (target === '') return direction === 'pull' ? 'Choose a directory to pull into' : 'Choose a cluster to push to'
  if (all.length > 0 && tables.length === 0) return 'Choose at least one table'
  if (rows === 'sample' && !(Number.isSafeInteger(partitions) && Number(partitions) >= 1)) {
    return 'A sample is a whole number of partitions, from 1'
  }
  const request = {
    keyspace,
    into: form.into.trim() || undefined,
    tables: tables.length < all.length ? tables : undefined,
    sample: { all: undefined, sample: Number(partitions), none: 0 }[rows],
  }
  return direction === 'pull' ? { direction, directory: target, request } : { direction, cluster: target, request }
}

/** The tables whose names must be typed before the copy may write to them. */
export function tablesToConfirm({ tables }: CopyPreview, { request }: CopyOrder): string[] {
  const occupied = tables.filter(({ state }) => state === 'has-rows' || state === 'changed')
  return request.sample === 0 ? [] : occupied.map(({ name }) => name)
}
