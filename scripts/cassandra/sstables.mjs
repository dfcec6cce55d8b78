// `npm run test:sstables`: starts the nodes whose files test/sstables reads.
import { parseArgs } from 'node:util'
import { tool } from '../set-up.mjs'
import { startCassandra } from './node.mjs'

const SETTINGS = {
  // By default a flush packs with LZ4, whatever the table says.
  flush_compression: 'table',
  // A deleted counter would go on from its cached value.
  counter_cache_size: '0MiB',
}

export async function testSSTables(args) {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: '1' },
      tables: { type: 'string', default: '7' },
      'java-11': { type: 'string' },
      record: { type: 'boolean', default: false },
    },
  })
  const [seed, tables] = ['seed', 'tables'].map((name) => {
    if (!/^\d+$/.test(values[name])) throw new Error(`--${name} takes a whole number, not ${values[name]}`)
    return Number(values[name])
  })
  const java11 = values['java-11']
  const kinds = [
    { name: 'compatible', settings: { ...SETTINGS, storage_compatibility_mode: 'CASSANDRA_4' } },
    {
      name: 'current',
      settings: { ...SETTINGS, storage_compatibility_mode: 'NONE', uuid_sstable_identifiers_enabled: !values.record },
    },
    // The setting that is left out came with 5.0.
    ...(java11 ? [{ name: 'four', java11, settings: { ...SETTINGS, concurrent_index_builders: undefined } }] : []),
  ]
  const nodes = await Promise.all(kinds.map(async (kind) => ({ name: kind.name, ...(await startCassandra(kind)) })))
  process.env.SIBYL_SSTABLES = JSON.stringify({ seed, tables, nodes })
  await tool(
    'vitest',
    'run',
    '--config',
    'test/sstables/vitest.config.mts',
    values.record ? 'record.test' : 'random.test',
  )
  for (const node of nodes) node.stop()
}
