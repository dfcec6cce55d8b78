import { describe, expect, test } from 'vitest'
import { MemoryFileSystem } from '../../../test/support/memory-file-system'
import { Random } from '../../../test/support/random.mjs'
import { BlockCache, BlockFile, BlockFileWriter, readWholeFile, SSTable } from '../../storage'
import { canScore, similarityOf, VECTOR_INDEX_VERSION, VectorIndexFile, writeVectorIndex } from '.'
import type { Similarity } from '.'

type Vectors = (Float32Array | null)[]
type Accept = (row: number) => boolean

const KINDS = ['cosine', 'dot_product', 'euclidean'] as const
const DIMENSION = 14
const CLUSTERS = 20

function clustered(seed: number) {
  const random = new Random(seed)
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction())
  const centres = Array.from({ length: CLUSTERS }, () => Float32Array.from({ length: DIMENSION }, normal))
  /** Vector `n` is in cluster `n % CLUSTERS`. `spread` is the deviation of the logarithm of its length. */
  return (length: number, spread = 0) =>
    Array.from({ length }, (_, n) => {
      const scale = Math.exp(spread * normal())
      return centres[n % CLUSTERS].map((centre) => (centre + 0.4 * normal()) * scale)
    })
}

async function build(
  vectors: Vectors,
  similarity: Similarity,
  { segmentRows = 2 ** 20, columnId = 1, cacheBytes = 2 ** 24, tick = (fraction: number): unknown => fraction } = {},
) {
  const files = new MemoryFileSystem()
  const data = new BlockFileWriter(files.openToWrite('data'), 1024)
  const values = data.column('values.1')
  const unread = ['keys', 'states', 'values.0'].map((name) => data.column(name))
  for (const vector of vectors) {
    for (const column of unread) column.addNull()
    if (vector) values.add(Buffer.from(vector.slice().buffer).swap32())
    else values.addNull()
  }
  await data.finish({ rows: vectors.length, partitions: 0, heads: 0, zoneRows: 1, keyLength: 1, columns: [{ id: 1 }] })
  const sstable = new SSTable(1, new BlockFile(files, 'data', new BlockCache(2 ** 20)))
  const dimension = vectors.find((vector) => vector)?.length ?? DIMENSION
  const writer = new BlockFileWriter(files.openToWrite('index'), 1024)
  await writeVectorIndex(writer, { sstable, columnId, dimension, similarity, segmentRows }, tick)
  const index = new VectorIndexFile(new BlockFile(files, 'index', new BlockCache(cacheBytes)))

  const exact = (query: Float32Array, count: number, accept?: Accept) =>
    vectors
      .flatMap((vector, row) =>
        vector && canScore(similarity, vector) && (!accept || accept(row))
          ? { row, score: similarityOf(similarity, query, vector) }
          : [],
      )
      .sort((a, b) => b.score - a.score)
      .slice(0, count)

  /** Checks what every answer must be, and gives the mean recall and vectors compared. */
  const measure = (
    queries: Float32Array[],
    { count = 10, accept = undefined as Accept | undefined, estimate = -1 } = {},
  ) => {
    const work = { postingsRead: 0 }
    const accepted = estimate >= 0 ? estimate : vectors.filter((_, row) => !accept || accept(row)).length
    let [hits, wanted] = [0, 0]
    for (const query of queries) {
      const found = index.search(query, count, accept, accepted, work)
      const best = exact(query, count, accept)
      const rows = new Set(found.map(({ row }) => row))
      expect(rows.size).toBe(best.length)
      expect(found).toEqual(exact(query, count, (row) => rows.has(row) && (!accept || accept(row))))
      hits += found.filter(({ score }) => score >= best[best.length - 1].score - 1e-9).length
      wanted += best.length
    }
    return { recall: hits / wanted, compared: work.postingsRead / queries.length }
  }
  return { index, exact, measure, bytes: readWholeFile(files, 'index') }
}

