import { crc32 } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { mutateBytes, overwriteBytes } from '../../test/support/mutate'
import { Random } from '../../test/support/random.mjs'
import { outcomeOf } from '../../test/support/recorded-answers'
import { SSTableInMemory, uint32s } from '../../test/support/sstable-in-memory'
import { parseSSTableName } from '.'

const load = SSTableInMemory.load
const outcome = (table: SSTableInMemory) => outcomeOf(() => table.map(() => {}))
const replaced = (bytes: Buffer, from: string, to: string) =>
  Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1')

test('names have a number or a UUID as their generation', () => {
  expect(parseSSTableName('da-3gqb_0qyk_2f1ps2h8wgcy0zk6ik-bti-SAI+aa+by-name+Meta.db')).toEqual({
    prefix: 'da-3gqb_0qyk_2f1ps2h8wgcy0zk6ik-bti-',
    version: 'da',
    generation: '3gqb_0qyk_2f1ps2h8wgcy0zk6ik',
    format: 'bti',
    component: 'SAI+aa+by-name+Meta.db',
  })
  expect(parseSSTableName('nb-12-big-Digest.crc32')).toMatchObject({ generation: '12', component: 'Digest.crc32' })
  const others = ['schema.cql', 'manifest.json', 'nb_txn_flush_1.log', '._nb-1-big-Data.db', 'nb-1-big-Data.db.tmp']
  expect(others.filter(parseSSTableName)).toEqual([])
})

test.each([
  ['me-1-big-', /me-1-big-Data.db is in the format "me" \(big\) of Cassandra 3.*upgradesstables/],
  ['la-1-big-', /Cassandra 2 or earlier/],
  ['shop-orders-ka-1-', /"ka" \(big\) of Cassandra 2 or earlier/],
  ['bb-1-bti-', /DataStax Enterprise/],
  ['pa-1-big-', /a later Cassandra/],
  ['ea-1-bti-', /a later Cassandra/],
])('%s is refused', (prefix, message) => {
  expect(outcome(load('nb', 1).with({}, prefix))).toEqual({ code: 'unsupported', text: expect.stringMatching(message) })
})

test("ScyllaDB's files are told from Cassandra's", () => {
  expect(outcome(load('nb', 1).with({ 'Scylla.db': Buffer.alloc(1) }, 'me-1-big-')).text).toMatch(/of ScyllaDB/)
})

test('na differs from nb in nothing that is read', () => {
  expect(load('nb', 3).with({}, 'na-3-big-').items()).toEqual(load('nb', 3).items())
})

test.each([
  ['Encrypt4Class', 'nb-1-big-CompressionInfo.db is of encrypted data, by Encrypt4Class, which is not supported'],
  ['XYZCompressor', 'nb-1-big-CompressionInfo.db names the compressor XYZCompressor, which is not supported'],
])('the compressor %s is refused', (name, message) => {
  const table = load('nb', 1)
  const info = replaced(table.components['CompressionInfo.db'], 'LZ4Compressor', name)
  expect(outcome(table.with({ 'CompressionInfo.db': info })).text).toContain(message)
})

test('a custom type is refused', () => {
  const table = load('nb', 1).withStatistics(3, (part) => replaced(part, 'marshal.InetAddress', 'marshal.GeoPolygons'))
  expect(outcome(table).text).toContain('nb-1-big-Statistics.db has the type GeoPolygonsType, which is not supported')
})

test('a missing component is named', () => {
  for (const table of [load('nb', 1), load('nb', 3), load('da', 1)]) {
    for (const component of Object.keys(table.components)) {
      const lacking = table.with({ [component]: undefined })
      if (/^(Data|Statistics|Digest|CompressionInfo|CRC)\./.test(component)) {
        expect(outcome(lacking).text).toContain(`${table.prefix}${component} is missing`)
      } else {
        expect([lacking.open().absent, lacking.items()]).toEqual([[table.prefix + component], table.items()])
      }
    }
  }
})

