import { expect, test } from 'vitest'
import { movedPlace, ROW_HEIGHT, RowScale } from './grid-geometry'

const VIEW = 500

test.each([1, 30, 333_333, 333_334, 1_000_000, 2_000_000_000])('each of %i rows can be scrolled to', (count) => {
  const scale = new RowScale(count, VIEW)
  expect(scale.height * 4).toBeLessThan(2 ** 25)
  expect(scale.rowsAt(scale.offsetAt(0))[0]).toBe(0)
  expect(scale.offsetAt(Math.max(0, scale.height - VIEW)) + VIEW).toBeGreaterThanOrEqual(count * ROW_HEIGHT)
  for (const row of [0, Math.floor(count / 3), count - 1]) {
    for (const from of [0, scale.clamped(Infinity)]) {
      const offset = scale.offsetShowing(row, from)
      expect(row * ROW_HEIGHT - offset).toBeGreaterThanOrEqual(0)
      expect(row * ROW_HEIGHT - offset).toBeLessThanOrEqual(VIEW - ROW_HEIGHT)
      const [first, last] = scale.rowsAt(offset)
      expect([first <= row, row <= last, last - first < 30]).toEqual([true, true, true])
    }
  }
})

test('keys move within the grid, and leave Ctrl+PageDown to the tabs', () => {
  const moved = (key: string, ctrlKey = false) =>
    movedPlace({ key, ctrlKey, metaKey: false }, { row: 5, column: 0 }, { row: 99, column: 3 }, VIEW)
  expect(['ArrowLeft', 'ArrowDown', 'PageUp', 'PageDown', 'End'].map((key) => moved(key))).toEqual([
    { row: 5, column: 0 },
    { row: 6, column: 0 },
    { row: 0, column: 0 },
    { row: 24, column: 0 },
    { row: 5, column: 3 },
  ])
  expect([moved('ArrowRight', true), moved('PageDown', true), moved('a')]).toEqual([
    { row: 5, column: 3 },
    undefined,
    undefined,
  ])
})
