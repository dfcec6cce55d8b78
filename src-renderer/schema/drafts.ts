import { printQualifiedName } from '../../src-engine/cql'
import type { TableDefinition } from '../../src-engine/schema'

/** CQL for a console tab. Only a draft that changes nothing runs by itself. */
export interface Draft {
  readonly title: string
  readonly text: string
  readonly keyspace?: string
  readonly run?: boolean
}

export function selectRows(table: TableDefinition): Draft {
  return {
    title: table.name,
    text: `SELECT * FROM ${printQualifiedName(table)};\n`,
    keyspace: table.keyspace,
    run: true,
  }
}

export function countRows(table: TableDefinition): Draft {
  const text = `SELECT count(*) FROM ${printQualifiedName(table)};\n`
  return { title: `Count ${table.name}`, text, keyspace: table.keyspace, run: true }
}

/** `object` is as DESCRIBE names it: `TABLE shop.items`. */
export function describe(object: string, keyspace: string, name: string): Draft {
  return { title: `Describe ${name}`, text: `DESCRIBE ${object};\n`, keyspace, run: true }
}
