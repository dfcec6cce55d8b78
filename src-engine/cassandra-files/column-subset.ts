import type { ByteInput } from './byte-input'

/** With fewer columns than this, a row says in one number which it lacks. */
const BITMAP_COLUMNS = 64

/** Reads which of `total` columns a row has. Puts their rising numbers in `present`, and gives how many they are. */
export function readSubset(input: ByteInput, total: number, present: Int32Array): number {
  let count = 0
  if (total < BITMAP_COLUMNS) {
    const low = input.vint()
    const { high } = input
    for (let column = 0; column < total; column++) {
      if (!(((column < 32 ? low : high) >>> (column % 32)) & 1)) present[count++] = column
    }
    return count
  }

  // The count of those that it lacks, and then the shorter list: of these, or of those that it has.
  const absent = input.size()
  if (absent > total) throw input.damaged('a row lacks more columns than there are')
  const listsPresent = total - absent < total >> 1
  let next = 0
  for (let left = listsPresent ? total - absent : absent; left > 0; left--) {
    const listed = input.size()
    if (listed < next || listed >= total) throw input.damaged('the columns of a row are out of order')
    if (listsPresent) present[count++] = listed
    else while (next < listed) present[count++] = next++
    next = listed + 1
  }
  if (!listsPresent) while (next < total) present[count++] = next++
  return count
}
