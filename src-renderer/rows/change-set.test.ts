import { expect, test } from 'vitest'
import type { TableDefinition } from '../../src-engine/schema'
import { linesOf } from './change-lines'
import {
  ChangeOverlay,
  editObstacle,
  withDeletions,
  withNewRow,
  withoutChange,
  withValue,
  type Changes,
} from './change-set'

const KINDS = { p: 'partition', c: 'clustering', s: 'static', v: 'regular', w: 'regular' }
const TABLE = {
  columns: Object.entries(KINDS).map(([name, kind], id) => ({ id, name, kind, type: { kind: 'tinyint' } })),
} as unknown as TableDefinition
const [S, V, W] = [2, 3, 4]
const FIRST = { stored: ['01', '01', '05', '07', null] }
const SECOND = { stored: ['01', '02', '05', null, null] }
const ONLY_STATICS = { stored: ['02', null, '06', null, null] }

const overlay = (changes: Changes) => new ChangeOverlay(TABLE, changes, new Map())
const lines = (changes: Changes) =>
  changes.flatMap((one) => linesOf(one, TABLE)).map(({ verb, text }) => `${verb} ${text}`)

test('edits of a row form one change, which goes once every cell is back or undone', () => {
  const changes = withValue(
    withValue(withValue([], TABLE, FIRST, V, '08'), TABLE, FIRST, W, '01'),
    TABLE,
    FIRST,
    V,
    null,
  )
  expect(lines(changes)).toEqual(['Set w to 1 in p = 1, c = 1 (was null)', 'Set v to null in p = 1, c = 1 (was 7)'])
  expect(overlay(changes).over(FIRST.stored)).toMatchObject({
    values: ['01', '01', '05', null, '01'],
    change: 'changed',
  })
  expect(overlay(changes).over(SECOND.stored).change).toBeUndefined()
  expect(withValue(withoutChange(changes, changes[0].id, 'w'), TABLE, FIRST, V, '07')).toEqual([])
})

test('a static value shows in all rows of its partition, and outlasts the deletion of one', () => {
  const changes = withDeletions(withValue(withValue([], TABLE, FIRST, S, '09'), TABLE, FIRST, V, '08'), TABLE, [FIRST])
  expect(lines(changes)).toEqual(['Set s to 9 in the static values of p = 1 (was 5)', 'Delete p = 1, c = 1'])
  expect(overlay(changes).over(SECOND.stored).values[S]).toBe('09')
  expect(editObstacle(TABLE, overlay(changes).over(FIRST.stored), V)).toContain('marked for deletion')
})

test('a partition without rows has only static cells to edit or delete', () => {
  const row = overlay([]).over(ONLY_STATICS.stored)
  expect([0, 1, S, V].map((place) => editObstacle(TABLE, row, place) === undefined)).toEqual([
    false,
    false,
    true,
    false,
  ])
  expect(lines(withDeletions([], TABLE, [row]))).toEqual(['Delete the static values of p = 2'])
})

test('a copy leaves out static values, and deleting a new row leaves nothing', () => {
  const changes = withValue(withNewRow([], TABLE, 'new', FIRST.stored), TABLE, { id: 'new' }, 1, '03')
  const { added } = overlay(changes)
  expect(added).toMatchObject([{ values: ['01', '03', null, '07', null], change: 'new' }])
  expect(withDeletions(changes, TABLE, added)).toEqual([])
  expect(withValue([], TABLE, added[0], V, '01')).toEqual([])
})

test('a new row keeps its other values when the cell of a dropped column is undone', () => {
  const altered = { ...TABLE, columns: TABLE.columns.filter(({ name }) => name !== 'v') }
  const changes = withNewRow([], TABLE, 'new', ['01', '02', null, '07', '08'])
  const [, orphan] = linesOf(changes[0], altered)
  expect(orphan).toEqual({ id: 'new', column: 'v', verb: 'Set', text: 'v in the new row' })
  expect(withoutChange(changes, orphan.id, orphan.column)[0].cells.map(({ column }) => column)).toEqual(['p', 'c', 'w'])
})
