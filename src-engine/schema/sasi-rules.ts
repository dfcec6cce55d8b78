import { closest } from 'fastest-levenshtein'
import { misconfigured } from '../errors'
import { isMultiCell, isText, typeName } from '../types'
import type { ColumnDefinition, TableDefinition } from './definitions'
import { SASI_ANALYZERS, SASI_CLASS } from './sasi-catalogue'
import { isAnalyzed, namedAnalyzer, readFlag, readMode, selectedAnalyzer, type SasiOptions } from './sasi-options'
import { sasiWarnings } from './sasi-warnings'

/**
 * Throws what Cassandra refuses in a SASI index, in Cassandra's order, and returns the warnings and portability notes
 * for one that it may create. The checks that all kinds of index share come first, and are not made here.
 */
export function checkSasiIndex(table: TableDefinition, column: ColumnDefinition, options: SasiOptions): string[] {
  checkColumn(table, column)
  checkAnalyzerClass(column, options)
  const mode = readMode(options)
  checkMemory(column, options)
  if (mode === 'SPARSE') checkSparse(column, options)
  checkAnalyzerOptions(column, options)
  return sasiWarnings(column, options)
}

function checkColumn(table: TableDefinition, column: ColumnDefinition): void {
  if (isMultiCell(column.type))
    throw misconfigured(
      'complex columns are not yet supported by SASI. ' +
        `Index ${table.name}.${column.name} with SAI, or keep the items in a text column and use DelimiterAnalyzer.`,
    )
  if (column.kind === 'partition')
    throw misconfigured(
      `partition key columns are not yet supported by SASI. SAI can index ${table.name}.${column.name}.`,
    )
}

function checkAnalyzerClass(column: ColumnDefinition, options: SasiOptions): void {
  if (!('analyzer_class' in options)) return
  const kind = namedAnalyzer(options)
  if (!kind) {
    const given = options.analyzer_class
    const analyzers = Object.values(SASI_ANALYZERS)
    const nearest = closest(
      given.slice(given.lastIndexOf('.') + 1),
      analyzers.map(({ shortName }) => shortName),
    )
    const className = analyzers.find(({ shortName }) => shortName === nearest)?.className
    throw misconfigured(`Unable to find analyzer class '${given}'. The nearest is '${className}'.`)
  }
  if (kind !== 'noop' && !isText(column.type))
    throw misconfigured(`${SASI_ANALYZERS[kind].shortName} does not support type ${typeName(column.type)}`)
  if (
    kind === 'non-tokenizing' &&
    'case_sensitive' in options &&
    ('normalize_lowercase' in options || 'normalize_uppercase' in options)
  )
    throw misconfigured(
      'case_sensitive option cannot be specified together with either normalize_lowercase or normalize_uppercase',
    )
}

function checkMemory(column: ColumnDefinition, options: SasiOptions): void {
  const { max_compaction_flush_memory_in_mb: memory = '0' } = options
  if (/^[+-]?\d+$/.test(memory) && BigInt.asIntN(64, BigInt(memory)) === BigInt(memory)) return
  const all = Object.entries({ ...options, class_name: SASI_CLASS, target: column.name })
  throw misconfigured(
    `Failed to validate custom indexer options: {${all.map((entry) => entry.join('=')).join(', ')}}. ` +
      'max_compaction_flush_memory_in_mb must be a whole number.',
  )
}

function checkSparse(column: ColumnDefinition, options: SasiOptions): void {
  // Cassandra does not take a text column in DESC order for text.
  if (readFlag(options, 'is_literal') ?? (isText(column.type) && !column.descending))
    throw misconfigured('SPARSE mode is only supported on non-literal columns.')
  if (isAnalyzed(options)) throw misconfigured("SPARSE mode doesn't support analyzers.")
}

/** Cassandra meets these only when it starts the analyzer, and answers with a bare server error. */
function checkAnalyzerOptions(column: ColumnDefinition, options: SasiOptions): void {
  // With no class named, Cassandra starts no analyzer on a column in DESC order.
  if (column.descending && !('analyzer_class' in options)) return
  const kind = selectedAnalyzer(column.type, options)
  if (kind === 'delimiter' && 'delimiter' in options && options.delimiter.length !== 1)
    throw misconfigured(`Only single character delimiters supported, was ${options.delimiter}`)

  if (kind !== 'standard' && kind !== 'non-tokenizing') return
  const prefix = kind === 'standard' ? 'tokenization_' : ''
  if (readFlag(options, `${prefix}normalize_lowercase`) && readFlag(options, `${prefix}normalize_uppercase`))
    throw misconfigured('Options to normalize terms cannot be both uppercase and lowercase at the same time')

  const { tokenization_locale: locale = 'en' } = options
  const usesLocale =
    readFlag(options, 'tokenization_enable_stemming') || readFlag(options, 'tokenization_skip_stop_words')
  if (kind === 'standard' && usesLocale && locale.length < 2)
    throw misconfigured(`tokenization_locale must start with a two-letter language code, was '${locale}'`)
}
