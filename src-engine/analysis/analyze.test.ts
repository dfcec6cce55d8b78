import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SASI_LOCALES, sasiSettings } from '../schema'
import { analyze } from './analyze'
import { createAnalyzer } from './create-analyzer'
import { stopWordsOf } from './stop-words'
import recorded from './testdata/cassandra-terms.json'

function analyzerFor(name, options = {}) {
  const named = name ? { analyzer_class: `org.apache.cassandra.index.sasi.analyzer.${name}` } : {}
  return createAnalyzer(sasiSettings({ kind: 'text' }, { ...named, ...options }).analyzer)
}
const terms = (analyzer, text) => analyze(analyzer, Buffer.from(text))
const ON = 'true'

describe("the terms that Cassandra 5.0.9's analyzers gave", () => {
  test.each(recorded)('$analyzer $options', ({ analyzer, options, terms: expected }) => {
    const ours = analyzerFor(analyzer, options)
    const found = Object.keys(expected).map((text) => [text, terms(ours, text).join('|')])
    expect(Object.fromEntries(found)).toEqual(expected)
  })
})

test('each stop list has as many words as in Cassandra', () => {
  const sizes = SASI_LOCALES.filter(({ stopWords }) => stopWords).map(({ code }) => code + stopWordsOf(code).size)
  expect(sizes.join(' ')).toBe(
    'ar162 bg259 cs256 de578 en570 es306 fi747 fr461 hi163 hu737 it399 pl138 pt354 ro282 ru421 sv384',
  )
})

test.each([
  ['a', 255],
  ['é', 255],
  ['𝐀', 127],
])('a word of %s is dropped past 255 UTF-16 units', (letter, most) => {
  const text = `${letter.repeat(most)} ${letter.repeat(most + 1)} x`
  expect(terms(analyzerFor('StandardAnalyzer'), text)).toEqual([letter.repeat(most), 'x'])
})

test('connectors that lead to no word are read a bounded number of times', () => {
  let reads = 0
  const bytes = Buffer.from('_'.repeat(2000) + ' _a')
  const counted = new Proxy(bytes, { get: (target, key) => (reads++, target[key]) })
  const found = []
  analyzerFor('StandardAnalyzer').split(counted, 0, bytes.length, (start, end) => found.push([start, end]))
  expect(found).toEqual([[2001, 2003]])
  expect(reads).toBeLessThan(5 * bytes.length)
})

test.each([
  [null, {}, '\ufeffCafe\u0301', ['\ufeffCafe\u0301']],
  [null, {}, '', ['']],
  [null, { case_sensitive: 'false' }, '', ['']],
  [null, { case_sensitive: 'false' }, 'Paolo TIRALONGO', ['paolo tiralongo']],
  [null, { normalize: ON }, 'Cafe\u0301', ['Caf\u00e9']],
  [null, { ascii_only: ON }, 'Cafe\u0301 Straße Œ 東', ['Cafe Strasse OE 東']],
  ['StandardAnalyzer', { tokenization_enable_stemming: ON }, 'winning races', ['win', 'race']],
  ['StandardAnalyzer', { tokenization_enable_stemming: ON, tokenization_locale: 'zh' }, 'races', ['races']],
  [
    'StandardAnalyzer',
    { tokenization_enable_stemming: ON, tokenization_skip_stop_words: ON, tokenization_locale: 'fi' },
    'taloissa ja kirkoissa',
    ['talo', 'kirko'],
  ],
  ['SimpleAnalyzer', {}, "R2-D2 don't Cafe\u0301 हिन्दी 42", ['r', 'd', 'don', 't', 'caf\u00e9', 'हिन्दी']],
  [
    'DelimiterAnalyzer',
    { tokenization_normalize_lowercase: ON, tokenization_skip_stop_words: ON, tokenization_enable_stemming: ON },
    'The,Racing,,sea salts',
    ['race', 'sea salt'],
  ],
])('%s %j on %j', (name, options, text, expected) => {
  expect(terms(analyzerFor(name, options), text)).toEqual(expected)
})

test('a piece too long for a word is not stemmed', () => {
  const analyzer = analyzerFor('DelimiterAnalyzer', { tokenization_enable_stemming: ON })
  const stem = 'ab'.repeat(600)
  expect(terms(analyzer, `${stem}s`)).toEqual([`${stem}s`])
})

const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'as1_.,\'" \u0301אกั中ア🇩'),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  ),
})
const tokenizing = fc.constantFrom('StandardAnalyzer', 'SimpleAnalyzer', 'DelimiterAnalyzer')

test('split reads only its own range, and reports whole characters in order', async () => {
  await fc.assert(
    fc.property(tokenizing, anyText, anyText, anyText, (name, before, text, after) => {
      const tokens = (bytes, from, to) => {
        const found = []
        analyzerFor(name).split(bytes, from, to, (start, end) => found.push(start - from, end - from))
        return found
      }
      const alone = Buffer.from(text)
      const from = Buffer.byteLength(before)
      const edges = tokens(alone, 0, alone.length)
      expect(tokens(Buffer.from(before + text + after), from, from + alone.length)).toEqual(edges)
      expect(edges).toEqual(edges.toSorted((a, b) => a - b))
      expect(edges.filter((edge) => edge > alone.length || (alone[edge] & 0xc0) === 0x80)).toEqual([])
    }),
    { seed: 1, numRuns: 1000 },
  )
})

test('a tokenizing analyzer gives no empty term', async () => {
  await fc.assert(
    fc.property(tokenizing, fc.constantFrom(...SASI_LOCALES), anyText, (name, { code }, text) => {
      const options = { tokenization_enable_stemming: ON, tokenization_locale: code, ascii_only: ON }
      expect(terms(analyzerFor(name, options), `${text},''s',`)).not.toContain('')
    }),
    { seed: 1, numRuns: 1000 },
  )
})

test('analyzers that can give different terms have different versions', () => {
  const filters = [
    {},
    { letterCase: 'lower' },
    { letterCase: 'upper' },
    { nfc: true },
    { ascii: true },
    { stopWords: 'en' },
    { stemmer: 'english' },
  ]
  const kinds = [
    ...['non-tokenizing', 'standard', 'simple'].map((kind) => ({ kind })),
    ...[',', '/'].map((delimiter) => ({ kind: 'delimiter', delimiter })),
  ]
  const specs = [{ kind: 'noop' }, ...kinds.flatMap((kind) => filters.map((filter) => ({ ...kind, ...filter })))]
  expect(new Set(specs.map((spec) => createAnalyzer(spec).version)).size).toBe(specs.length)
})
