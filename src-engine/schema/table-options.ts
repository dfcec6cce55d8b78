import type { Properties } from '../cql'
import { misconfigured, portabilityNote } from '../errors'
import { checkCompaction, DEFAULT_COMPACTION_CLASS } from './compaction-options'
import { checkCompression } from './compression-options'
import type { TableOptions } from './definitions'
import {
  checkPropertyNames,
  printDouble,
  readBoolean,
  readDouble,
  readInteger,
  readMap,
  readText,
  toDouble,
  toInteger,
  type OptionMap,
} from './properties'

export const DEFAULT_TABLE_OPTIONS: TableOptions = {
  defaultTimeToLive: 0,
  gcGraceSeconds: 864_000,
  compaction: { class: DEFAULT_COMPACTION_CLASS },
  others: {},
}

/** Twenty years, in seconds. */
export const MAX_TIME_TO_LIVE = 630_720_000

const LEAST_BLOOM_FILTER_CHANCE = 6.71e-5
const DEFAULT_INDEX_INTERVALS = { min_index_interval: 128, max_index_interval: 2048 }
/** The configurations in the cassandra.yaml that Cassandra ships. */
const STOCK_MEMTABLES: readonly string[] = ['default', 'skiplist', 'trie']

type KeptOptions = TableOptions['others']
type Reader = (properties: Properties, name: string, warnings: string[]) => KeptOptions[string] | undefined

/** The options that Sibyl checks and keeps, and does not act on. */
const KEPT_OPTIONS: Readonly<Record<string, Reader>> = {
  additional_write_policy: checkedText(checkRetryPolicy),
  allow_auto_snapshot: readBoolean,
  auto_repair: checkedMap(noteAutoRepair),
  bloom_filter_fp_chance: readBloomFilterChance,
  caching: checkedMap(checkCaching),
  cdc: readBoolean,
  comment: readText,
  compression: checkedMap(checkCompression),
  crc_check_chance: readCrcCheckChance,
  extensions: readExtensions,
  id: checkedText(checkId),
  incremental_backups: readBoolean,
  max_index_interval: readInteger,
  memtable: checkedText(noteMemtable),
  memtable_flush_period_in_ms: (properties, name) => readAtLeast(properties, name, 0),
  min_index_interval: (properties, name) => readAtLeast(properties, name, 1),
  read_repair: checkedText(checkReadRepair),
  speculative_retry: checkedText(checkRetryPolicy),
}

export const TABLE_OPTION_NAMES: readonly string[] = [
  ...Object.keys(KEPT_OPTIONS),
  'compaction',
  'default_time_to_live',
  'gc_grace_seconds',
]

/** Checks a WITH clause, and lays it over `old`. An option that is a map is replaced whole. */
export function changeTableOptions(old: TableOptions, properties: Properties, warnings: string[]): TableOptions {
  checkPropertyNames(properties, TABLE_OPTION_NAMES)
  const given: Record<string, KeptOptions[string]> = {}
  for (const [name, read] of Object.entries(KEPT_OPTIONS)) {
    const value = read(properties, name, warnings)
    if (value !== undefined) given[name] = value
  }
  const others = { ...old.others, ...given }
  // Cassandra checks the clause against the defaults before it checks the result.
  checkIndexIntervals(given)
  checkIndexIntervals(others)

  const defaultTimeToLive = readAtLeast(properties, 'default_time_to_live', 0) ?? old.defaultTimeToLive
  if (defaultTimeToLive > MAX_TIME_TO_LIVE) {
    throw misconfigured(
      `default_time_to_live must be less than or equal to ${MAX_TIME_TO_LIVE} (got ${defaultTimeToLive})`,
    )
  }
  return {
    defaultTimeToLive,
    gcGraceSeconds: readAtLeast(properties, 'gc_grace_seconds', 0) ?? old.gcGraceSeconds,
    compaction: checkedMap(checkCompaction)(properties, 'compaction', warnings) ?? old.compaction,
    others,
  }
}

/** As `changeTableOptions`, for a table or a view that exists. */
export function alterTableOptions(old: TableOptions, properties: Properties, warnings: string[]): TableOptions {
  if (properties.has('id')) throw misconfigured('Cannot alter table id.')
  const options = changeTableOptions(old, properties, warnings)
  // The default depends on the compaction strategy, and Cassandra fixes it when the table is created.
  const chance = defaultBloomFilterChance(old)
  if (chance === defaultBloomFilterChance(options)) return options
  return { ...options, others: { bloom_filter_fp_chance: chance, ...options.others } }
}

function defaultBloomFilterChance({ compaction }: TableOptions): number {
  return compaction.class.endsWith('LeveledCompactionStrategy') ? 0.1 : 0.01
}

function checkedText(check: (text: string, warnings: string[]) => void): Reader {
  return (properties, name, warnings) => {
    const text = readText(properties, name)
    if (text !== undefined) check(text, warnings)
    return text
  }
}

