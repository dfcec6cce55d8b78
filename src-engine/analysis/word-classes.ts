import ranges from './data/word-classes.json'

/**
 * The Word_Break classes of Unicode 6.3, which Cassandra's tokenizer is fixed at, whatever its JVM knows. `mark` is
 * Extend or Format, `connector` is ExtendNumLet, `ideograph` is Han or Hiragana, and the South-East Asian classes
 * are Line_Break=Complex_Context.
 */
export type WordClass = keyof typeof ranges

/** A class's number is its place here plus one. Zero stands for a character that is never part of a word. */
export const WORD_CLASSES = Object.keys(ranges) as readonly WordClass[]

/** The class number of each code point. */
export function buildWordClassTable(): Uint8Array {
  const table = new Uint8Array(0x110000)
  WORD_CLASSES.forEach((name, place) => {
    for (const range of ranges[name].split(' ')) {
      const [first, last = first] = range.split('-').map((hex) => parseInt(hex, 16))
      table.fill(place + 1, first, last + 1)
    }
  })
  return table
}
