import { quoteName } from '../../cql'
import { invalid } from '../../errors'
import { columnsOf, findColumn, isCounterTable, isKeyColumn } from '../../schema'
import type { TableDefinition } from '../../schema'
import { liveUntil, liveValue, NEVER } from '../../storage'
import type { Row } from '../../storage'
import type { TableStore } from '../../store'
import { excerpt, typeName } from '../../types'
import { ChangeGuard, isSame } from './change-guard'
import type { Edit } from './change-guard'
import { writesKeepingExpiry } from './expiries'
import type { Expiry, Write } from './expiries'
import type { CellChange, RowChange } from './model'
import { keyAfter, keyValues, literalOf, missingKey, valueOf } from './row-key'
import type { Key } from './row-key'
import { counterWrite, RowStatements } from './row-statements'

export interface PlannedChange {
  readonly statements: readonly string[]
  readonly note?: string
}

/** Turns the changes of one set into statements, against the table as it stands. It serves for one turn. */
export class ChangePlanner {
  readonly spell: RowStatements
  private readonly definition: TableDefinition
  private readonly guard: ChangeGuard

  /** `now` is in seconds. The statements will be written at `writeTime` or later. */
  constructor(
    private readonly table: TableStore,
    private readonly now: number,
    writeTime: number,
  ) {
    this.definition = table.definition
    this.guard = new ChangeGuard(table, now, writeTime)
    this.spell = new RowStatements(table.definition, now)
  }

  /** Throws an `invalid` error that says why the change cannot be applied. */
  plan({ kind, key, cells }: RowChange): PlannedChange {
    const edits = cells.map((cell) => this.editOf(cell))
    for (const edit of edits) this.guard.checkDropTime(edit)
    if (kind === 'insert') return this.insert(keyAfter(this.definition, [], cells), edits)
    const stored = keyValues(this.definition, key)
    if (kind === 'delete') return this.delete(stored)
    if (this.guard.isHead(stored)) return { statements: this.updateStatics(stored, edits) }

    const row = this.guard.liveRow(stored)
    if (!row) throw invalid('The row has been deleted, or has expired, since it was read.')
    if (edits.some(({ column }) => column.kind === 'static')) throw invalid('A static cell belongs to its partition.')
    for (const edit of edits) this.guard.checkUnchanged(row, edit)
    const moves = edits.some(({ column }) => isKeyColumn(column))
    return moves ? this.move(row, keyAfter(this.definition, key, cells), edits) : this.update(row, edits)
  }

  private insert(key: Key, edits: readonly Edit[]): PlannedChange {
    const { definition, spell } = this
    const given = edits.filter(({ column, value }) => value && !isKeyColumn(column))
    const statics = given.filter(({ column }) => column.kind === 'static')
    const regulars = given.filter(({ column }) => column.kind === 'regular')
    if (this.guard.isHead(key) && (regulars.length > 0 || statics.length === 0)) {
      throw missingKey(definition.columns[key.length])
    }
    if (isCounterTable(definition) && given.length === 0)
      throw invalid('A row of counters needs a value for one of them.')
    if (!this.guard.isHead(key)) this.guard.claimRow(key)

    const partition = this.guard.partitionOf(key)
    const head = statics.length > 0 ? this.guard.liveRow(partition) : undefined
    const fresh = statics.filter(({ column, value }) => {
      const present = head ? liveValue(head, column, this.now) : null
      if (!present || isSame(present, value)) return !present
      throw invalid(
        `Its partition already has ${quoteName(column.name)} = ${excerpt(literalOf(column, present))}, which all its ` +
          'rows share. Leave this cell null, and change the value in one of those rows.',
      )
    })
    if (isCounterTable(definition))
      return { statements: [...this.cellUpdates(key, regulars, undefined), ...this.updateStatics(partition, fresh)] }
    this.guard.claimStatics(partition, statics)
    const writes = [...fresh, ...regulars].flatMap((edit) => this.writes(edit, undefined, undefined))
    return { statements: this.guard.isHead(key) && writes.length === 0 ? [] : spell.insert(key, writes, undefined) }
  }

