/** What a store has to tell that no statement asked for. With no listener, it waits here for the next result. */
export class Warnings extends Set<string> {
  private listener?: (warning: string) => void

  override add(warning: string): this {
    if (this.listener) this.listener(warning)
    else super.add(warning)
    return this
  }

  /** Hands over those that wait, and then each as it comes, but not twice in a row. Gives what ends that. */
  listen(listener: (warning: string) => void): () => void {
    let last: string | undefined
    this.listener = (warning): void => {
      if (warning !== last) listener((last = warning))
    }
    for (const warning of this) this.listener(warning)
    this.clear()
    return () => (this.listener = undefined)
  }
}
