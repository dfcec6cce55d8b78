import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ByteWriter, compareBytes, encodeConstant, murmur3, packCollection, SCALAR_KINDS, typeOf } from '.'
import { fromJson, NULL_PART, packFields, unpackCollection, validate } from '.'
import { fromHex, toHex } from './bytes'
import { DAY_MILLIS, spellEpochDay, toEpochDay } from './calendar'

const RUNS = { seed: 20, numRuns: 300 }
const scalar = (kind) => typeOf({ kind })
const list = (kind) => ({ kind: 'list', element: { kind }, frozen: true })
const set = (kind) => ({ kind: 'set', element: { kind }, frozen: true })
const map = (kind, value) => ({ kind: 'map', key: { kind }, value, frozen: true })
const tuple = (...kinds) => ({ kind: 'tuple', elements: kinds.map((kind) => ({ kind })) })
const vector = (element, dimension) => ({ kind: 'vector', element, dimension })
const userType = (fields) => ({
  kind: 'udt',
  keyspace: 'ks',
  name: 'u',
  frozen: true,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
})

function written(write) {
  const out = new ByteWriter(1)
  write(out)
  return out.take()
}
const encoded = (type, value) => written((out) => type.encode(value, out))
const parsed = (type, text) => written((out) => type.parse(text, out))
const decoded = (type, bytes) => type.decode(Uint8Array.of(0xff, ...bytes, 0xff), 1, bytes.length + 1)
const ordered = (type, bytes) =>
  written((out) => type.writeOrdered(Uint8Array.of(0xff, ...bytes, 0xff), 1, bytes.length + 1, out))

const natural = (a, b) => (a < b ? -1 : a > b ? 1 : 0)
const floating = (a, b) =>
  natural(Number.isNaN(a), Number.isNaN(b)) || natural(a, b) || natural(Object.is(b, -0), Object.is(a, -0))
const byCodePoint = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))
const scaled = (text) => BigInt(text.split('e')[0]) * 10n ** BigInt(20 + Number(text.split('e')[1]))
const inSequence = (a, b) =>
  a.map((x, at) => (at < b.length ? natural(x, b[at]) : 0)).find(Boolean) ?? a.length - b.length

const long = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'\0\x01a\'"\\,:[]{} ') }))
const decimal = fc.tuple(fc.bigInt(-1000n, 1000n), fc.integer({ min: -20, max: 20 })).map((parts) => parts.join('e'))
const small = fc.option(fc.integer({ min: -1, max: 1 }))
const nullsFirst = (values) => values.map((value) => value ?? -Infinity)
const sign = fc.constantFrom('', '-')
const day = fc.integer({ min: -(2 ** 31), max: 2 ** 31 - 1 }).map(spellEpochDay)

