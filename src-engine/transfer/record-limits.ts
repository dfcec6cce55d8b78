/** In UTF-16 units. The largest row that a table takes fits, even as hexadecimal digits. */
export const LONGEST_RECORD = 40_000_000
/** For COPY, whose parser takes memory for each delimiter, quote, escape and line break of a record. */
export const MOST_MARKS = 8_000_000
