import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import type { SSTablesPlan } from '../../src-engine/query/calls/sstables-api'
import { systemError } from '../support/memory-file-system'
import { scratchFolder } from '../support/scratch'
import { copyOf, fixture, importer, schemaFile, UNSYNCED, within } from './importer'

const tablesOf = ({ tables }: SSTablesPlan) =>
  tables.map(({ keyspace, name, sstables, problems }) => [`${keyspace}.${name}`, sstables, ...problems].join(' '))
const containing = (...parts: string[]) => parts.map((part) => expect.stringContaining(part))
const SHOP = ['shop.broad 1', 'shop.orders 2', 'shop.visits 2']

function moveSSTable(from: string, prefix: string, to?: string, newPrefix = prefix) {
  for (const name of readdirSync(from).filter((one) => one.startsWith(prefix))) {
    if (to) cpSync(join(from, name), join(to, name.replace(prefix, newPrefix)))
    else rmSync(join(from, name))
  }
}

test("a node's folder, its data, a keyspace and a table give the live SSTables, and nothing that lies beside them", async () => {
  const { preview } = await importer()
  for (const path of ['node', 'node/data', 'node/data/shop'])
    expect(tablesOf(await preview(fixture(path)))).toEqual(SHOP)
  const whole = await preview([fixture('node'), fixture('node/data/shop')])
  expect(whole).toMatchObject({ snapshots: ['early'], snapshot: null, problems: [], warnings: [] })
  expect(tablesOf(whole)).toEqual(SHOP)
  expect(whole.leftOut.map(({ name }) => name)).toEqual(['system, system_schema', 'shop.unused'])
  expect((await preview(fixture('node/data/shop/orders-'))).tables).toMatchObject([
    {
      name: 'orders',
      sstables: 2,
      formats: ['oa'],
      indexes: ['orders_by_status', 'orders_by_total'],
      views: ['orders_by_item'],
    },
  ])
  const view = await preview(fixture('node/data/shop/orders_by_item-'))
  expect([view.problems, view.leftOut[0].reason]).toEqual([
    ['There is no table to import.'],
    ...containing('its table, orders,'),
  ])
})

test('a snapshot is read by its path, by its name, or where there is nothing else', async () => {
  const { preview } = await importer()
  const backup = copyOf(
    'node/data/shop/orders-/snapshots',
    'backup/shop/orders-0123456789abcdef0123456789abcdef/snapshots',
  )
  const top = dirname(dirname(dirname(backup)))
  const plans = [
    await preview(fixture('node/data/shop/orders-/snapshots/early')),
    await preview(fixture('node'), { snapshot: 'early' }),
    await preview(copyOf('node/data/shop/orders-/snapshots/early', 'renamed')),
    await preview(top),
  ]
  for (const plan of plans) expect(tablesOf(plan)).toEqual(['shop.orders 1'])
  expect(plans[3].warnings).toEqual(containing('The snapshot early is read'))
  expect((await preview(fixture('node'), { snapshot: 'late' })).problems).toEqual([
    'There is no snapshot late, only early.',
  ])

  cpSync(join(backup, 'early'), join(backup, 'later'), { recursive: true })
  for (const path of [top, backup])
    expect((await preview(path)).problems).toEqual(containing('Choose one of early and later'))
})

