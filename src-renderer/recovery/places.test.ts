import { expect, test } from 'vitest'
import { knownSnapshots, salvagePath, snapshotPath } from './places'

test.each(['/work/shop', 'C:\\work\\shop', '/shop (1)'])('the snapshots of %s are found again by name', (directory) => {
  const moments = [Date.UTC(2030, 0, 31, 23, 5, 9), Date.UTC(2030, 1, 1, 0, 0, 0)]
  const [older, newer] = moments.map((moment) => snapshotPath(directory, new Date(moment)))
  expect(older).toBe(`${directory}-snapshot-2030-01-31-230509Z`)
  const others = [directory, snapshotPath(`${directory}2`, new Date(0)), `${directory}-snapshot-2030-13-01-000000Z`]
  expect(knownSnapshots(directory, [older, ...others, newer])).toEqual([
    { path: newer, takenAt: moments[1] },
    { path: older, takenAt: moments[0] },
  ])
})

test('a salvage is offered a name that is free', () => {
  expect(salvagePath('/a/shop/', [])).toBe('/a/shop-salvaged')
  expect(salvagePath('/a/shop', ['/a/shop-salvaged', '/a/shop-salvaged-2'])).toBe('/a/shop-salvaged-3')
})
