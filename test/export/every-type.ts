import { quoteName } from '../../src-engine/cql'
import { requireTable } from '../../src-engine/schema'
import {
  ByteWriter,
  packCollection,
  packFields,
  packVector,
  partSpecs,
  SCALAR_KINDS,
  typeOf,
} from '../../src-engine/types'
import type { TypeSpec } from '../../src-engine/types'
import { Random } from '../support/random.mjs'

export const USER_TYPES = [
  'CREATE TYPE point (x double, "Label: a, b" text, "null" timestamp)',
  'CREATE TYPE route (stops list<frozen<point>>, cost decimal, pair tuple<boolean, blob>)',
]

const COMPOSITES = [
  ...['list<text>', 'set<double>', 'map<text, int>', 'frozen<list<decimal>>', 'frozen<set<ascii>>'],
  ...['map<time, date>', 'map<timestamp, frozen<list<float>>>', 'map<frozen<list<text>>, duration>'],
  ...['map<double, inet>', 'frozen<map<frozen<point>, frozen<set<varint>>>>', 'list<boolean>', 'set<uuid>'],
  ...['tuple<text>', 'tuple<int, text, tuple<float, blob>>', 'point', 'frozen<route>'],
  ...['vector<float, 3>', 'vector<text, 2>'],
]

/** The columns of a table that has a static column, awkward names, and every type but the counter. */
export const EVERY_TYPE = `(
  id int, "=Key" text, shared text STATIC, "a,""b""; c" int,
  ${[...SCALAR_KINDS.filter((kind) => kind !== 'counter'), ...COMPOSITES].map((type, at) => `c${at} ${type}`).join(', ')},
  PRIMARY KEY (id, "=Key")
)`

const TEXTS = [
  ...['', ' ', ' a ', '\t', 'null', 'NULL', 'N/A', 'NaN', '\\N', '""', "''", '"', "'", '00501', '1,5', 'a;b', '#'],
  ...['=1+1', "'=1", "''+1", "'a", '-1', '@a', '\t=1', '\r=1', '\\', 'C:\\temp\\', '\\"', '\\n', '\0', 'a\0b'],
  ...['\r', '\n', '\r\n', 'a\r\nb\rc\n\nd', '\x01\x1a\x1b\x7f', 'blobAsText(0x)', '[1]', '{a: 1}', '0x00', '__proto__'],
  ...['\ufeff', '\ufeffa', '\u00a0', '\u0085\u2028', '\ufffd', '\uffff', 'é', 'e\u0301', '東京', '\u{1f600}'],
]
const FLOATS = ['0', '-0', 'NaN', 'Infinity', '-Infinity', '0.1', '1', '1e7', '16777217', '1e21', '1e-7', '123456.5']
const LONGS = ['0', '-1', '9007199254740993', '9223372036854775807', '-9223372036854775808']

/** In the text spelling. */
const HARD_VALUES: Record<string, string[]> = {
  text: TEXTS,
  ascii: TEXTS.filter((text) => Buffer.byteLength(text) === text.length),
  blob: ['0x', '0x00', '0xff0a0d22'],
  boolean: ['true', 'false'],
  tinyint: ['-128', '0', '127'],
  smallint: ['-32768', '32767'],
  int: ['-2147483648', '0', '2147483647'],
  bigint: LONGS,
  varint: [...LONGS, `-1${'0'.repeat(40)}`, '9'.repeat(400)],
  decimal: ['0', '0.00', '0E+3', '1.50', '-1.2E+3', '1E-7', '1E+400', '1.000', `0.${'1'.repeat(40)}`, '1E-2147483647'],
  float: [...FLOATS, '1.4e-45', '3.4028235e38', '7.038531e-26'],
  double: [...FLOATS, '5e-324', '1.7976931348623157e308', '0.30000000000000004', '9223372036854775807', '2e23'],
  timestamp: [
    ...[...LONGS, '0001-01-01', '-62135596800001', '0999-12-31 23:59:59.999', '1582-10-10', '1899-12-31 23:59:59.999'],
    ...['9999-12-31 23:59:59.999', '253402300800000', '8640000000000001', '2024-03-10 02:30:00.001'],
  ],
  date: ['-5877641-06-23', '-0001-12-31', '0000-01-01', '1582-10-10', '1899-12-31', '+10000-01-01', '+5881580-07-11'],
  time: ['00:00:00', '23:59:59.999999999', '12:00:00.000000001'],
  duration: ['0s', '-1ns', '1y2mo3d4h5m6s7ms8us9ns', '-2147483647mo2147483647d9223372036854775807ns'],
  inet: ['0.0.0.0', '::', '::1', '2001:db8::1:0:0:1', '192.0.2.1'],
  uuid: ['00000000-0000-0000-0000-000000000000', '12345678-1234-4234-8234-123456789e12'],
  timeuuid: ['50554d6e-29bb-11e5-b345-feff819cdc9f'],
}

