import { corrupt, unsupported } from '../errors'
import type { FileSystem, ReadableFile } from '../storage'
import { excerpt } from '../types'
import { ByteInput } from './byte-input'
import type { Compression } from './cassandra-sstable'
import { COMPRESSORS } from './compressors'

const LONGEST_CHUNK = 2 ** 26
/** Room for a compressor's name and options. */
const LONGEST_HEAD = 2 ** 16

/** How Data.db is cut into chunks, each of which has a checksum. */
export interface ChunkLayout {
  readonly compression: Compression
  /** Of CompressionInfo.db, which lists the chunks' offsets, or of CRC.db, which lists their checksums. */
  readonly listPath: string
  readonly listStart: number
  /** Cassandra may end a file with chunks that are empty. */
  readonly count: number
  /** Unpacked, of all chunks but the last. */
  readonly chunkBytes: number
  readonly dataBytes: number
  /** A chunk of this length or more is stored as it is, under `min_compress_ratio`. */
  readonly rawFrom: number
}

export function reading<Result>(files: FileSystem, path: string, use: (file: ReadableFile) => Result): Result {
  const file = files.openToRead(path)
  try {
    return use(file)
  } finally {
    file.close()
  }
}

/** From CompressionInfo.db. It has no checksum, so all that it says is held against Data.db as that is read. */
export function compressedLayout(files: FileSystem, listPath: string): ChunkLayout {
  return reading(files, listPath, (file) => {
    const input = new ByteInput(listPath, file.read(0, Math.min(file.size, LONGEST_HEAD)))
    const className = input.text(input.uint16())
    for (let left = input.uint32() * 2; left > 0; left--) input.take(input.uint16())
    const chunkBytes = checkedLength(input)
    const rawFrom = input.uint32()
    const dataBytes = input.uint64()
    const count = input.uint32()
    if (file.size !== input.at + count * 8) throw input.damaged(`its length is not that of ${count} chunks' offsets`)
    if (dataBytes === 0 || dataBytes > count * chunkBytes) throw input.damaged('its lengths disagree')
    const compression = compressionOf(listPath, className)
    return { compression, listPath, listStart: input.at, count, chunkBytes, dataBytes, rawFrom }
  })
}

/** From CRC.db, for a Data.db of `dataBytes`. */
export function plainLayout(files: FileSystem, listPath: string, dataPath: string, dataBytes: number): ChunkLayout {
  return reading(files, listPath, (file) => {
    const input = new ByteInput(listPath, file.read(0, 4))
    const chunkBytes = checkedLength(input)
    const count = file.size / 4 - 1
    if (!Number.isInteger(count) || dataBytes > count * chunkBytes) {
      throw input.damaged(`it has too few checksums for the ${dataBytes} bytes of Data.db`)
    }
    if (dataBytes === 0) throw corrupt(dataPath, 'it is empty')
    return { compression: 'none', listPath, listStart: 4, count, chunkBytes, dataBytes, rawFrom: 0 }
  })
}

function checkedLength(input: ByteInput): number {
  const length = input.uint32()
  if (!Number.isInteger(Math.log2(length))) throw input.damaged(`a chunk cannot have ${length} bytes`)
  if (length > LONGEST_CHUNK)
    throw unsupported(`${input.path} has chunks of over ${LONGEST_CHUNK >> 20} MiB, which are`)
  return length
}

function compressionOf(path: string, className: string): Compression {
  const name = /^(?:org\.apache\.cassandra\.io\.compress\.)?(\w+)Compressor$/.exec(className)?.[1] ?? ''
  if (Object.hasOwn(COMPRESSORS, name)) return name as Compression
  const what = /encrypt/i.test(className) ? 'is of encrypted data, by' : 'names the compressor'
  throw unsupported(`${path} ${what} ${excerpt(className)}, which is`)
}
