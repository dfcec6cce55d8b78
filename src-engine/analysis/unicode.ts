import unicode13 from './data/unicode-13.json'

// Case mapping and normalization as Cassandra does them on Java 17, which knows Unicode 13. The runtime knows later
// characters too. Leaving those alone also makes an index file mean the same to every Node and Electron.

let later: RegExp | undefined

/** Captures one character that Unicode 13 lacks. */
function laterCharacter(): RegExp {
  return (later ??= new RegExp(`([^${unicode13.assigned.replace(/(\w+) ?/g, '\\u{$1}')}])`, 'u'))
}

/** Whether Unicode 13 has every character of the text. */
export function isKnown(text: string): boolean {
  return !laterCharacter().test(text)
}

export function toNfc(text: string): string {
  if (text.normalize('NFC') === text) return text
  return text
    .split(laterCharacter())
    .map((part, place) => (place % 2 === 0 ? part.normalize('NFC') : part))
    .join('')
}

export function toUpperCase(text: string): string {
  return mapCase(text, (part) => part.toUpperCase())
}

export function toLowerCase(text: string): string {
  return mapCase(text.includes('Σ') ? lowerSigmas(text) : text, (part) => part.toLowerCase())
}

/** `map` must treat each character on its own. */
function mapCase(text: string, map: (text: string) => string): string {
  const mapped = map(text)
  if (mapped === text || (isKnown(text) && isKnown(mapped))) return mapped
  return Array.from(text, (character) => (isKnown(character + map(character)) ? map(character) : character)).join('')
}

// Repeats are bounded, because an open one overflows the stack on a value of several megabytes.
const LETTER = String.raw`(?![\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}])[\p{L}\p{Mc}][\p{Mn}\p{Me}\p{Cf}]{0,30}`
const DIGIT = String.raw`\p{N}[\p{Mn}\p{Me}\p{Cf}]{0,30}`
const JOINED_LETTER = String.raw`${LETTER}(?:[\p{Pd}\p{Pc}\u2027"'.]\p{Cf}{0,30}(?=${LETTER}))?`
const JOINED_DIGIT = String.raw`${DIGIT}(?:["',.\u066b]\p{Cf}{0,30}(?=${DIGIT}))?`

let javaWords: RegExp | undefined

/**
 * Java writes the final form ς for a Σ that is the last of several cased letters in a word. Its words, unlike
 * JavaScript's, run on through digits and hyphens, and end at a colon.
 */
function lowerSigmas(text: string): string {
  javaWords ??= new RegExp(`(?:${JOINED_LETTER}|${JOINED_DIGIT}){1,1024}`, 'gu')
  return text.replace(javaWords, (word) => {
    const last = word.lastIndexOf('Σ')
    if (last < 0) return word
    const [before, after] = [word.slice(0, last), word.slice(last + 1)]
    const final = /\p{Cased}/u.test(before) && !/\p{Cased}/u.test(after)
    return before.replaceAll('Σ', 'σ') + (final ? 'ς' : 'σ') + after
  })
}
