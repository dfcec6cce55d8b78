// Every generator of CQL meets awkward names and values. What it writes must run, and mean exactly them.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { assert, expect, test } from 'vitest'
import { splitScript } from '../../src-engine/cql'
import type { Database } from '../../src-engine/query'
import { requireColumn, requireTable } from '../../src-engine/schema'
import { IndexDesigner, reviewDesign, searchCql } from '../../src-engine/schema/index-design'
import { CsvText } from '../../src-engine/types'
import { Checkpoint } from '../../src-main/cluster/copy/checkpoint'
import { Copy } from '../../src-main/cluster/copy/copy'
import { newColumn, type ColumnDesign } from '../../src-renderer/designers/model/columns'
import { NO_KEY, storedId } from '../../src-renderer/designers/model/key'
import { newKeyspace, reviewNewKeyspace } from '../../src-renderer/designers/model/keyspace-design'
import { isRunnable, scriptOf, type Review } from '../../src-renderer/designers/model/review'
import { reviewNewTable } from '../../src-renderer/designers/model/table-script'
import { reviewNewType } from '../../src-renderer/designers/model/type-design'
import { moveInViewKey, newView, reviewNewView } from '../../src-renderer/designers/model/view-design'
import { spellRows } from '../../src-renderer/results/copy-rows'
import { originOf } from '../../src-renderer/results/query-origin'
import { countRows, selectRows } from '../../src-renderer/schema/drafts'
import { compacting, flushing } from '../../src-renderer/storage/chores'
import { QUIET, testDirectory } from '../copy/directories'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { run } from './open-table'

