import { printTerm, quoteName } from '../../cql'
import type { FunctionCall, InValues, Literal, Marker, Term, TypeHint } from '../../cql'
import { invalid, SibylError } from '../../errors'
import {
  acceptsConstant,
  ByteWriter,
  encodeConstant,
  gather,
  isMultiCell,
  typeName,
  typeOf,
  validate,
} from '../../types'
import type { CqlType, ScalarKind, TypeSpec } from '../../types'
import { fitOf, freeze, isSameType, remembered } from './assignment'
import type { Fit } from './assignment'
import { Decimal } from './decimal'
import { asCall, callFunction, isGeneric, operatorOf, resolveFunction, writtenName } from './functions'
import { collectionNode, tupleNode, userTypeNode } from './literals'
import type { Overload } from './overload'
import { EncodedValue } from './scope'
import type { Bound, Expression } from './scope'
import { hintedType, hintText, listText } from './term-node'
import type { Receiver, TermNode, TermTable } from './term-node'

export { isAssignable } from './assignment'
export type { Receiver, TermTable } from './term-node'

/** A longer constant is not worth reading to see whether it is a double with trailing zeros. */
const LONGEST_DOUBLE = 10_000

const out = new ByteWriter()
const unknown = (): undefined => undefined

/** What a marker's value is given to. After `IN`, one marker stands for `many` values of the type. */
export interface MarkerUse extends Receiver {
  readonly many: boolean
}

const markerUses = new WeakMap<Marker, MarkerUse>()

/** Undefined until the marker's part of its statement has been compiled. */
export function useOfMarker(marker: Marker): MarkerUse | undefined {
  return markerUses.get(marker)
}

const NULL_NODE: TermNode = {
  hasMarker: false,
  text: () => 'NULL',
  fit: ({ kind }) => (kind === 'counter' ? 'none' : 'weak'),
  exact: unknown,
  preferred: unknown,
  compile({ type }): Expression {
    if (type.kind === 'counter') throw invalid('Invalid null value for counter increment/decrement')
    return () => null
  },
}

/** Checks a term against its receiver, and does once whatever does not depend on the run. */
export function compileTerm(term: Term, receiver: Receiver, table: TermTable): Expression {
  return termNode(term, table).compile(receiver)
}

export function compileInValues(values: InValues, receiver: Receiver, table: TermTable): Expression<Bound[]> {
  if (values.kind === 'values') {
    const terms = values.terms.map((term) => compileTerm(term, receiver, table))
    return (scope) => gather(terms, (term) => term(scope))
  }
  markerUses.set(values, { name: receiver.name, type: receiver.type, many: true })
  const type = typeOf(receiver.type)
  return (scope) => {
    const list = scope.values[values.index]
    if (list === null || list === undefined) {
      throw invalid(`Invalid ${list === null ? 'null' : 'unset'} value for column ${receiver.name}`)
    }
    if (!Array.isArray(list) && !(list instanceof Set))
      throw invalid(`The value bound for ${receiver.name} IN ? must be an array`)
    const bound = gather<unknown, Bound>([...list], (value) => encodeBound(value, type, receiver.name))
    scope.literals?.set(values.index, `(${bound.map((bytes) => literalOf(bytes, type)).join(', ')})`)
    return bound
  }
}

export function termNode(term: Term, table: TermTable): TermNode {
  const nodeOf = (part: Term): TermNode => termNode(part, table)
  switch (term.kind) {
    case 'null':
      return NULL_NODE
    case 'literal':
      return constantNode(term)
    case 'marker':
      return markerNode(term)
    case 'list':
    case 'set':
      return collectionNode(term.kind, term.elements.map(nodeOf))
    case 'map':
      return collectionNode(term.kind, term.entries.flat().map(nodeOf))
    case 'tuple':
      return tupleNode(term.elements.map(nodeOf))
    case 'udt':
      return userTypeNode(new Map(term.fields.map(([name, value]) => [name, nodeOf(value)])))
    case 'hint':
      return hintNode(term, table)
    default: {
      const call = asCall(term)
      return callNode({ ...call, args: call.args.map(nodeOf) }, table)
    }
  }
}

function preferredKind({ type, text }: Literal): ScalarKind {
  switch (type) {
    case 'string':
      return Buffer.byteLength(text) === text.length ? 'ascii' : 'text'
    case 'integer': {
      const fits = (bits: number): boolean => BigInt.asIntN(bits, BigInt(text)) === BigInt(text)
      return Math.abs(Number(text)) > 2 ** 63 ? 'varint' : fits(32) ? 'int' : fits(64) ? 'bigint' : 'varint'
    }
    case 'float': {
      if (!Number.isFinite(Number(text))) return 'double'
      if (text.length > LONGEST_DOUBLE) return 'decimal'
      const digits = (spelling: string): string => String(Decimal.parse(spelling).stripZeros())
      return digits(text) === digits(String(Number(text))) ? 'double' : 'decimal'
    }
    case 'uuid':
      return text[14] === '1' ? 'timeuuid' : 'uuid'
    case 'hex':
      // Odd, but it is what Cassandra prefers.
      return 'tinyint'
    default:
      return type
  }
}

