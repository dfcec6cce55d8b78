import { findColumn, SAI_CLASS, SAI_OPTION_VALUES } from '../schema'
import { SASI_ANALYZERS, SASI_CLASS, SASI_LOCALES, SASI_MODES, SASI_OPTIONS } from '../schema'
import type { SasiOption } from '../schema'
import { hasPassed, namedIn, type Context } from './context'

/** The content of a string that may stand somewhere. */
export interface Choice {
  readonly text: string
  readonly detail?: string
}

/** The keys that an option's map takes, each with the values that can be listed. */
export type MapChoices = readonly (Choice & { readonly values: readonly Choice[] })[]

const SIBYL_ONLY = ' (Sibyl only)'

export function choices(texts: Iterable<string>): Choice[] {
  return [...texts].map((text) => ({ text }))
}

export function indexClasses(context: Context): Choice[] {
  const classes = [
    { text: 'sai', detail: 'Storage-attached index' },
    { text: SASI_CLASS, detail: 'SASI' },
  ]
  return hasPassed(context, 'custom') ? classes : [...classes, { text: 'legacy_local_table', detail: 'Legacy index' }]
}

/** By the statement's class and column, and by the analyzer among the options that are `given` so far. */
export function indexOptions({ steps, table }: Context, given: ReadonlyMap<string, string>): MapChoices {
  const using = steps.findIndex(({ key }) => key === 'using')
  const className = using < 0 ? 'sai' : steps[using + 1].text
  if (className === SASI_CLASS) return sasiOptions(given.get('analyzer_class'))
  if (className !== SAI_CLASS && !/^(sai|StorageAttachedIndex)$/i.test(className)) return []
  const column = table && findColumn(table, namedIn(steps, 'a column name')?.name ?? '')
  const { text, vector } = SAI_OPTION_VALUES
  const options = !column ? [...text, ...vector] : [...(column.type.kind === 'vector' ? vector : text)]
  return options.map(([name, values]) => ({ text: name, values: choices(values) }))
}

function sasiOptions(analyzerClass: string | undefined): MapChoices {
  const [analyzer] = Object.entries(SASI_ANALYZERS).find(([, { className }]) => className === analyzerClass) ?? []
  const includesAnalyzer = (kinds: readonly string[]): boolean => kinds.some((kind) => (analyzer ?? kind) === kind)
  return Object.entries(SASI_OPTIONS)
    .filter(([, { readBy }]) => includesAnalyzer(readBy))
    .map(([text, { summary, portableWith, value }]) => ({
      text,
      detail: summary + (includesAnalyzer(portableWith) ? '' : SIBYL_ONLY),
      values: sasiValues(value),
    }))
}

function sasiValues(kind: SasiOption['value']): Choice[] {
  switch (kind) {
    case 'boolean':
      return choices(['true', 'false'])
    case 'mode':
      return choices(SASI_MODES)
    case 'locale':
      return SASI_LOCALES.map(({ code, language }) => ({ text: code, detail: language }))
    case 'analyzer':
      return Object.values(SASI_ANALYZERS).map(({ className, summary, portable }) => ({
        text: className,
        detail: summary + (portable ? '' : SIBYL_ONLY),
      }))
    default:
      return []
  }
}
