// A short input can stand for a long value: one marker or column named many times, or a user type's absent fields. So
// whatever makes the parts of a value makes them here. Making a value never waits, and one count serves all its levels.
import { MAX_BUILT_BYTES, MAX_ELEMENTS, overLimit } from '../limits'

/** The most that a plain value's spelling takes for each of its bytes. */
const CHARACTERS_PER_BYTE = 8
const BUILT_VALUE = 'A value that is built from others'

let inHand = 0
let allowed = MAX_BUILT_BYTES

export function checkElements(count: number): void {
  if (count > MAX_ELEMENTS) throw overLimit('A collection or an IN list', MAX_ELEMENTS, 'elements and keys')
}

export function checkBuilt(bytes: number): void {
  if (bytes > MAX_BUILT_BYTES) throw overLimit(BUILT_VALUE, MAX_BUILT_BYTES, 'bytes')
}

/** As `items.map(make)`, but it refuses too many parts, and parts that are too long together. */
export function gather<Item, Part extends Uint8Array | string | null | undefined>(
  items: readonly Item[],
  make: (item: Item, place: number) => Part,
): Part[] {
  // A lone part is no larger than it was, so a stored collection of any size can be counted or sliced.
  if (items.length === 1) return [make(items[0], 0)]
  checkElements(items.length)
  return gatherAll(items, make, BUILT_VALUE, 'bytes')
}

/** The same for the parts' spellings, which may also be as long as `bytes` makes plain. */
export function gatherSpellings<Item>(
  bytes: Uint8Array,
  items: readonly Item[],
  spell: (item: Item, place: number) => string,
): string[] {
  const before = allowed
  allowed = Math.max(allowed, CHARACTERS_PER_BYTE * bytes.length)
  try {
    return gatherAll(items, spell, "A value's spelling", 'characters')
  } finally {
    allowed = before
  }
}

function gatherAll<Item, Part extends Uint8Array | string | null | undefined>(
  items: readonly Item[],
  make: (item: Item, place: number) => Part,
  subject: string,
  unit: string,
): Part[] {
  const before = inHand
  try {
    return items.map((item, place) => {
      const part = make(item, place)
      if (part && (inHand += part.length) > allowed) throw overLimit(subject, allowed, unit)
      return part
    })
  } finally {
    inHand = before
  }
}
