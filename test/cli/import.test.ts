import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch'
import { sibyl } from './processes'

function setUp(content: string) {
  const folder = scratchFolder()
  const [directory, file] = [join(folder, 'data'), join(folder, 'rows.csv')]
  writeFileSync(file, content)
  return { directory, file, run: (...options: string[]) => sibyl('import', directory, 'Shop.visits', file, ...options) }
}

test('each failure names the option that settles it, and the import then makes directory, keyspace and table', () => {
  const { directory, run } = setUp('City;Visit Day;Zip\nOslo;03/04/2025;00501\nOslo;05/04/2025;00502\n')
  expect(run()).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/'03\/04\/2025' on line 2.*\n {2}--date-order dmy +Day first: 3 April 2025\n/),
  })
  expect(run('--date-order', 'dmy', '--key', 'city')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Rejected line 3, column city, value 'Oslo': .* as line 2\.\n[^]*--overwrite/),
  })
  const done = run('--date-order', 'dmy', '--key', '(City, zip), Visit Day', '--column', 'Visit Day=day')
  expect(done).toMatchObject({ status: 0, stderr: expect.stringContaining('2 rows imported into shop.visits\n') })
  expect(done.stdout).toMatch(/^CREATE KEYSPACE shop [^]*PRIMARY KEY \(\(city, zip\), day\)\n\);\n$/)
  const query = "SELECT day FROM shop.visits WHERE city = 'Oslo' AND zip = '00501'"
  expect(sibyl('cql', directory, '--format', 'json', '-e', query).stdout).toBe('{"day": "2025-04-03"}\n')
})

test('wrong usage, a missing file and a dry run make no directory', () => {
  const { directory, file, run } = setUp('a\n')
  expect(run('--delimiter', 'ab')).toMatchObject({ status: 2, stderr: expect.stringContaining('one character') })
  expect(run('--dry-run')).toMatchObject({ status: 0, stdout: expect.stringContaining('CREATE TABLE shop.visits') })
  expect(sibyl('import', directory, 'visits', file).status).toBe(2)
  expect(sibyl('import', directory, 'shop.visits', `${file}.absent`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no such file'),
  })
  expect(existsSync(directory)).toBe(false)
})