test('a truncated table is empty and says where its rows are, and a dropped one is not mixed with its namesake', async () => {
  const { preview, load, json } = await importer()
  const node = copyOf('replicas/first')
  const [dropped] = readdirSync(join(node, 'Odd'))
    .map((name) => join(node, 'Odd', name))
    .filter((path) => path.includes('reborn-') && readdirSync(path).includes('snapshots'))
  moveSSTable(within(dropped, 'snapshots/dropped-'), 'nb-', dropped)
  const plan = await preview(node)
  expect(plan.tables.find(({ name }) => name === 'emptied')?.warnings).toEqual(
    containing('will be empty. It has the snapshot truncated-'),
  )
  expect(plan.leftOut).toContainEqual({ name: dropped, reason: expect.stringContaining('The table was dropped') })
  expect(tablesOf(plan)).toContain('Odd.reborn 1')
  await load(node, { snapshot: plan.snapshots[0] })
  expect(await json('"Odd".reborn')).toEqual(['{"k": "before"}'])

  rmSync(join(node, 'system_schema'), { recursive: true })
  const blind = await preview(node)
  expect(blind.leftOut).toContainEqual({
    name: '"Odd".emptied',
    reason: expect.stringContaining('only the snapshot truncated-'),
  })
  expect(tablesOf(blind)).toContainEqual(expect.stringContaining('are of different tables with one name'))
})

test.each([
  ['has committed', 'COMMIT:[,0,0][2613697770]\n', '12'],
  ['was aborted', 'ABORT:[,0,0][1]\n', '3'],
  ['was cut short', 'COMMIT:[,0,', '3'],
])('of a compaction that %s, one side counts', async (_, end, copies) => {
  const { run, values } = await importer()
  const folder = copyOf('books')
  rmSync(join(folder, 'manifest.json'))
  const records = `ADD:[/var/lib/cassandra/data/library/books-1/nb-2-big-,0,8][1]\nREMOVE:[C:\\data\\nb-1-big,17,8][2]\n`
  writeFileSync(join(folder, 'nb_txn_compaction_5c1e3a90-62b3-11f5-9502-0f9ca5405341.log'), records + end)
  moveSSTable(folder, copies === '3' ? 'nb-2-big-Statistics' : 'nb-1-big-Data')
  const { plan } = await run(folder)
  expect(plan.tables).toMatchObject([{ sstables: 1, problems: [], warnings: containing('1 SSTable in') }])
  const kept = await values("SELECT copies FROM library.books WHERE author = 'Jane Austen' AND year = 1813")
  expect(kept).toEqual([[copies === '12' ? 12 : 4]])
})

test('what is missing, old or unreadable is named', async () => {
  const { preview } = await importer()
  const problemsAfter = async (change: (folder: string) => void) => {
    const folder = copyOf('books')
    change(folder)
    return (await preview(folder)).tables[0].problems
  }
  const remove = (prefix: string) => (folder: string) => moveSSTable(folder, prefix)
  expect(await problemsAfter(remove('nb-2-'))).toEqual(
    containing("nb-2-big-Data.db is missing, though the snapshot's manifest.json"),
  )
  expect(await problemsAfter(remove('nb-2-big-Data'))).toEqual(
    containing('nb-2-big-Data.db is missing, though other files'),
  )
  expect(await problemsAfter(remove('nb-1-big-Stat'))).toEqual(containing('nb-1-big-Statistics.db is missing'))
  expect(await problemsAfter(remove('schema.cql'))).toEqual(containing('Give its schema in a CQL file'))
  expect(await problemsAfter((folder) => moveSSTable(folder, 'nb-1-', folder, 'me-7-'))).toEqual(
    containing('"me" (big) of Cassandra 3'),
  )
  expect(await problemsAfter((folder) => writeFileSync(join(folder, 'manifest.json'), '{"fil'))).toEqual(
    containing('manifest.json is damaged'),
  )

  const paths = [scratchFolder(), join(scratchFolder(), 'absent'), fixture('books/schema.cql')]
  expect((await preview(paths)).problems).toEqual(containing('holds no table', 'does not exist', 'is a file'))
})

