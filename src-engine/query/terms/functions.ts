import { quoteName } from '../../cql'
import type { Arithmetic, Cast, FunctionCall, Negation } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import type { TableDefinition } from '../../schema'
import { KeyLayout, tokenOf } from '../../storage'
import { typeName } from '../../types'
import type { TypeSpec } from '../../types'
import { AGGREGATES } from './aggregates'
import { isSameType, valueFit, worstFit } from './assignment'
import type { Argument } from './assignment'
import { COLLECTION_FUNCTIONS } from './collection-functions'
import { checkComputingTime } from './computing-time'
import { castName, CONVERSIONS } from './conversions'
import { MASK_FUNCTIONS } from './mask-functions'
import { MATH_FUNCTIONS } from './math-functions'
import { bigintBytes, isNumber, WIDTHS } from './numbers'
import { NEGATION_NAME, OPERATOR_NAMES, OPERATORS } from './operators'
import type { Definition, Overload, ScalarOverload } from './overload'
import type { Bound, Scope, Value } from './scope'
import { TIME_FUNCTIONS } from './time-functions'
import { VECTOR_FUNCTIONS } from './vector-functions'

export { bigintBytes, intBytes } from './numbers'

const FUNCTIONS: ReadonlyMap<string, Definition> = new Map(
  Object.entries({
    ...AGGREGATES,
    ...COLLECTION_FUNCTIONS,
    ...CONVERSIONS,
    ...MASK_FUNCTIONS,
    ...MATH_FUNCTIONS,
    ...OPERATORS,
    ...TIME_FUNCTIONS,
    ...VECTOR_FUNCTIONS,
  }),
)

const NESTED_NOTE = portabilityNote(
  'Cassandra may compute a nested term in another type, such as tinyint. Give it a type hint: (int) (60 * 60) * 24.',
)

/** Operators and CAST are functions too. */
export function asCall<T>(node: FunctionCall<T> | Arithmetic<T> | Negation<T> | Cast<T>): FunctionCall<T> {
  const call = (name: string, ...args: T[]): FunctionCall<T> => ({ kind: 'call', keyspace: 'system', name, args })
  if (node.kind === 'call') return node
  if (node.kind === 'arithmetic') return call(OPERATOR_NAMES[node.operator], node.left, node.right)
  return call(node.kind === 'cast' ? castName(node.varchar ? 'varchar' : node.type.kind) : NEGATION_NAME, node.operand)
}

export function writtenName({ keyspace, name }: FunctionCall<unknown>): string {
  return keyspace === undefined ? name : `${keyspace}.${name}`
}

export function operatorOf(name: string): string | undefined {
  return Object.entries(OPERATOR_NAMES).find((entry) => entry[1] === name)?.[0]
}

export function isGeneric(name: string): boolean {
  return name === 'token' || typeof FUNCTIONS.get(name) === 'function'
}

/** `constant` tells of each parameter whether to mark it as one that does not vary. */
export function printSignature(
  name: string,
  { parameters, returns }: Overload,
  constant: readonly boolean[] = [],
): string {
  const types = parameters.map((type, place) => typeName(type) + (constant[place] ? '(constant)' : ''))
  const spelled = quoteName(name)
  return `system.${spelled} : (${types.join(', ')}) -> ${typeName(returns)}`
}

function token(table: TableDefinition): Overload {
  const layout = new KeyLayout(table)
  return {
    parameters: layout.partitionColumns.map(({ type }) => type),
    returns: { kind: 'bigint' },
    run(values): Value {
      if (!values.every((value) => !!value)) return null
      // No row has the empty key, and its token is the least.
      return values.length === 1 && values[0].length === 0 ? bigintBytes(-(2n ** 63n)) : tokenOf(layout.key(values))
    },
  }
}

/**
 * The overload that Cassandra would choose, or undefined if no function has the name. `receiver` is the type that the
 * result is given to, if any.
 */
