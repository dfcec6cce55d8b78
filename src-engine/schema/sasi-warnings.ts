import { closest } from 'fastest-levenshtein'
import { portabilityNote } from '../errors'
import { isText, typeName } from '../types'
import type { ColumnDefinition } from './definitions'
import {
  SASI_ANALYZERS,
  SASI_LOCALES,
  SASI_OPTIONS,
  type AnalyzerKind,
  type SasiLocale,
  type SasiOptionName,
} from './sasi-catalogue'
import {
  namedAnalyzer,
  readFlag,
  readLocale,
  sasiSettings,
  selectedAnalyzer,
  type SasiOptions,
  type SasiSettings,
} from './sasi-options'

const DEPRECATION =
  'SASI indexes are experimental and are not recommended for production use. ' +
  'SASI is deprecated, and a cluster needs sasi_indexes_enabled: true in cassandra.yaml.'

const OPTION_NAMES = Object.keys(SASI_OPTIONS) as SasiOptionName[]
const WHOLE_VALUE_CASE: readonly SasiOptionName[] = ['case_sensitive', 'normalize_lowercase', 'normalize_uppercase']
const LANGUAGE_FLAGS: readonly SasiOptionName[] = ['tokenization_enable_stemming', 'tokenization_skip_stop_words']
const TOKEN_FLAGS: readonly SasiOptionName[] = [
  'tokenization_normalize_lowercase',
  'tokenization_normalize_uppercase',
  ...LANGUAGE_FLAGS,
]

/** The option that does the same work with another analyzer. */
const COUNTERPARTS: Partial<Record<SasiOptionName, SasiOptionName>> = {
  case_sensitive: 'tokenization_normalize_lowercase',
  normalize_lowercase: 'tokenization_normalize_lowercase',
  normalize_uppercase: 'tokenization_normalize_uppercase',
  tokenization_normalize_lowercase: 'normalize_lowercase',
  tokenization_normalize_uppercase: 'normalize_uppercase',
}

interface Index {
  readonly column: ColumnDefinition
  readonly options: SasiOptions
  readonly settings: SasiSettings
  /** The analyzer whose options are read: on plain text with no class named, NonTokenizingAnalyzer. */
  readonly reader: AnalyzerKind
}

/** The warnings and portability notes for an index that has passed every check. */
export function sasiWarnings(column: ColumnDefinition, options: SasiOptions): string[] {
  const settings = sasiSettings(column.type, options)
  const selected = selectedAnalyzer(column.type, options)
  const implied = selected === 'noop' && settings.literal && !('analyzer_class' in options)
  const index: Index = { column, options, settings, reader: implied ? 'non-tokenizing' : selected }
  return [
    DEPRECATION,
    ...Object.keys(options).flatMap((name) => optionWarning(index, name) ?? []),
    ...localeWarnings(index),
    ...[...columnNotes(index), ...analyzerNotes(index), ...localeNotes(index)].map(portabilityNote),
  ]
}

function optionWarning(index: Index, name: string): string | undefined {
  const known = OPTION_NAMES.find((candidate) => candidate === name)
  if (!known) {
    const lower = name.toLowerCase()
    const containing = OPTION_NAMES.filter((candidate) => candidate.includes(lower))
    const nearest = closest(lower, containing.length > 0 ? containing : OPTION_NAMES)
    return `The SASI option '${name}' is unknown and has no effect. The nearest real option is '${nearest}'.`
  }
  const reason = whyIneffective(index, known)
  if (reason) return `The SASI option '${name}' has no effect ${reason}.`
  const value = index.options[name]
  if (SASI_OPTIONS[known].value === 'boolean' && !/^(true|false)$/i.test(value))
    return `The SASI option '${name}' takes 'true' or 'false', so '${value}' is read as false.`
}

function whyIneffective({ column, options, settings, reader }: Index, name: SasiOptionName): string | undefined {
  const { readBy } = SASI_OPTIONS[name]
  const { shortName } = SASI_ANALYZERS[reader]
  const on = (flag: SasiOptionName): boolean => readFlag(options, flag) === true
  const switchedOff = readFlag(options, 'analyzed') === false && (namedAnalyzer(options) ?? 'noop') !== 'noop'
  const onType = `on a column of type ${typeName(column.type)}`

  if (name === 'max_compaction_flush_memory_in_mb') return 'in Sibyl, which only keeps it for a cluster'
  if (name === 'analyzer_class') return switchedOff ? "while 'analyzed' is false" : undefined
  if (name === 'analyzed') return on(name) && !isText(column.type) ? onType : undefined
  if (name === 'mode' || name === 'is_literal') return undefined
  if (!isText(column.type)) return onType
  if (reader === 'noop' && !settings.literal) return 'on text that is indexed for ranges with no analyzer'

  if (!readBy.includes(reader)) {
    if (switchedOff) return "while 'analyzed' is false"
    if (reader === 'simple' && name in COUNTERPARTS) return 'with SimpleAnalyzer, which always lowercases'
    const counterpart = COUNTERPARTS[name]
    const where = reader === 'non-tokenizing' && !options.analyzer_class ? 'without an analyzer' : `with ${shortName}`
    return counterpart && SASI_OPTIONS[counterpart].readBy.includes(reader)
      ? `${where}. The nearest real option is '${counterpart}'`
      : `${where}. It needs 'analyzer_class': '${SASI_ANALYZERS[readBy[0]].className}'`
  }
  if (name === 'tokenization_locale' && !LANGUAGE_FLAGS.some(on))
    return "without 'tokenization_enable_stemming' or 'tokenization_skip_stop_words'"
  const { analyzer } = settings
  if (name.endsWith('_uppercase') && on(name) && analyzer.kind !== 'noop' && analyzer.letterCase === 'lower')
    return 'beside an option that lowercases'
}

