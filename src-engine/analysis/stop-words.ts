import lists from './data/stop-words.json'

const sets = new Map<string, ReadonlySet<string>>()

/** Cassandra's list for a locale that has one. */
export function stopWordsOf(locale: string): ReadonlySet<string> {
  let words = sets.get(locale)
  if (!words) sets.set(locale, (words = new Set(lists[locale as keyof typeof lists].split(' '))))
  return words
}
