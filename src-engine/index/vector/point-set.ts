import { dot } from './similarity'
import type { Similarity } from './similarity'

/** Unit vectors this near differ by little more than the rounding of their floats. */
const SAME_DIRECTION = 1e-13
/** Inversion would take the zero vector, and those next to it, past the range of a float. They go here. */
const FARTHEST = 1e36

/**
 * A segment's vectors while its graph is built, moved to where the Euclidean distance suits their similarity. For
 * cosine that is the unit sphere. For the dot product each is inverted in that sphere, which turns the half-space of
 * the best scores into a ball (Zhou, Tan, Xu and Li's Möbius transformation, 2019).
 */
export class PointSet {
  count: number = 0
  /** Points at most this far apart score alike against any query. */
  readonly twinDistance: number
  private readonly floats: Float32Array

  constructor(
    private readonly similarity: Similarity,
    private readonly dimension: number,
    readonly capacity: number,
  ) {
    this.floats = new Float32Array(capacity * dimension)
    this.twinDistance = similarity === 'cosine' ? SAME_DIRECTION : 0
  }

  add(vector: Float32Array): void {
    const start = this.count++ * this.dimension
    const square = dot(vector, vector)
    if (this.similarity === 'dot_product' && square * FARTHEST ** 2 < 1) {
      this.floats.fill(FARTHEST, start, start + this.dimension)
      return
    }
    const scale = this.similarity === 'euclidean' ? 1 : 1 / (this.similarity === 'cosine' ? Math.sqrt(square) : square)
    for (let i = 0; i < this.dimension; i++) this.floats[start + i] = vector[i] * scale
  }

  /** The squared distance or, where that is above `bound`, some number above `bound`. */
  distance(from: number, to: number, bound: number): number {
    const { floats, dimension } = this
    let i = (from * dimension) | 0
    let j = (to * dimension) | 0
    const end = (i + dimension) | 0
    let sum = 0
    for (; ((i + 8) | 0) <= end; i = (i + 8) | 0, j = (j + 8) | 0) {
      const a = floats[i] - floats[j]
      const b = floats[(i + 1) | 0] - floats[(j + 1) | 0]
      const c = floats[(i + 2) | 0] - floats[(j + 2) | 0]
      const d = floats[(i + 3) | 0] - floats[(j + 3) | 0]
      const e = floats[(i + 4) | 0] - floats[(j + 4) | 0]
      const f = floats[(i + 5) | 0] - floats[(j + 5) | 0]
      const g = floats[(i + 6) | 0] - floats[(j + 6) | 0]
      const h = floats[(i + 7) | 0] - floats[(j + 7) | 0]
      sum += a * a + b * b + (c * c + d * d) + (e * e + f * f + (g * g + h * h))
      if (sum > bound) return sum
    }
    for (; i < end; i++, j++) sum += (floats[i] - floats[j]) * (floats[i] - floats[j])
    return sum
  }
}