function localeWarnings({ options, reader }: Index): string[] {
  if (!SASI_ANALYZERS[reader].tokenizing) return []
  const locale = readLocale(options)
  const lacking = (flag: SasiOptionName, what: string, has: (locale: SasiLocale) => boolean): string[] => {
    if (!readFlag(options, flag) || (locale && has(locale))) return []
    const codes = SASI_LOCALES.filter(has).map(({ code }) => code)
    return [
      `The locale '${options.tokenization_locale}' has no ${what}, so '${flag}' has no effect. ` +
        `The locales with ${what} are ${codes.join(', ')}.`,
    ]
  }
  return [
    ...lacking('tokenization_enable_stemming', 'stemming', ({ stemmer }) => stemmer !== null),
    ...lacking('tokenization_skip_stop_words', 'stop words', ({ stopWords }) => stopWords),
  ]
}

function* columnNotes({ column, options, settings }: Index): Generator<string> {
  if (!isText(column.type)) {
    if (readFlag(options, 'is_literal'))
      yield (
        `Sibyl ignores 'is_literal' on a column of type ${typeName(column.type)}, where it stops Cassandra ` +
        'from serving ranges. Leave it out.'
      )
    return
  }
  if (!column.descending) return
  if (
    (namedAnalyzer(options) ?? selectedAnalyzer(column.type, options)) !== 'noop' ||
    settings.analyzer.kind !== 'noop'
  )
    yield `Cassandra cannot analyze ${column.name}, a clustering column in DESC order. Cluster it in ASC order.`
  if (settings.literal && !('is_literal' in options))
    yield (
      `Cassandra serves ranges and refuses LIKE on ${column.name}, a text column in DESC order, and Sibyl serves ` +
      "both. Add 'is_literal': 'true' for LIKE, or 'is_literal': 'false' for ranges."
    )
}

function* analyzerNotes({ column, options, settings: { analyzer }, reader }: Index): Generator<string> {
  const changed = (name: SasiOptionName): boolean =>
    name in options && String(readFlag(options, name)) !== SASI_OPTIONS[name].default
  const useClass = (kind: AnalyzerKind): string => `'analyzer_class': '${SASI_ANALYZERS[kind].className}'`
  const selected = selectedAnalyzer(column.type, options)

  if (namedAnalyzer(options) === 'simple')
    yield (
      `Cassandra has no SimpleAnalyzer. The nearest is ${useClass('standard')} with ` +
      "'tokenization_normalize_lowercase': 'true', which also keeps digits."
    )
  if (analyzer.kind === 'noop') return

  const useWholeValue = `Use ${useClass('non-tokenizing')}${'analyzed' in options ? " and leave out 'analyzed'" : ''}`
  const caseOptions = WHOLE_VALUE_CASE.filter(changed)
  if (selected === 'noop' && reader === 'non-tokenizing' && caseOptions.length > 0) {
    const alone = WHOLE_VALUE_CASE.filter((name) => name in options).length > 1
    yield (
      `Cassandra ignores ${quoted(caseOptions)} without an analyzer class. ${useWholeValue}` +
      (alone ? `, with '${caseOptions[0]}' as the only option for case.` : '.')
    )
  }

  const tokenOptions = TOKEN_FLAGS.filter(changed)
  if (selected === 'delimiter' && tokenOptions.length > 0)
    yield (
      `Cassandra ignores ${quoted(tokenOptions)} with DelimiterAnalyzer, and matches each item as it is stored. ` +
      `Store the items in their final form, or use ${useClass('standard')}.`
    )

  if (changed('normalize')) {
    const ignored = "Cassandra's SASI ignores 'normalize'."
    if (selected === 'noop') yield `${ignored} ${useWholeValue}: that analyzer always normalizes.`
    else if (selected === 'delimiter') yield `${ignored} Store the items in Unicode form NFC.`
    else yield `${ignored} Leave it out: ${SASI_ANALYZERS[selected].shortName} always normalizes.`
  }
  if (changed('ascii_only'))
    yield "Cassandra's SASI ignores 'ascii_only'. Index a folded copy of the column, or use SAI with 'ascii': 'true'."
}

function* localeNotes({ options, settings: { analyzer } }: Index): Generator<string> {
  if (analyzer.kind !== 'standard') return
  if (!('tokenization_locale' in options) && (analyzer.stemmer || analyzer.stopWords))
    yield "Cassandra neither stems nor skips stop words without a locale. Add 'tokenization_locale': 'en'."
  if (analyzer.stemmer && readLocale(options)?.code === 'fi')
    yield (
      "Cassandra does not stem for the locale 'fi'. It stems Finnish with 'tokenization_locale': 'fl', " +
      'which has no stop words.'
    )
}

function quoted(names: readonly string[]): string {
  return names.map((name) => `'${name}'`).join(' and ')
}
