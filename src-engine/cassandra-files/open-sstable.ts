import { basename, dirname, join } from 'node:path'
import { corrupt, invalid, SibylError } from '../errors'
import type { FileSystem } from '../storage'
import type { CassandraSSTable, DataCursor, SSTableName } from './cassandra-sstable'
import { compressedLayout, plainLayout, reading } from './chunk-layout'
import { PartitionCursor } from './partition-cursor'
import { parseSSTableName } from './sstable-name'
import { readStatistics } from './statistics'

const READABLE = ['na-big', 'nb-big', 'oa-big', 'da-bti']
/** Of the components that are read whole. */
const LONGEST_COMPONENT = 64 * 2 ** 20

/**
 * Checks the components of the SSTable that `path` is a file of, and reads its header. Throws `unsupported` or
 * `corrupt`, with the name of the file at fault.
 */
export function openSSTable(files: FileSystem, path: string): CassandraSSTable {
  const name = parseSSTableName(basename(path))
  if (!name) throw invalid(`${path} is not named as a file of an SSTable is`)
  const pathOf = (component: string): string => join(dirname(path), name.prefix + component)
  const has = (component: string): boolean => files.kindOf(pathOf(component)) === 'file'
  const needed = (component: string): string => {
    if (has(component)) return pathOf(component)
    throw new SibylError('corrupt', `${pathOf(component)} is missing, and the SSTable cannot be read without it`)
  }
  const whole = (component: string): Buffer =>
    reading(files, needed(component), (file) => {
      if (file.size > LONGEST_COMPONENT) throw corrupt(pathOf(component), 'it is far too long')
      return file.read(0, file.size)
    })

  checkVersion(pathOf('Data.db'), name, has('Scylla.db'))
  const dataPath = needed('Data.db')
  const listed = has('TOC.txt') ? whole('TOC.txt').toString().split(/\r?\n/) : ['TOC.txt']
  const statistics = readStatistics(pathOf('Statistics.db'), whole('Statistics.db'), !name.version.startsWith('n'))
  const isPlain = !has('CompressionInfo.db') && (has('CRC.db') || listed.includes('CRC.db'))
  const layout = isPlain
    ? plainLayout(
        files,
        needed('CRC.db'),
        dataPath,
        reading(files, dataPath, ({ size }) => size),
      )
    : compressedLayout(files, needed('CompressionInfo.db'))
  const digestPath = pathOf('Digest.crc32')
  const digest = whole('Digest.crc32').toString().trim()
  if (!/^\d{1,10}$/.test(digest)) throw corrupt(digestPath, 'it is not a checksum')

  const data = { files, path: dataPath, layout, digestPath, digest: Number(digest) }
  const { compression, dataBytes } = layout
  return {
    path: dataPath,
    header: { version: name.version, compression, dataBytes, ...statistics.header },
    absent: listed.filter((component) => /^\w+\.\w+$/.test(component) && !has(component)).map(pathOf),
    scan: (): DataCursor => new PartitionCursor(data, statistics),
  }
}

function checkVersion(path: string, { version, format }: SSTableName, isScyllas: boolean): void {
  if (!isScyllas && READABLE.includes(`${version}-${format}`)) return
  const isOld = format === 'big' && version < 'na'
  let origin = 'a later Cassandra, or another database'
  if (isScyllas) origin = 'ScyllaDB'
  else if (isOld) origin = version < 'ma' ? 'Cassandra 2 or earlier' : 'Cassandra 3'
  else if (format === 'bti' && version < 'da') origin = 'DataStax Enterprise'
  throw new SibylError(
    'unsupported',
    `${path} is in the format "${version}" (${format}) of ${origin}. Sibyl reads na, nb, oa and da, ` +
      `of Cassandra 4.0 to 5.0${isOld && !isScyllas ? '. Upgrade the node, and run nodetool upgradesstables' : ''}`,
  )
}
