import type { Analyzer } from './analyzer'

/** Gives the pieces between delimiters, untrimmed, and drops the empty ones. The delimiter is one character. */
export function delimiterSplitter(delimiter: string): Analyzer['split'] {
  const pattern = new TextEncoder().encode(delimiter)
  const first = pattern[0]
  return (bytes, start, end, token) => {
    for (let at = start; at + pattern.length <= end; at++) {
      if (bytes[at] !== first) continue
      let matched = 1
      while (matched < pattern.length && bytes[at + matched] === pattern[matched]) matched++
      if (matched < pattern.length) continue
      if (at > start) token(start, at)
      start = at + matched
    }
    if (end > start) token(start, end)
  }
}
