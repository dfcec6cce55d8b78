// Literals that hold other terms.
import { invalid } from '../../errors'
import {
  gather,
  isCollection,
  packCollection,
  packFields,
  packVector,
  partSpecs,
  placeOfField,
  typeName,
} from '../../types'
import type { CollectionSpec, TypeSpec, UserTypeSpec, VectorSpec } from '../../types'
import { collectionOf, commonType, elementsFit, freeze, takesLiteral, tupleFit, tupleOf } from './assignment'
import type { Fit } from './assignment'
import type { Bound, Expression } from './scope'
import { entriesText, listText } from './term-node'
import type { Receiver, TermNode } from './term-node'

type CollectionKind = CollectionSpec['kind']

const hasMarker = (nodes: readonly TermNode[]): boolean => nodes.some((node) => node.hasMarker)

function requireElement(bytes: Bound, inside: string): Uint8Array {
  if (!bytes) throw invalid(`${bytes === null ? 'null' : 'unset value'} is not supported inside ${inside}`)
  return bytes
}

/** `[..]`, `{..}` or `{..: ..}`. A map's parts are keys and values in turn. */
export function collectionNode(kind: CollectionKind, parts: readonly TermNode[]): TermNode {
  /** Square brackets have no type of their own, since they may be a list or a vector. */
  const typeBy = (pick: (nodes: readonly TermNode[]) => TypeSpec | undefined): TypeSpec | undefined => {
    if (kind === 'list') return undefined
    const [key, value] = [0, 1].map((half) => pick(parts.filter((_, place) => kind === 'set' || place % 2 === half)))
    if (!key || !value) return undefined
    return kind === 'set' ? collectionOf(kind, key) : { kind, key: freeze(key), value: freeze(value), frozen: true }
  }
  let known: { exact?: TypeSpec; preferred?: TypeSpec } | undefined
  const types = (): NonNullable<typeof known> =>
    (known ??= {
      exact: typeBy((nodes) => nodes.map((node) => node.exact()).find(Boolean)),
      preferred: typeBy(commonType),
    })
  return {
    hasMarker: hasMarker(parts),
    text(): string {
      if (kind === 'map') return entriesText(parts.map((part) => part.text()))
      return kind === 'list' ? `[${listText(parts)}]` : `{${listText(parts)}}`
    },
    fit(type): Fit {
      if (kind === 'list' && !takesLiteral(type, kind, parts.length)) throw notListOrVector(type)
      return type.kind === 'vector' && type.dimension !== parts.length ? 'none' : elementsFit(kind, parts, type)
    },
    exact: () => types().exact,
    preferred: () => types().preferred,
    compile({ name, type }): Expression {
      if (kind === 'list' && type.kind === 'vector') return compileVector(parts, name, type)
      if (isCollection(type) && takesLiteral(type, kind, parts.length)) return compileCollection(parts, name, type)
      throw kind === 'list'
        ? notListOrVector(type)
        : invalid(`Invalid ${kind} literal for ${name} of type ${typeName(type)}`)
    },
  }
}

function notListOrVector(type: TypeSpec): Error {
  return invalid(`Unexpected receiver type '${typeName(type)}'; only list and vector are expected`)
}

function compileElements(parts: readonly TermNode[], name: string, type: CollectionSpec | VectorSpec): Expression[] {
  const roles = type.kind === 'map' ? ['key', 'value'] : ['value']
  const receivers = partSpecs(type).map((part, place): Receiver => ({ name: `${roles[place]}(${name})`, type: part }))
  parts.forEach((part, place) => {
    const wanted = receivers[place % roles.length].type
    if (part.fit(wanted) !== 'none') return
    throw invalid(
      `Invalid ${type.kind} literal for ${name}: ${roles[place % roles.length]} ${part.text()} is not of type ${typeName(wanted)}`,
    )
  })
  return parts.map((part, place) => part.compile(receivers[place % roles.length]))
}

function compileCollection(parts: readonly TermNode[], name: string, type: CollectionSpec): Expression {
  const elements = compileElements(parts, name, type)
  if (hasMarker(parts)) {
    throw invalid(
      `Invalid ${type.kind} literal for ${name}: bind variables are not supported inside collection literals`,
    )
  }
  return (scope) =>
    packCollection(
      type,
      gather(elements, (element) => requireElement(element(scope), 'collections')),
    )
}

