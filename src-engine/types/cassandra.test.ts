import { describe, expect, test } from 'vitest'
import { ByteWriter, compareBytes, encodeConstant, murmur3, typeOf, validate } from '.'
import { fromHex, toHex } from './bytes'
import answers from './testdata/cassandra.json'

const CONSTANT_KINDS = [
  [/^'/, 'string'],
  [/^-?\d+$/, 'integer'],
  [/^0x/i, 'hex'],
  [/^(true|false)$/i, 'boolean'],
  [/^\w{8}-\w{4}-/, 'uuid'],
  [/^-?([\d.]+(e[+-]?\d+)?|NaN|Infinity)$/i, 'float'],
  [/./, 'duration'],
]

function constant(name, cql) {
  const [, kind] = CONSTANT_KINDS.find(([pattern]) => pattern.test(cql))
  const text = kind === 'string' ? cql.slice(1, -1).replaceAll("''", "'") : cql
  return encodeConstant(typeOf({ kind: name }), kind, text, `c_${name}`)
}

function ordered(type, bytes) {
  const out = new ByteWriter()
  type.writeOrdered(bytes, 0, bytes.length, out)
  return out.take()
}

describe('constants', () => {
  // Cassandra drops the era, and so names another year.
  const ownJson = {
    "timestamp '0000-01-01'": '"0000-01-01 00:00:00.000Z"',
    'timestamp -9223372036854775808': '"-292275055-05-16 16:47:04.192Z"',
  }

  test.each(answers.accepted)('%s takes %j', (name, cql, hex, json) => {
    const bytes = constant(name, cql)
    expect(toHex(bytes)).toBe(hex)
    expect(typeOf({ kind: name }).json(bytes)).toBe(ownJson[`${name} ${cql}`] ?? json)
  })

  test.each(answers.refused)('%s refuses %j', (name, cql, message) => {
    const leaksJava = /Exception/.test(message)
    const cause = leaksJava ? /range of a double|BigDecimal|Invalid ASCII character|number of nanoseconds/ : message
    expect(() => constant(name, cql)).toThrow(cause)
  })
})

// Cassandra stores these, and then fails to print them or prints nonsense.
const UNREADABLE = ['decimal 0x00000001', 'text 0xeda080', 'text 0xc080', 'text 0xf4908080', 'time 0xffffffffffffffff']

test.each(answers.blobs)('validates bytes as %s', (name, accepted, refused) => {
  const isValid = (blob) => {
    try {
      validate(typeOf({ kind: name }), fromHex(blob.slice(2)))
      return true
    } catch (error) {
      expect(error.code).toBe('invalid')
      return false
    }
  }
  const blobs = `${accepted} ${refused}`.trim().split(' ')
  const expected = accepted.split(' ').filter((blob) => !UNREADABLE.includes(`${name} ${blob}`))
  expect(blobs.filter(isValid)).toEqual(expected)
})

test.each(answers.orders)('orders %s', (name, ascending) => {
  const values = ascending
    .split(' ')
    .flatMap((equals, rank) => equals.split('=').map((blob) => ({ blob, rank })))
    .map((value) => ({ ...value, form: ordered(typeOf({ kind: name }), fromHex(value.blob.slice(2))) }))
  for (const a of values) {
    for (const b of values) {
      expect(Math.sign(compareBytes(a.form, b.form)), `${a.blob} ${b.blob}`).toBe(Math.sign(a.rank - b.rank))
    }
  }
})

function specOf(name) {
  const words = name.match(/\w+/g).filter((word) => word !== 'frozen')
  const next = () => {
    const kind = words.shift()
    if (kind === 'map') return { kind, key: next(), value: next(), frozen: true }
    return kind === 'list' || kind === 'set' ? { kind, element: next(), frozen: true } : { kind }
  }
  return next()
}

test.each(answers.collections)('sorts, orders and spells frozen<%s>', (name, ascending) => {
  const type = typeOf(specOf(name))
  expect(type.name).toBe(`frozen<${name}>`)
  const out = new ByteWriter()
  const values = ascending.toReversed().map(([cql]) => (type.parse(cql, out), out.take()))
  values.sort((a, b) => compareBytes(ordered(type, a), ordered(type, b)))
  expect(values.map((bytes) => type.json(bytes))).toEqual(ascending.map(([, json]) => json))
})

test.each(answers.tokens)('the token of 0x%s is %s', (hex, token) => {
  const padded = fromHex(`ff${hex}ff`)
  const out = new Int32Array(2)
  murmur3(padded, 1, padded.length - 1, out)
  expect((BigInt(out[0]) << 32n) | BigInt(out[1] >>> 0)).toBe(BigInt(token))
})