describe.each([
  ['LZ4', load('nb', 1)],
  ['Snappy', load('nb', 2)],
  ['none', load('nb', 3)],
  ['Deflate', load('oa', 1)],
  ['Zstd', load('oa', 2)],
  ['raw', load('oa', 3)],
  ['Noop', load('da', 1)],
])('with the compression %s', (_, table) => {
  const components = Object.keys(table.components).filter((name) => /^(Data|Stat|Digest|Compr|CRC)/.test(name))
  /** Every place in a short file. In a long one both ends, and a sample. */
  const placesIn = ({ length }: Buffer) =>
    [...Array(length).keys()].filter((at) => at < 60 || at >= length - 12 || at % Math.ceil(length / 40) === 0)

  test.each(components)('a cut in %s is noticed', (component) => {
    const bytes = table.components[component]
    for (const length of placesIn(bytes)) {
      const cut = table.with({ [component]: bytes.subarray(0, length) })
      expect(outcome(cut), `at ${length}`).toEqual({ code: 'corrupt', text: expect.stringContaining(component) })
      expect(cut.openFiles).toBe(0)
    }
  })

  test.each(components)('a flipped bit in %s is noticed, or changes nothing', (component) => {
    for (const at of placesIn(table.components[component])) {
      const bytes = Buffer.from(table.components[component])
      bytes[at] ^= 1 << (at % 8)
      const flipped = table.with({ [component]: bytes })
      const { code, text } = outcome(flipped)
      // This one has no checksum, and a limit in it that no chunk reaches.
      if (code === 'ok' && component === 'CompressionInfo.db') expect(flipped.items()).toEqual(table.items())
      else expect(text, `at ${at}`).toContain(component)
    }
  })
})

test('whole partitions cannot go missing behind valid checksums', () => {
  const table = load('nb', 3)
  const ends = table.map((_, { position }) => position)
  const second = table.map((item) => item).indexOf('partition', 1)
  const data = table.components['Data.db'].subarray(0, ends[second - 1] + 1)
  expect(outcome(table.withPlainData(data)).text).toContain('it has 1 partitions, and Statistics.db says 4')
})

describe('damage behind valid checksums gives rows or an error of ours, and no large read', () => {
  function fuzz(runs: number, damage: (random: Random) => SSTableInMemory) {
    const codes = new Set()
    for (let seed = 0; seed < runs * Number(process.env.SIBYL_FUZZ_FACTOR ?? 1); seed++) {
      const table = damage(new Random(seed))
      try {
        codes.add(outcome(table).code)
      } catch (cause) {
        throw new Error(`Seed ${seed} fails`, { cause })
      }
      expect(table.openFiles === 0 && table.longestRead <= 65_536, `seed ${seed}`).toBe(true)
    }
    expect([...codes].filter((code) => code !== 'unsupported').sort()).toEqual(['corrupt', 'ok'])
  }

  /** Data.db unpacked, which the cursor's buffer holds whole while a file is one chunk. */
  const unpacked = (table: SSTableInMemory) =>
    table.components['CRC.db']
      ? table.components['Data.db']
      : table.map((_, { row }) => Buffer.from(row.clustering.bytes))[0]
  const tables = [
    load('nb', 3),
    load('da', 2),
    ...['broad-', 'visits-'].map((name) => load(`node/data/shop/${name}`, 1)),
  ]

  test('in the rows', () => {
    const plain = tables.map(unpacked)
    tables.forEach((table, at) => expect(table.withPlainData(plain[at]).items()).toEqual(table.items()))
    fuzz(2000, (random) => {
      const at = random.integer(0, tables.length - 1)
      return tables[at].withPlainData(mutateBytes(random, plain[at], plain), random.pick([64, 4096]))
    })
  })

  test('in the header', () => {
    fuzz(1000, (random) =>
      random.pick(tables).withStatistics(random.pick([0, 2, 3, 3]), (part) => mutateBytes(random, part)),
    )
  })

  test('in a packed chunk', () => {
    const packed = [load('nb', 1), load('nb', 2), load('oa', 1), load('oa', 2)]
    fuzz(1000, (random) => {
      const table = random.pick(packed)
      const data = Buffer.from(table.components['Data.db'])
      const info = table.components['CompressionInfo.db']
      const end = info.readUInt32BE(info.length - 4) - 4
      const chunk = overwriteBytes(random, data.subarray(0, end))
      Buffer.concat([chunk, uint32s(crc32(chunk))]).copy(data)
      return table.with({ 'Data.db': data, 'Digest.crc32': Buffer.from(String(crc32(data))) })
    })
  })
})
