import { expect, test } from 'vitest'
import { csvOptions } from '.'

test('reads TTL and the counts, where -1 means none', () => {
  const { options, warnings } = csvOptions({ ttl: '60', maxrows: '-1', skiprows: '2', header: 'TRUE' })
  expect(options).toMatchObject({ ttl: 60, maxRows: undefined, skipRows: 2, header: true })
  expect(warnings).toEqual([])
})

test.each([
  [{ chunksize: '10' }, 'CHUNKSIZE tunes cqlsh'],
  [{ maxparseerrors: '10' }, 'one bad record fails the whole COPY'],
  [{ delimiter: '\\t' }, 'Portability: cqlsh refuses'],
  [{ encoding: 'latin1' }, 'Portability: cqlsh ignores ENCODING'],
])('warns of %j', (given, warning) => {
  expect(csvOptions(given).warnings).toEqual([expect.stringContaining(warning)])
})

test.each([
  [{ headers: 'true' }, 'Unrecognized COPY FROM options: headers'],
  [{ header: 'yes' }, "HEADER must be true or false, not 'yes'"],
  [{ delimiter: '||' }, 'DELIMITER must be one character'],
  [{ delimiter: '\n' }, 'DELIMITER must be one character'],
  [{ delimiter: '"' }, 'must differ'],
  [{ thousandssep: '.' }, 'must differ'],
  [{ skiprows: '1.5' }, 'SKIPROWS must be a whole number'],
  [{ ttl: '630720001' }, 'ttl is too large'],
  [{ boolstyle: 'y,Y' }, 'two different words'],
  [{ encoding: 'ebcdic' }, "not 'ebcdic'"],
  [{ datetimeformat: '%Y %U' }, 'does not support %U'],
  [{ datetimeformat: '%Y %m %b' }, 'the month twice'],
  [{ datetimeformat: 'yyyy-MM-dd' }, 'must give the year'],
  [{ datetimeformat: '%Y %I:%M' }, 'both %I and %p'],
])('refuses %j', (given, message) => {
  expect(() => csvOptions(given)).toThrow(message)
})
