import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseStatement, printSelect, type SelectStatement } from '.'

const CASES = join(import.meta.dirname, '../../test/cases')

function parsed(cql: string) {
  try {
    return [parseStatement(cql).statement as SelectStatement]
  } catch {
    return []
  }
}

test('every query of the cases, printed, parses to the same tree', () => {
  const lines = readdirSync(CASES)
    .filter((name) => name.endsWith('.cqltest'))
    .flatMap((name) => readFileSync(join(CASES, name), 'utf8').split('\n'))
  const queries = [
    ...lines.filter((line) => line.startsWith('SELECT')),
    'SELECT "json" - 1, "distinct" FROM "T"',
  ].flatMap(parsed)
  expect(queries.length).toBeGreaterThan(500)
  for (const query of queries) expect(parsed(printSelect(query)), printSelect(query)).toEqual([query])
})
