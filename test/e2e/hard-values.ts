/** A value as CQL, as the grid shows it and as JSON. */
export interface Spelled {
  readonly cql: string
  readonly shown: string
  readonly json: string
}

const string = (shown: string): Spelled => ({
  cql: `'${shown.replaceAll("'", "''")}'`,
  shown,
  json: JSON.stringify(shown),
})
const word = (shown: string): Spelled => ({ cql: shown, shown, json: `"${shown}"` })
const bare = (shown: string, json = shown): Spelled => ({ cql: shown, shown, json })

export const USER_TYPE = 'CREATE TYPE place (name text, "Since" date, size varint, marks frozen<set<timestamp>>);'

/** Name, type, and two values that lose something as a double, a local time or a string. In the order of `SELECT *`. */
export const HARD_COLUMNS: readonly (readonly [string, string, Spelled, Spelled])[] = [
  ['key_at', 'timestamp', string('2024-12-31 23:59:59.999Z'), string('2025-03-09 10:00:00.001Z')],
  ['key_day', 'date', string('2024-01-01'), string('1899-12-31')],
  ['ascii_', 'ascii', string('null'), string(" it's \\ ")],
  ['bigint_', 'bigint', bare('9007199254740993'), bare('-9223372036854775808')],
  ['blob_', 'blob', word('0x'), word('0x00ff80')],
  ['boolean_', 'boolean', bare('true'), bare('false')],
  ['date_', 'date', string('1970-01-01'), string('0001-01-01')],
  ['decimal_', 'decimal', bare('1.50'), bare('-12345678901234567890.12345678901234567890')],
  ['double_', 'double', word('NaN'), bare('0.30000000000000004')],
  ['duration_', 'duration', word('1y2mo3d4h5m6s7ms8us9ns'), word('-1mo1ns')],
  ['float_', 'float', bare('0.1'), word('-Infinity')],
  ['inet_', 'inet', string('192.0.2.1'), { ...string('2001:db8::1'), json: '"2001:db8:0:0:0:0:0:1"' }],
  ['int_', 'int', bare('2147483647'), bare('-2147483648')],
  ['list_', 'list<bigint>', bare('[1]'), bare('[9007199254740993, 1, 1]')],
  [
    'map_',
    'map<date, frozen<list<decimal>>>',
    bare("{'2024-02-29': []}", '{"2024-02-29": []}'),
    bare("{'1969-12-31': [0.10], '2025-01-01': [1.000, 2]}", '{"1969-12-31": [0.10], "2025-01-01": [1.000, 2]}'),
  ],
  ['set_', 'set<text>', bare("{''}", '[""]'), bare("{'a, b', 'it''s', '{x}'}", '["a, b", "it\'s", "{x}"]')],
  ['smallint_', 'smallint', bare('32767'), bare('-32768')],
  ['text_', 'text', string(''), string('"e\u0301" 😀, 00501')],
  ['time_', 'time', string('00:00:00.000000001'), string('23:59:59.999999999')],
  ['timestamp_', 'timestamp', string('1969-12-31 23:59:59.999Z'), string('1582-10-10 00:00:00.500Z')],
  ['timeuuid_', 'timeuuid', word('50554d6e-29bb-11e5-b345-feff819cdc9f'), word('00000000-0000-1000-8080-808080808080')],
  ['tinyint_', 'tinyint', bare('127'), bare('-128')],
  [
    'tuple_',
    'tuple<int, text, timestamp>',
    bare('(1, null, null)', '[1, null, null]'),
    bare("(null, 'null', '2025-01-01 00:00:00.001Z')", '[null, "null", "2025-01-01 00:00:00.001Z"]'),
  ],
  [
    'user_',
    'place',
    bare(
      '{name: \'\', "Since": null, size: null, marks: null}',
      '{"name": "", "\\"Since\\"": null, "size": null, "marks": null}',
    ),
    bare(
      "{name: 'a: b', \"Since\": '2000-01-01', size: 18446744073709551617, marks: {'2025-01-01 07:59:59.999Z'}}",
      '{"name": "a: b", "\\"Since\\"": "2000-01-01", "size": 18446744073709551617, "marks": ["2025-01-01 07:59:59.999Z"]}',
    ),
  ],
  ['uuid_', 'uuid', word('00000000-0000-0000-0000-000000000000'), word('12345678-1234-4e12-8123-123456789e12')],
  ['varint_', 'varint', bare('0'), bare('-123456789012345678901234567890123456789')],
  ['vector_', 'vector<float, 2>', bare('[0.1, -0.0]'), bare('[3.4028235E38, 1.4E-45]')],
]
