import type { CollectionSpec, CompositeSpec, TypeSpec } from './cql-type'
import { quoteName } from './names'

export function isCollection(spec: TypeSpec): spec is CollectionSpec {
  return spec.kind === 'list' || spec.kind === 'set' || spec.kind === 'map'
}

export function isComposite(spec: TypeSpec): spec is CompositeSpec {
  return isCollection(spec) || spec.kind === 'tuple' || spec.kind === 'udt' || spec.kind === 'vector'
}

/** Whether each element or field is a cell of its own. */
export function isMultiCell(spec: TypeSpec): boolean {
  return (isCollection(spec) || spec.kind === 'udt') && !spec.frozen
}

export function isText(spec: TypeSpec): boolean {
  return spec.kind === 'text' || spec.kind === 'ascii'
}

/** As Cassandra spells it: `map<text, frozen<list<int>>>`, `frozen<tuple<int, text>>`. */
export function typeName(spec: TypeSpec): string {
  if (!isComposite(spec)) return spec.kind
  if (spec.kind === 'vector') return `vector<${typeName(spec.element)}, ${spec.dimension}>`
  const name = spec.kind === 'udt' ? quoteName(spec.name) : `${spec.kind}<${partSpecs(spec).map(typeName).join(', ')}>`
  return spec.kind === 'tuple' || spec.frozen ? `frozen<${name}>` : name
}

/** The element's type, the key's and the value's, or that of each field. */
export function partSpecs(spec: CompositeSpec): TypeSpec[] {
  if (spec.kind === 'tuple') return [...spec.elements]
  if (spec.kind === 'udt') return spec.fields.map(({ type }) => type)
  return spec.kind === 'map' ? [spec.key, spec.value] : [spec.element]
}