test('a node may have several data directories, links among them, and a commit log', async () => {
  const { preview } = await importer()
  const node = copyOf('node')
  const [orders, other] = [within(node, 'data/shop/orders-'), scratchFolder()]
  const part = orders.replace(join(node, 'data'), other)
  mkdirSync(part, { recursive: true })
  moveSSTable(orders, 'oa-2-', part)
  moveSSTable(orders, 'oa-2-')
  mkdirSync(join(part, 'snapshots', 'early'), { recursive: true })
  moveSSTable(join(orders, 'snapshots', 'early'), 'oa-1-', join(part, 'snapshots', 'early'))
  moveSSTable(join(orders, 'snapshots', 'early'), 'oa-1-')
  symlinkSync(other, join(node, 'data2'), 'junction')
  symlinkSync(node, join(node, 'data', 'loop'), 'junction')
  mkdirSync(join(node, 'commitlog'))
  writeFileSync(join(node, 'commitlog', 'CommitLog-7-1.log'), '')

  expect(tablesOf(await preview(node))).toEqual(SHOP)
  for (const path of [node, orders])
    expect((await preview(path)).warnings).toEqual(
      containing(`The commit log in ${join(node, 'commitlog')} is not read`),
    )
  expect(tablesOf(await preview(node, { snapshot: 'early' }))).toEqual(['shop.orders 1'])
  expect(tablesOf(await preview(orders, { snapshot: 'early' }))).toEqual(containing('oa-1-big-Data.db is missing'))
})

test("several nodes' snapshots in one folder are one table, and one node's file does not stand in for another's", async () => {
  const { preview } = await importer()
  const nodes = dirname(copyOf('books', 'one'))
  renameSync(copyOf('books'), join(nodes, 'two'))
  expect(tablesOf(await preview(nodes))).toEqual(['library.books 4'])
  moveSSTable(join(nodes, 'two'), 'nb-1-')
  expect(tablesOf(await preview(nodes))).toEqual(containing(`${join(nodes, 'two', 'nb-1-big-Data.db')} is missing`))
})

test('a request that cannot be met loads nothing', async () => {
  const source = copyOf('books')
  const { run, db } = await importer({}, join(source, 'sibyl'))
  const refusal = async (paths: string[], more = {}) => {
    const { plan, tables } = await run(paths, more)
    expect([tables, db.schema.keyspaces]).toEqual([[], []])
    return plan.problems
  }
  const [books, node] = [fixture('books'), fixture('node')]
  expect(await refusal([source])).toEqual(containing('lies within'))
  expect(await refusal([books, node], { into: 'one' })).toEqual(containing('these are of library and shop'))
  expect(await refusal([books], { into: 'system' })).toEqual(containing('not user-modifiable'))
  expect(await refusal([books], { tables: [{ keyspace: 'library', name: 'Books' }] })).toEqual(
    containing('No table library."Books"'),
  )
  expect(await refusal([books], { schemaFile: join(books, 'absent.cql') })).toEqual(
    containing('absent.cql cannot be read'),
  )
})

test('snapshots that were copied without their table are not mixed, unless each is named', async () => {
  const { preview } = await importer()
  const snapshots = dirname(copyOf('books', 'snapshots/monday'))
  const [monday, tuesday] = ['monday', 'tuesday'].map((name) => join(snapshots, name))
  cpSync(monday, tuesday, { recursive: true })
  moveSSTable(tuesday, 'nb-2-')
  writeFileSync(join(tuesday, 'manifest.json'), '{"files": ["nb-1-big-Data.db"], "created_at": "2030-01-02T00:00:00Z"}')
  for (const path of [snapshots, dirname(snapshots)]) {
    const plan = await preview(path)
    expect(plan.snapshots).toEqual(['monday', 'tuesday'])
    expect(plan.tables[0].problems).toEqual(containing('Choose one of them'))
    expect(tablesOf(await preview(path, { snapshot: 'tuesday' }))).toEqual(['library.books 1'])
  }
  expect((await preview([monday, tuesday])).tables).toMatchObject([
    { sstables: 3, problems: [], warnings: containing('are of different times') },
  ])
  const orders = fixture('node/data/shop/orders-')
  expect((await preview([orders, join(orders, 'snapshots', 'early')])).tables[0].warnings).toEqual(
    containing('are of different times'),
  )
})