function compileVector(parts: readonly TermNode[], name: string, type: VectorSpec): Expression {
  if (parts.length !== type.dimension) {
    throw invalid(
      `Invalid vector literal for ${name} of type ${typeName(type)}; expected ${type.dimension} elements, but given ${parts.length}`,
    )
  }
  const elements = compileElements(parts, name, type)
  return (scope) =>
    packVector(
      type,
      gather(elements, (element) => requireElement(element(scope), 'vectors')),
    )
}

export function tupleNode(parts: readonly TermNode[]): TermNode {
  const exact = (): TypeSpec | undefined => tupleOf(parts.map((part) => part.exact()))
  return {
    hasMarker: hasMarker(parts),
    text: () => `(${listText(parts)})`,
    fit: (type) => tupleFit(parts, type),
    exact,
    preferred: exact,
    alone: parts.length === 1 ? parts[0].alone : undefined,
    compile(receiver): Expression {
      const { name, type } = receiver
      if (type.kind !== 'tuple') {
        if (parts.length === 1) return parts[0].compile(receiver)
        throw invalid(`Invalid tuple type literal for ${name} of type ${typeName(type)}`)
      }
      const types = partSpecs(type)
      parts.forEach((part, place) => {
        const fault =
          place >= types.length
            ? `too many elements. Type ${typeName(type)} expects ${types.length} but got ${parts.length}`
            : part.fit(types[place]) === 'none' && `component ${place} is not of type ${typeName(types[place])}`
        if (fault) throw invalid(`Invalid tuple literal for ${name}: ${fault}`)
      })
      const fields = parts.map((part, place) => part.compile({ name: `${name}[${place}]`, type: types[place] }))
      return (scope) =>
        packFields(
          gather(fields, (field, place) => {
            const bytes = field(scope)
            if (bytes === undefined) throw invalid(`Invalid unset value for tuple field number ${place}`)
            return bytes
          }),
        )
    },
  }
}

/** Of two values for one field, the last stands. Compiled, it takes no memory for the fields that it leaves out. */
export function userTypeNode(given: ReadonlyMap<string, TermNode>): TermNode {
  /** The fields that the type has, in its order. */
  const knownTo = (type: UserTypeSpec): { place: number; field: Receiver; node: TermNode }[] =>
    [...given]
      .flatMap(([name, node]) => {
        const place = placeOfField(type, name)
        return place === undefined ? [] : { place, field: type.fields[place], node }
      })
      .sort((a, b) => a.place - b.place)
  const misfitIn = (type: UserTypeSpec): Receiver | undefined =>
    knownTo(type).find(({ field, node }) => node.fit(field.type) === 'none')?.field
  return {
    hasMarker: hasMarker([...given.values()]),
    text: () => entriesText([...given].flatMap(([field, value]) => [field, value.text()])),
    fit: (type) => (type.kind === 'udt' && !misfitIn(type) ? 'weak' : 'none'),
    exact: () => undefined,
    preferred: () => undefined,
    compile({ name, type }): Expression {
      if (type.kind !== 'udt') throw invalid(`Invalid user type literal for ${name} of type ${typeName(type)}`)
      const misfit = misfitIn(type)
      if (misfit) {
        throw invalid(
          `Invalid user type literal for ${name}: field ${misfit.name} is not of type ${typeName(misfit.type)}`,
        )
      }
      const fields = knownTo(type).map(({ place, field, node }) => ({
        place,
        value: node.compile({ ...field, name: `${name}.${field.name}` }),
      }))
      const unknown = [...given.keys()].find((key) => placeOfField(type, key) === undefined)
      if (unknown !== undefined) throw invalid(`Unknown field '${unknown}' in value of user defined type ${type.name}`)
      return (scope) => {
        const parts = Array<Uint8Array | null>(type.fields.length).fill(null)
        gather(fields, ({ place, value }) => {
          const bytes = value(scope)
          if (bytes !== undefined || !type.frozen) return (parts[place] = bytes ?? null)
          throw invalid(`Invalid unset value for field '${type.fields[place].name}' of user defined type ${type.name}`)
        })
        return packFields(parts)
      }
    },
  }
}
