const MIB = 2 ** 20

/** What a bound value takes in memory, beside its bytes. */
export const VALUE_BYTES = 200

/** What bounds the server's memory. */
export interface Limits {
  readonly connections: number
  /** A request's body, also when unpacked. */
  readonly frameBytes: number
  /** The same, before the client has logged in. */
  readonly greetingBytes: number
  /** How long a client may take to log in. */
  readonly greetingMilliseconds: number
  /** Unanswered on one connection. At this many, or at `frameBytes` of them and their rows, it is not read. */
  readonly requests: number
  /** Of those, the ones that may be making rows at once. */
  readonly reads: number
  /** A page ends early, after the row that passes this. */
  readonly pageBytes: number
  /** A result that cannot be paged fails above this. */
  readonly resultBytes: number
  /**
   * Requests, running statements, rows and unsent answers of all connections. Above it, the one that holds the most is
   * closed. What closed ones still hold counts too, and no request is taken until enough of that is done.
   */
  readonly heldBytes: number
  /** The texts of prepared statements. */
  readonly preparedBytes: number
  /** Compiled statements that are kept for their next run. */
  readonly compiledBytes: number
}

export const LIMITS: Limits = {
  connections: 1024,
  frameBytes: 16 * MIB,
  greetingBytes: MIB / 16,
  greetingMilliseconds: 30_000,
  requests: 1024,
  reads: 4,
  pageBytes: 4 * MIB,
  resultBytes: 128 * MIB,
  heldBytes: 384 * MIB,
  preparedBytes: 16 * MIB,
  compiledBytes: 64 * MIB,
}