export function resolveFunction(
  call: FunctionCall<Argument>,
  table: TableDefinition,
  receiver: TypeSpec | undefined,
): Overload | undefined {
  const { keyspace = 'system', name, args } = call
  const definition = keyspace !== 'system' ? undefined : name === 'token' ? [token(table)] : FUNCTIONS.get(name)
  if (!definition) return undefined
  const overloads =
    typeof definition === 'function' ? [definition({ name: `system.${name}`, args, receiver })] : definition
  return overloads.length === 1 ? checkArguments(call, overloads[0]) : choose(call, overloads, receiver)
}

function checkArguments({ name, args }: FunctionCall<Argument>, overload: Overload): Overload {
  const { parameters } = overload
  if (args.length !== parameters.length) {
    throw invalid(
      `Invalid number of arguments in call to function system.${name}: ${parameters.length} required but ${args.length} provided`,
    )
  }
  const place = parameters.findIndex((type, at) => args[at].fit(type) === 'none')
  if (place < 0) return overload
  throw invalid(
    `Type error: ${args[place].text()} cannot be passed as argument ${place} of function system.${name} of type ` +
      typeName(parameters[place]),
  )
}

/**
 * A nested term such as `60 * 60` suits several types exactly, and Cassandra takes the first in a hash table's order.
 * Here it keeps the type that it has alone, or else gets the widest.
 */
function breakTie(overloads: readonly Overload[], args: readonly Argument[]): Overload {
  const ownTypes = args.map((argument) => argument.alone?.())
  const rank = ({ parameters }: Overload): number =>
    parameters.reduce((sum, type, place) => {
      const own = ownTypes[place]
      return sum + (own && isSameType(own, type) ? 100 : isNumber(type) ? Math.min(WIDTHS[type.kind], 16) : 0)
    }, 0)
  const best = overloads.reduce((a, b) => (rank(b) > rank(a) ? b : a))
  if (!('run' in best)) return best
  return {
    ...best,
    run(values, scope): Value {
      scope.warnings.add(NESTED_NOTE)
      return best.run(values, scope)
    },
  }
}

function choose(call: FunctionCall<Argument>, overloads: readonly Overload[], receiver?: TypeSpec): Overload {
  const { name, args } = call
  const exact: Overload[] = []
  const possible: Overload[] = []
  for (const overload of overloads) {
    const { parameters, returns } = overload
    if (parameters.length !== args.length || (receiver && valueFit(returns, receiver) === 'none')) continue
    const fit = worstFit(parameters.map((type, place) => args[place].fit(type)))
    if (fit === 'exact') exact.push(overload)
    if (fit === 'weak') possible.push(overload)
  }
  if (exact.length > 0) return exact.length === 1 ? exact[0] : breakTie(exact, args)
  if (possible.length === 1) return possible[0]

  const operator = operatorOf(name)
  if (operator !== undefined) {
    const plain =
      receiver && !args.some(({ isMarker }) => isMarker)
        ? possible.find(({ parameters }) => parameters.every((type) => isSameType(type, receiver)))
        : undefined
    if (plain) return plain
    const operands = args.map((argument) => argument.text()).join(' and ')
    throw invalid(
      possible.length === 0
        ? `the '${operator}' operation is not supported between ${operands}`
        : `Ambiguous '${operator}' operation with args ${operands}: use type hint to disambiguate, example '(int) ?'`,
    )
  }
  const list = (some: readonly Overload[]): string => some.map((one) => printSignature(name, one)).join(', ')
  if (possible.length === 0) {
    throw invalid(
      `Invalid call to function ${writtenName(call)}, none of its type signatures match (known type signatures: ${list(overloads)})`,
    )
  }
  if (name === NEGATION_NAME) throw invalid('Ambiguous negation: use type casts to disambiguate')
  throw invalid(
    `Ambiguous call to function ${writtenName(call)} (can be matched by following signatures: ${list(possible)}): use type casts to disambiguate`,
  )
}

export function callFunction(name: string, overload: ScalarOverload, args: readonly Bound[], scope: Scope): Value {
  checkComputingTime(scope)
  if (args.every((argument) => argument !== undefined)) return overload.run(args, scope)
  throw invalid(`Invalid unset value for argument in call to function ${name}`)
}
