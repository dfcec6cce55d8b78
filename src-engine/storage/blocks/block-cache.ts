export interface Cached {
  readonly memory: number
  /** Set by the owner at each use, and cleared by the cache. */
  used: boolean
  /** Makes the owner forget it. */
  evict(): void
}

/** Bounds the memory of decoded blocks. Their columns hold them; this only decides which go, by second chance. */
export class BlockCache {
  /** How often a column has moved to another block, cached or not. */
  visits: number = 0
  /** The columns that stand in a block. */
  readonly positioned: Set<{ leaveBlock(): void }> = new Set()
  private readonly entries: Set<Cached> = new Set()
  private memory: number = 0

  constructor(private readonly capacity: number) {}

  add(entry: Cached): void {
    this.memory += entry.memory
    if (this.memory > this.capacity) this.shrinkTo(this.capacity * 0.95)
    this.entries.add(entry)
  }

  /** Makes the next use of every column count in `visits`. */
  rewindColumns(): void {
    for (const column of this.positioned) column.leaveBlock()
  }

  remove(entry: Cached): void {
    if (this.entries.delete(entry)) this.memory -= entry.memory
  }

  private shrinkTo(memory: number): void {
    for (const oldest of this.entries) {
      if (this.memory <= memory) return
      if (oldest.used) {
        oldest.used = false
        this.entries.delete(oldest)
        this.entries.add(oldest)
      } else {
        this.remove(oldest)
        oldest.evict()
      }
    }
  }
}
