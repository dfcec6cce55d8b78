import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { Random } from '../support/random.mjs'

export const DAY = 86_400_000
export const COLUMNS = ['id', 'name', 'country', 'age', 'joined', 'score', 'bio']

export const FIRST_JOINED = Date.UTC(2020, 0, 1)
export const DAYS = 5 * 365
export const AGES = { least: 18, most: 87 }
const BIO_WORDS = 12

/** Made-up people. Given names, countries and words follow Zipf's law, so a value matches one row or very many. */
export function makePeople(count, seed) {
  const random = new Random(seed)
  const syllables = (least, most) => {
    let text = ''
    for (let left = random.integer(least, most); left > 0; left--)
      text += random.pick('bcdfghjklmnprstvz') + random.pick('aeiou')
    return text
  }
  const properNouns = (length, least, most) =>
    Array.from({ length }, () => syllables(least, most).replace(/^./, (first) => first.toUpperCase()))
  /** A rank whose logarithm is uniform has a probability close to 1 / rank. */
  const byRank = (items) => items[Math.floor(Math.exp(random.fraction() * Math.log(items.length + 1))) - 1]

  const givenNames = properNouns(5_000, 2, 3)
  const familyNames = properNouns(200_000, 3, 4)
  const countries = properNouns(200, 4, 4)
  // Every English stemmer leaves a word that ends in "rk" alone, and takes these endings off it.
  const stems = Array.from({ length: 30_000 }, () => `${syllables(3, 3)}rk`)
  const word = () => byRank(stems) + (random.chance(0.5) ? random.pick(['s', 'ed', 'ing']) : '')

  return Array.from({ length: count }, (_, id) => ({
    id,
    name: `${byRank(givenNames)} ${random.pick(familyNames)}`,
    country: byRank(countries),
    age: random.integer(AGES.least, AGES.most),
    joined: FIRST_JOINED + random.integer(0, DAYS - 1) * DAY + random.integer(0, DAY - 1),
    score: random.integer(0, 999_999),
    bio: Array.from({ length: BIO_WORDS }, word).join(' '),
  }))
}

export function stemOf(word) {
  return word.replace(/(s|ed|ing)$/, '')
}

export function writeCsv(people, path) {
  const line = (p) =>
    `${p.id},${p.name},${p.country},${p.age},${new Date(p.joined).toISOString()},${p.score},${p.bio}\n`
  return pipeline(function* () {
    yield `${COLUMNS.join(',')}\n`
    for (let at = 0; at < people.length; at += 1000)
      yield people
        .slice(at, at + 1000)
        .map(line)
        .join('')
  }, createWriteStream(path))
}
