import type { Budget, ClientConnection } from './connection'
import type { Limits } from './limits'

function heldBy(connections: Iterable<ClientConnection>): number {
  let sum = 0
  for (const connection of connections) sum += connection.heldBytes
  return sum
}

/** A server's connections, and the memory that they share. */
export class Connections implements Budget {
  readonly open: Set<ClientConnection> = new Set()
  /** Those whose writes still wait to become durable, or whose queries have yet to stop. */
  private readonly closed: Set<ClientConnection> = new Set()
  private isResuming: boolean = false
  private hasHeldBack: boolean = false

  constructor(private readonly limits: Limits) {}

  get heldBytes(): number {
    return heldBy(this.open) + heldBy(this.closed)
  }

  get isSpent(): boolean {
    const isSpent = this.closed.size > 0 && this.heldBytes > this.limits.heldBytes
    this.hasHeldBack ||= isSpent
    return isSpent
  }

  grew(grown: ClientConnection): void {
    const { open, limits } = this
    if (grown.heldBytes * limits.connections <= limits.heldBytes) return
    while (heldBy(open) > limits.heldBytes)
      [...open].reduce((most, next) => (next.heldBytes > most.heldBytes ? next : most)).close()
  }

  lingers(connection: ClientConnection): void {
    this.open.delete(connection)
    if (connection.heldBytes > 0) this.closed.add(connection)
    else this.closed.delete(connection)
    if (!this.hasHeldBack || this.isResuming) return
    this.isResuming = true
    // Not at once, as the caller may be in the middle of a statement.
    setImmediate(() => {
      this.isResuming = this.hasHeldBack = false
      for (const waiting of this.open) waiting.takeRequests()
    })
  }
}
