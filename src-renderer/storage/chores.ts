import { printQualifiedName, type QualifiedName } from '../../src-engine/cql'

/** A statement that changes a table's files, and none of its rows. */
export interface Chore {
  readonly cql: string
  readonly activity: string
  readonly done: string
}

export function flushing(table: QualifiedName): Chore {
  return { cql: `FLUSH ${printQualifiedName(table)}`, activity: 'Flushing…', done: 'Flushed' }
}

export function compacting(table: QualifiedName): Chore {
  return { cql: `COMPACT ${printQualifiedName(table)}`, activity: 'Compacting…', done: 'Compacted' }
}

export function rebuilding(keyspace: string, name: string): Chore {
  return { cql: `REBUILD INDEX ${printQualifiedName({ keyspace, name })}`, activity: 'Rebuilding…', done: 'Rebuilt' }
}
