import { expect, test } from 'vitest'
import { formatWriteTime } from './value-tree'

test.each([
  ['1740808800123456', '2025-03-01 06:00:00.123456Z'],
  ['7', '1970-01-01 00:00:00.000007Z'],
  ['-1', '1969-12-31 23:59:59.999999Z'],
  ['9223372036854775807', '9223372036854775807'],
])('the write time %s is %s', (microseconds, text) => expect(formatWriteTime(microseconds)).toBe(text))
