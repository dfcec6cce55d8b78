import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { foldToAscii } from './ascii-folding'
import { toLowerCase, toNfc, toUpperCase } from './unicode'

// Each digest is of what Cassandra 5.0.9's own filter gives on Java 17, for each character of planes 0 and 1 in turn.
test.each([
  ['lower case', toLowerCase, 'da96e369923aadcd'],
  ['upper case', toUpperCase, 'a4ba060f404ccf6d'],
  ['NFC', toNfc, 'a6214d2a89ea3a36'],
  ["SAI's ASCII folding", foldToAscii, '51d6200201f1d5f6'],
])('%s agrees with Cassandra on every character', (_, map, digest) => {
  let mapped = ''
  for (let code = 0; code < 0x20000; code++)
    if (code < 0xd800 || code > 0xdfff) mapped += map(String.fromCodePoint(code))
  expect(createHash('sha256').update(mapped).digest('hex').slice(0, 16)).toBe(digest)
})

test('a value of many megabytes is normalized', () => {
  const tail = 'a'.repeat(15_000_000)
  expect(toNfc('e\u0301' + tail) === '\u00e9' + tail).toBe(true)
})