/** A type, its values, whether they come back from `decode` as they went in, and their order if it is simple. */
const CASES = [
  [scalar('tinyint'), fc.integer({ min: -128, max: 127 }), true, natural],
  [scalar('smallint'), fc.integer({ min: -32768, max: 32767 }), true, natural],
  [scalar('int'), fc.integer(), true, natural],
  [scalar('bigint'), long, true, natural],
  [scalar('counter'), long, true, natural],
  [scalar('varint'), fc.oneof(fc.bigInt(), fc.bigInt(-70000n, 70000n)), true, natural],
  [scalar('decimal'), decimal, false, (a, b) => natural(scaled(a), scaled(b))],
  [scalar('float'), fc.float(), true, floating],
  [scalar('double'), fc.double(), true, floating],
  [scalar('boolean'), fc.boolean(), true, natural],
  [scalar('text'), text, true, byCodePoint],
  [scalar('ascii'), fc.string({ unit: 'binary-ascii' }), true, natural],
  [scalar('blob'), fc.uint8Array({ max: 2 }), true, Buffer.compare],
  [scalar('timestamp'), fc.date({ noInvalidDate: true }), true, natural],
  [scalar('timestamp'), fc.integer({ min: -6e13, max: 2e14 }), false, natural],
  [scalar('timestamp'), long, false, natural],
  [scalar('date'), day, true],
  [scalar('time'), fc.integer({ min: 0, max: 86_399_999_999_999 }), false, natural],
  [scalar('uuid'), fc.uuid(), true],
  [scalar('timeuuid'), fc.uuid({ version: 1 }), true],
  [scalar('inet'), fc.oneof(fc.ipV4(), fc.ipV6()), false],
  [
    scalar('inet'),
    fc.array(fc.constantFrom(0, 0, 0x10), { minLength: 8, maxLength: 8 }).map((g) => g.join(':')),
    false,
  ],
  [
    scalar('duration'),
    fc.tuple(sign, fc.nat(), fc.nat(), fc.bigInt(0n, 2n ** 63n - 1n)).map(([s, m, d, n]) => `${s}${m}mo${d}d${n}ns`),
    false,
  ],
  [typeOf(tuple('int', 'int')), fc.tuple(small, small), true, (a, b) => inSequence(nullsFirst(a), nullsFirst(b))],
  [typeOf(tuple('text', 'text')), fc.tuple(fc.option(text), fc.option(text)), true],
  [
    typeOf(vector({ kind: 'float' }, 2)),
    fc.tuple(fc.float(), fc.float()),
    true,
    (a, b) => floating(a[0], b[0]) || floating(a[1], b[1]),
  ],
  [
    typeOf(vector({ kind: 'text' }, 2)),
    fc.tuple(
      text,
      fc.nat(300).map((length) => 'a'.repeat(length)),
    ),
    true,
  ],
  [
    typeOf(userType({ null: list('text'), 'A "b\\': vector(tuple('text', 'int'), 1), a: { kind: 'text' } })),
    fc.record({
      null: fc.option(fc.array(text)),
      'A "b\\': fc.option(fc.tuple(fc.tuple(text, small))),
      a: fc.option(text),
    }),
    true,
  ],
  [typeOf(list('int')), fc.array(fc.integer({ min: -1, max: 1 })), true, inSequence],
  [typeOf(set('text')), fc.array(text).map((values) => new Set(values)), true],
  [typeOf(map('text', list('text'))), fc.array(fc.tuple(text, fc.array(text))).map((pairs) => new Map(pairs)), true],
  [
    typeOf(map('time', set('decimal'))),
    fc.array(fc.tuple(fc.nat(), fc.array(decimal))).map((pairs) => new Map(pairs)),
    false,
  ],
].map(([type, values, exact, compare]) => ({ name: type.name, type, values, exact, compare }))

describe.each(CASES)('$name', ({ type, values, exact, compare }) => {
  test('keeps a value through bytes, the library and text', async () => {
    const property = fc.property(values, (value) => {
      const bytes = encoded(type, value)
      validate(type, bytes)
      if (exact) expect(decoded(type, bytes)).toEqual(value)
      expect(encoded(type, decoded(type, bytes))).toEqual(bytes)
      expect(parsed(type, type.format(bytes))).toEqual(bytes)
      JSON.parse(type.json(bytes))
    })
    await fc.assert(property, RUNS)
  })

  test('has ordered forms that sort as the values do, none a prefix of another', async () => {
    const property = fc.property(values, values, (a, b) => {
      const [first, second, empty] = [encoded(type, a), encoded(type, b), []].map((bytes) => ordered(type, bytes))
      if (compare) expect(natural(compareBytes(first, second), 0)).toBe(natural(compare(a, b), 0))
      expect(compareBytes(empty, first)).toBeLessThanOrEqual(0)
      for (const other of [second, empty]) {
        expect(toHex(first).startsWith(toHex(other))).toBe(toHex(first) === toHex(other))
      }
    })
    await fc.assert(property, RUNS)
  })
})

