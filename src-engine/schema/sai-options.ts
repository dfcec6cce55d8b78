import { isCollection, isText, type TypeSpec } from '../types'
import type { IndexDefinition } from './definitions'
import type { AnalyzerSpec } from './sasi-options'

export const SAI_CLASS = 'org.apache.cassandra.index.sai.StorageAttachedIndex'

export const SIMILARITIES = ['euclidean', 'dot_product', 'cosine'] as const

export type Similarity = (typeof SIMILARITIES)[number]

export interface SaiSettings {
  /** `noop` or `non-tokenizing`. It applies to text terms, also inside a collection. */
  readonly analyzer: AnalyzerSpec
  readonly similarity: Similarity
}

/** What an index's options mean. They must have passed `checkSaiIndex`. */
export function saiSettings(columnType: TypeSpec, options: IndexDefinition['options']): SaiSettings {
  const is = (name: string, value: string): boolean => options[name]?.toLowerCase() === value
  const letterCase = is('case_sensitive', 'false') ? 'lower' : undefined
  const nfc = is('normalize', 'true')
  const ascii = is('ascii', 'true') || is('ascii_only', 'true')
  const holdsText = (['keys', 'values'] as const).some((target) => termTypes(columnType, target).some(isText))
  return {
    analyzer:
      holdsText && (letterCase || nfc || ascii) ? { kind: 'non-tokenizing', letterCase, nfc, ascii } : { kind: 'noop' },
    similarity: SIMILARITIES.find((name) => is('similarity_function', name)) ?? 'cosine',
  }
}

/** The type of an index's terms. A map entry has two: its key's and its value's. */
export function termTypes(columnType: TypeSpec, target: IndexDefinition['target']): TypeSpec[] {
  if (!isCollection(columnType) || columnType.frozen) return [columnType]
  if (columnType.kind !== 'map') return [columnType.element]
  if (target === 'entries') return [columnType.key, columnType.value]
  return [target === 'keys' ? columnType.key : columnType.value]
}
