import { printTerm } from '../../cql'
import type { Assignment, Deletion, Term } from '../../cql'
import { invalid } from '../../errors'
import { isKeyColumn, requireColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { asBuffer, toBinary, WriteStamp } from '../../storage'
import type { Collection, ColumnData, Element } from '../../storage'
import { isCollection, isMultiCell, isText, unpackCollection } from '../../types'
import type { CollectionSpec, UserTypeSpec } from '../../types'
import { compileTerm } from '../terms/compile-term'
import type { Bound, Expression } from '../terms/scope'
import { bigintBytes, isNumber } from '../terms/numbers'
import { compileSum } from './sum'
import type { Target } from './target'

/** What a statement does to one column. */
export interface Operation {
  readonly column: ColumnDefinition
  /** Whether it looks at the stored value. */
  readonly reads: boolean
  /** Undefined where it changes nothing. */
  apply(target: Target): ColumnData | undefined
}

function elements(list: readonly Element[]): Collection | undefined {
  return list.length > 0 ? { deletion: undefined, elements: list } : undefined
}

export function compileSet(column: ColumnDefinition, value: Expression): Operation {
  const { type } = column
  if (type.kind === 'counter') {
    throw invalid(
      `Cannot set the value of counter column ${column.name} (counters can only be incremented/decremented, not set)`,
    )
  }
  return {
    column,
    reads: false,
    apply({ scope, stamp }): ColumnData | undefined {
      const bytes = value(scope)
      if (bytes === undefined) return undefined
      return isMultiCell(type) ? stamp.replacement(type, bytes, scope.clock.next()) : stamp.cell(bytes)
    },
  }
}

/** In a statement that is `conditional`, `+` also adds to a number or appends to text. */
export function compileAssignment(assignment: Assignment, table: TableDefinition, conditional: boolean): Operation {
  const column = requireColumn(table, assignment.column)
  if (isKeyColumn(column)) throw invalid(`PRIMARY KEY part ${column.name} found in SET part`)
  const { type, name } = column
  const { kind } = assignment
  if (kind === 'set') return compileSet(column, compileTerm(assignment.value, column, table))
  const refuse = (what: string): never => {
    throw invalid(`Invalid operation (${printAssignment(assignment)}) for ${what} column ${name}`)
  }

  if (assignment.kind === 'set-field') {
    if (type.kind !== 'udt' || type.frozen) return refuse(type.kind === 'udt' ? 'frozen UDT' : 'non-UDT')
    return compileField(column, type, assignment.field, assignment.value, table)
  }
  if (!isCollection(type)) {
    if (kind === 'set-element') return refuse('non collection')
    if (kind === 'prepend') return refuse('non list')
    if (kind === 'add' && (type.kind === 'tuple' || type.kind === 'udt')) return refuse('tuple')
    if (kind === 'add' && conditional && type.kind !== 'counter') {
      if (isText(type) || isNumber(type)) return compileSum(column, assignment.value, table)
      throw invalid(`Invalid operation (${printAssignment(assignment)}) for non-numeric and non-text type ${name}`)
    }
    if (type.kind !== 'counter') return refuse('non counter')
    return compileCount(column, assignment.value, kind === 'add' ? 1n : -1n, table)
  }
  if (kind === 'prepend' && type.kind !== 'list') return refuse('non list')
  if (type.frozen) return refuse(kind === 'prepend' ? 'frozen list' : 'frozen collection')
  if (assignment.kind === 'set-element') {
    if (type.kind === 'set') return refuse('set')
    return compileElement(column, type, assignment.key, assignment.value, table)
  }
  if (kind === 'subtract') return compileSubtraction(column, type, assignment.value, table)

  const value = compileTerm(assignment.value, column, table)
  return {
    column,
    reads: false,
    apply({ scope, stamp }): Collection | undefined {
      const packed = value(scope)
      const place = scope.clock.next()
      return packed ? elements(stamp.addition(type, packed, kind === 'prepend' ? -place : place).elements) : undefined
    },
  }
}

export function compileDeletion({ column: name, key, field }: Deletion, table: TableDefinition): Operation {
  const column = requireColumn(table, name)
  const { type } = column
  if (isKeyColumn(column)) throw invalid(`Invalid identifier ${name} for deletion (should not be a PRIMARY KEY part)`)
  if (field !== undefined) {
    if (type.kind !== 'udt') throw invalid(`Invalid field deletion operation for non-UDT column ${name}`)
    if (type.frozen) throw invalid(`Frozen UDT column ${name} does not support field deletions`)
    return compileField(column, type, field, { kind: 'null' }, table)
  }
  if (!key) {
    const apply = ({ stamp }: Target): ColumnData =>
      isMultiCell(type) ? { deletion: stamp.deletion, elements: [] } : stamp.cell(null)
    return { column, reads: false, apply }
  }
  if (!isCollection(type) || type.frozen) {
    throw invalid(`Invalid deletion operation for ${isCollection(type) ? 'frozen' : 'non'} collection column ${name}`)
  }
  return compileElement(column, type, key, undefined, table)
}

function compileField(
  column: ColumnDefinition,
  type: UserTypeSpec,
  field: string,
  term: Term,
  table: TableDefinition,
): Operation {
  const place = type.fields.findIndex(({ name }) => name === field)
  if (place < 0) throw invalid(`UDT column ${column.name} does not have a field named ${field}`)
  const value = compileTerm(term, { name: `${column.name}.${field}`, type: type.fields[place].type }, table)
  return {
    column,
    reads: false,
    apply({ scope, stamp }): Collection | undefined {
      const bytes = value(scope)
      return bytes === undefined ? undefined : elements([stamp.field(place, bytes)])
    },
  }
}

/** Sets one element or, without a value, deletes it. */
function compileElement(
  column: ColumnDefinition,
  type: CollectionSpec,
  keyTerm: Term,
  valueTerm: Term | undefined,
  table: TableDefinition,
): Operation {
  const { name } = column
  const keyType = type.kind === 'list' ? ({ kind: 'int' } as const) : type.kind === 'map' ? type.key : type.element
  const key = compileTerm(keyTerm, { name: `${type.kind === 'list' ? 'idx' : 'key'}(${name})`, type: keyType }, table)
  const receiver = { name: `value(${name})`, type: type.kind === 'map' ? type.value : type.element }
  const value = valueTerm ? compileTerm(valueTerm, receiver, table) : (): Bound => null
  return {
    column,
    reads: type.kind === 'list',
    apply(target): Collection | undefined {
      const { scope, stamp } = target
      const path = key(scope)
      const bytes = value(scope)
      if (type.kind !== 'list') {
        if (!path)
          throw invalid(
            `Invalid ${path === null ? 'null' : 'unset'} ${type.kind === 'map' ? 'map key' : 'set element'}`,
          )
        return bytes === undefined ? undefined : elements([stamp.keyedElement(type, path, bytes)])
      }
      if (!path?.length) throw invalid(`Invalid ${path === undefined ? 'unset' : 'null'} value for list index`)
      const index = asBuffer(path).readInt32BE()
      const list = target.liveElements(column)
      if (list.length === 0) {
        throw invalid(`Attempted to ${valueTerm ? 'set an element on' : 'delete an element from'} a list which is null`)
      }
      if (index < 0 || index >= list.length)
        throw invalid(`List index ${index} out of bound, list has size ${list.length}`)
      return bytes === undefined ? undefined : elements([stamp.element(list[index].order, list[index].path, bytes)])
    },
  }
}

function compileSubtraction(
  column: ColumnDefinition,
  type: CollectionSpec,
  term: Term,
  table: TableDefinition,
): Operation {
  if (type.kind === 'map' && term.kind === 'map') {
    throw invalid(`Value for a map substraction has to be a set, but was: '${printTerm(term)}'`)
  }
  const given: CollectionSpec = type.kind === 'map' ? { kind: 'set', element: type.key, frozen: false } : type
  const value = compileTerm(term, { name: column.name, type: given }, table)
  return {
    column,
    reads: type.kind === 'list',
    apply(target): Collection | undefined {
      const { scope, stamp } = target
      const packed = value(scope)
      const parts = packed ? unpackCollection(given, packed) : []
      if (type.kind !== 'list') return elements(parts.map((part) => stamp.keyedElement(type, part, null)))
      const unwanted = new Set(parts.map((part) => toBinary(part)))
      const matching = target.liveElements(column).filter((one) => unwanted.has(toBinary(one.value)))
      return elements(matching.map(({ order, path }) => stamp.element(order, path, null)))
    },
  }
}

/** With one copy of the data, a counter is an ordinary cell that is read and written under a lock. */
function compileCount(column: ColumnDefinition, term: Term, sign: bigint, table: TableDefinition): Operation {
  const value = compileTerm(term, column, table)
  return {
    column,
    reads: true,
    apply(target): ColumnData | undefined {
      const { scope } = target
      const delta = value(scope)
      if (delta === undefined) return undefined
      if (!delta?.length) throw invalid('Invalid null value for counter increment/decrement')
      const total = target.count(column, sign * asBuffer(delta).readBigInt64BE())
      // Each change takes its own write time, so that the later of two in a batch stands.
      return new WriteStamp(scope.clock.next(), 0, scope.now).cell(bigintBytes(total))
    },
  }
}

function printAssignment(assignment: Assignment): string {
  const { column } = assignment
  const value = printTerm(assignment.value)
  if (assignment.kind === 'set-element') return `${column}[${printTerm(assignment.key)}] = ${value}`
  if (assignment.kind === 'set-field') return `${column}.${assignment.field} = ${value}`
  if (assignment.kind === 'prepend') return `${column} = ${value} - ${column}`
  return `${column} = ${column} ${assignment.kind === 'add' ? '+' : '-'} ${value}`
}
