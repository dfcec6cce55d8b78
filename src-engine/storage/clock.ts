export interface Clock {
  /** Milliseconds since 1970. */
  now(): number
}

export const systemClock: Clock = { now: (): number => Date.now() }

/** Generates write times in microseconds. They rise strictly, even when the clock is set back. */
export class WriteClock {
  constructor(
    private readonly clock: Clock,
    /** The last time handed out. The commit log and the manifest carry it across restarts. */
    public last: number,
  ) {}

  /** The first of `count` consecutive times. */
  next(count: number = 1): number {
    const first = Math.max(this.last + 1, Math.floor(this.clock.now() * 1000))
    this.last = first + count - 1
    return first
  }

  /** Earlier than every later `next`, and never beyond this millisecond, so that other clocks' times follow it too. */
  present(): number {
    return Math.min(this.next(), this.milliseconds() * 1000 + 999)
  }

  milliseconds(): number {
    return Math.floor(this.clock.now())
  }

  /** Seconds since 1970, in which TTLs and deletion times are kept. */
  seconds(): number {
    return Math.floor(this.clock.now() / 1000)
  }
}