const PIECES = [
  ...['"', '""', "'", "''", '$$', ';', '--', '//', '/*', '*/', '\n', '\\', ' ', '?', ':a', ',', ')', '.', '$&', '$1'],
  ...['A', 'é', '😀', '\u001b[2J', '\u202e', '<b>', '=1', '"; DROP TABLE t; --', "'); DROP TABLE t; --"],
]
const WORDS = [
  'select',
  'table',
  'Mixed',
  'true',
  'null',
  'token',
  '1st',
  '_',
  'json',
  'text',
  'key',
  'distinct',
  'p1d',
]
const hex = (text: string) => Buffer.from(text).toString('hex')
const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`

function awkward(random: Random, count: number) {
  const texts = new Set<string>()
  while (texts.size < count) {
    const pieces = Array.from({ length: random.integer(2, 5) }, () => random.pick(PIECES))
    texts.add(random.chance(0.2) ? random.pick(WORDS) : `x${pieces.join('')}y`)
  }
  return [...texts]
}

async function create(db: Database, review: Review) {
  expect(isRunnable(review), JSON.stringify(review)).toBe(true)
  expect(await run(db, scriptOf(review))).toHaveLength(review.steps.length)
}

const spelled = async (db: Database, cql: string) => (await db.executeSpelled(cql, [], { spelling: 'hex' })).rows

test.each([1, 2, 3, 4, 5, 6, 7, 8])('generated CQL keeps awkward names and values, seed %i', async (seed) => {
  const random = new Random(seed)
  const [keyspace, name, viewName, searched] = random.sample(WORDS, 4)
  const [k, c, v, u, type, field] = awkward(random, 7).filter((one) => one !== searched)
  const [key, place, value, other, comment] = awkward(random, 5)
  const source = await testDirectory()
  const { db } = source

  // The designers.
  await create(db, reviewNewKeyspace(db.schema, { ...newKeyspace(), name: keyspace }))
  await create(db, reviewNewType(db.schema, { keyspace, name: type, fields: [newColumn([], field)] }))
  const columns: ColumnDesign[] = []
  for (const one of [k, c, v, searched]) columns.push(newColumn(columns, one))
  columns.push(newColumn(columns, u, { kind: 'udt', keyspace: undefined, name: type, frozen: false }))
  const primary = { ...NO_KEY, partition: [columns[0].id], clustering: [columns[1].id] }
  await create(db, reviewNewTable(db.schema, { keyspace, name, columns, key: primary, options: { comment } }))
  const table = () => requireTable(db.schema, { keyspace, name }, undefined)
  const column = (wanted: string) => requireColumn(table(), wanted)
  expect(new Set(table().columns.map((one) => one.name))).toEqual(new Set([k, c, v, u, searched]))
  expect(column(u).type).toMatchObject({ name: type, fields: [{ name: field }] })
  expect(table().options.others.comment).toBe(comment)
  const view = moveInViewKey(newView(keyspace, table()), table(), storedId(table(), column(v)), 'clustering')
  const filters = { [storedId(table(), column(c))]: { operator: '=', value: place } as const }
  await create(db, reviewNewView(db.schema, { ...view, name: viewName, filters }))

  // The grid.
  const from = `${quoted(keyspace)}.${quoted(name)}`
  const edit = { keyspace, table: name, tableId: table().id }
  const cell = (of: string, text: string, was?: string) => ({
    column: of,
    type: 'text',
    value: hex(text),
    was: was ? hex(was) : null,
  })
  const cells = [cell(k, key), cell(c, place), cell(v, other), cell(searched, value)]
  await db.ask('applyChanges', { ...edit, changes: [{ kind: 'insert', key: [], cells }] })
  await db.execute(`UPDATE ${from} SET ${quoted(u)}.${quoted(field)} = ? WHERE ${quoted(k)} = ? AND ${quoted(c)} = ?`, [
    other,
    key,
    place,
  ])
  const changes = [{ kind: 'update', key: [hex(key), hex(place)], cells: [cell(v, value, other)] } as const]
  await run(db, (await db.ask('planChanges', { ...edit, changes })).cql)
  const rows = await spelled(db, `SELECT * FROM ${from}`)
  const stored = { [k]: key, [c]: place, [v]: value, [searched]: value, [u]: { [field]: other } }
  expect((await db.execute(`SELECT * FROM ${from}`)).rows).toEqual([stored])
  expect((await db.execute(`SELECT * FROM ${quoted(keyspace)}.${quoted(viewName)}`)).rows).toEqual([stored])

  // Drafts, chores, and rows that are copied as INSERT.
  const select = selectRows(table()).text
  expect(await spelled(db, select)).toEqual(rows)
  expect((await db.execute(countRows(table()).text)).rows).toEqual([{ count: 1n }])
  await run(db, `${flushing(table()).cql}; ${compacting(table()).cql}`)
  const shown = table().columns.map((one) => ({ name: one.name, type: '', spec: one.type }))
  const inserts = spellRows('INSERT', shown, rows, originOf({ cql: select }, shown, db.schema)).text
  await run(db, `TRUNCATE ${from}; ${inserts}`)
  expect(await spelled(db, select)).toEqual(rows)

  // Alternatives, and the fixes of a plan.
  const query = `SELECT * FROM ${from} WHERE ${quoted(v)} = '${value.replaceAll("'", "''")}' ALLOW FILTERING`
  const alternatives = await db.alternatives(query)
  const copy = alternatives.find(({ kind }) => kind === 'table')
  assert(copy?.backfill && copy.upkeep)
  for (const { statements, query: next } of alternatives) {
    for (const cql of [...statements, next]) expect(splitScript(cql), cql).toHaveLength(1)
  }
  for (const script of [copy.backfill, copy.upkeep]) {
    const verbs = splitScript(script).map(({ text }) => /^\w+/.exec(text)?.[0])
    expect(
      verbs.filter((verb) => !['SELECT', 'INSERT', 'BEGIN'].includes(verb ?? '')),
      script,
    ).toEqual([])
  }
  await db.applyAlternative(query, copy.id)
  expect((await db.execute(copy.query)).rows).toEqual([stored])

  // The wizard. Only a legacy index takes a column of any name.
  for (const [indexed, wishes] of [
    [v, { kind: 'legacy' }],
    [searched, { kind: 'sasi', goal: 'item', delimiter: "'" }],
  ] as const) {
    const at = { schema: db.schema, table: table(), column: column(indexed), sasiEnabled: true }
    const design = new IndexDesigner(at).settle(wishes)
    assert(design, indexed)
    const { create: cql, index } = reviewDesign(at, design, '')
    await db.ask('buildIndex', { cql })
    expect(table().indexes.at(-1)).toMatchObject({ columnId: at.column.id, kind: wishes.kind, options: index.options })
    const search =
      indexed === v
        ? searchCql(at, index.target, { operator: 'eq', text: value })
        : await db.ask('findSampleQuery', { cql, goal: design.goal })
    expect(await spelled(db, search ?? '')).toEqual(rows)
  }

  // The schema script, and a push.
  const script = (of: Database) => of.ask('schemaScript', { defaults: true, internals: false })
  const { cql } = await script(db)
  expect((await script((await testDirectory(cql)).db)).cql).toBe(cql)
  const target = await testDirectory()
  const sides = {
    source: source.side,
    target: target.side,
    checkpointOf: (id: string) => Checkpoint.load(db.directory, id),
  }
  expect((await (await Copy.plan({ direction: 'push', ...sides }, { keyspace }, QUIET)).run()).skipped).toEqual([])
  expect(await spelled(target.db, select)).toEqual(rows)

  // An import.
  const path = join(scratchFolder(), 'rows.csv')
  const header = ['a', 'b'].map((one) => ({ name: one, type: 'text' }))
  writeFileSync(path, new CsvText(header, { guard: false }).records([[`k${key}`, `v${value}`]]))
  const fields = [
    { field: 'a', column: k },
    { field: 'b', column: v },
  ]
  const request = { path, keyspace, table: 'Imported', fields, options: { header: true, delimiter: ',' } }
  expect(await db.ask('importFile', request)).toMatchObject({ imported: true })
  const imported = await db.execute(`SELECT ${quoted(k)}, ${quoted(v)} FROM ${quoted(keyspace)}."Imported"`)
  expect(imported.rows).toEqual([{ [k]: `k${key}`, [v]: `v${value}` }])
})
