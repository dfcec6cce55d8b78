import { expect, test } from 'vitest'
import { matchEntries } from './palette-entries'

const ENTRIES = [
  { title: 'Choose a file to import…' },
  { title: 'Import a file…' },
  { title: 'Show the rows', detail: 'shop.Plants_old' },
  { title: 'Show the rows', detail: 'shop.Plants' },
  { title: 'Drop…', detail: 'shop.eggplants' },
].map((entry) => ({ ...entry, run: () => {} }))

test.each([
  ['', [0, 1, 2, 3, 4]],
  ['import a file', [1, 0]],
  ['PLANTS', [3, 2, 4]],
  [' plants  ro ', [3, 2, 4]],
  ['plants file', []],
])('%j finds the entries %j', (typed, places) => {
  expect(matchEntries(ENTRIES, typed).map((entry) => ENTRIES.indexOf(entry as (typeof ENTRIES)[0]))).toEqual(places)
})