test.each(SCALAR_KINDS)('%s reads any bytes that it validates, and the zero-length value', async (kind) => {
  const type = scalar(kind)
  const read = (bytes) => [decoded(type, bytes), type.format(bytes), type.literal(bytes), JSON.parse(type.json(bytes))]
  const [value] = read(new Uint8Array())
  expect(value).toEqual({ text: '', ascii: '', blob: new Uint8Array() }[kind] ?? null)
  const property = fc.property(fc.uint8Array({ maxLength: 16, size: 'max' }), (bytes) => {
    try {
      validate(type, bytes)
    } catch (error) {
      return error.code === 'invalid'
    }
    read(bytes)
    return ordered(type, bytes).length > 0
  })
  await fc.assert(property, RUNS)
})

test('ordered forms are compact', () => {
  const length = (kind, value) => ordered(scalar(kind), encoded(scalar(kind), value)).length
  expect([length('int', 0), length('bigint', -1), length('timestamp', 5), length('text', 'abc')]).toEqual([4, 8, 8, 4])
  expect(length('int', -(2 ** 31))).toBe(5)
})

test.each([
  ['int', 1.5],
  ['int', 2 ** 31],
  ['int', '1'],
  ['bigint', 2 ** 53],
  ['bigint', 2n ** 63n],
  ['varint', 1e21],
  ['decimal', NaN],
  ['decimal', 1e21],
  ['float', 1e39],
  ['double', 2n ** 53n + 1n],
  ['text', 'a\ud800'],
  ['text', 1],
  ['ascii', 'é'],
  ['blob', '0x00'],
  ['boolean', 1],
  ['timestamp', new Date(NaN)],
  ['timestamp', 0.5],
  ['date', new Date(1)],
  ['time', -1],
])('%s refuses to encode %s', (kind, value) => {
  expect(() => encoded(scalar(kind), value)).toThrow(expect.objectContaining({ code: 'invalid' }))
})

test.each([
  ['int', ''],
  ['double', ''],
  ['double', '0x10'],
  ['double', '1e999'],
  ['float', '1e-50'],
  ['timestamp', '2021-02-30 00:00:00'],
  ['timestamp', '01-02-03 00:00'],
  ['timestamp', '2020-01-02 03:04 CST'],
  ['date', '20240131'],
  ['time', '1230'],
  ['inet', '1.2.3'],
  ['inet', 'localhost'],
  ['blob', 'cafe'],
])('%s does not guess at the field %j', (kind, field) => {
  expect(() => parsed(scalar(kind), field)).toThrow(field)
})

test('a timestamp beyond Date comes back as its milliseconds', () => {
  const type = scalar('timestamp')
  expect(decoded(type, encoded(type, 8.64e15))).toEqual(new Date(8.64e15))
  expect(decoded(type, encoded(type, 8.64e15 + 1))).toBe(8_640_000_000_000_001n)
})

test('the calendar and ISO timestamps agree with Date', async () => {
  const property = fc.property(fc.integer({ min: -62e12, max: 253e12 }), (millis) => {
    const date = new Date(millis)
    const days = Math.floor(millis / DAY_MILLIS)
    expect(spellEpochDay(days)).toBe(date.toISOString().slice(0, 10))
    expect(toEpochDay(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate())).toBe(days)
    for (const spelling of [date.toISOString(), date.toISOString().slice(0, -1)]) {
      expect(decoded(scalar('timestamp'), parsed(scalar('timestamp'), spelling))).toEqual(date)
    }
  })
  await fc.assert(property, RUNS)
})

test('exponents are never expanded, and digits are limited', () => {
  const type = scalar('decimal')
  const huge = parsed(type, '1e2000000000')
  expect(type.format(huge)).toBe('1E+2000000000')
  expect(type.literal(huge)).toBe('blobAsDecimal(0x88ca6c0001)')
  expect(ordered(type, huge)).toEqual(ordered(type, parsed(type, '10e1999999999')))
  expect(type.format(parsed(type, '1e-2000000000'))).toBe('1E-2000000000')
  for (const kind of ['varint', 'decimal']) {
    expect(scalar(kind).format(parsed(scalar(kind), '9'.repeat(100_000)))).toBe('9'.repeat(100_000))
    expect(() => parsed(scalar(kind), '9'.repeat(100_001))).toThrow('at most 100000 digits')
  }
  for (const kind of SCALAR_KINDS.filter((name) => name !== 'text' && name !== 'ascii')) {
    expect(() => parsed(scalar(kind), `${'9'.repeat(1e6)}x`)).toThrow(/^.{1,200}$/)
  }
})

