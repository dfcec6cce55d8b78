import { DEFAULT_TABLE_OPTIONS, type TableOptions } from '../../../schema'
import { ByteWriter, typeOf } from '../../../types'

type TextMap = Readonly<Record<string, string>>

/** Every option of a table by its CQL name, with the defaults and the spellings that Cassandra reports. */
export interface FullOptions {
  readonly additional_write_policy: string
  readonly allow_auto_snapshot: boolean
  readonly bloom_filter_fp_chance: number
  readonly caching: TextMap
  readonly cdc: boolean
  readonly comment: string
  readonly compaction: TextMap
  readonly compression: TextMap
  readonly memtable: string
  readonly crc_check_chance: number
  readonly default_time_to_live: number
  readonly extensions: TextMap
  readonly gc_grace_seconds: number
  readonly incremental_backups: boolean
  readonly max_index_interval: number
  readonly memtable_flush_period_in_ms: number
  readonly min_index_interval: number
  readonly read_repair: string
  readonly speculative_retry: string
}

const ALL_ROWS = 2 ** 31 - 1

/** The keys are in the order of DESCRIBE. */
export function fullOptions(options: TableOptions): FullOptions {
  const given = options.others as Partial<FullOptions>
  const compaction = fullCompaction(options.compaction)
  const leveled = compaction.class.endsWith('.LeveledCompactionStrategy')
  return {
    additional_write_policy: spellPolicy(given.additional_write_policy ?? '99p'),
    allow_auto_snapshot: given.allow_auto_snapshot ?? true,
    bloom_filter_fp_chance: given.bloom_filter_fp_chance ?? (leveled ? 0.1 : 0.01),
    caching: fullCaching(given.caching ?? { keys: 'ALL' }),
    cdc: given.cdc ?? false,
    comment: given.comment ?? '',
    compaction,
    compression: fullCompression(given.compression ?? { class: 'LZ4Compressor' }),
    memtable: given.memtable ?? 'default',
    crc_check_chance: given.crc_check_chance ?? 1,
    default_time_to_live: options.defaultTimeToLive,
    // Cassandra takes this option and keeps nothing of it.
    extensions: {},
    gc_grace_seconds: options.gcGraceSeconds,
    incremental_backups: given.incremental_backups ?? true,
    max_index_interval: given.max_index_interval ?? 2048,
    memtable_flush_period_in_ms: given.memtable_flush_period_in_ms ?? 0,
    min_index_interval: given.min_index_interval ?? 128,
    read_repair: (given.read_repair ?? 'BLOCKING').toUpperCase(),
    speculative_retry: spellPolicy(given.speculative_retry ?? '99p'),
  }
}

/** What each option would be if it alone were left out. The Bloom filter's default depends on the compaction strategy. */
export function defaultsBeside({ compaction }: TableOptions): FullOptions {
  return {
    ...fullOptions({ ...DEFAULT_TABLE_OPTIONS, compaction }),
    compaction: fullCompaction(DEFAULT_TABLE_OPTIONS.compaction),
  }
}

/** As Java spells it: `1.0`, `1.0E-4`. */
export function printDouble(value: number): string {
  const out = new ByteWriter()
  out.float64(value)
  return typeOf({ kind: 'double' }).json(out.written())
}

function fullCompaction(given: TextMap): TextMap {
  const name = inPackage(given.class, 'org.apache.cassandra.db.compaction')
  const thresholds: TextMap = name.endsWith('.UnifiedCompactionStrategy')
    ? {}
    : { max_threshold: '32', min_threshold: '4' }
  return { ...thresholds, ...given, class: name }
}

function fullCompression(given: TextMap): TextMap {
  // Compression that is switched off has no class.
  if (given.class === undefined) return { enabled: 'false' }
  const ratio = Number(given.min_compress_ratio ?? 0)
  const others = Object.entries(given).filter(([name]) => name !== 'enabled' && name !== 'min_compress_ratio')
  return {
    ...Object.fromEntries(others),
    ...(ratio === 0 ? {} : { min_compress_ratio: printDouble(ratio) }),
    chunk_length_in_kb: String(Number(given.chunk_length_in_kb ?? 16)),
    class: inPackage(given.class, 'org.apache.cassandra.io.compress'),
  }
}

function fullCaching({ keys = 'NONE', rows_per_partition: rows = 'NONE' }: TextMap): TextMap {
  const count = Number(rows)
  const spelled = count === 0 ? 'NONE' : count === ALL_ROWS ? 'ALL' : Number.isNaN(count) ? rows : String(count)
  return { keys: keys.toUpperCase(), rows_per_partition: spelled.toUpperCase() }
}

function spellPolicy(policy: string): string {
  const thresholds = policy
    .toLowerCase()
    .match(/[\d.]+[mp]/g)
    ?.map(spellThreshold)
  if (!thresholds) return /^always$/i.test(policy) ? 'ALWAYS' : 'NEVER'
  if (thresholds.length === 1) return thresholds[0]
  if (!thresholds[0].endsWith('p')) thresholds.reverse()
  return `${policy.slice(0, 3).toUpperCase()}(${thresholds.join(',')})`
}

/** `threshold` is a number, then `m` for milliseconds or `p` for a percentile. */
function spellThreshold(threshold: string): string {
  const amount = Number.parseFloat(threshold)
  if (threshold.endsWith('m')) return `${Math.min(Math.trunc(amount), 2 ** 31 - 1)}ms`
  const rounded = Number(amount.toFixed(4))
  // Neither 0p nor 100p would be accepted again.
  return rounded > 0 && rounded < 100 ? `${rounded}p` : threshold
}

function inPackage(className: string, packageName: string): string {
  return className.includes('.') ? className : `${packageName}.${className}`
}
