import { expect, test } from 'vitest'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'
import { run } from './open-table'

const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0)
const NEARNESS = {
  cosine: (a: number[], b: number[]) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)),
  dot_product: dot,
  euclidean: (a: number[], b: number[]) => -a.reduce((sum, value, i) => sum + (value - b[i]) ** 2, 0),
}

test.each(Object.entries(NEARNESS))(
  'by %s, neighbours are live rows with their current vectors',
  async (name, nearness) => {
    const random = new Random(7)
    const vector = () => Array.from({ length: 4 }, () => Math.fround(random.fraction() - 0.5))
    const database = await TestDatabase.create(scratchFolder())
    const { db } = database
    await run(
      db,
      `CREATE TABLE t (k int, c int, v vector<float, 4>, tag int, PRIMARY KEY (k, c));
    CREATE INDEX ON t (v) USING 'sai' WITH OPTIONS = {'similarity_function': '${name}'}; CREATE INDEX ON t (tag) USING 'sai';`,
    )

    for (let round = 0; round < 8; round++) {
      const key = () => [random.integer(0, 9), random.integer(0, 29)]
      await Promise.all(
        Array.from({ length: 120 }, () =>
          random.weighted(
            [
              5,
              () =>
                db.execute('INSERT INTO t (v, tag, k, c) VALUES (?, ?, ?, ?)', [
                  vector(),
                  random.integer(0, 3),
                  ...key(),
                ]),
            ],
            [
              2,
              () =>
                db.execute('UPDATE t USING TTL ? SET v = ? WHERE k = ? AND c = ?', [
                  random.pick([0, 2]),
                  vector(),
                  ...key(),
                ]),
            ],
            [1, () => db.execute('UPDATE t SET tag = ? WHERE k = ? AND c = ?', [random.integer(0, 3), ...key()])],
            [1, () => db.execute(`DELETE ${random.pick(['', 'v'])} FROM t WHERE k = ? AND c = ?`, key())],
          ),
        ),
      )
      database.sleep(1)
      if (round % 3 < 2) await db.execute('FLUSH')
      for (const where of ['', 'WHERE tag = 1', 'WHERE k = 2', 'WHERE k = 3 AND c > 9 AND tag >= 1']) {
        const query = vector()
        const { rows } = await db.execute(`SELECT k, c, v FROM t ${where} ALLOW FILTERING`)
        const expected = rows
          .filter(({ v }) => v)
          .sort((a, b) => nearness(b.v as number[], query) - nearness(a.v as number[], query))
        expect(expected.length).toBeGreaterThan(0)
        expect((await db.execute(`SELECT k, c, v FROM t ${where} ORDER BY v ANN OF ? LIMIT 12`, [query])).rows).toEqual(
          expected.slice(0, 12),
        )
      }
    }
    await db.close()
  },
)
