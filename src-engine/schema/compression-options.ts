import { misconfigured } from '../errors'
import { fullClassName, toDouble, toInteger, type OptionMap } from './properties'

const PACKAGE = 'org.apache.cassandra.io.compress'
export const COMMON_OPTIONS: readonly string[] = ['class', 'enabled', 'chunk_length_in_kb', 'min_compress_ratio']

/** Each compressor's own options. */
export const COMPRESSORS: ReadonlyMap<string, readonly string[]> = new Map([
  [`${PACKAGE}.LZ4Compressor`, ['lz4_compressor_type', 'lz4_high_compressor_level']],
  [`${PACKAGE}.ZstdCompressor`, ['compression_level']],
  [`${PACKAGE}.SnappyCompressor`, []],
  [`${PACKAGE}.DeflateCompressor`, []],
  [`${PACKAGE}.NoopCompressor`, []],
])

/** Throws what Cassandra refuses in a table's `compression` map. */
export function checkCompression(options: OptionMap): void {
  if (options.size === 0) return
  if ((options.get('enabled') ?? 'true').toLowerCase() !== 'true') {
    if (options.size === 1) return
    throw misconfigured("If the 'enabled' option is set to false no other options must be specified")
  }
  const written = options.get('class')
  if (written === undefined) throw misconfigured("Missing sub-option 'class' for the 'compression' option.")
  if (written === '') {
    throw misconfigured("The 'class' option must not be empty. To disable compression use 'enabled' : false")
  }
  const compressor = fullClassName(written, PACKAGE)
  const own = COMPRESSORS.get(compressor)
  if (!own) throw misconfigured(`Could not create Compression for type ${compressor}`)
  for (const name of options.keys()) {
    if (!COMMON_OPTIONS.includes(name) && !own.includes(name))
      throw misconfigured(`Unknown compression options ${name}`)
  }
  checkChunkLength(options.get('chunk_length_in_kb') ?? '16')
  checkRatio(options.get('min_compress_ratio') ?? '0')
  checkLevels(options)
}

function checkChunkLength(text: string): void {
  const kibibytes = toInteger(text)
  if (kibibytes === undefined) throw misconfigured('Invalid value for chunk_length_in_kb')
  if (kibibytes * 1024 >= 2 ** 31) throw misconfigured(`Value of chunk_length_in_kb is too large (${kibibytes})`)
  if (kibibytes <= 0) throw misconfigured('Invalid negative or null chunk_length_in_kb')
  if ((kibibytes & (kibibytes - 1)) !== 0) throw misconfigured('chunk_length_in_kb must be a power of 2')
}

function checkRatio(text: string): void {
  const ratio = toDouble(text)
  if (ratio === undefined) throw misconfigured('Invalid value for min_compress_ratio')
  if (ratio < 0) throw misconfigured('Invalid negative min_compress_ratio')
  if (ratio > 0 && ratio < 1) throw misconfigured('min_compress_ratio can either be 0 or greater than or equal to 1')
}

function checkLevels(options: OptionMap): void {
  const lz4Type = options.get('lz4_compressor_type') ?? 'fast'
  if (lz4Type !== 'fast' && lz4Type !== 'high') {
    throw misconfigured(
      `Invalid compressor type '${lz4Type}' specified for LZ4 parameter 'lz4_compressor_type'. ` +
        'Valid options are [high, fast].',
    )
  }
  const lz4Level = options.get('lz4_high_compressor_level') ?? '9'
  if (!isWithin(lz4Level, 1, 17)) {
    throw misconfigured(
      `Invalid value [${lz4Level}] for parameter 'lz4_high_compressor_level'. Value must be between 1 and 17.`,
    )
  }
  const zstdLevel = options.get('compression_level') ?? '3'
  if (!isWithin(zstdLevel, -131_072, 22)) {
    throw misconfigured(
      'ZstdCompressor.create() threw an error: java.lang.IllegalArgumentException ' +
        `compression_level=${zstdLevel} is invalid`,
    )
  }
}

function isWithin(text: string, least: number, most: number): boolean {
  const value = toInteger(text)
  return value !== undefined && value >= least && value <= most
}
