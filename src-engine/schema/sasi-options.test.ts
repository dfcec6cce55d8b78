import { expect, test } from 'vitest'
import { SASI_ANALYZERS } from './sasi-catalogue'
import { sasiSettings, sasiSupport } from './sasi-options'

const using = (kind, options = {}) => ({ analyzer_class: SASI_ANALYZERS[kind].className, ...options })
const OPERATORS = ['eq', 'in', 'range', 'like-whole', 'like-prefix', 'like-suffix', 'like-contains']
const SIGNS = { served: 'Y', 'sibyl-only': 's', no: '-' }

test.each([
  ['text', {}, 'Ys-YY--'],
  ['text', using('non-tokenizing', { mode: 'contains' }), 'Ys-YYYY'],
  ['ascii', using('standard'), '---YY--'],
  ['text', using('delimiter', { mode: 'CONTAINS' }), '---YsYY'],
  ['text', using('simple'), '---YY--'],
  ['text', { is_literal: 'false' }, 'YsY----'],
  ['int', {}, 'YsY----'],
  ['int', { is_literal: 'true' }, 'YsY----'],
  ['timestamp', { mode: 'SPARSE' }, 'YsY----'],
  ['int', { mode: 'CONTAINS' }, 'Ys-----'],
])('%s %j serves %s', (kind, options, expected) => {
  const settings = sasiSettings({ kind }, options)
  expect(OPERATORS.map((operator) => SIGNS[sasiSupport(settings, operator)]).join('')).toBe(expected)
})

test('the defaults are PREFIX and the raw value', () => {
  expect(sasiSettings({ kind: 'text' }, {})).toEqual({ mode: 'PREFIX', literal: true, analyzer: { kind: 'noop' } })
})

test.each([
  ['text', { case_sensitive: 'TRUE' }, { kind: 'noop' }],
  ['text', { case_sensitive: 'yes' }, { kind: 'non-tokenizing', letterCase: 'lower' }],
  ['text', { normalize_uppercase: 'true' }, { kind: 'non-tokenizing', letterCase: 'upper' }],
  ['int', { case_sensitive: 'false', analyzed: 'true' }, { kind: 'noop' }],
  ['text', { analyzed: 'true', case_sensitive: 'false' }, { kind: 'standard', letterCase: undefined }],
  ['text', using('standard', { analyzed: 'false' }), { kind: 'noop' }],
  ['text', using('noop', { case_sensitive: 'false' }), { kind: 'noop' }],
  ['text', using('delimiter'), { kind: 'delimiter', delimiter: ',', nfc: false }],
])('%s %j is analyzed by %j', (kind, options, expected) => {
  expect(sasiSettings({ kind }, options).analyzer).toMatchObject(expected)
})
