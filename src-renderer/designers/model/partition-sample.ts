import type { TypeSyntax } from '../../../src-engine/cql'
import type { ScalarKind } from '../../../src-engine/types'
import type { ColumnDesign } from './columns'
import type { Shape } from './key'
import { partsOf } from './type-choices'

type Samples = readonly [string, string, string]

const WHOLE: Samples = ['1', '2', '3']
const FRACTIONS: Samples = ['1.5', '2.5', '3.5']
const WORDS: Samples = ["'ash'", "'elm'", "'oak'"]

function uuids(version: number): Samples {
  const rest = `-0000-${version}000-8000-000000000000`
  return [`1b9d6bcd${rest}`, `5f0c21ae${rest}`, `c4e8a7f3${rest}`]
}

/** Literals in rising order. */
const SAMPLES: Readonly<Record<ScalarKind, Samples>> = {
  ascii: WORDS,
  bigint: WHOLE,
  blob: ['0x0a', '0x1b', '0x2c'],
  boolean: ['false', 'true', 'true'],
  counter: WHOLE,
  date: ["'2025-03-01'", "'2025-03-02'", "'2025-03-03'"],
  decimal: FRACTIONS,
  double: FRACTIONS,
  duration: ['1h', '2h', '3h'],
  float: FRACTIONS,
  inet: ["'192.0.2.1'", "'192.0.2.2'", "'192.0.2.3'"],
  int: WHOLE,
  smallint: WHOLE,
  text: WORDS,
  time: ["'09:00:00'", "'10:00:00'", "'11:00:00'"],
  timestamp: ["'2025-03-01 09:00'", "'2025-03-02 09:00'", "'2025-03-03 09:00'"],
  timeuuid: uuids(1),
  tinyint: WHOLE,
  uuid: uuids(4),
  varint: WHOLE,
}

const LONGEST_VECTOR = 3

/** The `rank`th of three values. A user type and a long vector are abridged. */
export function sampleValue(type: TypeSyntax, rank: number): string {
  const parts = partsOf(type).map((part) => sampleValue(part, rank))
  switch (type.kind) {
    case 'list':
      return `[${parts[0]}]`
    case 'set':
    case 'map':
      return `{${parts.join(': ')}}`
    case 'tuple':
      return `(${parts.join(', ')})`
    case 'vector': {
      const length = Math.min(type.dimension, LONGEST_VECTOR)
      return `[${Array.from({ length }, () => parts[0]).join(', ')}${length < type.dimension ? ', …' : ''}]`
    }
    case 'udt':
      return '{…}'
    default:
      return SAMPLES[type.kind][rank]
  }
}

/** A few rows of one partition in their stored order: the clustering values, then the regular ones. */
export function sampleRows({ clustering, regulars }: Shape): string[][] {
  const last = clustering.length - 1
  // With two columns or more, the first two rows differ only in the last, and the third in the first.
  const steps = (place: number): number[] =>
    last === 0 ? [0, 1, 2] : place === 0 ? [0, 0, 1] : place === last ? [0, 1, 0] : [0, 0, 0]
  const keys = clustering.map(({ type, descending }, place) =>
    steps(place).map((step, _, all) => sampleValue(type, descending ? Math.max(...all) - step : step)),
  )
  const values = (row: number): string[] => regulars.map(({ type }: ColumnDesign) => sampleValue(type, (row + 1) % 3))
  // Rows with one key are one row: a boolean has only two values, and a table with no clustering column one row.
  const rows = new Map(
    [0, 1, 2].map((row) => {
      const key = keys.map((column) => column[row])
      return [key.join(), [...key, ...values(row)]]
    }),
  )
  return [...rows.values()]
}
