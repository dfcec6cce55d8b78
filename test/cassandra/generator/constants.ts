const words = (text: string) => text.split(' ')
const quoted = (...texts: string[]) => texts.map((text) => `'${text.replaceAll("'", "''")}'`)

/** Literals of each scalar type: ordinary ones, and those at the edges of its range and its order. */
export const CONSTANTS: Record<string, string[]> = {
  ascii: quoted('', 'a', 'A', 'ab', 'abc', 'b', 'Zed', '12', 'a b'),
  bigint: words('0 1 -1 2 7 4294967296 1700000000000 9007199254740993 9223372036854775807 -9223372036854775808'),
  blob: words('0x 0x00 0x0000 0x01 0x61 0x7f 0x80 0xff 0x00000007 0xcafe'),
  boolean: words('true false'),
  date: quoted('1970-01-01', '1969-12-31', '2000-02-29', '2024-01-31', '2024-12-31', '1600-06-15', '9999-12-31'),
  decimal: words('0 1 -1 1.5 1.50 -2.25 0.001 1E+3 3.14159265358979323846 123456789012345678901234567890.5'),
  double: words('0.0 -0.0 1.0 -1.5 0.1 2.5 1e10 1e-7 1.7e308 NaN Infinity -Infinity'),
  duration: words('1h 90m 1d -2d 1mo 1y2mo3d 500ms 1ns 0s'),
  float: words('0.0 -0.0 1.0 -1.5 0.1 2.5 1e10 16777216 3.4e38 NaN Infinity'),
  inet: quoted('0.0.0.0', '10.0.0.1', '10.0.0.200', '192.0.2.1', '255.255.255.255', '::1', '2001:db8::1', 'fe80::2'),
  int: words('0 1 2 3 4 5 -1 -7 100 2147483647 -2147483648'),
  smallint: words('0 1 2 -1 -3 300 32767 -32768'),
  text: quoted(
    '',
    'a',
    'ab',
    'Ab',
    'abc',
    "it's",
    'café',
    'Cafe\u0301',
    'cafe',
    'red fox',
    'Red foxes',
    '東京',
    '😀',
    '"',
  ),
  time: quoted('00:00:00', '00:00:00.000000001', '08:30:00', '12:00:00.5', '23:59:59.999999999'),
  timestamp: [
    ...words('0 -1 1700000000000'),
    ...quoted('2024-01-31', '2024-02-29 12:30:00+0000', '2024-02-29T12:30:00.001Z', '1950-05-05 05:05:05+0200'),
  ],
  timeuuid: words(
    '00000000-0000-1000-8000-000000000000 50554d6e-29bb-11e5-b345-feff819cdc9f 50554d6e-29bb-11e5-8080-808080808080 ' +
      'ffffffff-29ba-11e5-b345-feff819cdc9f 00000001-29bc-11e5-b345-7f7f7f7f7f7f d2177dd0-eaa2-11de-a572-001b779c76e3',
  ),
  tinyint: words('0 1 2 -1 -3 100 127 -128'),
  uuid: words(
    '00000000-0000-0000-0000-000000000000 123e4567-e89b-42d3-a456-426614174000 f23e4567-e89b-42d3-a456-426614174000 ' +
      '50554d6e-29bb-11e5-b345-feff819cdc9f ffffffff-29ba-11e5-b345-feff819cdc9f 123e4567-e89b-42d3-0456-426614174000',
  ),
  varint: words('0 1 -1 127 128 -129 65536 9223372036854775808 -123456789012345678901234567890'),
}

export const SCALARS = Object.keys(CONSTANTS)
export const NUMBERS = words('tinyint smallint int bigint varint float double decimal counter')

/** Terms that suit few columns or none. */
export const MISFITS = [
  ...words("null 1 1.5 'x' '' true 0x01 [] {} [1] {1} {1:1} (1,2) {a:1} 99999999999999999999 1h (int)1 [null] -'a'"),
  ...["to_date('x')", 'no_such(1)', "'2024-13-45'", '1 + 1', "(text)'a'"],
]
