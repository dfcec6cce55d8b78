import { printQualifiedName, quoteName } from '../../../src-engine/cql'
import { columnsOf, isCounterTable, isKeyColumn } from '../../../src-engine/schema'
import type { ColumnDefinition, TableDefinition } from '../../../src-engine/schema'
import { asBuffer } from '../../../src-engine/storage'
import { isMultiCell, typeOf } from '../../../src-engine/types'
import type { Page, Query, Sides, Value } from './side'

type End = keyof Sides

/** One thing that an UPDATE can assign: a column, the elements of a collection, or a field. */
export interface Slot {
  readonly column: ColumnDefinition
  readonly assignment: string
}

export interface LayerRow {
  readonly token: bigint
  readonly key: readonly Uint8Array[]
  /** For each column its value, and unless it is a counter also its write time and TTL. Then the marker's, if asked for. */
  readonly values: readonly Value[]
}

export function bigintOf(bytes: Uint8Array): bigint {
  return asBuffer(bytes).readBigInt64BE()
}

/**
 * The rows of a table, or the static cells of its partitions, and the CQL that reads and writes them. The two are copied
 * apart, so that a static cell is written once however its partition is cut into pages.
 */
export class Layer {
  readonly counters: boolean
  readonly key: readonly ColumnDefinition[]
  readonly columns: readonly ColumnDefinition[]
  readonly slots: readonly Slot[]
  /** Binds the key, the `insertable` slots, the write time and the TTL. */
  readonly insert: string
  readonly insertable: readonly number[]
  /** Binds the write time and the TTL, unless it changes counters, then the slots and the key. */
  readonly update: string
  private readonly target: string
  private readonly where: string
  private readonly token: string
  private readonly selectors: string
  private readonly stampSelectors: string

  constructor(
    private readonly source: TableDefinition,
    into: string,
    readonly kind: 'regular' | 'static',
  ) {
    const counters = (this.counters = isCounterTable(source))
    const partition = columnsOf(source, 'partition')
    this.key = kind === 'static' ? partition : source.columns.filter(isKeyColumn)
    this.columns = columnsOf(source, kind)
    this.slots = this.columns.flatMap(slotsOf)
    this.target = printQualifiedName({ keyspace: into, name: source.name })
    this.where = this.key.map(({ name }) => `${quoteName(name)} = ?`).join(' AND ')
    this.token = tokenOf(source)

    const select = (parts: (name: string) => string[]): string => {
      const read = namesOf(this.columns).flatMap((name) => (counters ? name : parts(name)))
      return `${kind === 'static' ? 'DISTINCT ' : ''}${[this.token, ...namesOf(this.key), ...read].join(', ')}`
    }
    this.selectors = select((name) => [name, `writetime(${name})`, `ttl(${name})`])
    this.stampSelectors = select((name) => [`writetime(${name})`])

    const using = 'USING TIMESTAMP ? AND TTL ?'
    this.insertable = [...this.slots.keys()].filter((slot) => !isMultiCell(this.slots[slot].column.type))
    const inserted = namesOf([...this.key, ...this.insertable.map((slot) => this.slots[slot].column)])
    this.insert = `INSERT INTO ${this.target} (${inserted.join(', ')}) VALUES (${inserted.map(() => '?').join(', ')}) ${using}`
    const assignments = this.slots.map(({ assignment }) => assignment).join(', ')
    this.update = `UPDATE ${this.target} ${counters ? '' : `${using} `}SET ${assignments} WHERE ${this.where}`
  }

  /** Reads the source, above one bound token and up to another. */
  get scan(): string {
    return this.between(this.selectors, 'source')
  }

  /** As `scan`, but each column gives only its write times, or its value if it is a counter. */
  stamps(end: End): string {
    return this.between(this.stampSelectors, end)
  }

  /** Reads the first row at the target. */
  get first(): Query {
    return { cql: `SELECT ${this.selectors} FROM ${this.target} LIMIT 1`, values: [], pageSize: 2, everyReplica: true }
  }

  /** Reads one key. At the target, every replica is asked. */
  lookUp(key: readonly Uint8Array[], end: End = 'target'): Query {
    const cql = `SELECT ${this.selectors} FROM ${this.tableAt(end)} WHERE ${this.where}`
    return { cql, values: key, pageSize: 2, everyReplica: end === 'target' }
  }

  /** Binds the write time and the key. */
  deletion({ name }: ColumnDefinition): string {
    return `DELETE ${quoteName(name)} FROM ${this.target} USING TIMESTAMP ? WHERE ${this.where}`
  }

  /** Leaves out the row that stands for a partition with static cells alone. */
  rowsOf(page: Page): LayerRow[] {
    return this.entriesOf(page).filter(({ key }) => key.length === this.key.length)
  }

  /** With the row that stands for a partition with static cells alone, whose key is that of the partition. */
  entriesOf({ rows }: Page): LayerRow[] {
    return rows.flatMap(([token, ...rest]) => {
      const key = rest.slice(0, this.key.length).filter((value) => value !== null)
      return token ? { token: bigintOf(token), key, values: rest.slice(this.key.length) } : []
    })
  }

  spell(key: readonly Uint8Array[]): string {
    return this.key
      .map(({ name, type }, place) => `${quoteName(name)} = ${typeOf(type).literal(key[place])}`)
      .join(' AND ')
  }

  private between(selectors: string, end: End): string {
    return `SELECT ${selectors} FROM ${this.tableAt(end)} WHERE ${this.token} > ? AND ${this.token} <= ?`
  }

  private tableAt(end: End): string {
    return end === 'target' ? this.target : printQualifiedName(this.source)
  }
}

export type Layers = Readonly<Record<Layer['kind'], Layer>>

export function layersOf(table: TableDefinition, into: string): Layers {
  return { regular: new Layer(table, into, 'regular'), static: new Layer(table, into, 'static') }
}

export function tokenOf(table: TableDefinition): string {
  return `token(${namesOf(columnsOf(table, 'partition')).join(', ')})`
}

function namesOf(columns: readonly ColumnDefinition[]): string[] {
  return columns.map(({ name }) => quoteName(name))
}

function slotsOf(column: ColumnDefinition): Slot[] {
  const { type } = column
  const name = quoteName(column.name)
  if (type.kind === 'udt' && !type.frozen)
    return type.fields.map((field) => ({ column, assignment: `${name}.${quoteName(field.name)} = ?` }))
  const adds = type.kind === 'counter' || isMultiCell(type)
  return [{ column, assignment: adds ? `${name} = ${name} + ?` : `${name} = ?` }]
}
