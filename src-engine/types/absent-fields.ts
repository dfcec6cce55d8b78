// A stored tuple or user type may have fewer fields than its type. They take no bytes, and yet each decodes to a property.
import { overLimit } from '../limits'

const MOST_ABSENT = 2_000_000

let depth = 0
let absent = 0

/** Runs `decode`, which never waits, with one count for all the values that it decodes. */
export function decodeTogether<T>(decode: () => T): T {
  if (depth++ === 0) absent = 0
  try {
    return decode()
  } finally {
    depth--
  }
}

/** Outside `decodeTogether` there is one value, and the size of its type bounds it. */
export function countAbsent(fields: number): void {
  if (depth > 0 && (absent += fields) > MOST_ABSENT) {
    const remedy = 'Select less of it, or use SELECT JSON'
    throw overLimit('A row that is read as objects', MOST_ABSENT, 'fields that its values lack', remedy)
  }
}
