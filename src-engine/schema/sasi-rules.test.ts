import { expect, test } from 'vitest'
import { SASI_ANALYZERS } from './sasi-catalogue'
import { checkSasiIndex } from './sasi-rules'

const column = (type, more = {}) => ({ id: 1, name: 'c', type, kind: 'regular', descending: false, ...more })
const COLUMNS = {
  text: column({ kind: 'text' }),
  int: column({ kind: 'int' }),
  list: column({ kind: 'list', element: { kind: 'int' }, frozen: false }),
  frozen: column({ kind: 'list', element: { kind: 'int' }, frozen: true }),
  key: column({ kind: 'text' }, { kind: 'partition' }),
  desc: column({ kind: 'text' }, { kind: 'clustering', descending: true }),
}
const check = (name, options) => checkSasiIndex({ name: 't' }, COLUMNS[name], options)
const using = (kind, options = {}) => ({ analyzer_class: SASI_ANALYZERS[kind].className, ...options })
const ON = 'true'
const STEM = { tokenization_enable_stemming: ON }
const BOTH_CASES = { tokenization_normalize_lowercase: ON, tokenization_normalize_uppercase: ON }

test.each([
  ['list', { mode: 'x' }, /^complex columns are not yet supported by SASI.*SAI.*DelimiterAnalyzer/],
  ['key', { mode: 'x' }, /^partition key columns are not yet supported by SASI.*SAI/],
  ['text', { analyzer_class: 'NontokenizingAnalyzer', mode: 'x' }, /^Unable to find analyzer class 'Nont.*\.NonTok/],
  ['int', using('standard', { analyzed: 'false' }), /^StandardAnalyzer does not support type int$/],
  ['frozen', using('delimiter'), /^DelimiterAnalyzer does not support type frozen<list<int>>$/],
  ['text', using('non-tokenizing', { case_sensitive: ON, normalize_lowercase: 'false' }), /^case_sensitive option can/],
  ['text', { mode: 'SUFFIX' }, /^Incorrect index mode: SUFFIX/],
  ['text', { max_compaction_flush_memory_in_mb: '1.5' }, /^Failed to validate custom indexer options: \{/],
  ['text', using('standard', { mode: 'sparse' }), /^SPARSE mode is only supported on non-literal columns\.$/],
  ['int', { mode: 'SPARSE', is_literal: ON }, /^SPARSE mode is only/],
  ['int', using('noop', { mode: 'SPARSE' }), /^SPARSE mode doesn't support analyzers\.$/],
  ['text', using('standard', BOTH_CASES), /^Options to normalize terms cannot be both/],
  ['text', using('non-tokenizing', { normalize_lowercase: ON, normalize_uppercase: ON }), /cannot be both/],
  ['text', using('delimiter', { delimiter: '😀' }), /^Only single character delimiters supported, was 😀$/],
  ['text', using('standard', { ...STEM, tokenization_locale: 'e' }), /two-letter language code, was 'e'/],
])('refuses %s %j', (name, options, message) => {
  expect(() => check(name, options)).toThrow(
    expect.objectContaining({ code: 'config', message: expect.stringMatching(message) }),
  )
})

test.each([
  ['text', {}],
  ['frozen', {}],
  ['int', { mode: 'CONTAINS' }],
  ['text', { mode: 'SPARSE', is_literal: 'false' }],
  ['text', { case_sensitive: ON }],
  ['text', using('non-tokenizing', { case_sensitive: 'false' })],
  ['text', using('standard', { ...STEM, analyzed: ON, tokenization_locale: 'fl' })],
  ['text', using('delimiter', { delimiter: '¦' })],
  ['desc', { is_literal: ON }],
  ['desc', { mode: 'SPARSE' }],
])('%s %j gets the deprecation warning alone', (name, options) => {
  expect(check(name, options)).toEqual([
    expect.stringMatching(/^SASI indexes are experimental.*deprecated.*sasi_indexes_enabled: true in cassandra\.yaml/),
  ])
})

test.each([
  ['text', { case_sensitive: 'false' }, /^Portability: .*'case_sensitive'.*analyzer\.NonTokenizingAnalyzer'/],
  ['text', { case_sensitive: ON, normalize_lowercase: ON }, /^Portability: .*'normalize_lowercase' as the only/],
  ['text', { normalize: ON }, /^Portability: .*'normalize'.*NonTokenizingAnalyzer/],
  ['text', using('standard', { ascii_only: ON }), /^Portability: .*'ascii_only'.*SAI with 'ascii'/],
  ['text', using('standard', STEM), /^Portability: .*Add 'tokenization_locale': 'en'/],
  ['text', using('standard', { ...STEM, tokenization_locale: 'fi' }), /^Portability: .*'tokenization_locale': 'fl'/],
  ['text', using('delimiter', STEM), /^Portability: .*'tokenization_enable_stemming' with DelimiterAnalyzer/],
  ['text', using('simple'), /^Portability: Cassandra has no SimpleAnalyzer.*StandardAnalyzer/],
  ['desc', {}, /^Portability: .*DESC.*'is_literal': 'true'/],
  ['desc', using('standard', { is_literal: ON }), /^Portability: Cassandra cannot analyze c/],
  ['desc', { analyzed: ON, is_literal: ON, ...STEM, tokenization_locale: 'en' }, /^Portability: .*cannot analyze/],
  ['int', { is_literal: ON }, /^Portability: .*'is_literal'/],
  ['text', { case_sensitve: 'false' }, /^The SASI option 'case_sensitve' is unknown.*is 'case_sensitive'/],
  ['text', { ascii: ON }, /nearest real option is 'ascii_only'/],
  ['text', { locale: 'de' }, /nearest real option is 'tokenization_locale'/],
  ['text', { constructor: 'x' }, /'constructor' is unknown/],
  ['text', using('standard', { case_sensitive: 'false' }), /no effect.*is 'tokenization_normalize_lowercase'/],
  ['text', STEM, /no effect without an analyzer.*StandardAnalyzer/],
  ['text', using('standard', { delimiter: 'ab' }), /'delimiter' has no effect.*DelimiterAnalyzer/],
  ['text', using('standard', { analyzed: 'false' }), /'analyzer_class' has no effect while 'analyzed' is false/],
  ['text', using('standard', { tokenization_locale: 'de' }), /no effect without 'tokenization_enable_stemming'/],
  ['text', using('standard', { tokenization_enable_stemming: 'yes' }), /'yes' is read as false/],
  ['int', { case_sensitive: 'false' }, /no effect on a column of type int/],
  ['text', using('standard', { ...STEM, tokenization_locale: 'pl' }), /^The locale 'pl' has no stemming.* da, de, en/],
  [
    'text',
    using('standard', { tokenization_skip_stop_words: ON, tokenization_locale: 'zh' }),
    /^The locale 'zh' has no stop words.* ar, bg, cs/,
  ],
])('%s %j gets one more warning', (name, options, warning) => {
  expect(check(name, options).slice(1)).toEqual([expect.stringMatching(warning)])
})

test.each([
  ['text', using('delimiter', BOTH_CASES)],
  ['desc', { analyzed: ON, ...BOTH_CASES }],
])('%s %j is accepted, as in Cassandra, and lowercases', (name, options) => {
  expect(check(name, options)).toContainEqual(expect.stringMatching(/uppercase' has no effect beside/))
})
