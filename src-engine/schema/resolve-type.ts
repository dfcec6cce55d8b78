import type { TypeSyntax } from '../cql'
import { invalid } from '../errors'
import { MAX_ELEMENTS, overLimit } from '../limits'
import type { TypeSpec } from '../types'
import type { Schema } from './definitions'
import { findUserType } from './lookup'
import { freezeType } from './type-tree'

type Syntax<Kind extends TypeSyntax['kind']> = TypeSyntax & { readonly kind: Kind }

/**
 * The type that `syntax` means in a statement on `keyspace`, or Cassandra's error for it. Whatever lies inside a
 * frozen type, a tuple or a vector comes out frozen.
 */
export function resolveType(schema: Schema, keyspace: string | undefined, syntax: TypeSyntax): TypeSpec {
  const resolve = (inner: TypeSyntax): TypeSpec => resolveType(schema, keyspace, inner)
  switch (syntax.kind) {
    case 'list':
    case 'set':
    case 'map': {
      const collection = syntax.frozen ? freezeParts(syntax) : syntax
      checkCollection(collection)
      return collection.kind === 'map'
        ? { ...collection, value: resolve(collection.value), key: resolve(collection.key) }
        : { ...collection, element: resolve(collection.element) }
    }
    case 'tuple':
      if (syntax.elements.some(({ kind }) => kind === 'counter'))
        throw invalid('Counters are not allowed inside tuples')
      return { kind: 'tuple', elements: syntax.elements.map(freeze).map(resolve) }
    case 'vector': {
      const element = freezeType(resolve(syntax.element))
      const { dimension } = syntax
      if (dimension <= 0) throw invalid(`vectors may only have positive dimensions; given ${dimension}`)
      if (dimension > MAX_ELEMENTS) throw overLimit('A vector', MAX_ELEMENTS, 'dimensions')
      return { kind: 'vector', element, dimension }
    }
    case 'udt':
      return resolveUserType(schema, keyspace, syntax)
    default:
      return { kind: syntax.kind }
  }
}

function resolveUserType(schema: Schema, current: string | undefined, syntax: Syntax<'udt'>): TypeSpec {
  const keyspace = syntax.keyspace ?? current
  if (current !== undefined && keyspace !== current) {
    throw invalid(
      `Statement on keyspace ${current} cannot refer to a user type in keyspace ${keyspace}; ` +
        'user types can only be used in the keyspace they are defined in',
    )
  }
  const type = keyspace === undefined ? undefined : findUserType(schema, keyspace, syntax.name)
  if (!type) throw invalid(`Unknown type ${printSyntax({ ...syntax, keyspace, frozen: false })}`)
  return syntax.frozen ? freezeType(type) : type
}

function checkCollection(collection: Syntax<'list' | 'set' | 'map'>): void {
  const refuse = (problem: string): never => {
    throw invalid(`${problem}: ${printSyntax(collection)}`)
  }
  for (const part of collection.kind === 'map' ? [collection.value, collection.key] : [collection.element]) {
    if ('frozen' in part && !part.frozen) {
      refuse(`Non-frozen ${part.kind === 'udt' ? 'UDTs' : 'collections'} are not allowed inside collections`)
    }
    if (part.kind === 'counter') refuse('Counters are not allowed inside collections')
  }
  if (collection.kind === 'set' && collection.element.kind === 'duration')
    refuse('Durations are not allowed inside sets')
  if (collection.kind === 'map' && collection.key.kind === 'duration') refuse('Durations are not allowed as map keys')
}

function freeze(syntax: TypeSyntax): TypeSyntax {
  return 'frozen' in syntax ? { ...syntax, frozen: true } : syntax
}

function freezeParts(collection: Syntax<'list' | 'set' | 'map'>): Syntax<'list' | 'set' | 'map'> {
  return collection.kind === 'map'
    ? { ...collection, key: freeze(collection.key), value: freeze(collection.value) }
    : { ...collection, element: freeze(collection.element) }
}

/** As Cassandra's errors spell a type that is not yet resolved. `keyspace` is for user types that name none. */
export function printSyntax(syntax: TypeSyntax, keyspace?: string): string {
  const print = (inner: TypeSyntax): string => printSyntax(inner, keyspace)
  switch (syntax.kind) {
    case 'list':
    case 'set':
    case 'map': {
      const collection = syntax.frozen ? freezeParts(syntax) : syntax
      const parts = collection.kind === 'map' ? [collection.key, collection.value] : [collection.element]
      const name = `${syntax.kind}<${parts.map(print).join(', ')}>`
      return syntax.frozen ? `frozen<${name}>` : name
    }
    case 'tuple':
      return `tuple<${syntax.elements.map(freeze).map(print).join(', ')}>`
    case 'vector':
      return `vector<${print(syntax.element)}, ${syntax.dimension}>`
    case 'udt': {
      const home = syntax.keyspace ?? keyspace
      const name = home === undefined ? syntax.name : `${home}.${syntax.name}`
      return syntax.frozen ? `frozen<${name}>` : name
    }
    default:
      return syntax.kind
  }
}
