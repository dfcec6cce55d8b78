import { quoteString } from '../../../src-engine/cql'
import { countOf } from '../../../src-engine/plan'
import { DEFAULT_TABLE_OPTIONS, sameData, type Schema, type TableOptions } from '../../../src-engine/schema'
import { TABLE_OPTIONS, type OptionValue, type Pairs, type TableOption, type Variant } from './option-catalogue'
import { probe, type Remark, type Step } from './review'

/** The options that are set, by their CQL names. */
export type OptionsDesign = Readonly<Partial<Record<string, OptionValue>>>

/** Cassandra judges either against the other's default, so they go together. */
const INTERVALS: readonly string[] = ['min_index_interval', 'max_index_interval']

const TIME_UNITS: readonly (readonly [string, number])[] = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
]

/** Without the table's id, which can be neither altered nor copied. */
export function storedOptions({ defaultTimeToLive, gcGraceSeconds, compaction, others }: TableOptions): OptionsDesign {
  const defaults = DEFAULT_TABLE_OPTIONS
  const given: TableOptions['others'] = {
    ...others,
    ...(defaultTimeToLive !== defaults.defaultTimeToLive && { default_time_to_live: defaultTimeToLive }),
    ...(gcGraceSeconds !== defaults.gcGraceSeconds && { gc_grace_seconds: gcGraceSeconds }),
    ...(!sameData(compaction, defaults.compaction) && { compaction }),
  }
  return Object.entries(given)
    .filter(([name]) => name !== 'id')
    .reduce<OptionsDesign>(
      (options, [name, value]) =>
        withOption(options, name, typeof value === 'object' ? Object.entries(value) : String(value)),
      {},
    )
}

/** An empty text, or no value, leaves the option at its default. */
export function withOption(options: OptionsDesign, name: string, value: OptionValue | undefined): OptionsDesign {
  const others = Object.fromEntries(Object.entries(options).filter(([other]) => other !== name))
  return value === undefined || value === '' ? others : { ...others, [name]: value }
}

/** The stored options as they are now, with those that the user changed from `base` on top. */
export function rebaseOptions(base: OptionsDesign, mine: OptionsDesign, live: OptionsDesign): OptionsDesign {
  return TABLE_OPTIONS.filter(({ name }) => !sameData(base[name], mine[name])).reduce(
    (options, { name }) => withOption(options, name, mine[name]),
    live,
  )
}

export function variantOf({ variants = [] }: TableOption, pairs: Pairs): Variant | undefined {
  const marks = ({ mark }: Variant): boolean =>
    pairs.some(([name, value]) => name === mark?.[0] && value.split('.').at(-1) === mark[1])
  return variants.find(marks) ?? variants.at(-1)
}

export function startOf({ mark, start = [] }: Variant): Pairs {
  return mark ? [mark, ...start] : start
}

/** "10 days". Undefined unless the text is a whole number of minutes. */
export function spanOf(seconds: string): string | undefined {
  const count = Number(seconds)
  const unit = TIME_UNITS.find(([, length]) => count > 0 && count % length === 0)
  return unit && countOf(count / unit[1], unit[0])
}

/** An entry with neither a name nor a value is left out. */
export function printPairs(pairs: Pairs): string {
  const entries = pairs.filter((pair) => pair.join('') !== '').map((pair) => pair.map(quoteString).join(': '))
  return `{${entries.join(', ')}}`
}

/** The option's default among these options: that of the Bloom filter follows the compaction strategy. */
export function fallbackOf({ name, fallback }: TableOption, { compaction = [] }: OptionsDesign): OptionValue {
  const leveled =
    typeof compaction === 'object' && compaction.some(([, value]) => value.endsWith('LeveledCompactionStrategy'))
  return name === 'bloom_filter_fp_chance' && leveled ? '0.1' : fallback
}

function printOption(option: TableOption, options: OptionsDesign): string {
  const { name, kind } = option
  const value = options[name] ?? fallbackOf(option, options)
  if (typeof value !== 'string') return `${name} = ${printPairs(value)}`
  if (kind === 'text' || kind === 'map') return `${name} = ${quoteString(value)}`
  // Anything else goes as text, for the engine to say what is wrong with it.
  return `${name} = ${/^(-?\d+(\.\d+)?|true|false)$/.test(value.trim()) ? value.trim() : quoteString(value)}`
}

/** The clauses that turn the options `stored` into `options`, by the option that each belongs to. */
function changes(options: OptionsDesign, stored: OptionsDesign | undefined): Map<string, string[]> {
  const differs = (option: TableOption): boolean =>
    stored ? printOption(option, options) !== printOption(option, stored) : options[option.name] !== undefined
  const changed = TABLE_OPTIONS.filter(differs)
  const clauses = new Map(changed.map((option) => [option.name, [printOption(option, options)]]))
  const intervals = TABLE_OPTIONS.filter(({ name }) => INTERVALS.includes(name))
  const [first, second] = intervals.filter(differs).map(({ name }) => name)
  clauses.delete(second)
  if (first)
    clauses.set(
      first,
      intervals.map((option) => printOption(option, options)),
    )
  return clauses
}

/** What follows WITH. `stored` is absent for a new table. */
export function optionClauses(options: OptionsDesign, stored?: OptionsDesign): string[] {
  return [...changes(options, stored).values()].flat()
}

/** Tries each changed option alone, after the words `start WITH`. */
export function optionRemarks(schema: Schema, start: string, options: OptionsDesign, stored?: OptionsDesign): Remark[] {
  const probes = Array.from(changes(options, stored), ([name, clauses]): Step => ({
    cql: `${start} WITH ${clauses.join(' AND ')}`,
    place: `option:${name}`,
  }))
  return probe(schema, probes)
}

/** The one statement that alters the options, if any differ. */
export function optionSteps(alter: string, options: OptionsDesign, stored: OptionsDesign): Step[] {
  const clauses = optionClauses(options, stored)
  return clauses.length > 0 ? [{ cql: `${alter}\n  WITH ${clauses.join('\n  AND ')}` }] : []
}
