import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Actuals, Plan, PlanNode } from '../../src-engine/plan'
import { MAX_PLAN_BYTES, readPlan } from '../../src-engine/plan/plan-file'
import { badgesOf, comparePlans, PLAN_FORMATS, spellPlan } from '../../src-engine/plan/show'
import { layOut } from '../../src-engine/plan/show/layout'
import { load, nodeOf, nodesOf } from './explained'
import { openInKeyspace } from './open-table'

const MARKUP = `</text></svg></title><script>alert(1)</script><img src="//example.com" onerror='x'>&amp;]]>\u001b[2J\u202e\n`

async function scanAndSearch() {
  const db = await openInKeyspace()
  await db.execute('CREATE TABLE t (id int PRIMARY KEY, a int)')
  await load(db, 't (id, a)', 5000, (i) => [i, i % 500])
  const analyze = () => db.explain('SELECT id FROM t WHERE a = 3', [], { analyze: true })
  const scan = await analyze()
  await db.execute("CREATE INDEX ON t (a) USING 'sai'")
  return { db, scan, search: await analyze() }
}

const read = (content: string | Buffer) => readPlan('p.json', Buffer.from(content))

/** The same plan with `text` in every string that is not one of the model's own words. */
function filledWith(plan: Plan, text: string) {
  const own = ['operator', 'id', 'severity', 'kind', 'access']
  return read(JSON.stringify(plan, (key, value) => (typeof value === 'string' && !own.includes(key) ? text : value)))
}

test('a plan opens again from its JSON, also as an editor saves it', async () => {
  const { db, scan, search } = await scanAndSearch()
  const column = `"${MARKUP.replaceAll('"', '""')}"`
  await db.execute(`CREATE TABLE u (id int PRIMARY KEY, ${column} text)`)
  const odd = await db.explain(`SELECT id FROM u WHERE ${column} = ?`, [MARKUP])
  const write = await db.explain('BEGIN BATCH DELETE FROM t WHERE id = 1; DELETE FROM t WHERE id = 2 APPLY BATCH')
  for (const plan of [scan, search, odd, write]) {
    const json = spellPlan(plan, 'json')
    expect(read(json)).toEqual(plan)
    expect(read(`\ufeff${json.replaceAll('\n', '\r\n')}\r\n`)).toEqual(plan)
  }
})

test("users' text adds no tag, attribute or control character to any format", async () => {
  const { scan, search } = await scanAndSearch()
  const namesIn = (source: string) => new Set(source.match(/<\/?[\w!?]+|\w+=["']/g))
  for (const plan of [scan, search]) {
    for (const format of PLAN_FORMATS) {
      const spelled = spellPlan(filledWith(plan, MARKUP), format)
      expect(spelled).toContain('alert(1)')
      expect(spelled.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
      if (format === 'svg' || format === 'html')
        expect(namesIn(spelled)).toEqual(namesIn(spellPlan(filledWith(plan, 'x'), format)))
    }
  }
})

test('the report refers to nothing outside itself', async () => {
  const report = spellPlan((await scanAndSearch()).scan, 'html')
  expect(report).toContain("default-src 'none'")
  expect(report).not.toMatch(/<script|<link|href=|src=|url\(|@import|\/\//)
})

test('a damaged or foreign file is refused by name, with the cause', async () => {
  const { search } = await scanAndSearch()
  const changed = (change: object) => JSON.stringify({ ...search, ...change })
  let deep: object = search.root
  for (let depth = 0; depth < 100; depth++) deep = { ...search.root, children: [deep] }
  const files: [content: string | Buffer, message: string][] = [
    ['', 'is damaged: it is empty'],
    [changed({}).slice(0, -9), 'is damaged: its JSON is cut short'],
    [spellPlan(search, 'svg'), 'is not a Sibyl plan: it is not JSON'],
    [Buffer.from(`\ufeff${changed({})}`, 'utf16le'), 'is not a Sibyl plan: it is not UTF-8'],
    ['[{"Plan": {"Node Type": "Seq Scan"}}]', 'is not a Sibyl plan: it lacks'],
    ['null', 'is not a Sibyl plan: it lacks'],
    [changed({ version: 2 }), 'needs a newer Sibyl'],
    [changed({ cluster: undefined }), 'is damaged: cluster is missing'],
    [changed({ root: { ...search.root, estimatedRows: '7' } }), 'is damaged: root.estimatedRows is not a number'],
    [changed({ root: { ...search.root, operator: 'HashJoin' } }), 'is damaged: root.operator has a value that'],
    [changed({ root: deep }), 'is nested too deeply'],
    [Buffer.alloc(MAX_PLAN_BYTES + 1), 'is too large'],
  ]
  for (const [content, message] of files) expect(() => read(content)).toThrow(`p.json ${message}`)
})

test('a comparison marks what differs, and nothing between two runs of one plan', async () => {
  const { scan, search } = await scanAndSearch()
  const { operators, findings, cluster } = comparePlans(scan, search)
  const marks = operators.map(({ mark, before, after }) => `${mark} ${(before ?? after)?.node.operator}`)
  expect(marks).toEqual(expect.arrayContaining(['removed TableScan', 'added IndexSearch']))
  expect(findings.map(({ mark }) => mark)).toEqual(['removed', 'removed'])
  expect(cluster.find(({ label }) => label === 'Rows read')?.trend).toEqual({ better: true, text: '500× less' })

  const same = comparePlans({ ...scan, milliseconds: 10 }, { ...scan, milliseconds: 12 })
  expect([...same.own, ...same.cluster].filter(({ changed }) => changed)).toEqual([])
  expect(new Set(same.operators.map(({ mark }) => mark))).toEqual(new Set(['same']))
})

test('a badge takes a large share and a size that matters', async () => {
  const node = nodeOf((await scanAndSearch()).search, 'IndexSearch')
  const labels = (estimatedRows: number, rows: number, milliseconds: number, total: number) =>
    badgesOf({ ...node, estimatedRows, actual: { ...(node.actual as Actuals), rows, milliseconds } }, total).map(
      ({ label }) => label,
    )
  expect(labels(10, 500, 50, 60)).toEqual(['slow', 'underestimated'])
  expect(labels(500, 10, 50, 600)).toEqual(['overestimated'])
  expect(labels(1, 9, 1, 1)).toEqual([])
})

test('no box of a drawing overlaps another, or leaves the picture', async () => {
  const { tree } = fc.letrec<{ tree: PlanNode }>((tie) => ({
    tree: fc.record({
      operator: fc.constant('Filter'),
      subject: fc.constant(''),
      predicates: fc.constant([]),
      estimatedRows: fc.integer({ min: 20, max: 200 }),
      children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 5 })),
    }),
  }))
  const holds = fc.property(tree, (root) => {
    const { boxes, width, height } = layOut(root, 100, ({ estimatedRows }) => estimatedRows)
    expect(boxes).toHaveLength(nodesOf(root).length)
    expect(boxes.filter((box) => box.x < 0 || box.x + 100 > width || box.y + box.height > height)).toEqual([])
    const overlapping = boxes.filter((a) =>
      boxes.some((b) => a !== b && Math.abs(a.x - b.x) < 100 && a.y < b.y + b.height && b.y < a.y + a.height),
    )
    expect(overlapping).toEqual([])
  })
  await fc.assert(holds, { seed: 1, numRuns: 200 })
})
