import { misconfigured } from '../errors'
import { fullClassName, printDouble, toDouble, toInteger, type OptionMap } from './properties'

const PACKAGE = 'org.apache.cassandra.db.compaction'
export const DEFAULT_COMPACTION_CLASS = `${PACKAGE}.SizeTieredCompactionStrategy`

const MEBIBYTE = 2 ** 20

/** Gives Cassandra's complaint about a sub-option's value, or undefined for a good one. */
type Check = (value: string, name: string) => string | undefined
type Checks = Readonly<Record<string, Check>>

const anything: Check = () => undefined

const COMMON: Checks = {
  class: anything,
  enabled: flag((value) => `enabled should either be 'true' or 'false', not ${value}`),
  log_all: flag((value, name) => `'${name}' should either be 'true' or 'false', not ${value}`),
  only_purge_repaired_tombstones: anything,
  provide_overlapping_tombstones: matching(
    /^(none|row|cell)$/i,
    (value, name) =>
      `Invalid value ${value.toUpperCase()} for '${name}' compaction sub-option - ` +
      'must be one of the following [NONE, ROW, CELL].',
  ),
  tombstone_compaction_interval: integer(0, (value, name) => `${name} must be greater than 0, but was ${value}`, 64),
  tombstone_threshold: (value, name) => {
    const threshold = toDouble(value)
    if (threshold === undefined) return unparsable(value, name)
    return threshold < 0 ? `${name} must be greater than 0, but was ${threshold.toFixed(6)}` : undefined
  },
  unchecked_tombstone_compaction: flag((value, name) => `'${name}' should be either 'true' or 'false', not '${value}'`),
}

const SIZE_TIERED: Checks = {
  ...COMMON,
  bucket_high: checkBucket,
  bucket_low: checkBucket,
  max_threshold: checkThreshold,
  min_sstable_size: integer(0, (value, name) => `${name} must be non negative: ${value}`, 64),
  min_threshold: checkThreshold,
}

const LEVELED: Checks = {
  ...SIZE_TIERED,
  fanout_size: integer(1, (value, name) => `${name} must be larger than 0, but was ${value}`),
  single_sstable_uplevel: anything,
  sstable_size_in_mb: integer(1, (value, name) => `${name} must be larger than 0, but was ${value}`),
}

const TIME_WINDOW: Checks = {
  ...SIZE_TIERED,
  compaction_window_size: integer(1, (value, name) => `${value} must be greater than 1 for ${name}`),
  compaction_window_unit: matching(/^(MINUTES|HOURS|DAYS)$/, (value, name) => `${value} is not valid for ${name}`),
  expired_sstable_check_frequency_seconds: integer(
    0,
    (value, name) => `${name} must not be negative, but was ${value}`,
    64,
  ),
  timestamp_resolution: matching(/^(MILLI|MICRO|NANO)?SECONDS$/, (value, name) => `${value} is not valid for ${name}`),
  unsafe_aggressive_sstable_expiration: flag((value, name) => `${name} is not 'true' or 'false' (${value})`),
}

const UNIFIED: Checks = {
  ...COMMON,
  base_shard_count: integer(1, notPositive),
  expired_sstable_check_frequency_seconds: integer(1, notPositive, 64),
  flush_size_override: checkSize,
  max_sstables_to_compact: integer(-Infinity, anything),
  min_sstable_size: (value, name) =>
    Number.isNaN(toBytes(value)) ? `${value} is not a valid size in bytes for ${name}` : undefined,
  overlap_inclusion_method: matching(
    /^(none|single|transitive)$/i,
    (value) => `Invalid overlap inclusion method ${value}. The valid options are [NONE, SINGLE, TRANSITIVE].`,
  ),
  scaling_parameters: (value) => {
    const wrong = value.split(',').find((part) => !/^(N|[LT]\d+|[+-]?\d+)$/.test(part.trim()))
    return wrong === undefined
      ? undefined
      : `Scaling parameter ${wrong.trim()} must match N|L[0-9]+|T[0-9]+|[+-]?[0-9]+`
  },
  sstable_growth: (value, name) => {
    const percent = value.endsWith('%')
    const growth = toDouble(percent ? value.slice(0, -1) : value) ?? -1
    return growth >= 0 && growth <= (percent ? 100 : 1) ? undefined : `${name} ${value} must be between 0 and 1`
  },
  target_sstable_size: checkSize,
  unsafe_aggressive_sstable_expiration: flag(
    (value, name) => `${name} should either be 'true' or 'false', not ${value}`,
  ),
}

export const STRATEGIES: ReadonlyMap<string, Checks> = new Map([
  [DEFAULT_COMPACTION_CLASS, SIZE_TIERED],
  [`${PACKAGE}.LeveledCompactionStrategy`, LEVELED],
  [`${PACKAGE}.TimeWindowCompactionStrategy`, TIME_WINDOW],
  [`${PACKAGE}.UnifiedCompactionStrategy`, UNIFIED],
])

