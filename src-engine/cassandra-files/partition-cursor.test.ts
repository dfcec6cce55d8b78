import { describe, expect, test } from 'vitest'
import { cassandraAnswers } from '../../test/support/cassandra-files'
import { SSTableInMemory, uint32s } from '../../test/support/sstable-in-memory'
import { typeName } from '../types'

const hex = (text: string) => Buffer.from(text).toString('hex')

describe.each([
  ['four', 'nb', ['Zstd', 'none', 'LZ4']],
  ['nb', 'nb', ['LZ4', 'Snappy', 'none']],
  ['oa', 'oa', ['Deflate', 'Zstd', 'LZ4']],
  ['da', 'da', ['Noop', 'none', 'LZ4']],
])('the files in %s', (set, version, compressions) => {
  const tables = [1, 2, 3].map((generation) => SSTableInMemory.load(set, generation))
  const [first, second, third] = tables.map((table) => table.items())
  const rowOf = (items, key: string, clustering: string) =>
    items.find((each) => each.item === 'row' && each.key === key && each.clustering.join() === clustering)
  const partsOf = ({ cells }, column: string) => cells.filter(({ name }) => name === column)

  test('the header tells what is in them', () => {
    const headers = tables.map((table) => table.open().header)
    expect(headers.map(({ compression }) => compression)).toEqual(compressions)
    expect(headers[0]).toMatchObject({
      version,
      partitioner: 'Murmur3Partitioner',
      partitionKey: [{ kind: 'text' }, { kind: 'int' }],
      clustering: [
        { type: { kind: 'int' }, descending: true },
        { type: { kind: 'text' }, descending: false },
      ],
      rows: 12,
      partitions: 5,
    })
    expect(headers[1]).toMatchObject({ oldestWrite: 1n - 2n ** 63n, newestWrite: 2n ** 63n - 2n })
    const columns = headers[0].columns.map(({ name, type, isStatic }) => [name, typeName(type), isStatic].join(' '))
    expect(columns.filter((line) => !/^a_(\w+) \1 false$/.test(line))).toEqual([
      'note text true',
      'marks set<int> true',
      'gone int false',
      'pair frozen<tuple<int, frozen<place>>> false',
      'trip frozen<list<frozen<place>>> false',
      'home place false',
      'scores map<text, int> false',
      'steps list<text> false',
    ])
    expect(columns).toHaveLength(27)
  })

  test('collections and user types have a cell for each part', () => {
    const [whole, changed] = [first, second].map((items) => rowOf(items, '"p1",0', '0,"x"'))
    expect(whole.cleared).toEqual(['home', 'scores', 'steps'])
    expect(partsOf(whole, 'steps').map(({ value }) => value)).toEqual([hex('a'), hex('b')])
    expect(changed).toMatchObject({ marker: undefined, cleared: [], isSimple: false })
    expect(partsOf(changed, 'home')).toMatchObject([{ path: '0001', value: '0000005b' }])
    expect(partsOf(changed, 'scores')).toMatchObject([{ path: hex('y'), value: null, ttl: 0 }])
    expect(second.filter(({ item }) => item === 'static')).toMatchObject([
      { key: '"p0",0', cells: [{ name: 'marks', path: '00000002', value: null }] },
    ])
  })

  test('an empty value is no null', () => {
    const row = rowOf(first, '"p0",0', '0,""')
    expect(row.isSimple).toBe(true)
    expect(partsOf(row, 'a_blob')).toMatchObject([{ value: '', path: null, ttl: 0, expiresAt: Infinity }])
  })

  test('times are exact to the ends of their range, and past 2038', () => {
    const [late, early, expiring] = second.filter(({ item, key }) => item === 'row' && key === '"timed",1')
    expect([early.cells[0].timestamp, late.marker.timestamp]).toEqual([1n - 2n ** 63n, 2n ** 63n - 2n])
    const ttl = version === 'nb' ? 5000 : 630_720_000
    const liveness = { ttl, expiresAt: Math.floor(expiring.marker.timestamp / 1e6) + ttl }
    expect(expiring).toMatchObject({ marker: liveness, cells: [liveness], isSimple: false })
    expect(liveness.expiresAt > 2 ** 31).toBe(version !== 'nb')
  })

  test('every kind of tombstone is there', () => {
    const deleted = third.filter(({ item, deletion }) => item !== 'range' && deletion)
    expect(deleted.map(({ item, key }) => `${item} ${key}`).sort()).toEqual(['partition "deleted",1', 'row "p0",0'])
    for (const { deletion } of deleted) expect(deletion.deletedAt).toBe(Math.floor(deletion.timestamp / 1e6))
    expect(partsOf(rowOf(third, '"p1",0', '3,"x"'), 'a_text')).toMatchObject([{ value: null }])

    const bound = ({ values, inclusive }) => `${values.map((value) => value[3])}${inclusive ? '' : ' excluded'}`
    const ranges = third.filter(({ item }) => item === 'range')
    expect(ranges.map(({ key, start, end }) => `${key}: ${bound(start)} to ${bound(end)}`).sort()).toEqual([
      '"p0",0:  to 10 excluded',
      '"p2",0: 4 excluded to 1 excluded',
      '"p2",0: 8 excluded to 4',
    ])
    const [newer, older] = ranges.filter(({ key }) => key === '"p2",0').map(({ deletion }) => deletion.timestamp)
    expect(newer - older).toBe(1000)
    expect(third.filter(({ isInRange }) => isInRange)).toMatchObject([{ clustering: ['5', '"after"'] }])
  })
})

