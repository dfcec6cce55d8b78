import { printQualifiedName, quoteName } from '../../cql'
import { isCounterTable } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { asBuffer, NEVER } from '../../storage'
import type { Expiry, Write } from './expiries'
import { keyRelations, literalOf } from './row-key'
import type { Key } from './row-key'

/** Spells the writes to one table. No statement has a semicolon. */
export class RowStatements {
  private readonly name: string

  constructor(
    private readonly table: TableDefinition,
    private readonly now: number,
  ) {
    this.name = printQualifiedName(table)
  }

  /** The row's marker ends at `expiry`. Writes that end at other times follow as updates. */
  insert(key: Key, writes: readonly Write[], expiry: Expiry): string[] {
    const { columns } = this.table
    const fits = (write: Write): boolean => write.whole && write.expiry === expiry
    const given = [
      ...key.map((value, id) => ({ target: quoteName(columns[id].name), value: literalOf(columns[id], value) })),
      ...writes.filter(fits),
    ]
    const [names, values] = [given.map(({ target }) => target), given.map(({ value }) => value)]
    return [
      `INSERT INTO ${this.name} (${names.join(', ')}) VALUES (${values.join(', ')})${this.using(expiry)}`,
      ...this.update(
        key,
        writes.filter((write) => !fits(write)),
      ),
    ]
  }

  update(key: Key, writes: readonly Write[]): string[] {
    const wholes = writes.filter(({ whole }) => whole)
    const groups = [
      ...[...new Set(wholes.map(({ expiry }) => expiry))].map((end) => wholes.filter(({ expiry }) => expiry === end)),
      ...writes.filter(({ whole }) => !whole).map((write) => [write]),
    ]
    return groups.map((group) => {
      const assignments = group.map(({ target, value }) => `${target} = ${value}`).join(', ')
      return `UPDATE ${this.name}${this.using(group[0].expiry)} SET ${assignments} ${this.where(key)}`
    })
  }

  /** The whole row, unless `columns` are given. */
  delete(key: Key, columns: readonly ColumnDefinition[] = []): string {
    const names = columns.map(({ name }) => ` ${quoteName(name)}`).join(',')
    return `DELETE${names} FROM ${this.name} ${this.where(key)}`
  }

  /** One statement as it is, and several as a batch, with semicolons. */
  script(statements: readonly string[]): string {
    if (statements.length <= 1) return statements.map((statement) => `${statement};`).join('')
    const body = statements.map((statement) => `  ${statement};\n`).join('')
    return `BEGIN ${isCounterTable(this.table) ? 'COUNTER ' : ''}BATCH\n${body}APPLY BATCH;`
  }

  private where(key: Key): string {
    return `WHERE ${keyRelations(this.table, key)}`
  }

  private using(expiry: Expiry): string {
    if (expiry === undefined) return ''
    if (expiry !== NEVER) return ` USING TTL ${expiry - this.now}`
    return this.table.options.defaultTimeToLive > 0 ? ' USING TTL 0' : ''
  }
}

/** Adds what takes a counter from one value to another. Null counts as zero. */
export function counterWrite({ name }: ColumnDefinition, from: Uint8Array | null, to: Uint8Array | null): Write {
  const count = (value: Uint8Array | null): bigint => (value?.length ? asBuffer(value).readBigInt64BE() : 0n)
  const step = BigInt.asIntN(64, count(to) - count(from))
  const target = quoteName(name)
  const sum = step < 0n && step > -(2n ** 63n) ? `- ${-step}` : `+ ${step}`
  return { target, value: `${target} ${sum}`, expiry: undefined, whole: true }
}
