import { readFile, stat } from 'node:fs/promises'
import writeFileAtomic from 'write-file-atomic'
import { invalid } from '../../src-engine/errors'
import { fileError } from './file-error'

const MOST_MEBIBYTES = 32

export async function readTextFile(path: string): Promise<string> {
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw fileError(path, 'read', error)
  }
  const file = await stat(path).catch(refuse)
  if (!file.isFile()) throw invalid(`${path} is not a file`)
  if (file.size > MOST_MEBIBYTES * 2 ** 20) {
    throw invalid(`${path} is larger than the editor's ${MOST_MEBIBYTES} MiB. Run it with "sibyl cql DIR -f FILE".`)
  }
  const bytes = await readFile(path).catch(refuse)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw invalid(`${path} is not UTF-8. Save it as UTF-8, and open it again.`)
  }
}

export function writeTextFile(path: string, text: string): Promise<void> {
  return replaceFile(path, Buffer.from(text))
}

/** Replaces the file whole, or leaves it as it was. */
export async function replaceFile(path: string, bytes: Buffer): Promise<void> {
  await writeFileAtomic(path, bytes).catch((error: NodeJS.ErrnoException) => {
    throw fileError(path, 'written', error)
  })
}
