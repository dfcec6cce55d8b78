import type { TypeSyntax } from '../../../src-engine/cql'
import type { ScalarKind, TypeSpec } from '../../../src-engine/types'

export const TEXT: TypeSyntax = { kind: 'text' }

export const SCALAR_GROUPS: Readonly<Record<string, readonly ScalarKind[]>> = {
  Text: ['text', 'ascii'],
  Numbers: ['int', 'bigint', 'smallint', 'tinyint', 'varint', 'double', 'float', 'decimal', 'counter'],
  Time: ['timestamp', 'date', 'time', 'duration'],
  Identifiers: ['uuid', 'timeuuid'],
  Other: ['boolean', 'blob', 'inet'],
}

export const COMPOSITE_KINDS = ['list', 'set', 'map', 'tuple', 'vector'] as const

/** An entry of the builder's menu. */
export type TypeChoice = ScalarKind | (typeof COMPOSITE_KINDS)[number] | `udt:${string}`

export function choiceOf(type: TypeSyntax): TypeChoice {
  return type.kind === 'udt' ? `udt:${type.name}` : type.kind
}

/** The type after a pick from the menu. A collection keeps the old type's element, or takes the old scalar as its own. */
export function chooseType(old: TypeSyntax, choice: TypeChoice, mustFreeze: boolean): TypeSyntax {
  const held = partsOf(old).at(-1) ?? freeze(old)
  const element = held.kind === 'counter' ? TEXT : held
  switch (choice) {
    case 'list':
    case 'set':
      return { kind: choice, element, frozen: mustFreeze }
    case 'map':
      return { kind: choice, key: TEXT, value: element, frozen: mustFreeze }
    case 'tuple':
      return { kind: choice, elements: [element, TEXT] }
    case 'vector':
      return { kind: choice, element: { kind: 'float' }, dimension: 3 }
    default:
      // A column of a user type that is not frozen can never be dropped.
      if (choice.startsWith('udt:')) return { kind: 'udt', keyspace: undefined, name: choice.slice(4), frozen: true }
      return { kind: choice as ScalarKind }
  }
}

export function freeze(type: TypeSyntax): TypeSyntax {
  return 'frozen' in type ? { ...type, frozen: true } : type
}

/** The types between the angle brackets. */
export function partsOf(type: TypeSyntax): readonly TypeSyntax[] {
  if (type.kind === 'map') return [type.key, type.value]
  if (type.kind === 'tuple') return type.elements
  return 'element' in type ? [type.element] : []
}

export function withParts(type: TypeSyntax, parts: readonly TypeSyntax[]): TypeSyntax {
  if (type.kind === 'map') return { ...type, key: parts[0], value: parts[1] }
  if (type.kind === 'tuple') return { ...type, elements: parts }
  return 'element' in type ? { ...type, element: parts[0] } : type
}

/** A resolved type as a statement in its own keyspace would write it. */
export function syntaxOf(type: TypeSpec | TypeSyntax): TypeSyntax {
  if (type.kind === 'udt') return { kind: 'udt', keyspace: undefined, name: type.name, frozen: type.frozen }
  return withParts(type, partsOf(type).map(syntaxOf))
}
