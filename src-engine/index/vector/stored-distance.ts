import type { Similarity } from './similarity'

/** Compares a query with the big-endian floats at `at`. It falls as the score rises, and has no other meaning. */
export type StoredDistance = (query: Float32Array, view: DataView, at: number) => number

export const STORED_DISTANCES: Record<Similarity, StoredDistance> = {
  cosine(query: Float32Array, view: DataView, at: number): number {
    let product = 0
    let square = 0
    let i = 0
    for (; i + 4 <= query.length; i += 4, at += 16) {
      const a = view.getFloat32(at)
      const b = view.getFloat32(at + 4)
      const c = view.getFloat32(at + 8)
      const d = view.getFloat32(at + 12)
      product += a * query[i] + b * query[i + 1] + (c * query[i + 2] + d * query[i + 3])
      square += a * a + b * b + (c * c + d * d)
    }
    for (; i < query.length; i++, at += 4) {
      const a = view.getFloat32(at)
      product += a * query[i]
      square += a * a
    }
    return -product / Math.sqrt(square)
  },

  dot_product(query: Float32Array, view: DataView, at: number): number {
    let product = 0
    let i = 0
    for (; i + 4 <= query.length; i += 4, at += 16) {
      const a = view.getFloat32(at) * query[i]
      const b = view.getFloat32(at + 4) * query[i + 1]
      const c = view.getFloat32(at + 8) * query[i + 2]
      const d = view.getFloat32(at + 12) * query[i + 3]
      product += a + b + (c + d)
    }
    for (; i < query.length; i++, at += 4) product += view.getFloat32(at) * query[i]
    return -product
  },

  euclidean(query: Float32Array, view: DataView, at: number): number {
    let sum = 0
    let i = 0
    for (; i + 4 <= query.length; i += 4, at += 16) {
      const a = view.getFloat32(at) - query[i]
      const b = view.getFloat32(at + 4) - query[i + 1]
      const c = view.getFloat32(at + 8) - query[i + 2]
      const d = view.getFloat32(at + 12) - query[i + 3]
      sum += a * a + b * b + (c * c + d * d)
    }
    for (; i < query.length; i++, at += 4) {
      const a = view.getFloat32(at) - query[i]
      sum += a * a
    }
    return sum
  },
}
