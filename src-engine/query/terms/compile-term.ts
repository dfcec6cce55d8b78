import { printTerm } from '../../cql'
import type { FunctionCall, InValues, ListOrSetTerm, MapTerm, Term } from '../../cql'
import { invalid, SibylError } from '../../errors'
import type { TableDefinition } from '../../schema'
import {
  acceptsConstant,
  ByteWriter,
  encodeConstant,
  isCollection,
  packCollection,
  typeName,
  typeOf,
} from '../../types'
import type { CqlType, TypeSpec } from '../../types'
import { callFunction, resolveFunction } from './functions'
import type { Argument, Overload } from './functions'
import type { Bound, Expression } from './scope'

/** What a term is given to: a column, or a part of a statement. */
export interface Receiver {
  readonly name: string
  readonly type: TypeSpec
}

/** The types whose every value is, byte for byte, a value of another. */
const WIDENINGS: Readonly<Partial<Record<TypeSpec['kind'], readonly TypeSpec['kind'][]>>> = {
  ascii: ['text'],
  timeuuid: ['uuid'],
  int: ['varint'],
  bigint: ['varint', 'timestamp', 'time', 'counter'],
  timestamp: ['bigint'],
  counter: ['bigint'],
}

const out = new ByteWriter()

export function isAssignable(from: TypeSpec, to: TypeSpec): boolean {
  const thawed = (spec: TypeSpec): string => typeName(isCollection(spec) ? { ...spec, frozen: false } : spec)
  return thawed(from) === thawed(to) || to.kind === 'blob' || (WIDENINGS[from.kind]?.includes(to.kind) ?? false)
}

function encodeBound(value: unknown, type: CqlType, name: string): Bound {
  if (value === null || value === undefined) return value
  out.length = 0
  try {
    type.encode(value, out)
  } catch (error) {
    throw error instanceof SibylError ? invalid(`Invalid value bound for "${name}": ${error.message}`) : error
  }
  return out.take()
}

/** Checks a term against its receiver, and does once whatever does not depend on the run. */
export function compileTerm(term: Term, receiver: Receiver, table: TableDefinition): Expression {
  const { name, type } = receiver
  switch (term.kind) {
    case 'null':
      return () => null
    case 'literal': {
      const bytes = encodeConstant(typeOf(type), term.type, term.text, name)
      return () => bytes
    }
    case 'marker': {
      const cqlType = typeOf(type)
      return ({ values }) => encodeBound(values[term.index], cqlType, name)
    }
    case 'list':
    case 'set':
    case 'map':
      return compileCollection(term, receiver, table)
    case 'tuple':
      if (term.elements.length !== 1) throw invalid(`Invalid tuple type literal for ${name} of type ${typeName(type)}`)
      return compileTerm(term.elements[0], receiver, table)
    case 'hint':
      if (!termArgument(term.term, table).fits(term.type)) {
        throw invalid(`Cannot cast value ${printTerm(term.term)} to type ${typeName(term.type)}`)
      }
      if (!isAssignable(term.type, type)) {
        throw invalid(`Cannot assign value ${printTerm(term)} to ${name} of type ${typeName(type)}`)
      }
      return compileTerm(term.term, { name, type: term.type }, table)
    case 'call': {
      const overload = resolveCall(term, table)
      if (!isAssignable(overload.returns, type)) {
        throw invalid(
          `Type error: cannot assign result of function system.${term.name} (type ${typeName(overload.returns)}) ` +
            `to ${name} (type ${typeName(type)})`,
        )
      }
      const args = term.args.map((argument, place) =>
        compileTerm(argument, { name, type: overload.parameters[place] }, table),
      )
      return (scope) =>
        callFunction(
          overload,
          args.map((argument) => argument(scope)),
          scope,
        )
    }
  }
}

function resolveCall(call: FunctionCall<Term>, table: TableDefinition): Overload {
  return resolveFunction({ ...call, args: call.args.map((term) => termArgument(term, table)) }, table)
}

/** Looks into a call or a hint only once, so that nesting them takes no exponential time. */
export function termArgument(term: Term, table: TableDefinition): Argument {
  const text = printTerm(term)
  const type = term.kind === 'call' ? resolveCall(term, table).returns : term.kind === 'hint' ? term.type : undefined
  if (type) return { text, fits: (parameter) => isAssignable(type, parameter) }
  if (term.kind === 'literal') return { text, fits: (parameter) => acceptsConstant(typeOf(parameter), term.type) }
  if (term.kind === 'tuple' && term.elements.length === 1) return termArgument(term.elements[0], table)
  return { text, fits: (parameter) => term.kind === 'marker' || term.kind === 'null' || isCollection(parameter) }
}

export function compileInValues(values: InValues, receiver: Receiver, table: TableDefinition): Expression<Bound[]> {
  if (values.kind === 'values') {
    const terms = values.terms.map((term) => compileTerm(term, receiver, table))
    return (scope) => terms.map((term) => term(scope))
  }
  const type = typeOf(receiver.type)
  return (scope) => {
    const list = scope.values[values.index]
    if (list === null || list === undefined) {
      throw invalid(`Invalid ${list === null ? 'null' : 'unset'} value for column ${receiver.name}`)
    }
    if (!Array.isArray(list) && !(list instanceof Set))
      throw invalid(`The value bound for ${receiver.name} IN ? must be an array`)
    return Array.from(list, (value) => encodeBound(value, type, receiver.name))
  }
}

function compileCollection(
  term: ListOrSetTerm | MapTerm,
  { name, type }: Receiver,
  table: TableDefinition,
): Expression {
  if (term.kind === 'list' && !isCollection(type)) {
    throw invalid(`Unexpected receiver type '${typeName(type)}'; only list and vector are expected`)
  }
  const isEmptyMap = term.kind === 'set' && term.elements.length === 0 && type.kind === 'map'
  if (!isCollection(type) || (type.kind !== term.kind && !isEmptyMap)) {
    throw invalid(`Invalid ${term.kind} literal for ${name} of type ${typeName(type)}`)
  }
  const parts = (term.kind === 'map' ? term.entries.flat() : term.elements).map((part, place) => {
    const role = type.kind === 'map' && place % 2 === 0 ? 'key' : 'value'
    const partType = type.kind === 'map' ? type[role] : type.element
    if (part.kind === 'marker') {
      throw invalid(
        `Invalid ${term.kind} literal for ${name}: bind variables are not supported inside collection literals`,
      )
    }
    try {
      return compileTerm(part, { name: `${role}(${name})`, type: partType }, table)
    } catch (error) {
      const wrongKind =
        error instanceof SibylError &&
        /^(Invalid \w+ (constant|literal)|Type error|Unexpected receiver)/.test(error.message)
      if (!wrongKind) throw error
      throw invalid(
        `Invalid ${term.kind} literal for ${name}: ${role} ${printTerm(part)} is not of type ${typeName(partType)}`,
      )
    }
  })
  return (scope) =>
    packCollection(
      type,
      parts.map((part) => {
        const bytes = part(scope)
        if (!bytes) throw invalid(`${bytes === null ? 'null' : 'unset value'} is not supported inside collections`)
        return bytes
      }),
    )
}
