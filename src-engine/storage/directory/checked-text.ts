import { crc32 } from 'node:zlib'
import { damaged, SibylError } from '../../errors'

/** A file of JSON after a line with its magic word, its version, and the CRC-32 of the rest in hex. */
export interface TextFormat {
  readonly magic: string
  readonly version: number
}

/** How far an unfinished pull or push has come. */
export const COPY_RECORD: TextFormat = { magic: 'SIBYL-COPY', version: 1 }

/** The first line is never longer. */
const HEADER_BYTES = 64

function checksumOf(body: Uint8Array): string {
  return crc32(body).toString(16).padStart(8, '0')
}

export function encodeText({ magic, version }: TextFormat, value: unknown): Buffer {
  const body = Buffer.from(JSON.stringify(value) + '\n')
  return Buffer.concat([Buffer.from(`${magic} ${version} ${checksumOf(body)}\n`), body])
}

/** `shape` throws unless the JSON is as it must be. Every error names `path`. */
export function decodeText<T>(format: TextFormat, path: string, bytes: Buffer, shape: (json: unknown) => T): T {
  const [line = '', magic, version, checksum] =
    /^(\S+) (\d+) (\w+)\n/.exec(bytes.toString('latin1', 0, HEADER_BYTES)) ?? []
  if (magic !== format.magic) throw damaged(path, `it does not start with ${format.magic}, a version and a checksum`)
  if (Number(version) > format.version) {
    throw new SibylError(
      'newer-format',
      `${path} was written by a newer Sibyl: its format is ${version}, and this version reads up to ` +
        `${format.version}. Upgrade Sibyl to open it.`,
    )
  }
  const body = bytes.subarray(line.length)
  if (version !== String(format.version) || checksum !== checksumOf(body)) throw damaged(path, 'it fails its checksum')
  try {
    return shape(JSON.parse(body.toString()))
  } catch (error) {
    throw damaged(path, `it is not as Sibyl writes it (${(error as Error).message})`)
  }
}
