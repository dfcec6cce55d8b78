// Pending changes as immutable plain data. A row's values are in the order of the table's columns.
import type { CellChange, ChangeVerdict, HexRow, HexValue, RowChange } from '../../src-engine/query/browse/model'
import { isKeyColumn, type ColumnDefinition, type TableDefinition } from '../../src-engine/schema'
import { typeName } from '../../src-engine/types'
import type { ShownRow } from '../results'

export interface PendingChange extends RowChange {
  /** Made from the key for a stored row, and at random for a new one. */
  readonly id: string
}

export type Changes = readonly PendingChange[]

type RowName = Pick<ShownRow, 'id' | 'stored'>

/** A static cell belongs to its partition, whose key has null clustering values. */
function keyOf({ columns }: TableDefinition, stored: HexRow, holder: 'row' | 'partition' = 'row'): HexValue[] {
  return columns
    .filter(isKeyColumn)
    .map(({ kind }, place) => (holder === 'partition' && kind === 'clustering' ? null : stored[place]))
}

function idOf(key: readonly HexValue[]): string {
  return JSON.stringify(key)
}

function holderOf({ kind }: ColumnDefinition): 'row' | 'partition' {
  return kind === 'static' ? 'partition' : 'row'
}

/** The id of the change that a cell of the row would belong to. */
export function changeIdOf(table: TableDefinition, { id, stored }: RowName, column: ColumnDefinition): string {
  return id ?? idOf(keyOf(table, stored ?? [], holderOf(column)))
}

/** An update without cells is dropped. */
function replacing(changes: Changes, change: PendingChange): Changes {
  if (change.kind === 'update' && change.cells.length === 0) return withoutChange(changes, change.id)
  const isNew = !changes.some(({ id }) => id === change.id)
  return isNew ? [...changes, change] : changes.map((other) => (other.id === change.id ? change : other))
}

/** A new row with the values of `like`, if given, but for the static ones, which its partition has. */
export function withNewRow(changes: Changes, table: TableDefinition, id: string, like: HexRow = []): Changes {
  const cells = table.columns.flatMap(({ name, type, kind }, place): CellChange[] => {
    const value = kind === 'static' ? null : (like[place] ?? null)
    return value === null ? [] : [{ column: name, type: typeName(type), value, was: null }]
  })
  return [...changes, { id, kind: 'insert', key: [], cells }]
}

/** Setting a cell back to what was read leaves no change. A new row that has been undone stays so. */
export function withValue(
  changes: Changes,
  table: TableDefinition,
  row: RowName,
  place: number,
  value: HexValue,
): Changes {
  const column = table.columns[place]
  const id = changeIdOf(table, row, column)
  const key = row.stored ? keyOf(table, row.stored, holderOf(column)) : []
  const change = changes.find((other) => other.id === id) ?? { id, kind: 'update', key, cells: [] }
  if (!row.stored && change.kind !== 'insert') return changes
  const earlier = change.cells.find((cell) => cell.column === column.name)
  const was = earlier ? earlier.was : (row.stored?.[place] ?? null)
  const others = change.cells.filter((cell) => cell !== earlier)
  const cell = { column: column.name, type: typeName(column.type), value, was }
  return replacing(changes, { ...change, cells: value === was ? others : [...others, cell] })
}

/** A new row just goes. A stored row's deletion takes the place of its edits. */
export function withDeletions(changes: Changes, table: TableDefinition, rows: readonly RowName[]): Changes {
  const keys = rows.flatMap(({ stored }) => (stored ? [keyOf(table, stored)] : []))
  const deletions = keys.map((key): PendingChange => ({ id: idOf(key), kind: 'delete', key, cells: [] }))
  const replaced = new Set([...rows, ...deletions].map(({ id }) => id))
  return [...changes.filter(({ id }) => !replaced.has(id)), ...deletions]
}

/** With `column`, only that cell is taken back. */
export function withoutChange(changes: Changes, id: string, column?: string): Changes {
  const change = changes.find((other) => other.id === id)
  if (!change || column === undefined) return changes.filter((other) => other !== change)
  return replacing(changes, { ...change, cells: change.cells.filter((cell) => cell.column !== column) })
}

/** Lays changes over rows. `verdicts` are by the id of a change. */
export class ChangeOverlay {
  /** The newest comes first. */
  readonly added: readonly ShownRow[]
  private readonly byId: ReadonlyMap<string, PendingChange>

  constructor(
    private readonly table: TableDefinition,
    changes: Changes,
    private readonly verdicts: ReadonlyMap<string, ChangeVerdict>,
  ) {
    this.byId = new Map(changes.map((change) => [change.id, change]))
    this.added = changes
      .filter(({ kind }) => kind === 'insert')
      .map(({ id, cells }): ShownRow => ({
        id,
        values: this.laid(cells, []),
        change: 'new',
        problem: verdicts.get(id)?.problem,
      }))
      .reverse()
  }

  over(stored: HexRow): ShownRow {
    const [own, shared] = (['row', 'partition'] as const).map((holder) =>
      this.byId.get(idOf(keyOf(this.table, stored, holder))),
    )
    const changes = [own, shared?.kind === 'update' ? shared : undefined].flatMap((change) => change ?? [])
    if (changes.length === 0) return { values: stored, stored }
    return {
      stored,
      values: this.laid(
        changes.flatMap(({ cells }) => cells),
        stored,
      ),
      change: own?.kind === 'delete' ? 'deleted' : 'changed',
      problem: changes.map(({ id }) => this.verdicts.get(id)?.problem).find(Boolean),
    }
  }

  private laid(cells: readonly CellChange[], stored: HexRow): HexRow {
    return this.table.columns.map(({ name, type }, place) => {
      const cell = cells.find((one) => one.column === name && one.type === typeName(type))
      return cell ? cell.value : (stored[place] ?? null)
    })
  }
}

/** Why a cell cannot be edited, if so. */
export function editObstacle(table: TableDefinition, { stored, change }: ShownRow, place: number): string | undefined {
  if (change === 'deleted') return 'This row is marked for deletion. Undo that to edit it.'
  const onlyStatics = stored !== undefined && keyOf(table, stored).includes(null)
  return onlyStatics && table.columns[place].kind !== 'static'
    ? "This is no row, but a partition's static values. Add a row to the partition to give it others."
    : undefined
}
