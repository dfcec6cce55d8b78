import { invalid, SibylError } from '../../errors'
import { isText, typeName } from '../../types'
import type { ScalarKind, TypeSpec } from '../../types'
import type { Argument } from './assignment'
import type { Scope, Value } from './scope'

export interface Signature {
  readonly parameters: readonly TypeSpec[]
  readonly returns: TypeSpec
  /** The result's column name, where it is not that of a call. */
  readonly spell?: (args: readonly string[]) => string
}

export interface ScalarOverload extends Signature {
  /** Whether results keep the order of the first argument while the others stay the same. */
  readonly monotonic?: boolean
  /** The result may be a view of an argument. */
  run(args: readonly Value[], scope: Scope): Value
}

export interface Accumulator {
  /** The bytes are only valid during the call. */
  add(value: Uint8Array): void
  result(): Value
}

/** Nulls are skipped before they reach the accumulator. */
export interface AggregateOverload extends Signature {
  start(): Accumulator
}

export type Overload = ScalarOverload | AggregateOverload

export interface Call {
  /** With its keyspace: `system.max`. */
  readonly name: string
  readonly args: readonly Argument[]
  /** The type that the result is given to. Undefined in a selection. */
  readonly receiver: TypeSpec | undefined
}

/** A function's overloads, or for a generic function, what makes the overload for a call. */
export type Definition = readonly Overload[] | ((call: Call) => Overload)
export type Definitions = Readonly<Record<string, Definition>>

export function specOf(type: ScalarKind | TypeSpec): TypeSpec {
  return typeof type === 'string' ? { kind: type } : type
}

/** No bytes are a value of text and blob. For any other type, functions read them as null. */
export function isAbsent(value: Uint8Array, type: TypeSpec): boolean {
  return value.length === 0 && !isText(type) && type.kind !== 'blob'
}

/** An overload that gives null if any argument is null. */
export function strict(
  types: readonly (ScalarKind | TypeSpec)[],
  returns: ScalarKind | TypeSpec,
  run: (args: readonly Uint8Array[], scope: Scope) => Value,
): ScalarOverload {
  const parameters = types.map(specOf)
  const isGiven = (value: Value, place: number): value is Uint8Array => !!value && !isAbsent(value, parameters[place])
  return { parameters, returns: specOf(returns), run: (args, scope) => (args.every(isGiven) ? run(args, scope) : null) }
}

/** Cassandra 5.0 has its older functions both with and without underscores. */
export function withOldNames(definitions: Definitions): Definitions {
  const old = Object.entries(definitions).map(([name, definition]) => [name.replaceAll('_', ''), definition])
  return { ...definitions, ...Object.fromEntries(old) }
}

/** Runs `compute`, and reports its refusal as Cassandra's function failure, after the words in `what`. */
export function failingAs<T>(what: string, compute: () => T): T {
  try {
    return compute()
  } catch (error) {
    throw error instanceof SibylError ? new SibylError('function-failure', `${what} failed: ${error.message}`) : error
  }
}

/** A parameter of a generic function. */
export interface Parameter {
  /** As a signature in an error spells it. An optional parameter's is in square brackets. */
  readonly label: string
  readonly optional?: boolean
  /** By default, the argument's preferred type. */
  infer?(argument: Argument, call: Call): TypeSpec | undefined
  /** What an error says the function requires, if it does not take the type. */
  requires?(type: TypeSpec): string | undefined
}

export function generic(
  parameters: readonly Parameter[],
  make: (types: readonly TypeSpec[], call: Call) => Overload,
): Definition {
  return (call) => {
    const { name, args } = call
    const signature = `${name}(${parameters.map(({ label }) => label).join(', ')})`
    if (args.length > parameters.length || args.length < parameters.filter(({ optional }) => !optional).length) {
      throw invalid(`Invalid number of arguments for function ${signature}`)
    }
    const types = args.map((argument, place) => {
      const parameter = parameters[place]
      const type = parameter.infer ? parameter.infer(argument, call) : argument.preferred()
      if (!type) {
        throw invalid(
          `Cannot infer type of argument ${argument.text()} in call to function ${signature}: use type casts to disambiguate`,
        )
      }
      const required = parameter.requires?.(type)
      if (required === undefined) return type
      throw invalid(
        `Function ${name} requires ${required}, but found argument ${argument.text()} of type ${typeName(type)}`,
      )
    })
    return make(types, call)
  }
}
