import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { RowSelection } from './row-selection'

test('a selection holds the rows that a set would, in order', async () => {
  const row = fc.nat(12)
  const property = fc.property(row, row, fc.array(row), (anchor, end, toggles) => {
    const all = Array.from({ length: 13 }, (_, place) => place)
    const model = new Set(all.slice(Math.min(anchor, end), Math.max(anchor, end) + 1))
    for (const toggle of toggles) if (!model.delete(toggle)) model.add(toggle)
    const selection = toggles.reduce((before, toggle) => before.toggled(toggle), RowSelection.between(anchor, end))
    expect(selection.ranges.flatMap(([from, to]) => all.slice(from, to))).toEqual(all.filter((one) => model.has(one)))
    expect(selection.size).toBe(model.size)
  })
  await fc.assert(property, { seed: 1 })
})