test('spells values for people and for CQL', () => {
  const spell = (kind, field) => ['format', 'literal'].map((how) => scalar(kind)[how](parsed(scalar(kind), field)))
  expect(spell('text', "it's")).toEqual(["it's", "'it''s'"])
  expect(spell('inet', '2001:DB8:0:0:1:0:0:1')).toEqual(['2001:db8::1:0:0:1', "'2001:db8::1:0:0:1'"])
  expect(spell('timestamp', '2020-01-02T03:04+01')).toEqual(['2020-01-02 02:04:00.000Z', "'2020-01-02 02:04:00.000Z'"])
  expect(spell('duration', 'PT90M')).toEqual(['1h30m', '1h30m'])
  expect(scalar('int').literal(new Uint8Array())).toBe('blobAsInt(0x)')
})

describe('collections', () => {
  test('are packed sorted, with the last value of a repeated key', () => {
    const spec = map('tinyint', { kind: 'blob' })
    const bytes = packCollection(spec, ['01', 'aa', 'ff', 'bb', '01', 'cc'].map(fromHex))
    expect(unpackCollection(spec, bytes).map((part) => toHex(part))).toEqual(['ff', 'bb', '01', 'cc'])
  })

  test('take arrays for sets and objects for maps, but no null', () => {
    const type = typeOf(map('int', set('text')))
    expect(type.literal(encoded(type, { 2: ['b', 'a', 'b'], 1: [] }))).toBe("{1: {}, 2: {'a', 'b'}}")
    expect(() => encoded(type, { 1: [null] })).toThrow('null is not supported inside collections')
  })

  test('parse JSON and unquoted text', () => {
    const type = typeOf(list('text'))
    expect(decoded(type, parsed(type, `["a\\n\\"", O'Neil , 'null']`))).toEqual(['a\n"', "O'Neil", 'null'])
  })

  test.each(['', 'a', '[a', '[a,]', "['a]", "['a'b]", '[null]', '[[a]', '{a}'])('refuse the text %j', (field) => {
    expect(() => parsed(typeOf(list('text')), field)).toThrow('Unable to make a list')
  })

  test.each(['00', '7fffffff', '00000001ffffffff', '000000010000000100', '0000000000'])(
    'refuse the bytes %s',
    (hex) => {
      expect(() => validate(typeOf(list('int')), fromHex(hex))).toThrow(expect.objectContaining({ code: 'invalid' }))
    },
  )

  test('take no constant', () => {
    expect(() => encodeConstant(typeOf(list('int')), 'integer', '1', 'c')).toThrow(
      'Invalid INTEGER constant (1) for "c" of type frozen<list<int>>',
    )
  })
})

test('the empty key has the least token', () => {
  const out = new Int32Array(2)
  murmur3(new Uint8Array(), 0, 0, out)
  expect([...out]).toEqual([-(2 ** 31), 0])
})

