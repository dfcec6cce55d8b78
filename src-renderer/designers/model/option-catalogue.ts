import { CLASS_OPTIONS, DEFAULT_TABLE_OPTIONS } from '../../../src-engine/schema'

/** The entries of a map, in the order that they are typed. */
export type Pairs = readonly (readonly [name: string, value: string])[]
export type OptionValue = string | Pairs

/** One way to fill in an option that is a map. */
export interface Variant {
  readonly label: string
  /** The entry that makes a map this variant. */
  readonly mark?: Pairs[number]
  /** The entries that it starts with, beside its mark. */
  readonly start?: Pairs
  /** The names of the entries that it takes. Absent where any name will do. */
  readonly settings?: readonly string[]
}

export interface TableOption {
  readonly name: string
  readonly label: string
  readonly hint: string
  /** How a value that is not a map is written. */
  readonly kind: 'text' | 'number' | 'seconds' | 'boolean' | 'map'
  /** Cassandra's default, which ALTER sets when the field is cleared. */
  readonly fallback: OptionValue
  readonly choices?: readonly string[]
  /** A map that has no variant's mark is the last variant. */
  readonly variants?: readonly Variant[]
  readonly common?: boolean
}

function settingsOf(option: string, className: string): string[] {
  return [...(CLASS_OPTIONS.get(option)?.get(className) ?? [])].sort()
}

function strategy(label: string, name: string, start?: Pairs): Variant {
  return { label, mark: ['class', name], start, settings: settingsOf('compaction', name) }
}

function compressor(label: string, name: string = `${label}Compressor`): Variant {
  return { label, mark: ['class', name], settings: settingsOf('compression', name).filter((key) => key !== 'enabled') }
}

function plain(kind: TableOption['kind'], name: string, label: string, fallback: string, hint: string): TableOption {
  return { name, label, hint, kind, fallback, choices: kind === 'boolean' ? ['true', 'false'] : undefined }
}

function map(name: string, label: string, fallback: Pairs, hint: string, variants: Variant[]): TableOption {
  return { name, label, hint, kind: 'map', fallback, variants }
}

const KEYS_CACHED: Pairs = [
  ['keys', 'ALL'],
  ['rows_per_partition', 'NONE'],
]
const DAILY_WINDOWS: Pairs = [
  ['compaction_window_unit', 'DAYS'],
  ['compaction_window_size', '1'],
]
const GRACE = String(DEFAULT_TABLE_OPTIONS.gcGraceSeconds)

const COMMON: readonly TableOption[] = [
  plain('text', 'comment', 'Comment', '', 'What it holds, for those who read the schema.'),
  plain('seconds', 'default_time_to_live', 'Default TTL', '0', 'Seconds until a write expires. 0 is never.'),
  plain('seconds', 'gc_grace_seconds', 'GC grace', GRACE, 'Seconds that a tombstone is kept.'),
  map('compaction', 'Compaction', [['class', 'SizeTieredCompactionStrategy']], 'How a cluster merges SSTables.', [
    strategy('Size-tiered', 'SizeTieredCompactionStrategy'),
    strategy('Leveled', 'LeveledCompactionStrategy'),
    strategy('Time window', 'TimeWindowCompactionStrategy', DAILY_WINDOWS),
    strategy('Unified', 'UnifiedCompactionStrategy', [['scaling_parameters', 'T4']]),
  ]),
  map('compression', 'Compression', [['class', 'LZ4Compressor']], 'How a cluster packs SSTables.', [
    ...['LZ4', 'Zstd', 'Snappy', 'Deflate', 'Noop'].map((label) => compressor(label)),
    { label: 'Off', mark: ['enabled', 'false'], settings: [] },
  ]),
  map('caching', 'Caching', KEYS_CACHED, 'ALL, NONE or a number of rows per partition.', [
    { label: 'Custom', start: KEYS_CACHED, settings: ['keys', 'rows_per_partition'] },
  ]),
]

const RARE: readonly TableOption[] = [
  plain('number', 'bloom_filter_fp_chance', 'Bloom filter chance', '0.01', 'Of a false positive. Lower takes memory.'),
  plain('number', 'crc_check_chance', 'CRC check chance', '1.0', 'Of checking a block that is read, from 0 to 1.'),
  plain('text', 'speculative_retry', 'Speculative retry', '99p', 'Such as 99p, 50ms, ALWAYS or NEVER.'),
  plain('text', 'additional_write_policy', 'Additional writes', '99p', 'As speculative retry, for writes.'),
  {
    ...plain('text', 'read_repair', 'Read repair', 'BLOCKING', 'Whether a read mends replicas that differ.'),
    choices: ['BLOCKING', 'NONE'],
  },
  plain('number', 'min_index_interval', 'Least index interval', '128', 'Of the partition index’s summary.'),
  plain('number', 'max_index_interval', 'Most index interval', '2048', 'Of the partition index’s summary.'),
  plain('text', 'memtable', 'Memtable', 'default', 'A configuration in cassandra.yaml, such as trie.'),
  plain('number', 'memtable_flush_period_in_ms', 'Flush period', '0', 'In milliseconds. 0 flushes only when full.'),
  plain('boolean', 'cdc', 'Change data capture', 'false', 'Whether a cluster keeps a log of its writes.'),
  plain('boolean', 'allow_auto_snapshot', 'Auto snapshot', 'true', 'Before a DROP or a TRUNCATE.'),
  plain('boolean', 'incremental_backups', 'Incremental backups', 'true', 'Where the cluster has them on.'),
  map('auto_repair', 'Auto repair', [], 'For a cluster that schedules its own repairs.', [
    { label: 'Custom', start: [['incremental_enabled', 'true']] },
  ]),
  map('extensions', 'Extensions', [], 'Cassandra takes these and keeps none.', [{ label: 'Custom' }]),
  plain('text', 'id', 'Table id', '', 'A UUID, to replay commit logs into a table made anew.'),
]

/** Every option that the engine takes for a table. */
export const TABLE_OPTIONS: readonly TableOption[] = [...COMMON.map((option) => ({ ...option, common: true })), ...RARE]

/** A view expires with its base table, and an id is given only once. */
export function optionsFor({ view, stored }: { view: boolean; stored: boolean }): TableOption[] {
  return TABLE_OPTIONS.filter(({ name }) => !(view && name === 'default_time_to_live') && !(stored && name === 'id'))
}
