import { isComposite, partSpecs, type TypeSpec } from '../types'

/** The types directly inside a type, in their order. */
export function innerTypes(type: TypeSpec): readonly TypeSpec[] {
  return isComposite(type) ? partSpecs(type) : []
}

/** Replaces each type directly inside `type`. Where `change` changes none, gives back `type` itself. */
export function mapInnerTypes(type: TypeSpec, change: (inner: TypeSpec) => TypeSpec): TypeSpec {
  const old = innerTypes(type)
  const inner = old.map(change)
  if (inner.every((one, place) => one === old[place])) return type
  switch (type.kind) {
    case 'list':
    case 'set':
    case 'vector':
      return { ...type, element: inner[0] }
    case 'map':
      return { ...type, key: inner[0], value: inner[1] }
    case 'tuple':
      return { ...type, elements: inner }
    case 'udt':
      return { ...type, fields: type.fields.map(({ name }, place) => ({ name, type: inner[place] })) }
    default:
      return type
  }
}

/** Freezes the type and all that lies in it. */
export function freezeType(type: TypeSpec): TypeSpec {
  if (!('frozen' in type) || type.frozen) return type
  return mapInnerTypes({ ...type, frozen: true }, freezeType)
}

/** As in Cassandra, the elements of a vector do not count. */
export function holdsDuration(type: TypeSpec): boolean {
  return type.kind === 'duration' || (type.kind !== 'vector' && innerTypes(type).some(holdsDuration))
}

/** Whether `type` is or holds the user type of this name. Both are in one keyspace. */
export function holdsUserType(type: TypeSpec, name: string): boolean {
  return (type.kind === 'udt' && type.name === name) || innerTypes(type).some((inner) => holdsUserType(inner, name))
}
