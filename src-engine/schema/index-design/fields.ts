import { isCollection, isText } from '../../types'
import type { ColumnDefinition } from '../definitions'
import { termTypes } from '../sai-options'
import { SASI_ANALYZERS, SASI_LOCALES, SASI_MODES, SASI_OPTIONS } from '../sasi-catalogue'
import type { AnalyzerKind, SasiOptionName } from '../sasi-catalogue'
import { GOAL_NAMES, type DesignField, type IndexDesign } from './design'
import { goalMisfit } from './goals'

// Which fields a design has, their values, and the values that the engine would take and then ignore.

const FLAG = [false, true]
const VALUES: { readonly [Field in DesignField]: readonly IndexDesign[Field][] } = {
  goal: GOAL_NAMES,
  kind: ['sai', 'legacy', 'sasi'],
  target: ['values', 'keys', 'entries'],
  analyzer: Object.keys(SASI_ANALYZERS) as AnalyzerKind[],
  mode: SASI_MODES,
  similarity: ['cosine', 'dot_product', 'euclidean'],
  letterCase: ['keep', 'lower', 'upper'],
  locale: SASI_LOCALES.map(({ code }) => code),
  stopWords: FLAG,
  stemming: FLAG,
  normalize: FLAG,
  ascii: FLAG,
}

export function valuesOf<Field extends DesignField>(field: Field): readonly IndexDesign[Field][] {
  return VALUES[field]
}

/** The target of a column that leaves no choice, and otherwise its values. */
export function usualTarget({ type }: ColumnDefinition): IndexDesign['target'] {
  return isCollection(type) ? (type.frozen ? 'full' : 'values') : 'simple'
}

/** Whether the field is a question for this column and kind of index. */
export function hasField({ type }: ColumnDefinition, { goal, kind, target }: IndexDesign, field: DesignField): boolean {
  const isSasiText = kind === 'sasi' && isText(type)
  switch (field) {
    case 'goal':
    case 'kind':
      return true
    case 'target':
      return type.kind === 'map' && !type.frozen
    case 'mode':
      return kind === 'sasi'
    case 'similarity':
      return goal === 'similar'
    case 'letterCase':
    case 'normalize':
    case 'ascii':
      return isSasiText || (kind === 'sai' && termTypes(type, target).some(isText))
    default:
      return isSasiText
  }
}

/** The value to take unless the user says otherwise. It may turn out to be unavailable. */
export function preferredValue({ goal }: IndexDesign, field: DesignField): IndexDesign[DesignField] | undefined {
  const isPattern = goal === 'prefix' || goal === 'contains'
  if (field === 'analyzer' && isPattern) return 'non-tokenizing'
  if (field === 'letterCase' && (isPattern || goal === 'words')) return 'lower'
  return field === 'locale' ? SASI_OPTIONS.tokenization_locale.default : undefined
}

/** Why the design's value of this field would not do what it says. */
export function whyIdle(column: ColumnDefinition, design: IndexDesign, field: DesignField): string | undefined {
  if (field === 'goal') return goalMisfit(design.goal, column)
  if (design.kind === 'sasi') return field === 'analyzer' ? analyzerMisfit(design) : idleFilter(design, field)
  return field === 'letterCase' && design.letterCase === 'upper' ? 'SAI ignores case only by lowercasing.' : undefined
}

function analyzerMisfit({ goal, analyzer }: IndexDesign): string | undefined {
  if (goal === 'words' && analyzer !== 'standard' && analyzer !== 'simple') return 'It does not split text into words.'
  if (goal === 'item' && analyzer !== 'delimiter') return 'It does not split text at a delimiter.'
  return goal === 'range' && analyzer !== 'noop' ? 'A range compares values as they are stored.' : undefined
}

function idleFilter(design: IndexDesign, field: DesignField): string | undefined {
  const { analyzer } = design
  const { shortName } = SASI_ANALYZERS[analyzer]
  const locale = SASI_LOCALES.find(({ code }) => code === design.locale)
  const unchanged = analyzer === 'noop' ? `${shortName} changes nothing.` : undefined
  const unread = (option: SasiOptionName): string | undefined =>
    SASI_OPTIONS[option].readBy.includes(analyzer) ? undefined : `${shortName} does not split text into words.`

  switch (field) {
    case 'letterCase':
      if (analyzer === 'simple') return design.letterCase === 'lower' ? undefined : `${shortName} always lowercases.`
      return design.letterCase === 'keep' ? undefined : unchanged
    case 'locale':
      return design.locale === SASI_OPTIONS.tokenization_locale.default ? undefined : unread('tokenization_locale')
    case 'stopWords':
      if (!design.stopWords) return undefined
      return (
        unread('tokenization_skip_stop_words') ??
        (locale?.stopWords ? undefined : `The locale '${design.locale}' has no stop words.`)
      )
    case 'stemming':
      if (!design.stemming) return undefined
      return (
        unread('tokenization_enable_stemming') ??
        (locale?.stemmer ? undefined : `The locale '${design.locale}' has no stemmer.`)
      )
    case 'normalize':
      if (design.normalize) return unchanged
      return analyzer === 'noop' || analyzer === 'delimiter' ? undefined : `${shortName} always normalizes.`
    case 'ascii':
      return design.ascii ? unchanged : undefined
    default:
      return undefined
  }
}