/** Throws what Cassandra refuses in a table's `compaction` map. */
export function checkCompaction(options: OptionMap): void {
  const written = options.get('class')
  if (written === undefined) throw misconfigured("Missing sub-option 'class' for the 'compaction' option")
  const strategy = fullClassName(written, PACKAGE)
  const checks = STRATEGIES.get(strategy)
  if (!checks) throw misconfigured(`Unable to find compaction strategy class '${strategy}'`)

  const unknown = [...options.keys()].filter((name) => !Object.hasOwn(checks, name))
  if (unknown.length > 0) {
    const shortName = strategy.slice(PACKAGE.length + 1)
    throw misconfigured(`Properties specified [${unknown.join(', ')}] are not understood by ${shortName}`)
  }
  for (const [name, value] of options) {
    const complaint = checks[name](value, name)
    if (complaint !== undefined) throw misconfigured(complaint)
  }
  if (checks === UNIFIED) checkUnifiedSizes(options)
  else checkTierBounds(options)
}

function checkTierBounds(options: OptionMap): void {
  const low = Number(options.get('bucket_low') ?? 0.5)
  const high = Number(options.get('bucket_high') ?? 1.5)
  if (high <= low) {
    throw misconfigured(
      `bucket_high value (${printDouble(high)}) is less than or equal to the bucket_low value (${printDouble(low)})`,
    )
  }
  const min = Number(options.get('min_threshold') ?? 4)
  const max = Number(options.get('max_threshold') ?? 32)
  if (min <= 0 || max <= 0) {
    throw misconfigured(
      'Disabling compaction by setting compaction thresholds to 0 has been removed, ' +
        "set the compaction option 'enabled' to false instead.",
    )
  }
  if (min < 2) throw misconfigured(`Min compaction threshold cannot be less than 2 (got ${min})`)
  if (min > max) {
    throw misconfigured(
      `Min compaction threshold (got ${min}) cannot be greater than max compaction threshold (got ${max})`,
    )
  }
}

function checkUnifiedSizes(options: OptionMap): void {
  const least = toBytes(options.get('min_sstable_size') ?? '0B')
  const target = toBytes(options.get('target_sstable_size') ?? '1GiB')
  if (least < target * Math.SQRT1_2) return
  throw misconfigured(
    `Invalid configuration, min_sstable_size (${printSize(least)}) should be less than 70% ` +
      `of the targetSSTableSize (${printSize(target)})`,
  )
}

function matching(pattern: RegExp, complain: Check): Check {
  return (value, name) => (pattern.test(value) ? undefined : complain(value, name))
}

function flag(complain: Check): Check {
  return matching(/^(true|false)$/i, complain)
}

function integer(least: number, complain: Check, bits: 32 | 64 = 32): Check {
  return (value, name) => {
    const number = toInteger(value, bits)
    if (number === undefined) return unparsable(value, name)
    return number < least ? complain(value, name) : undefined
  }
}

function checkSize(value: string, name: string): string | undefined {
  const bytes = toBytes(value)
  if (bytes >= MEBIBYTE) return undefined
  if (!Number.isNaN(bytes)) return `${name} ${value} is not acceptable, size must be at least ${printSize(MEBIBYTE)}`
  const cause = value.endsWith('B') ? 'is not a number and a unit' : 'does not end in unit B'
  return `${name} ${value} is not a valid size in bytes: ${value} ${cause}`
}

function checkBucket(value: string, name: string): string | undefined {
  return toDouble(value) === undefined ? `${value} is not a parsable float for ${name}` : undefined
}

function checkThreshold(value: string, name: string): string | undefined {
  if (/^\d/.test(value) && toInteger(value) !== undefined) return undefined
  return `Invalid value ${value} for '${name}' compaction sub-option - must be an integer`
}

function unparsable(value: string, name: string): string {
  return `${value} is not a parsable int (base10) for ${name}`
}

function notPositive(value: string, name: string): string {
  return `Invalid configuration, ${name} should be positive: ${value}`
}

/** Reads `100MiB` or `1.5 GB`. Gives NaN for anything else. */
function toBytes(text: string): number {
  const [, digits = '', prefix = '', binary] = /^([\d.]+) ?(?:([kKMGTPE])(i)?)?B$/.exec(text) ?? []
  const power = prefix === '' ? 0 : 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1
  return (toDouble(digits) ?? NaN) * (binary ? 1024 : 1000) ** power
}

function printSize(bytes: number): string {
  const [unit, name] = bytes < 1024 * MEBIBYTE ? [MEBIBYTE, 'MiB'] : [1024 * MEBIBYTE, 'GiB']
  return `${(bytes / unit).toFixed(3)}${name}`
}
