import { isText } from '../../types'
import { isKeyColumn } from '../column-rules'
import type { ColumnDefinition, IndexDefinition } from '../definitions'
import { indexSupport } from '../index-support'
import { saiSettings, termTypes } from '../sai-options'
import { SASI_ANALYZERS, SASI_OPTIONS, type SasiOptionName } from '../sasi-catalogue'
import { readLocale, sasiSettings, type AnalyzerSpec, type SasiSettings } from '../sasi-options'
import { PLAIN_DESIGN, type Goal, type IndexDesign } from './design'

// Between a design and the options of CREATE INDEX, in both directions.

type Options = IndexDefinition['options']

/** The index that a design stands for. It has no id and no name. */
export function definitionOf(column: ColumnDefinition, design: IndexDesign): IndexDefinition {
  const { kind, target } = design
  const options = kind === 'legacy' ? {} : (kind === 'sai' ? saiOptions : sasiOptions)(column, design)
  return { id: 0, name: '', kind, columnId: column.id, target, options }
}

function saiOptions(column: ColumnDefinition, design: IndexDesign): Options {
  const { goal, target, similarity, letterCase, normalize, ascii } = design
  if (goal === 'similar') return { similarity_function: similarity }
  const terms = termTypes(column.type, target)
  const takesThem = terms.length === 1 && isText(terms[0]) && !isKeyColumn(column)
  if (!takesThem && letterCase === 'keep' && !normalize && !ascii) return {}
  return { case_sensitive: String(letterCase === 'keep'), normalize: String(normalize), ascii: String(ascii) }
}

/** Each option that Cassandra reads is written, also at its default. One of Sibyl's own is written only if it is on. */
function sasiOptions({ type }: ColumnDefinition, design: IndexDesign): Options {
  const { analyzer, letterCase, stopWords, stemming } = design
  const options: Partial<Record<SasiOptionName, string>> = {
    mode: design.mode,
    is_literal: String(isText(type) && design.goal !== 'range'),
    analyzed: String(analyzer !== 'noop'),
  }
  if (analyzer === 'noop') return options
  const write = (name: SasiOptionName, value: string | boolean): void => {
    const { readBy, portableWith } = SASI_OPTIONS[name]
    if (readBy.includes(analyzer) && (value !== false || portableWith.includes(analyzer))) options[name] = String(value)
  }
  write('analyzer_class', SASI_ANALYZERS[analyzer].className)
  write('delimiter', design.delimiter)
  if (letterCase === 'upper') write('normalize_uppercase', true)
  else write('case_sensitive', letterCase === 'keep')
  write('tokenization_normalize_lowercase', letterCase === 'lower')
  write('tokenization_normalize_uppercase', letterCase === 'upper')
  write('tokenization_skip_stop_words', stopWords)
  write('tokenization_enable_stemming', stemming)
  if (stopWords || stemming) write('tokenization_locale', design.locale)
  write('normalize', design.normalize && analyzer === 'delimiter')
  write('ascii_only', design.ascii)
  return options
}

/** The analyzer that an index applies to its text terms. */
export function analyzerOf(index: IndexDefinition, column: ColumnDefinition): AnalyzerSpec {
  if (index.kind === 'legacy') return { kind: 'noop' }
  return (index.kind === 'sai' ? saiSettings : sasiSettings)(column.type, index.options).analyzer
}

/** The design of an existing index, read from what its options mean and not from how they are spelled. */
export function designOf(index: IndexDefinition, column: ColumnDefinition): IndexDesign {
  const { kind, target, options } = index
  const spec = analyzerOf(index, column)
  const sasi = kind === 'sasi' ? sasiSettings(column.type, options) : undefined
  const serves = (operator: 'ann' | 'range'): boolean => indexSupport(index, column, operator) === 'served'
  const ofParts = target !== 'simple' && target !== 'full'
  const byValue = serves('ann') ? 'similar' : serves('range') ? 'range' : 'exact'
  const isOfText = sasi && isText(column.type) && (sasi.literal || spec.kind !== 'noop')
  return {
    ...PLAIN_DESIGN,
    goal: ofParts ? 'element' : isOfText ? textGoal(sasi) : byValue,
    kind,
    target,
    ...(sasi && { analyzer: spec.kind, mode: sasi.mode, locale: readLocale(options)?.code ?? PLAIN_DESIGN.locale }),
    ...(kind === 'sai' && { similarity: saiSettings(column.type, options).similarity }),
    ...(spec.kind !== 'noop' && {
      letterCase: spec.letterCase ?? 'keep',
      stopWords: spec.stopWords !== undefined,
      stemming: spec.stemmer !== undefined,
      normalize: spec.nfc === true,
      ascii: spec.ascii === true,
    }),
    ...(spec.kind === 'delimiter' && { delimiter: spec.delimiter }),
  }
}

function textGoal({ mode, analyzer }: SasiSettings): Goal {
  if (analyzer.kind === 'delimiter') return 'item'
  if (SASI_ANALYZERS[analyzer.kind].tokenizing) return 'words'
  return mode === 'CONTAINS' ? 'contains' : 'prefix'
}
