import type { Trial } from '../../plan'
import type { Reading } from './measure'

/** What an index finds is fetched piece by piece. That loses to a scan past half the table, as the findings have it. */
const FETCH_COST = 2
/** A node that is asked, or a partition that is asked for by its key, costs as much as this many rows. */
const REQUEST_COST = 10

/** In rows that are read in order. */
export function readCost({ access, rowsRead, partitionsRead, nodesAsked }: Reading): number {
  const reading =
    access === 'partitions'
      ? rowsRead + partitionsRead * REQUEST_COST
      : (rowsRead + partitionsRead) * (access === 'index' ? FETCH_COST : 1)
  return reading + nodesAsked * REQUEST_COST
}

/**
 * The best first, and then those without a rank. Of equal reads, the cheaper write wins, and then the earlier trial. A
 * cache has no rank, since its cost depends on how often it is hit.
 */
export function ranked(trials: readonly Trial[]): Trial[] {
  const scored = trials.flatMap((trial) => {
    const { figures, alternative } = trial
    if (!figures || alternative.kind === 'cache') return []
    return {
      trial,
      isPoor: Number(alternative.warning !== undefined),
      read: figures.readCost ?? 0,
      write: figures.writesPerWrite + Number(figures.readsBeforeWrite),
    }
  })
  scored.sort((a, b) => a.isPoor - b.isPoor || a.read - b.read || a.write - b.write)
  return [
    ...scored.map(({ trial }, place) => ({ ...trial, rank: place + 1 })),
    ...trials.filter((trial) => !scored.some((one) => one.trial === trial)),
  ]
}
