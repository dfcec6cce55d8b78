import { readdirSync, readFileSync } from 'node:fs'
import { parseCase } from '../cases/case-file'
import { randomScript } from '../cassandra/generator/script'
import { textOf } from '../cassandra/generator/statement'
import { mutateText, randomBytes, wordsOf } from '../support/mutate'
import type { Random } from '../support/random.mjs'

const CASES = new URL('../cases/', import.meta.url)

export const NUMBERS = [
  ...['0', '-0', '-1', '1', '255', '65536', '2147483647', '2147483648', '-2147483648', '4294967296', '630720001'],
  ...['9007199254740993', '9223372036854775807', '-9223372036854775808', '9223372036854775808', '9'.repeat(400)],
  ...['0.0', '1.', '1e308', '1e309', '1e-400', '1e-99999', '1e-2147483647', '0e2147483647', 'NaN', '-Infinity'],
]

const STRINGS = [
  ...['', ' ', '%', '%%', '%a%', '\0', '\ud800', '\u{1f600}', 'İß', '__proto__', 'constructor', 'toString', 'null'],
  ...['[]', '{}', '[[[]]]', '{"__proto__": 1}', '[null]', '{"a": {"b": []}}', '"\\ud800"', '1e999999999', '\\', '(['],
  ...[
    '0000-00-00',
    '+5881580-07-11',
    '-5877641-06-23',
    '275760-09-14',
    '24:00:00',
    '::',
    'a'.repeat(70_000),
    ...NUMBERS,
  ],
].map((text) => `'${text}'`)

const VALUES = [
  ...[
    ...NUMBERS,
    ...STRINGS,
    'null',
    '?',
    ':a',
    'true',
    '0x',
    '0x00',
    '0xffffffff',
    '[]',
    '{}',
    '()',
    '(null)',
    '[null]',
  ],
  ...[
    '2147483647mo',
    '-2147483648d',
    '9223372036854775807ns',
    '0s',
    'now()',
    'uuid()',
    'blobAsInt(0x)',
    'blobAsBigint(0x)',
  ],
  ...['blobAsDecimal(0x8000000001)', 'blobAsDecimal(0x7fffffff01)', 'blobAsDecimal(0x)', 'blobAsVarint(0x)'],
  ...['blobAsTimestamp(0x7fffffffffffffff)', 'blobAsTimestamp(0x)', 'blobAsTimeuuid(0x)', 'blobAsDouble(0x)'],
]

const FUNCTIONS = `abs exp log log10 round toJson fromJson token ttl writetime maxwritetime count min max sum avg floor
  toDate toTimestamp toUnixTimestamp minTimeuuid maxTimeuuid mask_default mask_hash mask_null map_keys map_values
  collection_count collection_sum collection_avg collection_min similarity_cosine textAsBlob blobAsText -`.split(/\s+/)

const VOCABULARY = [
  ...VALUES,
  ...`( ) [ ] { } , ; : . .. * / % + - = < > <= != += ' " $$ /* -- "__proto__" "constructor" "" \ufeff \0`.split(' '),
  ...`SELECT JSON DISTINCT FROM WHERE AND IN LIKE CONTAINS KEY IF NOT EXISTS USING TTL TIMESTAMP LIMIT STATIC PRIMARY DESC
    AS WITH SET BATCH EXPLAIN frozen list map tuple vector counter duration decimal text int constructor`
    .split(/\s+/)
    .map((word) => ` ${word} `),
  ...[' ALLOW FILTERING ', ' PER PARTITION LIMIT 1 ', ' GROUP BY ', ' ORDER BY ', ' ANN OF '],
]

/** The statements of a recorded case, or of a generated script. Each makes its own tables. */
export function validScript(random: Random): string[] {
  const names = readdirSync(CASES).filter((name) => name.endsWith('.cqltest'))
  const script = random.chance(0.5)
    ? randomScript(random.integer(0, 2 ** 30)).map(textOf)
    : parseCase(readFileSync(new URL(random.pick(names.sort()), CASES), 'utf8')).map(({ cql }) => cql)
  return script.filter((cql) => !cql.startsWith('SLEEP'))
}

/** Keeps the grammar, so that the statement gets as far as running. */
function swapWord(random: Random, cql: string, script: readonly string[]) {
  const words = wordsOf(cql)
  const isValue = (word: string) => /^['\d]/.test(word)
  const isName = (word: string) => /^[a-z]/.test(word)
  const takesValue = random.chance(0.6)
  const places = [...words.keys()].filter((at) => (takesValue ? isValue : isName)(words[at]))
  if (places.length === 0) return cql
  const at = random.pick(places)
  words[at] = random.weighted(
    [takesValue ? 5 : 0, () => random.pick(VALUES)],
    [takesValue ? 3 : 0, () => random.pick(words[at][0] === "'" ? STRINGS : NUMBERS)],
    [2, () => random.pick([words[at], ...wordsOf(random.pick(script)).filter(takesValue ? isValue : isName)])],
    [2, () => (words[at + 1] === '(' ? random.pick(FUNCTIONS) : `${random.pick(FUNCTIONS)}(${words[at]})`)],
    [1, () => `${words[at]} ${random.pick([...'+-*/%'])} ${random.pick([words[at], ...VALUES])}`],
  )
  return words.join('')
}

export function mutateCql(random: Random, cql: string, script: readonly string[]): string {
  return random.weighted(
    [12, () => swapWord(random, cql, script)],
    [3, () => swapWord(random, swapWord(random, cql, script), script)],
    [8, () => mutateText(random, cql, VOCABULARY, script)],
    [1, () => cql.slice(0, random.integer(0, cql.length)) + randomBytes(random, random.integer(1, 20))],
  )
}
