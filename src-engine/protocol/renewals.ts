import { keyOfId } from './prepared-id'
import { Recent } from './recent'

const MOST_BYTES = 2 ** 17
const ENTRY_BYTES = 200

/**
 * The ids that one connection was told are unprepared. A driver answers with a PREPARE on the same connection, and then
 * sends the old id again, whichever id that gave it. Python's sends the old bytes too, and Node's encodes anew.
 */
export class Renewals {
  private readonly asked: Recent<{ readonly id: Buffer; count: number }> = new Recent(MOST_BYTES)
  private readonly granted: Recent<string> = new Recent(MOST_BYTES)

  ask(id: Buffer): void {
    const key = keyOfId(id)
    this.asked.set(key, { id, count: (this.asked.get(key)?.count ?? 0) + 1 }, ENTRY_BYTES + id.length)
  }

  /** The id that a PREPARE of this text is meant to renew. Some drivers send one for each request that was refused. */
  take(key: string): Buffer | undefined {
    const asked = this.asked.get(key)
    if (asked && --asked.count === 0) this.asked.delete(key)
    return asked?.id
  }

  /** No further PREPARE of this text is taken for a renewal. */
  settle(key: string): void {
    this.asked.delete(key)
  }

  /** Notes that an id from before a user type gained fields now stands for this signature. */
  grant(id: Buffer, signature: string): void {
    this.granted.set(id.toString('latin1'), signature, ENTRY_BYTES + id.length)
  }

  isGranted(id: Buffer, signature: string): boolean {
    return this.granted.get(id.toString('latin1')) === signature
  }
}
