import { expect, test } from 'vitest'
import { canScore, readVector, similarityOf } from '.'

const vector = (...floats: number[]) => Float32Array.from(floats)

test.each([
  ['cosine', [3, 4], [6, 8], 1],
  ['cosine', [3, 4], [-4, 3], 0.5],
  ['cosine', [3, 4], [-3, -4], 0],
  ['cosine', [2 ** 127, 0], [2 ** -140, 0], 1],
  ['dot_product', [3, 4], [1, 2], 6],
  ['dot_product', [3, 4], [-1, -2], -5],
  ['euclidean', [3, 4], [3, 4], 1],
  ['euclidean', [3, 4], [0, 0], 1 / 26],
] as const)('%s of %j and %j is %d', (kind, a, b, score) => {
  expect(similarityOf(kind, vector(...a), vector(...b))).toBe(score)
})

test('only cosine cannot score the zero vector, and nothing scores NaN or an infinity', () => {
  const scorable = (floats: Float32Array) =>
    (['cosine', 'dot_product', 'euclidean'] as const).filter((kind) => canScore(kind, floats))
  expect(scorable(vector(0, -0))).toEqual(['dot_product', 'euclidean'])
  expect(scorable(vector(1, NaN))).toEqual([])
  expect(scorable(vector(-Infinity, 1))).toEqual([])
  expect(scorable(vector(3e38, 3e38))).toHaveLength(3)
})

test('a vector is read big-endian, from anywhere in a view', () => {
  const into = new Float32Array(2)
  readVector(Buffer.from('ffffff3fc00000c0200000ff', 'hex').subarray(1), 2, 10, into)
  expect([...into]).toEqual([1.5, -2.5])
})