/** Made here, it keeps nothing else in memory. */
function always(bytes: Uint8Array): Expression {
  return () => bytes
}

function constantNode(literal: Literal): TermNode {
  let kind: ScalarKind | undefined
  const preferred = (): TypeSpec => ({ kind: (kind ??= preferredKind(literal)) })
  return {
    hasMarker: false,
    text: () => (literal.type === 'string' ? `'${literal.text}'` : literal.text),
    fit(type): Fit {
      if (!acceptsConstant(typeOf(type), literal.type)) return 'none'
      return type.kind !== 'float' && type.kind === preferred().kind ? 'exact' : 'weak'
    },
    exact: unknown,
    preferred,
    compile({ name, type }): Expression {
      return always(encodeConstant(typeOf(type), literal.type, literal.text, name))
    },
  }
}

function encodeBound(value: unknown, type: CqlType, name: string): Bound {
  if (value === null || value === undefined) return value
  if (value instanceof EncodedValue) return value.bytes
  out.length = 0
  try {
    type.encode(value, out)
  } catch (error) {
    throw error instanceof SibylError ? invalid(`Invalid value bound for "${name}": ${error.message}`) : error
  }
  return out.take()
}

function literalOf(bytes: Bound, type: CqlType): string {
  return bytes ? type.literal(bytes) : bytes === null ? 'NULL' : '?'
}

function markerNode(marker: Marker): TermNode {
  return {
    hasMarker: true,
    isMarker: true,
    text: () => printTerm(marker),
    fit: () => 'weak',
    exact: unknown,
    preferred: unknown,
    compile({ name, type }): Expression {
      markerUses.set(marker, { name, type, many: false })
      const cqlType = typeOf(type)
      return ({ values, literals }) => {
        const bytes = encodeBound(values[marker.index], cqlType, name)
        literals?.set(marker.index, literalOf(bytes, cqlType))
        return bytes
      }
    },
  }
}

/** A hint is only checked. The receiver still decides how the term is read. */
function hintNode(hint: TypeHint, table: TermTable): TermNode {
  const inner = termNode(hint.term, table)
  const hinted = hintedType(hint.type, table)
  const text = (): string => `(${hintText(hint.type, table)})${inner.text()}`
  return {
    hasMarker: inner.hasMarker,
    text,
    fit: (type) => fitOf(hinted, type),
    exact: () => hinted,
    preferred: () => hinted,
    compile(receiver): Expression {
      const { name, type } = receiver
      if (inner.fit(hinted) === 'none')
        throw invalid(`Cannot cast value ${inner.text()} to type ${hintText(hint.type, table)}`)
      if (fitOf(hinted, type) === 'none')
        throw invalid(`Cannot assign value ${text()} to ${name} of type ${typeName(type)}`)
      return inner.compile(receiver)
    },
  }
}

function callNode(call: FunctionCall<TermNode>, table: TermTable): TermNode {
  const { keyspace, name, args } = call
  /** A call that cannot be resolved fits anything, so that its own error is the one reported. */
  const tryToResolve = (receiver?: TypeSpec): Overload | undefined => {
    try {
      return resolveFunction(call, table, receiver)
    } catch (error) {
      if (error instanceof SibylError) return undefined
      throw error
    }
  }
  let resolved: [Overload | undefined] | undefined
  const exact = (): TypeSpec | undefined => (resolved ??= [tryToResolve()])[0]?.returns
  return {
    hasMarker: args.some(({ hasMarker }) => hasMarker),
    text: () => `${keyspace ? `${keyspace}.` : ''}${name === 'token' ? name : quoteName(name)}(${listText(args)})`,
    fit: remembered((type) => {
      const overload = isGeneric(name) ? undefined : tryToResolve(type)
      return overload ? fitOf(overload.returns, type) : 'weak'
    }),
    exact,
    preferred: exact,
    alone: exact,
    compile: (receiver) => compileCall(call, receiver, table),
  }
}

function compileCall(call: FunctionCall<TermNode>, receiver: Receiver, table: TermTable): Expression {
  const { name } = call
  const { type } = receiver
  const overload = resolveFunction(call, table, type)
  if (!overload) throw invalid(`Unknown function ${writtenName(call)} called`)
  if (!('run' in overload)) throw invalid('Aggregation function are not supported in the where clause')
  const { parameters, returns } = overload
  if (fitOf(isMultiCell(type) ? returns : freeze(returns), type) === 'none') {
    const operator = operatorOf(name)
    throw invalid(
      `Type error: cannot assign result of ${operator ? `operation ${operator}` : `function system.${name}`} ` +
        `(type ${typeName(returns)}) to ${receiver.name} (type ${typeName(type)})`,
    )
  }
  const args = call.args.map((argument, place) =>
    argument.compile({ name: `arg${place}(system.${name})`, type: parameters[place] }),
  )
  const changesType = !isSameType(returns, type)
  return (scope) => {
    const values = gather(args, (argument) => argument(scope))
    const result = callFunction(name, overload, values, scope)
    // Not every bigint is a time of day.
    if (result && changesType) validate(typeOf(type), result)
    return result
  }
}
