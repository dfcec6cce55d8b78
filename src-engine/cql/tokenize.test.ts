import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { tokenize } from '.'

const spell = (text) =>
  tokenize(text)
    .map(({ kind, start, end, unterminated }) => `${kind}${unterminated ? '!' : ''}(${text.slice(start, end)})`)
    .join(' ')

test.each([
  ['Select a, "B" flush', 'keyword(Select) name(a) symbol(,) quoted-name("B") keyword(flush)'],
  ['SET set<INT>', 'keyword(SET) type(set) symbol(<) type(INT) symbol(>)'],
  ['-1 2.5e3 -Infinity nan true', 'number(-1) number(2.5e3) number(-Infinity) number(nan) boolean(true)'],
  ['0xCAFE 1h30m P1D P1Dx 1µs', 'blob(0xCAFE) duration(1h30m) duration(P1D) name(P1Dx) duration(1µs)'],
  ['abcdefab-0000-0000-0000-000000000000', 'uuid(abcdefab-0000-0000-0000-000000000000)'],
  ['1..2 a-b', 'number(1) symbol(..) number(2) name(a) symbol(-) name(b)'],
  ['a>=? LIMIT :n', 'name(a) symbol(>=) marker(?) keyword(LIMIT) marker(:n)'],
  ['{1:f, :k::v}', 'symbol({) number(1) symbol(:) name(f) symbol(,) marker(:k) symbol(:) marker(:v) symbol(})'],
  ["'a''b' $$'$$", "string('a''b') string($$'$$)"],
  ['-- a\r\n// b\n/*/ c */', 'comment(-- a) comment(// b) comment(/*/ c */)'],
  ["a 'b''", "name(a) string!('b'')"],
  ['$$a$', 'string!($$a$)'],
  ['"a', 'quoted-name!("a)'],
  ['/* a', 'comment!(/* a)'],
  ['!$😀', 'invalid(!) invalid($) invalid(😀)'],
])('%j', (text, expected) => {
  expect(spell(text)).toBe(expected)
})

test('the tokens of any text cover all but its white space, in order', async () => {
  const unit = fc.oneof(fc.constantFrom(...`'"$-/*:{}.01eExPTDh \n`), fc.string({ unit: 'binary', maxLength: 1 }))
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
      let covered = text.startsWith('\uFEFF') ? 1 : 0
      for (const { start, end } of tokenize(text)) {
        expect(covered <= start && start < end && end <= text.length).toBe(true)
        expect(text.slice(covered, start)).toMatch(/^[ \t\r\n]*$/)
        covered = end
      }
      expect(text.slice(covered)).toMatch(/^[ \t\r\n]*$/)
    }),
    { seed: 19, numRuns: 2000 },
  )
})