test('a node whose snapshot is not read is named', async () => {
  const { preview } = await importer()
  const table = 'library/books-26702e0062b411f595020f9ca5405341'
  const [first, second] = ['1', '2'].map((tag) => dirname(dirname(copyOf('books', `${table}/snapshots/${tag}`))))
  expect((await preview([first, second], { snapshot: '1' })).leftOut).toEqual([
    { name: second, reason: 'It has no snapshot 1, only 2.' },
  ])
  expect((await preview([fixture('books'), second])).tables[0].warnings).toEqual(containing(`${second} adds no rows`))
})

test('an SSTable that was packed or renamed fails its table, and what macOS adds does not', async () => {
  const { preview } = await importer()
  const problemsWith = async (rename: (name: string) => string, keeps = false) => {
    const node = copyOf('node')
    const visits = within(node, 'data/shop/visits-')
    for (const name of readdirSync(visits).filter((one) => one.startsWith('oa-2-')))
      (keeps ? cpSync : renameSync)(join(visits, name), join(visits, rename(name)))
    return (await preview(visits)).tables[0].problems
  }
  const misnamed = containing('is not named as Cassandra names')
  expect(await problemsWith((name) => `${name}.gz`)).toEqual(misnamed)
  expect(await problemsWith((name) => `node2_${name}`)).toEqual(misnamed)
  expect(await problemsWith((name) => name.replace('.', ' (1).'), true)).toEqual(misnamed)
  expect(await problemsWith((name) => `${name}.md5`, true)).toEqual([])
  expect(await problemsWith((name) => `._${name}`, true)).toEqual([])
})

test('a link under any name stands for its keyspace or table, and one that leads nowhere is named', async () => {
  const { preview } = await importer()
  const links = scratchFolder()
  symlinkSync(fixture('node/data/shop'), join(links, 'keyspace'), 'junction')
  symlinkSync(fixture('node/data/shop/visits-'), join(links, 'table'), 'junction')
  symlinkSync(join(links, 'unmounted'), join(links, 'node2'), 'junction')
  expect(tablesOf(await preview(join(links, 'keyspace')))).toEqual(SHOP)
  expect(tablesOf(await preview(join(links, 'table')))).toEqual(['shop.visits 2'])
  const all = await preview(links)
  expect(tablesOf(all)).toEqual(SHOP)
  expect(all.leftOut.map(({ name }) => name)).toContain(join(links, 'node2'))
})

test('a keyspace may be named snapshots', async () => {
  const { preview } = await importer()
  const folder = copyOf('node/data/shop/visits-', 'snapshots/visits-0123456789abcdef0123456789abcdef')
  const given = schemaFile('CREATE TABLE visits (page text PRIMARY KEY, hits counter, bytes counter)')
  expect((await preview(dirname(folder), { schemaFile: given })).tables).toMatchObject([
    { keyspace: 'snapshots', name: 'visits', sstables: 2, problems: [], warnings: [] },
  ])
})

test('a folder that may not be read stops the import, unless it can hold no table', async () => {
  const node = copyOf('node')
  const closed = ['commitlog', 'hints', 'lost+found', 'data2']
  const list = (path: string) => {
    if (path.startsWith(node) && closed.includes(basename(path))) throw systemError('EACCES', 'scandir', path)
    return UNSYNCED.list(path)
  }
  const { preview } = await importer({ files: { ...UNSYNCED, list } })
  for (const name of closed.slice(0, 3)) mkdirSync(join(node, name))
  expect(await preview(node)).toMatchObject({ problems: [], warnings: containing('The commit log in') })
  for (const path of ['data/hints', 'data2']) mkdirSync(join(node, path))
  expect((await preview(node)).problems).toEqual(containing('hints cannot be read', 'data2 cannot be read'))
})
