import { newStemmer } from 'snowball-stemmers'

export type Stemmer = (word: string) => string

const CACHED_STEMS = 50_000

const stemmers = new Map<string, Stemmer>()

/** The Snowball stemmer of that name, shared by all analyzers of the thread. */
export function stemmerOf(algorithm: string): Stemmer {
  let stemmer = stemmers.get(algorithm)
  if (!stemmer) stemmers.set(algorithm, (stemmer = cached(newStemmer(algorithm).stem)))
  return stemmer
}

function cached(stemmer: Stemmer): Stemmer {
  const stems = new Map<string, string>()
  return (word) => {
    let stem = stems.get(word)
    if (stem === undefined) {
      if (stems.size === CACHED_STEMS) stems.clear()
      stems.set(word, (stem = stemmer(word)))
    }
    return stem
  }
}
