import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'

export const DIMENSION = 128
export const CLUSTERS = 100
export const SHELVES = 100
/** The deviation of each coordinate about its cluster's centre. That of the centres is 1. */
const SPREAD = 0.5

/** Gives a function that draws a vector from one of `CLUSTERS` Gaussian clusters, with an unrelated shelf. */
export function vectorSource(random) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction())
  const centres = Array.from({ length: CLUSTERS }, () => Float32Array.from({ length: DIMENSION }, normal))
  return () => {
    const cluster = random.integer(0, CLUSTERS - 1)
    const vector = centres[cluster].map((centre) => centre + SPREAD * normal())
    return { cluster, shelf: random.integer(0, SHELVES - 1), vector }
  }
}

/** Nine digits bring every float back exactly. */
export function writeCsv(items, path) {
  return pipeline(function* () {
    for (const [id, { cluster, shelf, vector }] of items.entries()) {
      yield `${id},${cluster},${shelf},"[${Array.from(vector, (float) => float.toPrecision(9)).join(', ')}]"\n`
    }
  }, createWriteStream(path))
}

/** Exact search by cosine, given its best: one array in memory, lengths worked out before, and an unrolled loop. */
export class ExactScan {
  constructor(items) {
    this.floats = new Float32Array(items.length * DIMENSION)
    items.forEach(({ vector }, id) => this.floats.set(vector, id * DIMENSION))
    this.lengths = Float64Array.from(items, ({ vector }) => Math.hypot(...vector))
    this.columns = {
      cluster: Int32Array.from(items, ({ cluster }) => cluster),
      shelf: Int32Array.from(items, ({ shelf }) => shelf),
    }
  }

  /** The ids of the `count` nearest, of those whose `column` is from `from` up to `to`. */
  nearest(query, count, { column, from, to } = { column: 'shelf', from: 0, to: SHELVES }) {
    const { floats, lengths } = this
    const values = this.columns[column]
    const best = []
    let least = -Infinity
    for (let id = 0; id < values.length; id++) {
      if (values[id] < from || values[id] >= to) continue
      let sum = 0
      for (let i = 0, at = id * DIMENSION; i < DIMENSION; i += 4, at += 4) {
        const low = floats[at] * query[i] + floats[at + 1] * query[i + 1]
        sum += low + (floats[at + 2] * query[i + 2] + floats[at + 3] * query[i + 3])
      }
      const score = sum / lengths[id]
      if (score <= least) continue
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { id, score })
      if (best.length > count) best.pop()
      if (best.length === count) least = best[count - 1].score
    }
    return best.map(({ id }) => id)
  }
}
