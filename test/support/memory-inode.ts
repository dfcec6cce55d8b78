import type { Random } from './random.mjs'

/** Smaller than any disk's, so that short writes can be torn too. */
const SECTOR = 64
const EMPTY = Buffer.alloc(0)

function resized(bytes: Buffer, length: number) {
  const copy = Buffer.alloc(length)
  bytes.copy(copy)
  return copy
}

function copySector(from: Buffer, to: Buffer, sector: number, length = SECTOR) {
  const start = sector * SECTOR
  if (start < Math.min(from.length, to.length)) from.copy(to, start, start, Math.min(start + length, from.length))
}

/** A file, as the system's cache has it and as the disk does. No buffer is ever changed in place. */
export class Inode {
  /** The sectors that the next sync writes, each with the number of the last write to it. */
  private dirty = new Map<number, number>()
  private writes = 0
  /** The least length that it has had since the last sync. */
  private shortest: number

  constructor(
    public content: Buffer = EMPTY,
    private stored: Buffer = content,
  ) {
    this.shortest = stored.length
  }

  clone() {
    return Object.assign(new Inode(), this, { dirty: new Map(this.dirty) })
  }

  write(position: number, bytes: Uint8Array) {
    const end = position + bytes.length
    this.content = resized(this.content, Math.max(this.content.length, end))
    this.content.set(bytes, position)
    this.writes++
    for (let sector = Math.floor(position / SECTOR); sector * SECTOR < end; sector++)
      this.dirty.set(sector, this.writes)
  }

  truncate(length: number) {
    this.content = resized(this.content, length)
    this.shortest = Math.min(this.shortest, length)
  }

  /** Gives the function that ends the sync. It covers only what was written before this call. */
  beginSync() {
    const { content, writes } = this
    const sectors = [...this.dirty.keys()]
    return () => {
      const stored = resized(this.stored.subarray(0, this.shortest), content.length)
      for (const sector of sectors) {
        copySector(content, stored, sector)
        if ((this.dirty.get(sector) ?? 0) <= writes) this.dirty.delete(sector)
      }
      this.stored = stored
      this.shortest = Math.min(stored.length, this.content.length)
    }
  }

  /** As on Linux: any part may have reached the disk, and no later sync writes the rest, which may leave the cache too. */
  failSync(random: Random) {
    const share = random.pick([0, 0.5, 1])
    const stored = resized(this.stored, Math.max(this.stored.length, this.content.length))
    for (const sector of this.dirty.keys()) if (random.chance(share)) copySector(this.content, stored, sector)
    this.dirty.clear()
    if (share > 0) this.stored = stored
    this.shortest = Math.min(this.stored.length, this.content.length)
    if (random.chance(0.3)) this.content = resized(this.stored, this.content.length)
  }

  /**
   * Any of the unsynced sectors survive, whole or torn, and the length is any that it has had or passed. Past the old
   * end, the others hold zeros, noise, or the `stale` content of a deleted file.
   */
  afterPowerCut(random: Random, stale: readonly Buffer[]) {
    const { content, stored, shortest } = this
    if (this.dirty.size === 0 && content.length === stored.length && shortest === stored.length)
      return new Inode(stored)
    const between = random.integer(shortest, Math.max(content.length, stored.length))
    const left = Buffer.alloc(random.pick([stored.length, content.length, content.length, between]))
    const filling = random.pick(['zeros', 'noise', 'stale'])
    if (filling === 'noise') left.fill(Buffer.from(Array.from({ length: 61 }, () => random.integer(0, 255))))
    if (filling === 'stale') random.pick(stale)?.copy(left)
    stored.copy(left, 0, 0, random.pick([stored.length, shortest]))
    const share = random.pick([0, 0.5, 0.9, 1, 1])
    for (const sector of this.dirty.keys()) {
      if (random.chance(share)) copySector(content, left, sector)
      else if (random.chance(0.2)) copySector(content, left, sector, random.integer(1, SECTOR))
    }
    return new Inode(left)
  }
}
