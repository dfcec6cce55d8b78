import { printType, quoteName, type TypeSyntax } from '../../../src-engine/cql'
import { nameRemarks, printName, unusedName, type Place, type Remark, type Step } from './review'
import { TEXT } from './type-choices'

/** A table's column or a user type's field. Like every design, it is plain JSON data. */
export interface ColumnDesign {
  /** Outlives a change of name. */
  readonly id: string
  readonly name: string
  readonly type: TypeSyntax
  readonly static: boolean
  /** Its name in the schema. Absent for one that is to be added. */
  readonly storedAs?: string
  /** Set on a stored one that is to go. */
  readonly dropped?: boolean
}

export function newColumn(others: readonly ColumnDesign[], name: string = '', type: TypeSyntax = TEXT): ColumnDesign {
  const ids = others.map(({ id }) => id)
  return { id: unusedName('new', ids), name, type, static: false }
}

/** The columns that stay, as if they had just been typed. */
export function asNew(columns: readonly ColumnDesign[]): ColumnDesign[] {
  return columns.filter(({ dropped }) => !dropped).map((column) => ({ ...column, storedAs: undefined }))
}

export function changeColumn(
  columns: readonly ColumnDesign[],
  id: string,
  change: Partial<ColumnDesign>,
): ColumnDesign[] {
  return columns.map((column) => (column.id === id ? { ...column, ...change } : column))
}

export function isAdded({ storedAs }: ColumnDesign): boolean {
  return storedAs === undefined
}

export function isRenamed({ name, storedAs, dropped }: ColumnDesign): boolean {
  return storedAs !== undefined && name !== storedAs && !dropped
}

export function placeOf({ id }: ColumnDesign): Place {
  return `column:${id}`
}

export function printColumn(column: ColumnDesign): string {
  return `${printName(column.name)} ${printType(column.type)}${column.static ? ' STATIC' : ''}`
}

/** On the names that the user has typed: blank ones, repeats, and those that need quotes. */
export function columnNameRemarks(columns: readonly ColumnDesign[], what: 'column' | 'field'): Remark[] {
  const isTyped = (column: ColumnDesign): boolean => isAdded(column) || isRenamed(column)
  const taken = new Set(columns.filter((column) => !column.dropped && !isTyped(column)).map(({ name }) => name))
  return columns.filter(isTyped).flatMap((column): Remark[] => {
    const place = placeOf(column)
    if (column.name !== '' && taken.has(column.name)) {
      return [{ tone: 'error', message: `Another ${what} is named ${quoteName(column.name)}.`, place }]
    }
    taken.add(column.name)
    return nameRemarks(column.name, what, place)
  })
}

/**
 * One statement for each new name, after the one that frees it. Names that are exchanged pass through a spare one.
 * `alter` is the statement's start.
 */
export function renameSteps(alter: string, columns: readonly ColumnDesign[]): Step[] {
  const pending = columns.filter(isRenamed).map((column) => ({ column, from: column.storedAs ?? '' }))
  const taken = columns.flatMap(({ name, storedAs }) => [name, storedAs ?? name])
  const steps: Step[] = []
  while (pending.length > 0) {
    const free = pending.findIndex(({ column }) => !pending.some(({ from }) => from === column.name))
    const next = free < 0 ? pending[0] : pending.splice(free, 1)[0]
    const to = free < 0 ? unusedName(`${next.from}_renamed`, taken) : next.column.name
    steps.push({ cql: `${alter} RENAME ${quoteName(next.from)} TO ${printName(to)}`, place: placeOf(next.column) })
    next.from = to
    taken.push(to)
    // It goes last, so that the next one moved aside is another.
    if (free < 0) pending.push(...pending.splice(0, 1))
  }
  return steps
}

/** The stored columns as they are now, with the user's edits on top. An added one that has since been stored is done. */
export function rebaseColumns(mine: readonly ColumnDesign[], live: readonly ColumnDesign[]): ColumnDesign[] {
  const known = new Map(mine.map((column) => [column.id, column]))
  const arrivals = live.filter(({ id }) => !known.has(id)).map(printColumn)
  const stored = live.map((column) => {
    const edited = known.get(column.id)
    if (edited?.dropped) return { ...column, dropped: true }
    return edited && isRenamed(edited) ? { ...column, name: edited.name } : column
  })
  return [...stored, ...mine.filter((column) => isAdded(column) && !arrivals.includes(printColumn(column)))]
}
