import { STRATEGIES } from './compaction-options'
import { COMMON_OPTIONS, COMPRESSORS } from './compression-options'
import { ANALYZER_OPTIONS, VECTOR_CHOICES } from './sai-rules'

export { PROPERTY_NAMES as KEYSPACE_OPTION_NAMES } from './keyspace-rules'
export { TABLE_OPTION_NAMES } from './table-options'

/** The keys that an option's map takes beside `class`, by the short name of that class. */
export type ClassOptions = ReadonlyMap<string, readonly string[]>

function byShortName(classes: readonly (readonly [string, readonly string[]])[]): ClassOptions {
  return new Map(
    classes.map(([name, keys]) => [name.slice(name.lastIndexOf('.') + 1), keys.filter((key) => key !== 'class')]),
  )
}

/** The options whose value is a map that names a class. */
export const CLASS_OPTIONS: ReadonlyMap<string, ClassOptions> = new Map([
  ['compaction', byShortName([...STRATEGIES].map(([name, checks]) => [name, Object.keys(checks)]))],
  ['compression', byShortName([...COMPRESSORS].map(([name, own]) => [name, [...COMMON_OPTIONS, ...own]]))],
  ['replication', new Map(['SimpleStrategy', 'NetworkTopologyStrategy'].map((name) => [name, ['replication_factor']]))],
])

/** The options that a storage-attached index takes on text and on a vector, each with its values. */
export const SAI_OPTION_VALUES: Readonly<Record<'text' | 'vector', ReadonlyMap<string, readonly string[]>>> = {
  text: new Map(ANALYZER_OPTIONS.map((name) => [name, ['true', 'false']])),
  vector: new Map(VECTOR_CHOICES.map(({ option, values }) => [option, values])),
}
