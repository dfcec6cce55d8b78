import { invalid } from '../../errors'
import { overLimit } from '../../limits'
import type { FileSource } from '../../storage'

const MOST_MEBIBYTES = 32

/** A schema, a snapshot's manifest or a transaction's log. A pipe is refused, as opening it would wait for ever. */
export function readSideFile(files: FileSource, path: string, subject: string = path): Buffer {
  if (!['file', 'absent'].includes(files.kindOf(path))) throw invalid(`${subject} is not an ordinary file`)
  const file = files.openToRead(path)
  try {
    if (file.size > MOST_MEBIBYTES * 2 ** 20) throw overLimit(subject, MOST_MEBIBYTES, 'MiB')
    return file.read(0, file.size)
  } finally {
    file.close()
  }
}
