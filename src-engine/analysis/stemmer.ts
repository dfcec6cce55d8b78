import { stemmer as danish } from '@orama/stemmers/danish'
import { stemmer as dutch } from '@orama/stemmers/dutch'
import { stemmer as finnish } from '@orama/stemmers/finnish'
import { stemmer as french } from '@orama/stemmers/french'
import { stemmer as german } from '@orama/stemmers/german'
import { stemmer as hungarian } from '@orama/stemmers/hungarian'
import { stemmer as italian } from '@orama/stemmers/italian'
import { stemmer as norwegian } from '@orama/stemmers/norwegian'
import { stemmer as portuguese } from '@orama/stemmers/portuguese'
import { stemmer as romanian } from '@orama/stemmers/romanian'
import { stemmer as russian } from '@orama/stemmers/russian'
import { stemmer as spanish } from '@orama/stemmers/spanish'
import { stemmer as swedish } from '@orama/stemmers/swedish'
import { stemmer as snowballTurkish } from '@orama/stemmers/turkish'
import { stem as english } from 'porter2'

export type Stemmer = (word: string) => string

/**
 * Cassandra keeps the word whenever Snowball signals that it stopped early. The Turkish algorithm does so at a plural
 * ending in vowel harmony, and at its two reserved stems.
 */
function turkish(word: string): string {
  if (
    (word.endsWith('lar') && /[aıou]/.test(word.slice(0, -3))) ||
    (word.endsWith('ler') && /[eiöü]/.test(word.slice(0, -3)))
  )
    return word
  const stem = snowballTurkish(word)
  return stem === 'ad' || stem === 'soyad' ? word : stem
}

/** Snowball's algorithms change between releases. These are of Cassandra's release, so both packages are pinned. */
const ALGORITHMS: Readonly<Record<string, Stemmer>> = {
  danish,
  dutch,
  english,
  finnish,
  french,
  german,
  hungarian,
  italian,
  norwegian,
  portuguese,
  romanian,
  russian,
  spanish,
  swedish,
  turkish,
}

const CACHED_STEMS = 50_000
/** Longer words are rare, and would make the cache's size in bytes unbounded. */
const LONGEST_CACHED_WORD = 64
/** No token of StandardAnalyzer is this long. A longer piece is left whole, since stemming takes quadratic time. */
const LONGEST_STEMMED_WORD = 1024

const stemmers = new Map<string, Stemmer>()

/** The Snowball stemmer of that name, with a cache that all analyzers of the thread share. */
export function stemmerOf(algorithm: string): Stemmer {
  let stemmer = stemmers.get(algorithm)
  if (!stemmer) stemmers.set(algorithm, (stemmer = cached(ALGORITHMS[algorithm])))
  return stemmer
}

function cached(stemmer: Stemmer): Stemmer {
  const stems = new Map<string, string>()
  return (word) => {
    if (word.length > LONGEST_STEMMED_WORD) return word
    if (word.length > LONGEST_CACHED_WORD) return stemmer(word)
    let stem = stems.get(word)
    if (stem === undefined) {
      if (stems.size === CACHED_STEMS) stems.clear()
      stems.set(word, (stem = stemmer(word)))
    }
    return stem
  }
}
