import { afterEach, expect, test, vi } from 'vitest'
import type { HostedDatabase } from '../../src-engine/query'
import { Pacer } from '../../src-engine/store'
import { CREATE_KEYSPACE, SASI } from '../support/scratch'
import { described, longRun, Simulation, Tally } from './simulation'
import { exactly, NOTHING, ticks } from './workload'

afterEach(() => void vi.restoreAllMocks())

/** A scan offers to give way after each 1,024 rows. */
const ROWS = 1400
const ALL = Array.from({ length: ROWS }, (_, c) => c)
/** Each query matches every row, whatever is rewritten. */
const QUERIES = [
  ['scan', 'SELECT c FROM ks.t'],
  ['scan', 'SELECT c FROM ks.t WHERE a >= 0'],
  ['index:by_a', 'SELECT c FROM ks.t WHERE a >= 0'],
  ['index:by_b', "SELECT c FROM ks.t WHERE b LIKE '%ext%'"],
  ['index:by_d', 'SELECT c FROM ks.t WHERE d = 1'],
  [undefined, 'SELECT c FROM ks.viewed'],
  [undefined, 'SELECT count(*) FROM ks.t'],
  [undefined, 'SELECT count(*) FROM ks.viewed'],
  ['index:by_a', 'SELECT count(*) FROM ks.t WHERE a >= 0'],
  [undefined, 'SELECT c FROM ks.t ORDER BY e ANN OF [0, 0] LIMIT 20'],
]
const UPKEEP = ['FLUSH', 'FLUSH', 'COMPACT', ...['a', 'b', 'd', 'e'].map((column) => `REBUILD INDEX ks.by_${column}`)]

async function filled(run: Simulation) {
  const files = await run.newDisk()
  const lines = ALL.map((c) => `${c % 7},${c},${c},text,1,${c < 40 ? `"[${c}, 0]"` : ''}\n`)
  files.put('/rows.csv', lines.join(''))
  const db = await run.open(files, { memtableBytes: 300_000, loadChunkBytes: 2 ** 20, blockBytes: 2048 })
  for (const cql of [
    CREATE_KEYSPACE,
    'CREATE TABLE ks.t (k int, c int, a int, b text, d int, e vector<float, 2>, PRIMARY KEY (k, c))',
    "CREATE INDEX by_a ON ks.t (a) USING 'sai'",
    `CREATE CUSTOM INDEX by_b ON ks.t (b) USING ${SASI} WITH OPTIONS = {'mode': 'CONTAINS'}`,
    'CREATE INDEX by_d ON ks.t (d)',
    "CREATE INDEX by_e ON ks.t (e) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'}",
    `CREATE MATERIALIZED VIEW ks.viewed AS SELECT k, c, a FROM ks.t WHERE k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, k)`,
    "COPY ks.t (k, c, a, b, d, e) FROM '/rows.csv'",
  ])
    await db.execute(cql)
  return { db, files }
}

async function expectEveryRow(db: HostedDatabase, { random }: Simulation, [plan, cql]: (typeof QUERIES)[number]) {
  const rows = []
  for await (const page of db.cursor(cql, [], { plan, pageSize: random.pick([150, 1100, 5000]) })) {
    rows.push(...page.rows)
    await ticks(random.pick([0, 5, 30]))
  }
  if (cql.includes('count')) return expect(rows, cql).toEqual([{ count: BigInt(ROWS) }])
  const found = rows.map(({ c }) => c).sort((a, b) => a - b)
  expect(found.join(), cql).toBe((cql.includes('ANN') ? ALL.slice(0, 20) : ALL).join())
}

