import type { TermFilters } from '../schema'
import type { Analyzer } from './analyzer'
import { foldToAscii } from './ascii-folding'
import { stemmerOf } from './stemmer'
import { stopWordsOf } from './stop-words'

const BEYOND_ASCII = /[\u0080-\uffff]/

/** Applies the steps in Cassandra's order. Gives no function where there is no step. */
export function termFilter({ letterCase, stopWords, stemmer, nfc, ascii }: TermFilters): Analyzer['filter'] {
  if (!letterCase && !stopWords && !stemmer && !nfc && !ascii) return undefined
  const skipped = stopWords ? stopWordsOf(stopWords) : undefined
  const stem = stemmer ? stemmerOf(stemmer) : undefined
  return (token) => {
    let term = letterCase === 'lower' ? token.toLowerCase() : letterCase === 'upper' ? token.toUpperCase() : token
    if (skipped?.has(term)) return null
    if (stem) {
      term = stem(term)
      if (term === '') return null
    }
    if (!BEYOND_ASCII.test(term)) return term
    if (nfc) term = term.normalize('NFC')
    return ascii ? foldToAscii(term) : term
  }
}