describe('tuples, user types and vectors', () => {
  const [int, string] = [{ kind: 'int' }, { kind: 'text' }]
  const point = typeOf(userType({ x: int, Y: string }))
  const floats = typeOf(vector({ kind: 'float' }, 2))

  test('a value keeps its ordered form, and reads with nulls, when its type gains a field', () => {
    const older = typeOf(userType({ x: int }))
    for (const x of [1, null]) {
      const bytes = encoded(older, { x })
      expect(ordered(point, bytes)).toEqual(ordered(older, bytes))
      expect(ordered(point, encoded(point, { x }))).toEqual(ordered(older, bytes))
      expect(decoded(point, bytes)).toEqual({ x, Y: null })
    }
  })

  test.each([
    [point, "{x: , Y: 'a, b'}", { x: null, Y: 'a, b' }],
    [point, '{"\\"Y\\"": "a", X: 1}', { x: 1, Y: 'a' }],
    [typeOf(tuple('int', 'text')), '(, smile :))', [null, 'smile :)']],
    [typeOf(tuple('int', 'text')), '[1, null]', [1, null]],
    [floats, '[1, 2.5]', [1, 2.5]],
  ])('read the CSV field %$', (type, field, value) => {
    expect(decoded(type, parsed(type, field))).toEqual(value)
  })

  test('have literals, and names, as in CQL', () => {
    expect(point.literal(encoded(point, { Y: "it's" }))).toBe(`{x: null, "Y": 'it''s'}`)
    expect(typeOf(tuple('int', 'int')).literal(packFields([encoded(scalar('int'), 1)]))).toBe('(1)')
    expect(typeOf(vector(tuple('int', 'text'), 3)).name).toBe('vector<frozen<tuple<int, text>>, 3>')
  })

  test('a Float32Array binds as a vector', () => {
    expect(toHex(encoded(floats, Float32Array.of(1, -2)))).toBe('3f800000c0000000')
  })

  test.each([
    [() => encoded(point, { y: 'a' }), "Unknown field 'y'"],
    [() => encoded(point, [1]), 'takes a plain object'],
    [() => encoded(floats, [1]), 'takes 2 elements, not 1'],
    [() => encoded(floats, [1, null]), 'null is not supported'],
    [() => parsed(point, '{x: 1, x: 2}'), 'given twice'],
    [() => parsed(typeOf(tuple('int')), '(1, 2)'), 'must have 1 elements, not 2'],
    [() => validate(floats, new Uint8Array(9)), 'extraneous'],
    [() => validate(typeOf(vector(string, 2)), Uint8Array.of(0)), 'Not enough bytes'],
    [() => validate(point, fromHex('0000000400')), 'Not enough bytes'],
    [() => validate(point, packFields([null, null, null])), 'remaining data'],
  ])('refuse bad input %$', (attempt, message) => {
    expect(attempt).toThrow(message)
  })
})

test('a result may have a null element, but a value may not', () => {
  const type = typeOf(list('int'))
  const bytes = packCollection(list('int'), [NULL_PART])
  expect([decoded(type, bytes), type.format(bytes), type.json(bytes)]).toEqual([[null], '[null]', '[null]'])
  expect(() => validate(type, bytes)).toThrow('null is not supported')
})

describe('fromJson', () => {
  test.each([
    ['bigint', '9007199254740993', 0],
    ['decimal', '0.1', 0],
    ['decimal', '1.50', 1],
    ['decimal', '0.12345678901234567890123', 1],
  ])('keeps the %s %s exact, with %i notes', (kind, json, count) => {
    const notes = new Set()
    expect(scalar(kind).format(fromJson(scalar(kind), json, notes))).toBe(json)
    expect(notes.size).toBe(count)
  })

  test('does not take digits or escapes in a string for anything else', async () => {
    const property = fc.property(fc.array(text), (values) => {
      const type = typeOf(list('text'))
      expect(decoded(type, fromJson(type, JSON.stringify(values)))).toEqual(values)
    })
    await fc.assert(property, RUNS)
  })

  test.each(['1 2', '['.repeat(2000) + ']'.repeat(2000)])('refuses bad text %$', (json) => {
    expect(() => fromJson(scalar('int'), json)).toThrow('Could not decode JSON string')
  })
})

test.each([
  ['float', 2 ** 31, '2.14748365E9'],
  ['float', -1e10, '-1.0E10'],
  ['double', 2 ** 62, '4.6116860184273879E18'],
])('the whole %s %d has the digits that Java 17 gives it', (kind, value, spelling) => {
  expect(scalar(kind).format(encoded(scalar(kind), value))).toBe(spelling)
})
