import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CASSANDRA_FILES } from '../support/cassandra-files'
import { books, broad, createKeyspace, kinds, NESTED, SHOP } from './samples'
import { WritingNode } from './writing-node'

const SETS = {
  nb: { folder: 'nb', compressions: ['LZ4', 'Snappy', 'none'] },
  oa: { folder: 'oa', compressions: ['Deflate', 'Zstd', 'raw'] },
  da: { folder: 'da', compressions: ['Noop', 'none', 'LZ4'] },
  'nb of 4.1': { folder: 'four', compressions: ['Zstd', 'none', 'LZ4'] },
}

/** Copies the folder's files, without the folders that are empty, which git would lose. */
function keep(from: string, to: string) {
  const files = readdirSync(from, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  for (const { parentPath, name } of files) {
    cpSync(join(parentPath, name), join(CASSANDRA_FILES, to, parentPath.slice(from.length), name))
  }
}

async function keepAnswers(node: WritingNode, set: string, queries: string[]) {
  const lines = [JSON.stringify({ now: node.now })]
  for (const cql of queries) {
    const { rows } = await node.must(cql)
    expect(rows.length).toBeGreaterThan(0)
    lines.push(JSON.stringify({ cql }), ...rows.map((row) => JSON.stringify(row)))
  }
  writeFileSync(join(CASSANDRA_FILES, `${set}.jsonl`), `${lines.join('\n')}\n`)
}

async function keepSnapshot(node: WritingNode, set: string, keyspace: string, table: string) {
  rmSync(join(CASSANDRA_FILES, set), { recursive: true, force: true })
  keep(await node.snapshot(keyspace, table, set), set)
  await keepAnswers(node, set, [await node.everything(keyspace, table)])
}

async function keepNode(node: WritingNode) {
  await node.selectFormat('oa')
  await node.must('DROP KEYSPACE ks', createKeyspace('shop'), 'USE shop', ...SHOP.schema, ...broad(), ...SHOP.early)
  await node.snapshot('shop', 'orders', 'early')
  await node.must('FLUSH', ...SHOP.late)
  await node.control('backups', { enabled: true })
  await node.must('FLUSH visits')
  await node.control('backups', { enabled: false })
  await node.must('FLUSH', 'COMPACT orders_by_item')
  await node.control('flush', { keyspace: 'system', table: 'built_views' })
  await node.settle(true)

  rmSync(join(CASSANDRA_FILES, 'node'), { recursive: true, force: true })
  for (const keyspace of ['shop', 'system_schema']) keep(join(node.data, keyspace), join('node', 'data', keyspace))
  const views = await node.folderOf('system', 'built_views')
  keep(views, join('node', 'data', views.slice(node.data.length)))
  const tables = await Promise.all(['orders', 'visits', 'broad'].map((name) => node.everything('shop', name)))
  const derived = ["orders WHERE status = 'open'", 'orders WHERE total > 10', 'orders_by_item']
  await keepAnswers(node, 'node', [...tables, ...derived.map((from) => `SELECT * FROM shop.${from}`)])
}

test('Cassandra writes the files that are committed', async () => {
  for (const node of await WritingNode.connectAll()) {
    for (const format of node.formats) {
      const { folder, compressions } = SETS[format]
      await node.reset()
      await node.selectFormat(format)
      await node.must(...kinds(compressions, { hasVectors: !node.isFour, passes2038: node.name === 'current' }))
      await keepSnapshot(node, folder, 'ks', 'kinds')
    }
    if (node.name === 'current') await keepNode(node)
    if (node.name === 'compatible') {
      await node.must(createKeyspace('library'), 'USE library', ...books())
      await keepSnapshot(node, 'books', 'library', 'books')
      await node.must(createKeyspace('travel'), 'USE travel', ...NESTED)
      await keepSnapshot(node, 'nested', 'travel', 'trips')
    }
    await node.close()
  }
})