describe.each(KINDS)('by %s', (kind) => {
  const ROWS = 8000
  const make = clustered(1)
  const vectors = make(ROWS, kind === 'euclidean' ? 0 : 0.7)
  const queries = make(20)
  let built: ReturnType<typeof build> | undefined
  const large = () => (built ??= build(vectors, kind))

  test('the graph finds the nearest rows, and compares few', async () => {
    const { measure } = await large()
    const { recall, compared } = measure(queries)
    expect(recall).toBeGreaterThanOrEqual(0.98)
    expect(compared).toBeLessThan(ROWS / 8)
    expect(measure(queries, { count: 100 }).recall).toBeGreaterThanOrEqual(0.98)
  })

  test('a loose filter keeps the graph and its recall', async () => {
    const { recall, compared } = (await large()).measure(queries, { accept: (row) => row % 3 !== 0 })
    expect(recall).toBeGreaterThanOrEqual(0.98)
    expect(compared).toBeLessThan(ROWS / 5)
  })

  test("recall holds where a filter shuts out the query's own cluster", async () => {
    const outside = queries.filter((_, n) => n % 4 === 0)
    expect((await large()).measure(outside, { accept: (row) => row % 4 !== 0 }).recall).toBeGreaterThanOrEqual(0.98)
  })

  test('a tight filter compares just the rows that pass', async () => {
    expect((await large()).measure(queries, { accept: (row) => row % 50 === 7 })).toEqual({ recall: 1, compared: 160 })
  })

  test('a wrong estimate loses no row', async () => {
    const { measure } = await large()
    expect(measure(queries.slice(0, 3), { accept: (row) => row < 7, estimate: ROWS }).recall).toBe(1)
    expect(measure(queries.slice(0, 3), { accept: () => true, estimate: 0 }).recall).toBe(1)
  })

  test('duplicates neither hide other rows nor go missing', async () => {
    const repeated = vectors.map((vector, row) => (row % 4 === 0 ? vector : vectors[row % 5]))
    const { measure } = await build(repeated, kind)
    for (const accept of [undefined, (row: number) => row > 2000]) {
      const { recall, compared } = measure([...queries, ...vectors.slice(0, 5)], { accept })
      expect(recall).toBeGreaterThanOrEqual(0.98)
      expect(compared).toBeLessThan(ROWS / 4)
    }
  })

  test('a column of one vector gives as many rows as are asked for', async () => {
    const { measure } = await build(Array(3000).fill(vectors[0]), kind)
    expect(measure(queries.slice(0, 2), { count: 25 }).recall).toBe(1)
  })

  test('vectors on one line are found', async () => {
    const line = Array.from({ length: 4000 }, (_, n) => Float32Array.of(n, n, n))
    const sought = [Float32Array.of(1, 2, 3), Float32Array.of(-1, -1, -1), Float32Array.of(3000.2, 3000, 3000)]
    expect((await build(line, kind)).measure(sought).recall).toBe(1)
  })

  test('small segments are exact, and leave out what cannot be scored', async () => {
    const odd = [null, ...[0, NaN, Infinity].map((float) => new Float32Array(DIMENSION).fill(float))]
    const mixed = vectors.slice(0, 100).flatMap((vector, row) => [odd[row % 4], vector, vectors[0]])
    const { index, exact } = await build(mixed, kind, { segmentRows: 60 })
    const search = (count: number) => index.search(queries[0], count, undefined, mixed.length, { postingsRead: 0 })
    for (const count of [0, 1, 10, 1000]) expect(search(count)).toEqual(exact(queries[0], count))
    expect(search(1000)).toHaveLength(kind === 'cosine' ? 200 : 225)
  })
})

test('segments with graphs answer together, through a cache far smaller than the file', async () => {
  const make = clustered(2)
  const vectors = make(7000).map((vector, row) => (row % 11 === 0 ? null : vector))
  const { index, measure } = await build(vectors, 'euclidean', { segmentRows: 3000, cacheBytes: 8192 })
  expect(index.properties).toMatchObject({ version: VECTOR_INDEX_VERSION, rows: 7000 })
  expect(index.properties.segments.map(({ nodes }) => nodes)).toEqual([3000, 3000, 363])
  const { recall, compared } = measure(make(10))
  expect(recall).toBeGreaterThanOrEqual(0.98)
  expect(compared).toBeLessThan(2000)
})

test('a row is found by its own vector 998 times in 1000, though many are outliers', async () => {
  const vectors = clustered(3)(2000, 1)
  const { index } = await build(vectors, 'euclidean')
  const nearest = vectors.map((vector) => index.search(vector, 1, undefined, 2000, { postingsRead: 0 })[0].row)
  expect(nearest.filter((found, row) => found !== row).length).toBeLessThanOrEqual(4)
})

test('a build gives the same bytes each time, reports rising progress, and stops when told', async () => {
  const vectors = clustered(4)(2500)
  const fractions: number[] = []
  const first = await build(vectors, 'cosine', { segmentRows: 1300, tick: (fraction) => fractions.push(fraction) })
  expect(first.bytes.equals((await build(vectors, 'cosine', { segmentRows: 1300 })).bytes)).toBe(true)
  const steps = fractions.map((fraction, n) => fraction - (fractions[n - 1] ?? 0))
  expect(Math.min(...steps)).toBeGreaterThanOrEqual(0)
  expect(Math.max(...steps)).toBeLessThan(0.05)
  expect(fractions.at(-1)).toBe(1)

  const tick = (fraction: number) => {
    if (fraction > 0.5) throw new Error('cancelled')
  }
  await expect(build(vectors, 'cosine', { tick })).rejects.toThrow('cancelled')
})

test('an SSTable with no vectors, or older than the column, has an empty index', async () => {
  const [vector] = clustered(5)(1)
  for (const { index } of [await build([null, null], 'cosine'), await build([vector], 'cosine', { columnId: 2 })]) {
    expect(index.search(vector, 10, undefined, 2, { postingsRead: 0 })).toEqual([])
  }
})

test('a query that cannot be scored is refused', async () => {
  const { index } = await build([Float32Array.of(1, 2)], 'cosine')
  for (const query of [Float32Array.of(1), Float32Array.of(0, 0), Float32Array.of(1, NaN)]) {
    expect(() => index.search(query, 1, undefined, 1, { postingsRead: 0 })).toThrow('2 floats that cosine can score')
  }
})
