import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitScript } from '.'

test.each([
  ['', []],
  [' ;; -- a;\n/* b; */ // c;', []],
  ['USE a; USE b;', ['USE a;', 'USE b;']],
  ["x 'a;'';' $$;'$$ \"b;\"\";\"; y;", ["x 'a;'';' $$;'$$ \"b;\"\";\";", 'y;']],
  ["x -- it's;\n /* ; */ y; z;", ["x -- it's;\n /* ; */ y;", 'z;']],
  ["x '--'; y '/*'; z;", ["x '--';", "y '/*';", 'z;']],
  ['begin batch a; b; Apply Batch; c;', ['begin batch a; b; Apply Batch;', 'c;']],
  [
    "BEGIN COUNTER BATCH a 'APPLY BATCH'; b APPLY BATCH; c;",
    ["BEGIN COUNTER BATCH a 'APPLY BATCH'; b APPLY BATCH;", 'c;'],
  ],
  ['BEGIN; x "begin" batch; APPLY BATCH; y;', ['BEGIN;', 'x "begin" batch;', 'APPLY BATCH;', 'y;']],
  ['@ # ; y;', ['@ # ;', 'y;']],
])('%j has only complete statements', (script, texts) => {
  expect(splitScript(script)).toMatchObject(texts.map((text) => ({ text, complete: true })))
})

test.each([
  ['USE b -- ;', 'USE b'],
  ["x 'b;", "x 'b;"],
  ['x $$b;', 'x $$b;'],
  ['x "b;', 'x "b;'],
  ['/* USE b;', '/* USE b;'],
  ['BEGIN BATCH x; y;', 'BEGIN BATCH x; y;'],
  ['BEGIN BATCH x; APPLY BATCH', 'BEGIN BATCH x; APPLY BATCH'],
])('%j is incomplete', (tail, text) => {
  expect(splitScript(`USE a; ${tail}`)).toMatchObject([{ complete: true }, { text, complete: false }])
})

test('positions count LF, CRLF and CR as one line end, and a byte order mark as no column', () => {
  expect(splitScript("\uFEFFa; b;\r\n  c '\n';\rd").map(({ position }) => position)).toEqual([
    { offset: 1, line: 1, column: 1 },
    { offset: 4, line: 1, column: 4 },
    { offset: 10, line: 2, column: 3 },
    { offset: 17, line: 4, column: 1 },
  ])
})

test('a script of 100,000 statements', () => {
  const statements = splitScript("INSERT INTO t (a) VALUES (';');\n".repeat(100_000))
  expect(statements).toHaveLength(100_000)
  expect(statements.at(-1).position).toEqual({ offset: 32 * 99_999, line: 100_000, column: 1 })
})

test('in any text, each statement lies at its position and splits into itself', async () => {
  const unit = fc.constantFrom(...`;;'"$-/*\n\r xé`, '$$', ' BEGIN BATCH ', ' APPLY BATCH ')
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (script) => {
      for (const { text, position, complete } of splitScript(script)) {
        const lines = script.slice(0, position.offset).split(/\r\n|\r|\n/)
        expect(position).toMatchObject({ line: lines.length, column: lines.at(-1).length + 1 })
        expect(script.startsWith(text, position.offset)).toBe(true)
        expect(splitScript(text)).toMatchObject([{ text, complete }])
      }
    }),
    { seed: 19, numRuns: 2000 },
  )
})
