import { isCollection, NULL_PART, packCollection, partSpecs, unpackCollection } from '../../types'
import type { CollectionSpec, TypeSpec } from '../../types'
import { startExtreme, startTotal } from './aggregates'
import type { Extreme, Total } from './aggregates'
import { collectionOf } from './assignment'
import { intBytes, isNumber } from './numbers'
import type { NumberKind } from './numbers'
import { generic, strict } from './overload'
import type { Accumulator, Definition, Definitions, Overload, Parameter } from './overload'

const COLLECTION: Parameter = {
  label: 'collection',
  requires: (type) => (isCollection(type) ? undefined : 'a collection argument'),
}
const MAP: Parameter = { label: 'map', requires: ({ kind }) => (kind === 'map' ? undefined : 'a map argument') }
const ELEMENTS: Parameter = {
  label: 'numeric_set_or_list',
  requires: ({ kind }) => (kind === 'set' || kind === 'list' ? undefined : 'a set or list argument'),
}
const NUMBERS: Parameter = {
  label: 'numeric_set_or_list',
  requires: (type) =>
    (type.kind === 'set' || type.kind === 'list') && isNumber(type.element) ? undefined : 'a numeric set/list argument',
}

/** `parameter` must take only collections. */
function onCollection(parameter: Parameter, make: (type: CollectionSpec) => Overload): Definition {
  return generic([parameter], ([type]) => make(type as CollectionSpec))
}

function mapHalf(kind: 'set' | 'list', half: 0 | 1): Definition {
  return onCollection(MAP, (type) => {
    const returns = collectionOf(kind, partSpecs(type)[half])
    return strict([type], returns, ([map]) =>
      packCollection(
        returns,
        unpackCollection(type, map).filter((_, place) => place % 2 === half),
      ),
    )
  })
}

function folding(parameter: Parameter, start: (element: TypeSpec) => Accumulator): Definition {
  return onCollection(parameter, (type) => {
    const [element] = partSpecs(type)
    return strict([type], element, ([collection]) => {
      const accumulator = start(element)
      for (const part of unpackCollection(type, collection)) if (part !== NULL_PART) accumulator.add(part)
      return accumulator.result()
    })
  })
}

const extreme = (which: Extreme): Definition => folding(ELEMENTS, (element) => startExtreme(which, element))
const total = (which: Total): Definition => folding(NUMBERS, ({ kind }) => startTotal(which, kind as NumberKind))

export const COLLECTION_FUNCTIONS: Definitions = {
  map_keys: mapHalf('set', 0),
  map_values: mapHalf('list', 1),
  collection_count: onCollection(COLLECTION, (type) =>
    strict([type], 'int', ([value]) => intBytes(unpackCollection(type, value).length / partSpecs(type).length)),
  ),
  collection_min: extreme('min'),
  collection_max: extreme('max'),
  collection_sum: total('sum'),
  collection_avg: total('avg'),
}
