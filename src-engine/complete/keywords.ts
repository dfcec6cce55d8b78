import { expectationAfter } from '../cql'
import { offer, type CompletionOption } from './completion'
import type { Context } from './context'

/** Old spellings of TABLE and TABLES, and what DESCRIBE lists though Sibyl has none. */
const NEVER_OFFERED: ReadonlySet<string> = new Set(['columnfamily', 'columnfamilies', 'function', 'aggregate'])
/** Where the parser only watches for these, DESC is short for DESCRIBE and ALTER is refused a few words on. */
const NOT_WHERE_WATCHED: ReadonlySet<string> = new Set(['desc', 'alter'])

function isWord(key: string): boolean {
  return /^[a-z]/.test(key) && !NEVER_OFFERED.has(key)
}

/** The keywords that the parser takes next, each with the words that must follow it: ALLOW FILTERING. */
export function keywords({ start, keys, watched }: Context): CompletionOption[] {
  const possible = [...watched].filter((key) => !NOT_WHERE_WATCHED.has(key) && isWord(key) && isTaken(start, key))
  return [...new Set([...keys, ...possible])].filter(isWord).map((key) => {
    return offer('keyword', phraseFrom(start, key).toUpperCase())
  })
}

/** Whether the parser passes the word as a keyword, where it might refuse it or take it for a name. */
function isTaken(start: string, word: string): boolean {
  return ['', ' *'].some((next) => {
    const { steps } = expectationAfter(`${start}\n${word}${next}`)
    return steps.at(next === '' ? -1 : -2)?.key === word
  })
}

function phraseFrom(start: string, words: string): string {
  const { keys, roles, whole } = expectationAfter(`${start}\n${words}`)
  const [next] = keys
  const forced = keys.size === 1 && roles.size === 0 && !whole && isWord(next)
  return forced ? phraseFrom(start, `${words} ${next}`) : words
}
