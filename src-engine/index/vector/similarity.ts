import type { Similarity } from '../../schema'

export type { Similarity }

/** Cassandra's score, in double precision: higher is nearer. It means something only where `canScore` both. */
export function similarityOf(kind: Similarity, a: Float32Array, b: Float32Array): number {
  if (kind === 'dot_product') return (1 + dot(a, b)) / 2
  if (kind === 'cosine') return (1 + dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))) / 2
  let sum = 0
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i])
  return 1 / (1 + sum)
}

/** False for a vector with NaN or an infinity in it, and for the zero vector under cosine. */
export function canScore(kind: Similarity, vector: Float32Array): boolean {
  const square = dot(vector, vector)
  return Number.isFinite(square) && (kind !== 'cosine' || square > 0)
}

/** Decodes the big-endian floats from `start` to `end`. */
export function readVector(bytes: Uint8Array, start: number, end: number, into: Float32Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset + start, end - start)
  for (let i = 0, length = (end - start) >>> 2; i < length; i++) into[i] = view.getFloat32(i * 4)
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i]
  return sum
}
