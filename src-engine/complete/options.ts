import type { Step } from '../cql'
import { CLASS_OPTIONS, KEYSPACE_OPTION_NAMES, TABLE_OPTION_NAMES } from '../schema'
import { offer, type CompletionKind, type CompletionOption } from './completion'
import { hasPassed, type Context } from './context'
import { choices, indexClasses, indexOptions, type Choice, type MapChoices } from './index-options'

const OPTION = 'an option name'

const COPY_OPTIONS = 'header delimiter quote escape null datetimeformat decimalsep thousandssep boolstyle encoding'
const COPY_FROM_OPTIONS = `${COPY_OPTIONS} skiprows maxrows skipcols ttl format sourcetable`
const COPY_TO_OPTIONS = `${COPY_OPTIONS} floatprecision doubleprecision begintoken endtoken maxoutputsize format`
const FLAGS: readonly string[] = ['durable_writes', 'cdc', 'allow_auto_snapshot', 'incremental_backups', 'header']
const CACHING: MapChoices = ['keys', 'rows_per_partition'].map((text) => ({ text, values: choices(['ALL', 'NONE']) }))

/** What may stand in single quotes at the cursor. */
export interface Strings {
  readonly kind: CompletionKind
  readonly choices: readonly Choice[]
}

/** The names of options after WITH and AND, and their values that are no strings. */
export function bareOptions(context: Context): CompletionOption[] {
  const { roles, steps, verb } = context
  if (steps.at(-1)?.key === '=' && hasPassed(context, 'with') && FLAGS.includes(steps[steps.length - 2].text)) {
    return [offer('value', 'true'), offer('value', 'false')]
  }
  if (!roles.has(OPTION)) return []
  const given = steps.filter((_, at) => steps[at + 1]?.key === '=').map(({ text }) => text)
  return optionNames(context)
    .filter((name) => !given.includes(name))
    .map((name) => offer('option', verb === 'copy' ? name.toUpperCase() : name))
}

function optionNames(context: Context): readonly string[] {
  const { verb, object } = context
  if (verb === 'copy') return (hasPassed(context, 'from') ? COPY_FROM_OPTIONS : COPY_TO_OPTIONS).split(' ')
  if (object === 'keyspace') return KEYSPACE_OPTION_NAMES
  if (object === 'index') return ['options']
  return TABLE_OPTION_NAMES.filter((name) => name !== 'id' || verb === 'create').sort()
}

/** Index classes, and the keys and values inside an option's braces. */
export function strings(context: Context): Strings {
  const { roles, steps } = context
  if (roles.has('an index class in single quotes')) return { kind: 'value', choices: indexClasses(context) }
  const open = steps.map(({ key }) => key).lastIndexOf('{')
  const last = steps.at(-1)?.key
  if (!roles.has('a constant') || last === '=' || open < 0) return { kind: 'value', choices: [] }
  const given = entries(steps.slice(open + 1))
  const keys = mapChoices(context, steps[open - 2].text, given)
  if (last !== ':') return { kind: 'option', choices: keys.filter(({ text }) => !given.has(text)) }
  return { kind: 'value', choices: keys.find(({ text }) => text === steps[steps.length - 2].text)?.values ?? [] }
}

/** The whole entries among `key: value, key: value`. */
function entries(steps: readonly Step[]): Map<string, string> {
  const map = new Map<string, string>()
  for (let at = 0; at + 2 < steps.length; at += 4) map.set(steps[at].text, steps[at + 2].text)
  return map
}

function mapChoices(context: Context, option: string, given: ReadonlyMap<string, string>): MapChoices {
  if (context.object === 'index') return option === 'options' ? indexOptions(context, given) : []
  if (option === 'caching') return CACHING
  const classes = CLASS_OPTIONS.get(option)
  if (!classes) return []
  const own = classes.get(given.get('class')?.split('.').at(-1) ?? '') ?? []
  return [{ text: 'class', values: choices(classes.keys()) }, ...own.map((text) => ({ text, values: [] }))]
}
