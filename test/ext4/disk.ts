import { ok } from 'node:assert'
import { execFileSync } from 'node:child_process'
import { closeSync, mkdirSync, mkdtempSync, openSync, renameSync, rmSync, statfsSync, statSync } from 'node:fs'
import { truncateSync, writeFileSync, writeSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const BLOCK = 4096

/** An ext4 file system of its own, in an image file. It needs root. */
export class Ext4Disk {
  private readonly folder = mkdtempSync(join(tmpdir(), 'sibyl-ext4-'))
  private readonly image = join(this.folder, 'image')
  readonly path = join(this.folder, 'disk')
  private readonly filler = join(this.path, 'filler')

  constructor(mebibytes: number) {
    writeFileSync(this.image, '')
    truncateSync(this.image, mebibytes * 2 ** 20)
    // No blocks are kept for root, and nothing is written in the background.
    const options = ['-q', '-m', '0', '-b', String(BLOCK), '-E', 'lazy_itable_init=0,lazy_journal_init=0']
    execFileSync('mkfs.ext4', [...options, this.image])
    mkdirSync(this.path)
    this.mount()
  }

  /** Keeps only what has reached the image, and loses what the kernel still holds. No file may be open. */
  cutPower() {
    execFileSync('cp', ['--sparse=always', this.image, `${this.image}.cut`])
    execFileSync('umount', [this.path])
    renameSync(`${this.image}.cut`, this.image)
    this.mount()
  }

  sync() {
    execFileSync('sync', ['--file-system', this.path])
  }

  /** Takes all the room but so many blocks. */
  fill(spare = 0) {
    ok(statSync(this.path).dev !== statSync(this.folder).dev, 'The image is not mounted')
    const file = openSync(this.filler, 'a')
    // A sync gives back the room that was held for writes in the cache.
    for (let round = 0; round < 3; round++) {
      try {
        for (;;) writeSync(file, Buffer.alloc(BLOCK * (statfsSync(this.path).bavail > 512 ? 256 : 1)))
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error
      }
      this.sync()
    }
    closeSync(file)
    truncateSync(this.filler, Math.max(0, statSync(this.filler).size - spare * BLOCK))
    this.sync()
  }

  makeRoom() {
    rmSync(this.filler)
    this.sync()
  }

  remove() {
    execFileSync('umount', ['--lazy', this.path])
    rmSync(this.folder, { recursive: true })
  }

  /** The journal is committed only by a sync, and a rename does not imply one. */
  private mount() {
    execFileSync('mount', ['-o', 'loop,commit=600,noauto_da_alloc', this.image, this.path])
  }
}
