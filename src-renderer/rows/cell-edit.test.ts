import { expect, test } from 'vitest'
import type { ColumnKind } from '../../src-engine/schema'
import { SCALAR_KINDS, type TypeSpec } from '../../src-engine/types'
import { textOf } from '../results/values'
import { CellEdit } from './cell-edit'
import { exampleOf, generatorOf } from './typed-value'

const TEXT: TypeSpec = { kind: 'text' }
const INT: TypeSpec = { kind: 'int' }
const hex = (text: string) => Buffer.from(text).toString('hex')

function editing(type: TypeSpec, before: string | null, typed?: string, kind: ColumnKind = 'regular') {
  const column = { id: 0, name: 'v', type, kind, descending: false }
  const edit = CellEdit.of({ row: 0, column: 0 }, { values: [before], stored: [before] }, column)
  if (typed !== undefined) edit.text = typed
  return edit
}

test('a value that is only looked at keeps its bytes', () => {
  for (const [type, before] of [
    [TEXT, null],
    [TEXT, ''],
    [INT, ''],
    [{ kind: 'double' }, '7ff8000000000001'],
  ] as const) {
    expect(editing(type, before).outcome).toEqual({ value: before })
  }
})

test('nothing is null, except as text, and a key takes no null', () => {
  expect(editing(TEXT, null, '').outcome).toEqual({ value: '' })
  expect(editing(TEXT, null, ' null').outcome).toEqual({ value: hex(' null') })
  expect(editing(INT, '00000001', ' ').outcome).toEqual({ value: null })
  expect(editing({ kind: 'set', element: INT, frozen: false }, null, '{}').outcome).toEqual({ value: null })
  expect(editing({ kind: 'set', element: INT, frozen: true }, null, '{}').outcome).toEqual({ value: '00000000' })
  expect(editing(INT, '00000001', '', 'clustering').outcome.error).toBe('The key column v needs a value.')
})

test('the hint tells a fault, or what is stored in place of the text', () => {
  expect(editing({ kind: 'tinyint' }, null, '128').hint).toMatch(/128.*For example 1$/)
  expect(editing({ kind: 'float' }, null, '16777217').hint).toBe('Stored as 1.6777216E7')
  expect(editing({ kind: 'timestamp' }, null, '2025-01-31 10:00:00.1239').hint).toBe(
    'Stored as 2025-01-31 10:00:00.123Z',
  )
})

test('carriage returns survive a text area, whether stored or pasted', () => {
  const stored = editing(TEXT, hex('a\r\nC:\\r'))
  expect([stored.large, stored.text]).toEqual([true, 'a\\r\nC:\\\\r'])
  stored.text += '!'
  expect(stored.outcome).toEqual({ value: hex('a\r\nC:\\r!') })
  expect(editing(TEXT, null, '\\r\r\n').outcome).toEqual({ value: hex('\\r\r\n') })
})

test('every example is a value of its type, at any depth', () => {
  for (const kind of SCALAR_KINDS) {
    const fields = [{ name: 'A b', type: { kind: 'vector', element: { kind }, dimension: 2 } as const }]
    const value: TypeSpec = { kind: 'udt', keyspace: 'ks', name: 'u', fields, frozen: true }
    const nested: TypeSpec = { kind: 'map', key: { kind: 'tuple', elements: [TEXT, INT] }, value, frozen: false }
    for (const type of [{ kind }, nested]) expect(editing(type, null, exampleOf(type)).outcome.error).toBeUndefined()
  }
})

test('a generated timeuuid or timestamp has the given moment', () => {
  const moment = new Date('2015-07-13T23:59:59.999Z')
  const made = (type: TypeSpec) => {
    const { outcome } = editing(type, null, generatorOf(type)?.make(moment))
    return outcome.error ?? textOf(type, outcome.value) ?? ''
  }
  const [low, middle, high] = made({ kind: 'timeuuid' }).split('-')
  expect(Number(BigInt(`0x${high.slice(1)}${middle}${low}`) / 10_000n) + Date.UTC(1582, 9, 15)).toBe(moment.getTime())
  expect(made({ kind: 'timestamp' })).toBe('2015-07-13 23:59:59.999Z')
})
