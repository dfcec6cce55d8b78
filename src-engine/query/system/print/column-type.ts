import { quoteTypeName } from '../../../cql'
import { isComposite, partSpecs, type TypeSpec } from '../../../types'

/** As `typeName`, but always safe to parse again: a user type named `text` keeps its quotes. */
export function printColumnType(type: TypeSpec): string {
  if (!isComposite(type)) return type.kind
  if (type.kind === 'vector') return `vector<${printColumnType(type.element)}, ${type.dimension}>`
  const name =
    type.kind === 'udt' ? quoteTypeName(type.name) : `${type.kind}<${partSpecs(type).map(printColumnType).join(', ')}>`
  return type.kind === 'tuple' || type.frozen ? `frozen<${name}>` : name
}

/** Each user type becomes a tuple. That is how Cassandra keeps a dropped column, which may outlive its types. */
export function withoutUserTypes(type: TypeSpec): TypeSpec {
  switch (type.kind) {
    case 'udt':
    case 'tuple':
      return { kind: 'tuple', elements: partSpecs(type).map(withoutUserTypes) }
    case 'list':
    case 'set':
    case 'vector':
      return { ...type, element: withoutUserTypes(type.element) }
    case 'map':
      return { ...type, key: withoutUserTypes(type.key), value: withoutUserTypes(type.value) }
    default:
      return type
  }
}
