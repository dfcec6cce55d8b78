import type { CollectionSpec, TypeSpec } from './cql-type'

export function isCollection(spec: TypeSpec): spec is CollectionSpec {
  return spec.kind === 'list' || spec.kind === 'set' || spec.kind === 'map'
}

/** Whether each element is a cell of its own. */
export function isMultiCell(spec: TypeSpec): boolean {
  return isCollection(spec) && !spec.frozen
}

export function isText(spec: TypeSpec): boolean {
  return spec.kind === 'text' || spec.kind === 'ascii'
}

/** As CQL spells it: `map<text, frozen<list<int>>>`. */
export function typeName(spec: TypeSpec): string {
  if (!isCollection(spec)) return spec.kind
  const name = `${spec.kind}<${partSpecs(spec).map(typeName).join(', ')}>`
  return spec.frozen ? `frozen<${name}>` : name
}

/** The element's type, or the key's and the value's. */
export function partSpecs(spec: CollectionSpec): TypeSpec[] {
  return spec.kind === 'map' ? [spec.key, spec.value] : [spec.element]
}
