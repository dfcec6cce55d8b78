/** Keeps the entries that were used last, up to a total weight. */
export class Recent<Value> {
  private readonly entries: Map<string, { readonly value: Value; readonly weight: number }> = new Map()
  private weight: number = 0

  constructor(private readonly capacity: number) {}

  get(key: string): Value | undefined {
    const entry = this.entries.get(key)
    if (!entry) return undefined
    this.entries.delete(key)
    this.entries.set(key, entry)
    return entry.value
  }

  /** An entry that outweighs the capacity is not kept, and displaces none. */
  set(key: string, value: Value, weight: number): void {
    this.delete(key)
    if (weight > this.capacity) return
    this.entries.set(key, { value, weight })
    this.weight += weight
    for (const oldest of this.entries.keys()) {
      if (this.weight <= this.capacity) break
      this.delete(oldest)
    }
  }

  clear(): void {
    this.entries.clear()
    this.weight = 0
  }

  delete(key: string): void {
    this.weight -= this.entries.get(key)?.weight ?? 0
    this.entries.delete(key)
  }
}