function checkedMap(
  check: (map: OptionMap, warnings: string[]) => void,
): (...args: Parameters<Reader>) => Record<string, string> | undefined {
  return (properties, name, warnings) => {
    const map = readMap(properties, name)
    if (map) check(map, warnings)
    return map && Object.fromEntries(map)
  }
}

function readAtLeast(properties: Properties, name: string, least: number): number | undefined {
  const value = readInteger(properties, name)
  if (value === undefined || value >= least) return value
  throw misconfigured(`${name} must be greater than or equal to ${least} (got ${value})`)
}

function readBloomFilterChance(properties: Properties, name: string): number | undefined {
  const chance = readDouble(properties, name)
  if (chance === undefined || (chance > LEAST_BLOOM_FILTER_CHANCE && chance <= 1)) return chance
  const least = printDouble(LEAST_BLOOM_FILTER_CHANCE)
  throw misconfigured(`${name} must be larger than ${least} and less than or equal to 1.0 (got ${printDouble(chance)})`)
}

function readCrcCheckChance(properties: Properties, name: string): number | undefined {
  const chance = readDouble(properties, name)
  if (chance === undefined || (chance >= 0 && chance <= 1)) return chance
  throw misconfigured(
    `${name} must be larger than or equal to 0 and smaller than or equal to 1.0 (got ${printDouble(chance)})`,
  )
}

/** Cassandra takes any value. */
function readExtensions(properties: Properties, name: string): KeptOptions[string] | undefined {
  const value = properties.get(name)
  return typeof value === 'object' ? Object.fromEntries(value) : value
}

function checkIndexIntervals(options: KeptOptions): void {
  const { min_index_interval: min, max_index_interval: max } = { ...DEFAULT_INDEX_INTERVALS, ...options }
  if (max >= min) return
  throw misconfigured(`max_index_interval must be greater than or equal to min_index_interval (${min}) (got ${max})`)
}

function checkId(text: string): void {
  if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) throw misconfigured('Invalid table id')
}

function checkReadRepair(text: string): void {
  if (/^(blocking|none)$/i.test(text)) return
  throw misconfigured(`Invalid value ${text} for option 'read_repair': only 'BLOCKING' and 'NONE' are allowed`)
}

function noteMemtable(name: string, warnings: string[]): void {
  if (STOCK_MEMTABLES.includes(name)) return
  warnings.push(portabilityNote(`a cluster needs a memtable configuration named '${name}' in cassandra.yaml.`))
}

function noteAutoRepair(_: OptionMap, warnings: string[]): void {
  warnings.push(portabilityNote('a cluster takes auto_repair only if started with -Dcassandra.autorepair.enable=true.'))
}

function checkCaching(caching: OptionMap): void {
  const keys = caching.get('keys') ?? 'ALL'
  if (!/^(all|none)$/i.test(keys)) {
    throw misconfigured(`Invalid value '${keys}' for caching sub-option 'keys': only 'ALL' and 'NONE' are allowed`)
  }
  const rows = caching.get('rows_per_partition') ?? 'NONE'
  if (!/^(all|none)$/i.test(rows) && !(/^\d/.test(rows) && toInteger(rows) !== undefined)) {
    throw misconfigured(
      `Invalid value '${rows}' for caching sub-option 'rows_per_partition': ` +
        "only 'ALL', 'NONE', and integer values are allowed",
    )
  }
  const unknown = [...caching.keys()].filter((name) => name !== 'keys' && name !== 'rows_per_partition')
  if (unknown.length === 0) return
  throw misconfigured(
    `Invalid caching sub-options [${unknown.join(', ')}]: only 'keys' and 'rows_per_partition' are allowed`,
  )
}

/** Cassandra's texts name `speculative_retry` for both options that take a policy. */
function checkRetryPolicy(policy: string): void {
  if (/^(always|never|none)$/i.test(policy)) return
  const problem = `Invalid value ${policy} for option 'speculative_retry'`
  const pair = /^(?:min|max)\(([\d.]+[a-z]+)\s*,\s*([\d.]+[a-z]+)\)$/i.exec(policy)
  const sorts = (pair?.slice(1) ?? [policy]).map((threshold) => {
    const [, digits = '', unit = ''] = /^([\d.]+)(ms|p|percentile)$/i.exec(threshold) ?? []
    const amount = toDouble(digits)
    if (amount === undefined) throw misconfigured(problem)
    if (unit.toLowerCase() === 'ms') return 'FIXED'
    if (amount > 0 && amount < 100) return 'PERCENTILE'
    throw misconfigured(
      `Invalid value ${policy} for PERCENTILE option 'speculative_retry': must be between (0.0 and 100.0)`,
    )
  })
  if (sorts[0] !== sorts[1]) return
  throw misconfigured(
    `${problem}: MIN()/MAX() arguments should be of different types, but both are of type ${sorts[0]}`,
  )
}