test('a row has any of 70 columns, after 34 clustering values', () => {
  const rows = SSTableInMemory.load('node/data/shop/broad-', 1)
    .items()
    .filter(({ item }) => item === 'row')
    .sort((a, b) => a.key - b.key)
  const upTo = (length: number) => [...Array(length).keys()]
  const numbers = rows.map(({ cells }) => cells.map(({ value }) => parseInt(value, 16)).sort((a, b) => a - b))
  expect(numbers).toEqual([upTo(70), [0, 33, 69], upTo(69).slice(2)])
  rows.forEach(({ clustering, cells }, k) => {
    expect(clustering).toEqual(upTo(34).map((n) => (n % 11 === k ? '""' : `"${n}"`)))
    for (const { name, value } of cells) expect(name).toBe(`v${parseInt(value, 16)}`)
  })
})

test('a counter gives its total, and the shards by which it merges', () => {
  const [before, after] = [1, 2].map((generation) =>
    SSTableInMemory.load('node/data/shop/visits-', generation)
      .items()
      .find(({ item, key }) => item === 'row' && key === '"/"')
      .cells.find(({ name }) => name === 'hits'),
  )
  expect(before).toMatchObject({ value: '0000000000000003', shards: [{ kind: 'global', count: 3n }] })
  expect(after).toMatchObject({ value: '0000000000000002', shards: [{ id: before.shards[0].id, count: 2n }] })
  expect(after.shards[0].clock).toBeGreaterThan(before.shards[0].clock)
})

test('the chunks may end anywhere', () => {
  const table = SSTableInMemory.load('nb', 3)
  const whole = table.items()
  for (const chunkBytes of [1, 2, 16, 128]) {
    expect(table.withPlainData(table.components['Data.db'], chunkBytes).items()).toEqual(whole)
  }
})

test('a long file passes through a small buffer', () => {
  const table = SSTableInMemory.load('nb', 3)
  const copies = 3000
  const long = table.withPlainData(Buffer.concat(Array(copies).fill(table.components['Data.db'])), 1024)
  const counted = long.withStatistics(2, (part) => {
    part.writeUInt32BE(table.open().header.partitions * (copies - 1), 16)
    return part
  })
  const lengths = counted.map((item, { row }) => (item === 'row' ? row.cells.bytes.length : 0))
  expect(lengths).toHaveLength(table.items().length * copies)
  expect(lengths.reduce((a, b) => Math.max(a, b))).toBeLessThan(4096)
  expect(counted).toMatchObject({ openFiles: 0, longestRead: 8192 })
})

describe('what the committed files lack', () => {
  const bytes = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex')
  const vint = (value: number) => Buffer.concat([bytes('f0'), uint32s(value)])
  /** In place of the rows of `table`, as many partitions as it has. Each has one row, of `head` and `body`. */
  function withRows(table: SSTableInMemory, head: string, body: Buffer) {
    const { version, partitions } = table.open().header
    const start = bytes(`0001 61 ${version === 'nb' ? '7fffffff 8000000000000000' : '80'} ${head}`)
    const partition = Buffer.concat([start, vint(body.length + 1), bytes('00'), body, bytes('01')])
    return table.withPlainData(Buffer.concat(Array(partitions).fill(partition)))
  }
  const books = SSTableInMemory.load('books', 1)

  test('a null in the clustering, and a shadowable deletion', () => {
    const table = withRows(books, '90 02 02', bytes('05 00 07'))
    expect(table.items()[1]).toMatchObject({
      clustering: [null],
      deletion: { timestamp: books.open().header.oldestWrite + 5 },
    })
    expect(table.map((_, { row }) => row.isShadowable)[1]).toBe(true)
  })

  test('a counter with shards of each kind', () => {
    const shard = (n: number, count: string) =>
      `0${n}`.repeat(16) + `000000000000000${n} ${count.padStart(16, count[0])}`
    const counter = bytes(`fffe 8000 0002 ${shard(1, '05')} ${shard(2, 'fe')} ${shard(3, '010')}`)
    const body = Buffer.concat([bytes('01 00 00'), vint(counter.length), counter])
    const [cell] = withRows(SSTableInMemory.load('node/data/shop/visits-', 1), '00', body).items()[1].cells
    expect(cell).toMatchObject({ name: 'hits', value: '0000000000000013' })
    expect(cell.shards).toEqual([
      { id: '01'.repeat(16), clock: 1n, count: 5n, kind: 'global' },
      { id: '02'.repeat(16), clock: 2n, count: -2n, kind: 'remote' },
      { id: '03'.repeat(16), clock: 3n, count: 16n, kind: 'local' },
    ])
  })

  test('a row with too many cells is refused', () => {
    const body = Buffer.concat([bytes('00 03'), vint(1_000_001), Buffer.alloc(2_000_002, '0c00', 'hex')])
    expect(() => withRows(books, '04 00 00000001', body).items()).toThrow('has a row of over 1,000,000 cells')
  })
})

test("the rows of a snapshot are those of Cassandra's answer", () => {
  const [{ rows }] = cassandraAnswers('books').queries
  const titles = SSTableInMemory.load('books', 1)
    .items()
    .flatMap(({ cells = [] }) => cells.filter(({ name }) => name === 'title'))
    .map(({ value, timestamp }) => [JSON.stringify(Buffer.from(value, 'hex').toString()), String(timestamp)])
  expect(titles.filter(([title]) => title !== '"The Last Man"')).toEqual(rows.map((row) => row.slice(-4, -2)))
})