test('queries give each row once beside rewrites, flushes, compactions and builds, and a DROP fails them', async () => {
  const long = longRun()
  const rounds = long ? Math.ceil(long.count / 200) : 1
  const ends = new Tally()
  for (let round = 0; round < rounds; round++) {
    const run = new Simulation((long?.seed ?? 1) + round)
    const { random } = run
    const { db, files } = await filled(run)
    vi.spyOn(Pacer.prototype, 'due', 'get').mockReturnValue(true)
    vi.spyOn(Pacer.prototype, 'pause').mockImplementation(async function (this: Pacer) {
      await ticks(random.pick([1, 1, 10, upkept ? 1000 : 40]))
      this.check()
    })

    let upkept = false
    const rewriting = (async () => {
      while (!upkept) {
        const c = random.pick([random.integer(0, 39), random.pick(ALL)])
        const change = random.pick([`a = ${random.integer(0, 9)}`, `b = 'text ${c}'`, 'd = 1', `e = [${c}, 0]`])
        await db.execute(`UPDATE ks.t SET ${change} WHERE k = ${c % 7} AND c = ${c}`)
        await ticks(3)
      }
    })()
    const reading = QUERIES.map(async (query) => {
      try {
        for (;;) {
          await expectEveryRow(db, run, query)
          ends.add('gave every row once')
          await ticks(random.integer(1, 100))
        }
      } catch (error) {
        if (error.code !== 'invalid' || !upkept) throw error
        expect(error.message).toMatch(/was dropped while the statement ran|does not exist/)
        ends.add(error.message.includes('dropped') ? 'were failed by the DROP' : 'came after the DROP')
      }
    })
    const changing = (async () => {
      for (const cql of random.sample(UPKEEP, UPKEEP.length)) await db.execute(cql)
      upkept = true
      await rewriting
      await ticks(100)
      await db.execute('DROP KEYSPACE ks')
    })()
    await Promise.all([...reading, changing])
    expect(files.openFiles).toBe(0)
    await db.close()
    vi.restoreAllMocks()
  }
  if (long) console.log(`Queries beside other work:\n${ends}`)
  expect(ends.get('gave every row once')).toBeGreaterThan(QUERIES.length)
  expect(ends.get('were failed by the DROP')).toBeGreaterThan(0)
})

test('a cursor that is abandoned holds no file, and can still be resumed', async () => {
  const run = new Simulation(1)
  const { db, files } = await filled(run)
  const cursors = QUERIES.slice(0, 6).map(([plan, cql]) => db.cursor(cql, [], { plan, pageSize: 1000 }))
  for (const cursor of cursors) await cursor.next()
  await db.execute('COMPACT')
  const listed = files.list(`${run.directory}/sstables`).length
  // The new data files, of the table, the view and the legacy index.
  expect([files.openFiles, listed]).toEqual([3, 6])
  for (const cursor of cursors) expect((await cursor.next()).value).toMatchObject({ rows: { length: ROWS - 1000 } })
  await db.close()
  expect(files.openFiles).toBe(0)
})

test('closing at any step of any work keeps just what was acknowledged, and ends all I/O', async () => {
  const long = longRun()
  const run = new Simulation(long?.seed ?? 1)
  const closings = long ? Math.ceil(long.count / 10) : 12
  const during = new Tally()
  let [files, workload] = [await run.newDisk(), run.workload(NOTHING)]
  for (let closing = 0; closing < closings; closing++) {
    if (closing % 50 === 49) [files, workload] = [await run.newDisk(), run.workload(NOTHING)]
    const db = await run.open(files)
    await described(`Before closing ${closing}`, run.check(db, exactly(workload.acknowledged)))
    await workload.found(run.client(db))
    let steps = run.random.integer(1, 150)
    files.beforeChange = () => {
      if (--steps !== 0) return
      for (const { work } of workload.running.values()) during.add(work)
      queueMicrotask(() => void db.close())
    }
    const errors = await workload.run(run.client(db), Infinity)
    await db.close()
    expect(errors.filter(({ code }) => code !== 'closed' && code !== 'cancelled')).toEqual([])

    const late: string[] = []
    files.beforeChange = files.beforeRead = (operation, path) => void late.push(`${operation} ${path}`)
    await ticks(20)
    expect(late).toEqual([])
    files.beforeChange = files.beforeRead = () => undefined
    run.checkClosed(files)
    files = files.afterPowerCut(run.random)
  }
  await run.verify(files, exactly(workload.acknowledged))
  if (long) console.log(`${closings} closings. In progress were:\n${during}`)
  expect(during.size).toBeGreaterThan(5)
})
