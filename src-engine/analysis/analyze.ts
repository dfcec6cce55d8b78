import type { Analyzer } from './analyzer'

// A leading U+FEFF is part of the value.
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

/** The terms of UTF-8 text, in order and with repeats. Only an analyzer that does not tokenize can give an empty one. */
export function analyze(analyzer: Analyzer, bytes: Uint8Array): string[] {
  const terms: string[] = []
  analyzer.split(bytes, 0, bytes.length, (start, end) => {
    const token = decoder.decode(bytes.subarray(start, end))
    const term = analyzer.filter ? analyzer.filter(token) : token
    if (term !== null) terms.push(term)
  })
  return terms
}
