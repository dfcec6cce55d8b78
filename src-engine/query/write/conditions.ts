import { quoteName } from '../../cql'
import type { Comparison, Condition } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import type { SibylError } from '../../errors'
import { isKeyColumn, requireColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { asBuffer, compareBinary } from '../../storage'
import { isCollection, isComposite, partSpecs, typeName, unpackCollection, unpackFields } from '../../types'
import type { TypeSpec } from '../../types'
import { compileInValues, compileTerm } from '../terms/compile-term'
import type { Receiver } from '../terms/compile-term'
import type { Bound, Expression } from '../terms/scope'
import { orderedForm } from '../where/key-ranges'

type Value = Uint8Array | null
export type ValueTest = (stored: Value) => boolean

/** One of the tests after IF. */
export interface ColumnCondition {
  readonly column: ColumnDefinition
  readonly test: Expression<ValueTest>
}

/** The part of a column that a condition is about. */
interface Subject {
  readonly receiver: Receiver
  readonly pick: Expression<(stored: Value) => Value>
}

const OUTCOMES: Readonly<Record<Comparison, readonly number[]>> = {
  '=': [0],
  '!=': [-1, 1],
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
}

const ORDERED_BY_BYTES: readonly TypeSpec['kind'][] = ['text', 'ascii', 'blob']
const EQUAL_BY_BYTES: readonly TypeSpec['kind'][] = [
  ...ORDERED_BY_BYTES,
  'int',
  'bigint',
  'timestamp',
  'date',
  'time',
  'inet',
]

export function compileCondition(condition: Condition, table: TableDefinition): ColumnCondition {
  const column = requireColumn(table, condition.column)
  if (column.type.kind === 'counter') throw invalid('Conditions on counters are not supported')
  const { receiver, pick } = subjectOf(condition, column, table)
  const test = compileTest(condition, receiver, table)
  if (isKeyColumn(column)) throw invalid(`PRIMARY KEY column '${column.name}' cannot have IF conditions`)
  const note = entryNote(condition, column)
  return {
    column,
    test(scope): ValueTest {
      const [part, passes] = [pick(scope), test(scope)]
      return (stored) => {
        const value = part(stored)
        if (note && value) scope.warnings.add(note)
        return passes(value)
      }
    },
  }
}

/** Cassandra compares a map's value by the type of its keys. Undefined where that gives the right answer. */
function entryNote({ key, operator }: Condition, { name, type }: ColumnDefinition): string | undefined {
  if (!key || type.kind !== 'map' || typeName(type.key) === typeName(type.value)) return undefined
  const isSafe = ['=', '!=', 'IN'].includes(operator)
    ? EQUAL_BY_BYTES.includes(type.key.kind) && !holds(type.value, 'decimal')
    : ORDERED_BY_BYTES.includes(type.key.kind) && ORDERED_BY_BYTES.includes(type.value.kind)
  if (isSafe) return undefined
  return portabilityNote(
    `Cassandra compares a value of ${quoteName(name)} as though it had the keys' type, and can fail or decide wrongly. ` +
      'Put the condition on the whole map.',
  )
}

function holds(spec: TypeSpec, kind: TypeSpec['kind']): boolean {
  return spec.kind === kind || (isComposite(spec) && partSpecs(spec).some((part) => holds(part, kind)))
}

function subjectOf({ key, field }: Condition, column: ColumnDefinition, table: TableDefinition): Subject {
  const { name, type } = column
  if (field !== undefined) {
    if (type.kind !== 'udt') throw invalid(`Invalid field access syntax for non-UDT column ${name}`)
    const place = type.fields.findIndex((one) => one.name === field)
    if (place < 0) throw invalid(`Unknown field ${field} for column ${name}`)
    const receiver = { name: `${name}.${field}`, type: type.fields[place].type }
    return { receiver, pick: () => (stored) => (stored && unpackFields(stored).at(place)) ?? null }
  }
  if (!key) return { receiver: column, pick: () => (stored) => stored }
  if (!isCollection(type) || type.kind === 'set') {
    throw invalid(`Invalid element access syntax for ${isCollection(type) ? 'set' : 'non-collection'} column ${name}`)
  }

  const keyReceiver: Receiver =
    type.kind === 'map' ? { name: `key(${name})`, type: type.key } : { name: `idx(${name})`, type: { kind: 'int' } }
  const keyOf = compileTerm(key, keyReceiver, table)
  const partsOf = (stored: Value): Uint8Array[] => (stored ? unpackCollection(type, stored) : [])
  return {
    receiver: { name: `value(${name})`, type: type.kind === 'map' ? type.value : type.element },
    pick(scope): (stored: Value) => Value {
      const path = keyOf(scope)
      if (!path || (type.kind === 'list' && path.length === 0)) {
        throw invalid(`Invalid ${path === undefined ? 'unset' : 'null'} value for ${type.kind} element access`)
      }
      if (type.kind === 'map') {
        const isKey = comparison(type.key, '=', path)
        return (stored) => partsOf(stored).find((_, at, parts) => at % 2 === 1 && isKey(parts[at - 1])) ?? null
      }
      const index = asBuffer(path).readInt32BE()
      if (index < 0) throw invalid(`Invalid negative list index ${index}`)
      return (stored) => partsOf(stored).at(index) ?? null
    },
  }
}

function compileTest(condition: Condition, receiver: Receiver, table: TableDefinition): Expression<ValueTest> {
  const { name, type } = receiver
  if (condition.operator === 'IN') {
    const values = compileInValues(condition.values, receiver, table)
    return (scope) => {
      const tests = values(scope).map((value) => comparison(type, '=', value))
      return (stored) => tests.some((test) => test(stored))
    }
  }
  const { operator } = condition
  if (operator !== 'CONTAINS' && operator !== 'CONTAINS KEY') {
    if (operator !== '=' && operator !== '!=') refuseDurations(type, operator)
    const value = compileTerm(condition.value, receiver, table)
    return (scope) => comparison(type, operator, value(scope))
  }

  const ofKeys = operator === 'CONTAINS KEY'
  if (ofKeys && type.kind !== 'map') throw invalid(`Cannot use CONTAINS KEY on non-map column ${name}`)
  if (!isCollection(type)) throw invalid(`Cannot use CONTAINS on non-collection column ${name}`)
  const specs = partSpecs(type)
  const place = ofKeys ? 0 : specs.length - 1
  const value = compileTerm(
    condition.value,
    { name: `${ofKeys ? 'key' : 'value'}(${name})`, type: specs[place] },
    table,
  )
  return (scope) => {
    const sought = value(scope)
    if (sought === null) return refusing(invalid(`Invalid comparison with null for operator "${operator}"`))
    const matches = comparison(specs[place], '=', sought)
    return (stored) =>
      !!stored && unpackCollection(type, stored).some((part, at) => at % specs.length === place && matches(part))
  }
}

function comparison(type: TypeSpec, operator: Comparison, value: Bound): ValueTest {
  if (value === undefined) throw invalid("Invalid 'unset' value in condition")
  // A collection that is not frozen cannot tell empty from null.
  const isEmpty = value !== null && isCollection(type) && !type.frozen && unpackCollection(type, value).length === 0
  if (value === null || isEmpty) {
    if (operator === '=' || operator === '!=') return (stored) => (stored === null) === (operator === '=')
    return refusing(
      invalid(`Invalid comparison with ${isEmpty ? `an empty ${type.kind}` : 'null'} for operator "${operator}"`),
    )
  }
  const form = orderedForm(type, value)
  return (stored) =>
    stored ? OUTCOMES[operator].includes(Math.sign(compareBinary(orderedForm(type, stored), form))) : operator === '!='
}

/** As in Cassandra, the error shows only if no earlier condition has failed. */
function refusing(error: SibylError): ValueTest {
  return () => {
    throw error
  }
}

function refuseDurations(type: TypeSpec, operator: Comparison): void {
  if (!holds(type, 'duration')) return
  const holder = isCollection(type)
    ? 'collections'
    : type.kind === 'tuple'
      ? 'tuples'
      : type.kind === 'udt'
        ? 'UDTs'
        : undefined
  if (holder) throw invalid(`Slice conditions are not supported on ${holder} containing durations`)
  throw invalid(`Slice conditions ( ${operator} ) are not supported on durations`)
}
