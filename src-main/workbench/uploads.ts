import { mkdtempSync } from 'node:fs'
import { appendFile, mkdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { portableFileName } from '../../src-engine/types'
import type { UploadPiece } from './api'
import { fileError } from './file-error'

/** Copies of the files that were dropped on a page, which knows their bytes but not their paths. */
export class Uploads {
  private root: string | undefined

  async append({ id, folders = [], name, base64 }: UploadPiece): Promise<string> {
    this.root ??= mkdtempSync(join(tmpdir(), 'sibyl-dropped-'))
    const folder = join(this.root, id, ...folders.map(portableFileName))
    const path = join(folder, portableFileName(name))
    await mkdir(folder, { recursive: true })
    await appendFile(path, base64, 'base64').catch((error: NodeJS.ErrnoException) => {
      throw fileError(path, 'written', error)
    })
    return path
  }

  async remove(): Promise<void> {
    if (this.root) await rm(this.root, { recursive: true, force: true, maxRetries: 3 })
  }
}
