import { isCollection, isComposite, partSpecs, typeName } from '../../types'
import type { CollectionSpec, TypeSpec } from '../../types'

/** How well something suits a type. An overload that suits exactly wins over those that merely take the arguments. */
export type Fit = 'exact' | 'weak' | 'none'

/** A term or a selector, as far as choosing its type, or a function for it, needs it. */
export interface Argument {
  /** As Cassandra's errors spell it. */
  text(): string
  fit(type: TypeSpec): Fit
  /** The type that it takes where nothing else decides. */
  preferred(): TypeSpec | undefined
  /** For a term that is a call, perhaps in parentheses: its result's type where it has no receiver. */
  alone?(): TypeSpec | undefined
  /** Set for a selector in square brackets, which may be a vector. */
  readonly dimension?: number
  readonly isMarker?: boolean
}

type Widenings = Readonly<Partial<Record<TypeSpec['kind'], readonly TypeSpec['kind'][]>>>

/** The types whose values Cassandra takes, byte for byte, as values of another. Anything is also a blob. */
const SAME_BYTES: Widenings = {
  ascii: ['text'],
  timeuuid: ['uuid'],
  int: ['varint', 'date'],
  bigint: ['varint', 'timestamp', 'time'],
  timestamp: ['varint', 'bigint'],
}
const SAME_ORDER: Widenings = { ascii: ['text', 'blob'], text: ['blob'] }

export function withFrozen(spec: TypeSpec, frozen: boolean): TypeSpec {
  return 'frozen' in spec && spec.frozen !== frozen ? { ...spec, frozen } : spec
}

export function freeze(spec: TypeSpec): TypeSpec {
  if (spec.kind === 'list' || spec.kind === 'set') return { ...spec, element: freeze(spec.element), frozen: true }
  if (spec.kind === 'map') return { ...spec, key: freeze(spec.key), value: freeze(spec.value), frozen: true }
  return withFrozen(spec, true)
}

export function isSameType(a: TypeSpec, b: TypeSpec): boolean {
  return a.kind === b.kind && (!isComposite(a) || typeName(a) === typeName(b))
}

function isFrozen(spec: TypeSpec): boolean {
  return !('frozen' in spec) || spec.frozen
}

function isCompatible(from: TypeSpec, to: TypeSpec, keepOrder: boolean): boolean {
  if (isSameType(from, to) || (to.kind === 'blob' && !keepOrder)) return true
  if (!isComposite(from) || !isComposite(to)) {
    return (keepOrder ? SAME_ORDER : SAME_BYTES)[from.kind]?.includes(to.kind) ?? false
  }
  if (from.kind !== to.kind || from.kind === 'vector' || isFrozen(from) !== isFrozen(to)) return false
  const targets = partSpecs(to)
  return partSpecs(from).every((part, place) => {
    const isKey = isCollection(from) && from.kind !== 'list' && place === 0
    const inOrder = keepOrder || isKey || from.kind === 'udt' || !isFrozen(from)
    return place < targets.length && isCompatible(part, targets[place], inOrder)
  })
}

/** Being frozen or not is part of a type here. */
export function fitOf(from: TypeSpec, to: TypeSpec): Fit {
  return isSameType(from, to) ? 'exact' : isCompatible(from, to, false) ? 'weak' : 'none'
}

/** As `fitOf`, but that a frozen value also suits its type unfrozen. */
export function valueFit(from: TypeSpec, to: TypeSpec): Fit {
  return fitOf(from, isFrozen(from) ? freeze(to) : to)
}

export function isAssignable(from: TypeSpec, to: TypeSpec): boolean {
  return fitOf(freeze(from), freeze(to)) !== 'none'
}

export function worstFit(fits: readonly Fit[]): Fit {
  return fits.includes('none') ? 'none' : fits.includes('weak') ? 'weak' : 'exact'
}

/** The one of the arguments' preferred types that takes all the others. */
export function commonType(args: readonly Argument[]): TypeSpec | undefined {
  const known = args.flatMap((argument) => argument.preferred() ?? [])
  const types = [...new Map(known.map((type) => [typeName(type), type])).values()]
  return types.find((type) => types.every((other) => valueFit(other, type) !== 'none'))
}

/** How the parts of a literal in brackets or braces suit a type. A map's parts are keys and values in turn. */
export function elementsFit(kind: 'list' | 'set' | 'map', parts: readonly Argument[], type: TypeSpec): Fit {
  if (!isComposite(type) || !takesLiteral(type, kind, parts.length)) return 'none'
  const types = partSpecs(type)
  return parts.length === 0 ? 'weak' : worstFit(parts.map((part, place) => part.fit(types[place % types.length])))
}

export function takesLiteral(type: TypeSpec, kind: 'list' | 'set' | 'map', size: number): boolean {
  if (kind === 'list') return type.kind === 'list' || type.kind === 'vector'
  return type.kind === kind || (type.kind === 'map' && size === 0)
}

/** How the parts of a literal in parentheses suit a type. One part alone may also stand for itself. */
export function tupleFit(parts: readonly Argument[], type: TypeSpec): Fit {
  if (type.kind !== 'tuple') return parts.length === 1 ? parts[0].fit(type) : 'none'
  const types = partSpecs(type)
  return parts.every((part, place) => place < types.length && part.fit(types[place]) !== 'none') ? 'weak' : 'none'
}

export function tupleOf(elements: readonly (TypeSpec | undefined)[]): TypeSpec | undefined {
  return elements.every((type) => !!type) ? { kind: 'tuple', elements: elements.map(freeze) } : undefined
}

export function collectionOf(kind: 'list' | 'set', element: TypeSpec): CollectionSpec {
  return { kind, element: freeze(element), frozen: true }
}

/** Each overload asks each argument, so without this, nested calls would take exponential time. */
export function remembered(fit: (type: TypeSpec) => Fit): (type: TypeSpec) => Fit {
  const answers = new Map<string, Fit>()
  return (type) => {
    const name = typeName(type)
    const answer = answers.get(name) ?? fit(type)
    answers.set(name, answer)
    return answer
  }
}
