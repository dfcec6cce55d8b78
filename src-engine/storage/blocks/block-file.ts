import { damaged, isMalformed } from '../../errors'
import type { SibylError } from '../../errors'
import type { FileSource, ReadableFile } from '../file-system'
import type { BlockCache } from './block-cache'
import { BLOCK_FILE_MAGIC, BLOCK_FILE_VERSION, HEADER_BYTES, TRAILER_BYTES } from './block-format'
import { addToDigest, checksumOf, isBlockWithin, isCount, isFooter, unpackBlock } from './block-format'
import type { BlockAddress, Footer, Seal } from './block-format'
import { Column } from './column'
import { signpostAt } from './signposts'

/** An open block file. Opening reads only its footer; all else is read on demand, and checked as it is read. */
export class BlockFile<Properties> {
  readonly properties: Properties
  readonly seal: Seal
  protected readonly file: ReadableFile
  private readonly footer: Footer<Properties>
  private readonly columns: Map<string, Column> = new Map()

  /** With a `seal`, any file but the one that had it is refused. */
  constructor(
    files: FileSource,
    readonly path: string,
    private readonly cache: BlockCache,
    seal?: Seal,
  ) {
    if (files.kindOf(path) !== 'file') throw this.damaged('the file is missing')
    this.file = files.openToRead(path)
    try {
      const [offset, length] = this.footerAddress(seal)
      const stored = this.readOutline([offset, length])
      const text = this.unpack(stored, offset).toString()
      this.seal = [offset, length, checksumOf(stored)]
      if (seal?.some((part, place) => part !== this.seal[place])) throw this.damaged(ANOTHER_FILE)
      this.footer = this.decoding('its footer', () => JSON.parse(text) as Footer<Properties>)
      if (!isFooter(this.footer, offset)) throw this.damaged('its footer is malformed')
    } catch (error) {
      this.file.close()
      throw error
    }
    this.properties = this.footer.properties
  }

  get size(): number {
    return this.file.size
  }

  /** The same object each time, so its position is shared by all who ask. */
  column(name: string): Column {
    let column = this.columns.get(name)
    if (!column) {
      const { count, directory } = this.part(this.footer.columns, name)
      const entries = this.unpack(this.readOutline(directory), directory[0])
      column = new Column(count, entries, this, this.cache)
      this.columns.set(name, column)
    }
    return column
  }

  /** Whether the column is there with that many values. It reads nothing. */
  hasColumn(name: string, count: unknown): boolean {
    return isCount(count) && Object.hasOwn(this.footer.columns, name) && this.footer.columns[name].count === count
  }

  blob(name: string): Buffer {
    return this.read(this.part(this.footer.blobs, name))
  }

  read(address: BlockAddress): Buffer {
    if (!isBlockWithin(address, this.seal[0])) throw this.damaged('a block lies outside it')
    return this.unpack(this.file.read(...address), address[0])
  }

  /** Reads every byte, and unpacks nothing but the directories. `tick` is told the share that is done. */
  verify(tick: (fraction: number) => void): void {
    const { columns, blobs, digest } = this.footer
    const addresses = [
      ...Object.values(blobs),
      ...Object.entries(columns).flatMap(([name, { directory }]) => [directory, ...this.column(name).addresses()]),
    ].sort((a, b) => a[0] - b[0])
    let [position, found] = [HEADER_BYTES, 0]
    let listed = 0
    while (position < this.seal[0]) {
      tick(position / this.size)
      const address = addresses.at(listed)?.[0] === position ? addresses[listed++] : signpostAt(this.file, position)
      if (!address || !isBlockWithin(address, this.seal[0])) break
      const stored = this.file.read(...address)
      this.unpack(stored, position, 'checksum only')
      found = addToDigest(found, stored)
      position += address[1]
    }
    const isCovered = position === this.seal[0] && listed === addresses.length
    if (!isCovered || found !== digest) throw this.damaged('its blocks are not those of its footer')
  }

  /** Runs a decoder of some part of this file, so that what it cannot make sense of is this file's damage. */
  decoding<T>(part: string, decode: () => T): T {
    return decodingIn(this.path, part, decode)
  }

  /** For a reader's constructor. It closes the file, and throws, unless the properties pass the test. */
  demandProperties(test: (properties: Properties) => boolean): void {
    try {
      if (!this.decoding('its footer', () => test(this.properties))) throw this.damaged('its footer is malformed')
    } catch (error) {
      this.close()
      throw error
    }
  }

  damaged(cause: string): SibylError {
    return damaged(this.path, cause)
  }

  close(): void {
    for (const column of this.columns.values()) column.release()
    this.file.close()
  }

  /** The stored bytes of the footer or of a column's directory, on which other blocks depend. */
  protected readOutline(address: BlockAddress): Buffer {
    return this.file.read(...address)
  }

  protected footerAddress(seal: Seal | undefined): BlockAddress {
    const { size } = this.file
    const whole = seal ? seal[0] + seal[1] + TRAILER_BYTES : HEADER_BYTES + TRAILER_BYTES
    const trailer = this.file.read(Math.max(0, size - TRAILER_BYTES), TRAILER_BYTES)
    if (size < HEADER_BYTES + TRAILER_BYTES || trailer.toString('latin1', 4) !== BLOCK_FILE_MAGIC) {
      throw this.damaged(size < whole ? `it is cut short, at ${size} bytes` : 'its trailer is wrong')
    }
    const header = this.file.read(0, HEADER_BYTES)
    if (header.toString('latin1', 0, BLOCK_FILE_MAGIC.length) !== BLOCK_FILE_MAGIC) {
      throw this.damaged('its header is wrong')
    }
    const version = header.readUInt32BE(BLOCK_FILE_MAGIC.length)
    if (version !== BLOCK_FILE_VERSION) {
      throw this.damaged(`its header has the version ${version}, and the directory's files have ${BLOCK_FILE_VERSION}`)
    }
    const length = trailer.readUInt32BE(0)
    const address = [size - TRAILER_BYTES - length, length] as const
    if (!isBlockWithin(address, size)) throw this.damaged('its trailer is wrong')
    return address
  }

  private part<T>(parts: Readonly<Record<string, T>>, name: string): T {
    if (!Object.hasOwn(parts, name)) throw this.damaged(`its part ${name} is missing`)
    return parts[name]
  }

  private unpack(stored: Buffer, offset: number, extent?: 'checksum only'): Buffer {
    const content = this.decoding('a block', () => unpackBlock(stored, offset, extent))
    if (!content) throw this.damaged(`the block at byte ${offset} fails its checksum`)
    return content
  }
}

export function decodingIn<T>(path: string, part: string, decode: () => T): T {
  try {
    return decode()
  } catch (error) {
    throw isMalformed(error) ? damaged(path, `${part} is malformed`) : error
  }
}

const ANOTHER_FILE = 'it is another file than the one that Sibyl wrote under this name'