const MAY_BE_EMPTY = 'boolean int bigint varint decimal float double timestamp inet uuid timeuuid'.split(' ')
const WIDTHS = { tinyint: 1, smallint: 2, int: 4, bigint: 8, float: 4, double: 8, timestamp: 8, date: 4, uuid: 16 }

function parsed(spec: TypeSpec, text: string) {
  const out = new ByteWriter()
  typeOf(spec).parse(text, out)
  return out.take()
}

/** Seeded values as bytes. `admits` leaves out the scalar values that a format is known not to hold. */
export class Values {
  private readonly random: Random

  constructor(
    seed: number,
    private readonly admits: (spec: TypeSpec, bytes: Uint8Array, nested: boolean) => boolean = () => true,
  ) {
    this.random = new Random(seed)
  }

  /** The first rows take the hard values in turn, and the later ones any value, or null. */
  forRow(spec: TypeSpec, row: number) {
    const hard = HARD_VALUES[spec.kind] ?? []
    const isEmpty = row === hard.length && MAY_BE_EMPTY.includes(spec.kind)
    const chosen = row < hard.length ? parsed(spec, hard[row]) : isEmpty ? new Uint8Array() : undefined
    if (chosen && this.admits(spec, chosen, false)) return chosen
    return this.random.chance(0.15) ? null : this.any(spec, false)
  }

  any(spec: TypeSpec, nested = true, mayBeEmpty = true): Uint8Array {
    const { random } = this
    if (spec.kind === 'vector') {
      const parts = Array.from({ length: spec.dimension }, () => this.any(spec.element, true, false))
      return packVector(spec, parts)
    }
    if (spec.kind === 'tuple' || spec.kind === 'udt') {
      return packFields(partSpecs(spec).map((part) => (random.chance(0.3) ? null : this.any(part))))
    }
    if (spec.kind === 'list' || spec.kind === 'set' || spec.kind === 'map') {
      const entries = Array.from({ length: random.integer(0, 3) }, () => partSpecs(spec).map((part) => this.any(part)))
      return packCollection(spec, entries.flat())
    }
    const isEmpty = mayBeEmpty && MAY_BE_EMPTY.includes(spec.kind) && random.chance(0.05)
    const bytes = isEmpty ? new Uint8Array() : this.scalar(spec)
    return this.admits(spec, bytes, nested) ? bytes : this.any(spec, nested, mayBeEmpty)
  }

  private scalar(spec: TypeSpec) {
    const { random } = this
    const { kind } = spec
    const hard = () => random.pick(HARD_VALUES[kind])
    const noise = (length: number) => Uint8Array.from({ length }, () => random.integer(0, 255))
    if (random.chance(0.3)) return parsed(spec, hard())
    if (kind === 'text' || kind === 'ascii') return parsed(spec, hard() + hard() + hard())
    if (kind === 'blob') return noise(random.integer(0, 9))
    if (kind === 'varint') return Uint8Array.of(random.integer(1, 254), ...noise(random.integer(0, 12)))
    if (kind === 'decimal') return parsed(spec, `${random.integer(-1e15, 1e15)}e${random.integer(-30, 30)}`)
    if (kind === 'timestamp' && random.chance(0.8)) return parsed(spec, String(random.integer(-6e13, 2.5e14)))
    if (!(kind in WIDTHS)) return parsed(spec, hard())
    const bytes = noise(WIDTHS[kind])
    // CQL has one NaN.
    return typeOf(spec).format(bytes) === 'NaN' ? parsed(spec, 'NaN') : bytes
  }
}

/** Fills a table of `ks` that has the columns of EVERY_TYPE. */
export async function fill(db, name: string, values: Values, count: number) {
  const { columns } = requireTable(db.schema, { keyspace: 'ks', name }, undefined)
  const names = columns.map((column) => quoteName(column.name)).join(', ')
  const inserts = Array.from({ length: count }, (_, row) => {
    const literals = columns.map(({ type, kind }) => {
      if (kind === 'partition') return row < TEXTS.length ? row >> 1 : row
      const bytes = values.forRow(type, row) ?? (kind === 'clustering' ? Buffer.from(`row ${row}`) : null)
      return bytes ? typeOf(type).literal(bytes) : 'null'
    })
    return db.execute(`INSERT INTO ks.${name} (${names}) VALUES (${literals.join(', ')})`)
  })
  await Promise.all(inserts)
}

/** The rows of a query, with each value's own bytes in hexadecimal. */
export async function storedBytes(db, cql: string) {
  const hex = (bytes) => bytes && Buffer.from(bytes).toString('hex')
  const shape = (outputs) => ({
    fromView: (view, scope) => Object.fromEntries(outputs.map(({ name, value }) => [name, hex(value(view, scope))])),
  })
  const { executor } = db
  return (await executor.run(() => executor.statements.get(cql, 'ks'), [], shape, {}, {})).rows
}
