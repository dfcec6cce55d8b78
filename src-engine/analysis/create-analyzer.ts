import type { AnalyzerSpec } from '../schema'
import type { Analyzer } from './analyzer'
import { delimiterSplitter } from './delimiter-splitter'
import { letterSplitter } from './letter-splitter'
import { termFilter } from './term-filter'
import { wordSplitter } from './word-splitter'

/** Raise this with any change to the rules, the data files or the stemmers that can change a term. */
const REVISION = 1

const wholeValue: Analyzer['split'] = (_bytes, start, end, token) => token(start, end)

export function createAnalyzer(spec: AnalyzerSpec): Analyzer {
  if (spec.kind === 'noop') return { version: 'noop', tokenizing: false, split: wholeValue }
  const { kind, letterCase, stopWords, stemmer, nfc, ascii } = spec
  const delimiter = kind === 'delimiter' ? spec.delimiter : ''
  // Case mapping, NFC and the letters of SimpleAnalyzer follow the runtime's Unicode tables.
  const unicode = letterCase || nfc || kind === 'simple' ? process.versions.unicode : ''
  return {
    version: [kind, REVISION, unicode, letterCase, stopWords, stemmer, nfc && 'nfc', ascii && 'ascii', delimiter]
      .map((part) => part || '')
      .join('/'),
    tokenizing: kind !== 'non-tokenizing',
    split: splitter(spec),
    filter: termFilter(spec),
  }
}

function splitter(spec: AnalyzerSpec): Analyzer['split'] {
  switch (spec.kind) {
    case 'noop':
    case 'non-tokenizing':
      return wholeValue
    case 'standard':
      return wordSplitter()
    case 'simple':
      return letterSplitter()
    case 'delimiter':
      return delimiterSplitter(spec.delimiter)
  }
}
