import { quoteString } from '../cql'
import { invalid, misconfigured, portabilityNote } from '../errors'
import { isText, typeName, type TypeSpec, type VectorSpec } from '../types'
import { isKeyColumn } from './column-rules'
import type { ColumnDefinition, IndexDefinition } from './definitions'
import { saiSettings, SIMILARITIES, termTypes } from './sai-options'

type Options = IndexDefinition['options']

export const ANALYZER_OPTIONS: readonly string[] = ['case_sensitive', 'normalize', 'ascii', 'ascii_only']
const GRAPH_OPTIONS: Options = {
  maximum_node_connections: 'Maximum node connections',
  construction_beam_width: 'Construction beam width',
}
export const VECTOR_CHOICES: readonly {
  option: string
  values: readonly string[]
  label: (value: string) => string
}[] = [
  { option: 'similarity_function', values: SIMILARITIES, label: (value) => `Similarity function ${value}` },
  { option: 'optimize_for', values: ['latency', 'recall'], label: (value) => `optimize_for '${value}'` },
]
const VECTOR_OPTIONS: readonly string[] = [...Object.keys(GRAPH_OPTIONS), ...VECTOR_CHOICES.map(({ option }) => option)]

const VECTOR_WARNING = 'SAI ANN indexes on vector columns are experimental and are not recommended for production use.'

/** Cassandra checks these before it looks at the index's target. */
export function checkSaiOptionNames(options: Options): void {
  const unknown = Object.keys(options).filter(
    (name) => !ANALYZER_OPTIONS.includes(name) && !VECTOR_OPTIONS.includes(name),
  )
  if (unknown.length === 0) return
  throw misconfigured(
    `Properties specified [${unknown.join(', ')}] are not understood by StorageAttachedIndex. ` +
      'It takes case_sensitive, normalize and ascii on text, and similarity_function and optimize_for on vectors.',
  )
}

/**
 * Throws what Cassandra refuses in a storage-attached index, in Cassandra's order, and returns the warnings and
 * portability notes for one that it may create. The checks that all kinds of index share are not made here.
 */
export function checkSaiIndex(column: ColumnDefinition, target: IndexDefinition['target'], options: Options): string[] {
  const terms = termTypes(column.type, target)
  checkAnalyzer(column, terms, options)
  checkVectorOptions(terms, options)
  if (terms.some(({ kind }) => kind === 'blob')) throw invalid('Unsupported type: blob. A legacy index can hold blobs.')

  const warnings: string[] = []
  if (terms.length === 1 && terms[0].kind === 'vector') {
    // Cassandra fails on this with a server error.
    if (column.descending) throw invalid('SAI cannot index a vector column that is in DESC clustering order')
    checkVector(terms[0], options)
    warnings.push(VECTOR_WARNING)
  }
  if ('ascii_only' in options) warnings.push(portabilityNote("Cassandra 5.0 refuses 'ascii_only'. Write 'ascii'."))
  return warnings
}

function checkAnalyzer(column: ColumnDefinition, terms: readonly TypeSpec[], options: Options): void {
  const given = Object.entries(options).filter(([name]) => ANALYZER_OPTIONS.includes(name))
  if (given.length === 0) return
  if (isKeyColumn(column)) {
    const found = given.map((entry) => entry.map(quoteString).join(': ')).join(', ')
    throw invalid(`Analysis options are not supported on primary key columns, but found {${found}}`)
  }
  if (terms.length > 1 || !isText(terms[0])) throw invalid(`CQL type ${termName(terms)} cannot be analyzed.`)
  for (const [name, value] of given) {
    if (value === '') throw invalid(`Empty value for boolean option '${name}'`)
    if (!/^(true|false)$/i.test(value)) throw invalid(`Illegal value for boolean option '${name}': ${value}`)
  }
}

function checkVectorOptions(terms: readonly TypeSpec[], options: Options): void {
  if (!VECTOR_OPTIONS.some((name) => name in options)) return
  if (terms.length > 1 || terms[0].kind !== 'vector')
    throw invalid(`CQL type ${termName(terms)} cannot have vector options`)
  for (const [name, label] of Object.entries(GRAPH_OPTIONS)) {
    if (name in options) {
      throw invalid(`${label} cannot be set without enabling SAI_VECTOR_ALLOW_CUSTOM_PARAMETERS`)
    }
  }
  for (const { option, values, label } of VECTOR_CHOICES) {
    if (!(option in options) || values.includes(options[option].toLowerCase())) continue
    throw invalid(
      `${label(options[option].toUpperCase())} was not recognized for index null. ` +
        `Valid values are: ${values.join(', ').toUpperCase()}`,
    )
  }
}

function checkVector(type: VectorSpec, options: Options): void {
  if (type.element.kind !== 'float')
    throw invalid('SAI ANN indexes are only allowed on vector columns with float elements')
  if (type.dimension === 1 && saiSettings(type, options).similarity === 'cosine') {
    throw invalid('Cosine similarity is not supported for single-dimension vectors')
  }
}

function termName(terms: readonly TypeSpec[]): string {
  return terms.length > 1 ? `map entry (${terms.map(typeName).join(', ')})` : typeName(terms[0])
}