  private update(row: Row, edits: readonly Edit[]): PlannedChange {
    const { now } = this
    const columns = edits.map(({ column }) => column)
    this.guard.checkWriteTimes(row.keyValues, columns)
    const others = columnsOf(this.definition, 'regular').filter((column) => !columns.includes(column))
    const vanishes = liveUntil(row, others) <= now && edits.every(({ value }) => !value)
    return {
      statements: this.cellUpdates(row.keyValues, edits, row),
      note: vanishes ? 'No INSERT made this row, so it goes with its last value.' : undefined,
    }
  }

  /** CQL cannot change a key. The row is written anew, with every cell and its TTL, and the old one is deleted. */
  private move(row: Row, key: Key, edits: readonly Edit[]): PlannedChange {
    const { definition, spell, now } = this
    if (this.guard.isHead(key)) throw missingKey(definition.columns[key.length])
    this.guard.claimRow(key)
    this.guard.checkWriteTimes(row.keyValues, definition.columns)
    const writes = columnsOf(definition, 'regular').flatMap((column) => {
      const edit = edits.find((one) => one.column === column)
      const value = edit ? edit.value : liveValue(row, column, now)
      return value ? this.writes({ column, value, was: null }, row, this.expiryOfNewCell(row)) : []
    })
    const marker = row.marker && row.marker.expiresAt > now ? row.marker : undefined
    if (!marker && writes.length === 0) throw invalid('No INSERT made this row, so it needs a value beside its key.')

    const { layout } = this.table
    const [from, to] = [this.guard.partitionOf(row.keyValues), this.guard.partitionOf(key)]
    const leavesStatics = layout.key(from) !== layout.key(to) && this.guard.hasStatics(from)
    return {
      statements: [
        ...(marker ? spell.insert(key, writes, marker.expiresAt) : spell.update(key, writes)),
        spell.delete(row.keyValues),
      ],
      note:
        'A key cannot change in place: the row is copied, with its TTLs and a new write time, and the old one is deleted.' +
        (leavesStatics ? ' Static values stay with the old partition.' : ''),
    }
  }

  private delete(key: Key): PlannedChange {
    const { definition, spell } = this
    this.guard.checkWriteTimes(key, definition.columns)
    if (this.guard.isHead(key)) {
      // Deleting the partition would also take rows that were added since it was read.
      const statics = columnsOf(definition, 'static')
      const cleared = statics.map((column): Edit => ({ column, value: null, was: null }))
      this.guard.claimStatics(key, cleared)
      return { statements: [spell.delete(key, statics)] }
    }
    const note = this.guard.hasStatics(this.guard.partitionOf(key)) ? "The partition's static values stay." : undefined
    return { statements: [spell.delete(key)], note }
  }

  private updateStatics(partition: Key, edits: readonly Edit[]): string[] {
    if (edits.some(({ column }) => column.kind !== 'static')) throw invalid('This row has only static cells.')
    const head = this.guard.liveRow(partition)
    for (const edit of edits) this.guard.checkUnchanged(head, edit)
    this.guard.claimStatics(partition, edits)
    return this.cellUpdates(partition, edits, head)
  }

  private cellUpdates(key: Key, edits: readonly Edit[], row: Row | undefined): string[] {
    const cleared = edits.filter(({ value }) => !value).map(({ column }) => column)
    const otherwise = row && !this.guard.isHead(key) ? this.expiryOfNewCell(row) : undefined
    const writes = edits.flatMap((edit) => (edit.value ? this.writes(edit, row, otherwise) : []))
    return [...this.spell.update(key, writes), ...(cleared.length > 0 ? [this.spell.delete(key, cleared)] : [])]
  }

  private writes({ column, value, was }: Edit, row: Row | undefined, otherwise: Expiry): Write[] {
    if (column.type.kind === 'counter') return [counterWrite(column, was, value)]
    return writesKeepingExpiry(column, value, row?.cells[column.id], otherwise, this.now)
  }

  /** A value in place of a null must not keep alive a row that was to expire. */
  private expiryOfNewCell(row: Row): Expiry {
    const end = liveUntil(row, this.definition.columns)
    return end === NEVER ? undefined : end
  }

  private editOf({ column: name, type, value, was }: CellChange): Edit {
    const column = findColumn(this.definition, name)
    if (!column || typeName(column.type) !== type)
      throw invalid(`The table no longer has a column ${quoteName(name)} of type ${type}.`)
    return { column, value: valueOf(column, value), was: valueOf(column, was) }
  }
}
