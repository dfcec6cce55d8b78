// Selectors in brackets, braces and parentheses.
import { invalid } from '../../errors'
import {
  isCollection,
  NULL_PART,
  packCollection,
  packFields,
  packVector,
  partSpecs,
  placeOfField,
  typeName,
} from '../../types'
import type { CollectionSpec, TypeSpec, UserTypeSpec, VectorSpec } from '../../types'
import {
  collectionOf,
  commonType,
  elementsFit,
  isAssignable,
  isSameType,
  takesLiteral,
  tupleFit,
  tupleOf,
} from '../terms/assignment'
import type { Fit } from '../terms/assignment'
import type { Bound } from '../terms/scope'
import { entriesText, listText } from '../terms/term-node'
import { fromParts } from './selected'
import type { Selected, SelectorNode } from './selected'

/** A key in braces is a field's name or a selector, as the expected type decides. */
export interface Entry {
  readonly field: string | undefined
  key(): SelectorNode
  readonly value: SelectorNode
}

export function requireType(type: TypeSpec | undefined, node: SelectorNode): TypeSpec {
  if (type) return type
  throw invalid(`Cannot infer type for term ${node.text()} in selection clause (try using a cast to force a type)`)
}

function misfit(node: SelectorNode, type: TypeSpec): Error {
  return invalid(`${node.text()} is not of type ${typeName(type)}`)
}

function compileAs(node: SelectorNode, type: TypeSpec): Selected {
  const selected = node.compile(type)
  if (!isAssignable(selected.type, type)) throw misfit(node, type)
  return selected
}

function names(parts: readonly Selected[]): string {
  return parts.map(({ name }) => name).join(', ')
}

function packElements(type: CollectionSpec | VectorSpec, values: readonly Bound[]): Uint8Array {
  const parts = values.map((value, place) => {
    if (value) return value
    if (type.kind === 'list' || (type.kind === 'map' && place % 2 === 1)) return NULL_PART
    throw invalid(`null is not supported ${type.kind === 'map' ? 'as a map key' : `inside ${type.kind}s`}`)
  })
  return type.kind === 'vector' ? packVector(type, parts) : packCollection(type, parts)
}

function compileElements(nodes: readonly SelectorNode[], type: CollectionSpec | VectorSpec): Selected {
  const types = partSpecs(type)
  if (type.kind === 'vector' && type.dimension !== nodes.length) {
    throw invalid(`Unable to create a vector selector of type ${typeName(type)} from ${nodes.length} elements`)
  }
  if ((type.kind === 'set' || type.kind === 'map') && types[0].kind === 'duration') {
    throw invalid(`Durations are not allowed ${type.kind === 'set' ? 'inside sets' : 'as map keys'}: ${typeName(type)}`)
  }
  const parts = nodes.map((node, place) => compileAs(node, types[place % types.length]))
  const inBraces = type.kind === 'map' ? entriesText(parts.map(({ name }) => name)) : `{${names(parts)}}`
  const name = type.kind === 'list' || type.kind === 'vector' ? `[${names(parts)}]` : inBraces
  return fromParts(name, type, parts, (values) => packElements(type, values))
}

export function elementsNode(kind: 'list' | 'set', parts: readonly SelectorNode[]): SelectorNode {
  const known = parts.find(({ exact }) => exact)?.exact
  const node: SelectorNode = {
    exact: known && collectionOf(kind, known),
    dimension: kind === 'list' ? parts.length : undefined,
    text: () => (kind === 'list' ? `[${listText(parts)}]` : `{${listText(parts)}}`),
    fit: (type) => (node.exact && isSameType(node.exact, type) ? 'exact' : elementsFit(kind, parts, type)),
    preferred(): TypeSpec | undefined {
      const element = commonType(parts)
      return element && collectionOf(kind, element)
    },
    compile(expected): Selected {
      const asVector = kind === 'list' && expected?.kind === 'vector'
      const type = asVector ? expected : requireType(node.exact ?? expected, node)
      if ((isCollection(type) || type.kind === 'vector') && takesLiteral(type, kind, parts.length)) {
        return compileElements(parts, type)
      }
      throw misfit(node, type)
    },
  }
  return node
}

export function parenthesesNode(parts: readonly SelectorNode[]): SelectorNode {
  const isSingle = parts.length === 1
  const node: SelectorNode = {
    exact: isSingle ? undefined : tupleOf(parts.map(({ exact }) => exact)),
    enclosed: isSingle ? parts[0].exact : undefined,
    text: () => `(${listText(parts)})`,
    fit: (type) => tupleFit(parts, type),
    preferred: () => (isSingle ? undefined : tupleOf(parts.map((part) => part.preferred()))),
    compile(expected): Selected {
      const type = requireType(node.exact ?? expected, node)
      if (isSingle && type.kind !== 'tuple') {
        const inner = parts[0].compile(type)
        return { ...inner, name: `(${inner.name})`, column: undefined }
      }
      const types = type.kind === 'tuple' ? partSpecs(type) : []
      if (parts.length > types.length) throw misfit(node, type)
      const fields = parts.map((part, place) => compileAs(part, types[place]))
      return fromParts(`(${names(fields)})`, type, fields, (values) => packFields(values.map((value) => value ?? null)))
    },
  }
  return node
}

export function entriesNode(entries: readonly Entry[]): SelectorNode {
  const keyText = (entry: Entry): string => entry.field ?? entry.key().text()
  const mapParts = (): SelectorNode[] => entries.flatMap((entry) => [entry.key(), entry.value])
  const fieldOf = (entry: Entry, type: UserTypeSpec): UserTypeSpec['fields'][number] => {
    if (entry.field === undefined)
      throw invalid(`${keyText(entry)} is not a valid field identifier of type ${type.name}`)
    const place = placeOfField(type, entry.field)
    if (place === undefined) throw invalid(`Unknown field '${entry.field}' in value of user defined type ${type.name}`)
    return type.fields[place]
  }
  const node: SelectorNode = {
    exact: undefined,
    text: () => entriesText(entries.flatMap((entry) => [keyText(entry), entry.value.text()])),
    fit(type): Fit {
      if (type.kind !== 'udt') return elementsFit('map', mapParts(), type)
      return entries.some((entry) => entry.value.fit(fieldOf(entry, type).type) === 'none') ? 'none' : 'weak'
    },
    preferred: () => undefined,
    compile(expected): Selected {
      const type = requireType(expected, node)
      if (type.kind === 'map') return compileElements(mapParts(), type)
      if (type.kind !== 'udt') throw misfit(node, type)
      const given = new Map(entries.map((entry) => [keyText(entry), compileAs(entry.value, fieldOf(entry, type).type)]))
      const places = new Map([...given.keys()].map((field, at) => [field, at]))
      const name = entriesText([...given].flatMap(([field, value]) => [field, value.name]))
      return fromParts(name, type, [...given.values()], (values) =>
        packFields(type.fields.map((field) => values[places.get(field.name) ?? -1] ?? null)),
      )
    },
  }
  return node
}
