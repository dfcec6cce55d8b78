import { SASI_ANALYZERS, SASI_LOCALES, SASI_OPTIONS, type IndexDefinition } from '../../src-engine/schema'
import type { DesignField, IndexDesign, Offer, SearchOperator } from '../../src-engine/schema/index-design'

type Words = readonly [title: string, detail?: string]

/** An offer as it is drawn. */
export interface Choice<Value = IndexDesign[DesignField]> extends Offer<Value> {
  readonly title: string
  readonly detail?: string
}

export const FIELD_TITLES: Readonly<Record<DesignField, string>> = {
  goal: 'What will you search for?',
  kind: 'Kind of index',
  target: 'Part of the map',
  analyzer: 'Analyzer',
  mode: 'Mode',
  similarity: 'Similarity',
  letterCase: 'Case',
  locale: 'Language',
  stopWords: 'Skip stop words',
  stemming: 'Stem words',
  normalize: 'Normalize Unicode',
  ascii: 'Fold to ASCII',
}

const WORDS: Readonly<Record<DesignField, Readonly<Record<string, Words>>>> = {
  goal: {
    exact: ['Exact value', "name = 'Ada'"],
    prefix: ['Starts with', "name LIKE 'Ad%'"],
    contains: ['Contains', "name LIKE '%lace%'"],
    words: ['Words', "title LIKE 'running'"],
    item: ['Delimited item', "'red' in 'red,green,blue'"],
    range: ['Range', 'year >= 1990'],
    element: ['Collection element', "tags CONTAINS 'red'"],
    similar: ['Similar vectors', 'v ANN OF [0.1, 0.7]'],
  },
  kind: {
    sai: ['SAI', 'Cassandra’s current index. It is small, and several combine in one query.'],
    legacy: ['Legacy (2i)', 'A hidden table. It serves one equality, and costs each write more.'],
    sasi: ['SASI', 'The only one that serves LIKE, and splits text into words.'],
  },
  target: {
    values: ['Values', 'm CONTAINS value'],
    keys: ['Keys', 'm CONTAINS KEY key'],
    entries: ['Entries', 'm[key] = value'],
  },
  analyzer: Object.fromEntries(
    Object.entries(SASI_ANALYZERS).map(([kind, { shortName, summary }]) => [kind, [shortName, summary]]),
  ),
  mode: {
    PREFIX: ['PREFIX', 'Whole terms, prefixes and ranges'],
    CONTAINS: ['CONTAINS', 'Suffixes and substrings too, in a larger index'],
    SPARSE: ['SPARSE', 'Ranges over nearly unique values'],
  },
  similarity: {
    cosine: ['Cosine', 'The angle between vectors; their lengths do not count'],
    dot_product: ['Dot product', 'The same order as cosine, for vectors of length 1'],
    euclidean: ['Euclidean', 'The distance between points'],
  },
  letterCase: {
    keep: ['Match case', 'Rose and rose differ'],
    lower: ['Ignore, by lowercasing', 'Rose becomes rose'],
    upper: ['Ignore, by uppercasing', 'Rose becomes ROSE'],
  },
  locale: Object.fromEntries(SASI_LOCALES.map(({ code, language }) => [code, [`${language} (${code})`]])),
  stopWords: { true: [FIELD_TITLES.stopWords, SASI_OPTIONS.tokenization_skip_stop_words.summary] },
  stemming: { true: [FIELD_TITLES.stemming, SASI_OPTIONS.tokenization_enable_stemming.summary] },
  normalize: { true: [FIELD_TITLES.normalize, 'An accent matches however it is encoded (NFC)'] },
  ascii: { true: [FIELD_TITLES.ascii, 'café becomes cafe'] },
}

export function titleOf(field: DesignField, value: IndexDesign[DesignField]): string {
  return WORDS[field][String(value)]?.[0] ?? String(value)
}

export function choicesOf(field: DesignField, offers: readonly Offer<IndexDesign[DesignField]>[]): Choice[] {
  return offers.map((offer) => ({
    ...offer,
    title: titleOf(field, offer.value),
    detail: WORDS[field][String(offer.value)]?.[1],
  }))
}

/** Why the wizard picks the first kind that is not disabled. */
export function whyRecommended(offers: readonly Offer<IndexDefinition['kind']>[]): string {
  const [best, ...others] = offers.filter(({ disabled }) => !disabled)
  const name = titleOf('kind', best.value)
  if (others.length === 0) return `${name} is the only kind that can serve this search here.`
  if (best.value === 'sai') return 'SAI is recommended wherever it serves the search.'
  return `${name} is recommended, since SAI cannot be used here and SASI is deprecated.`
}

export const SASI_NOTICE =
  'Cassandra deprecates SASI, and has it off by default. A cluster needs sasi_indexes_enabled: true in cassandra.yaml.'

/** Each search's name, and those of its one or two inputs. */
export const SEARCHES: Readonly<Record<SearchOperator, readonly [title: string, input: string, second?: string]>> = {
  eq: ['equals', 'Search for'],
  range: ['is between', 'From', 'To'],
  'like-whole': ['matches', 'Search for'],
  'like-prefix': ['starts with', 'Search for'],
  'like-suffix': ['ends with', 'Search for'],
  'like-contains': ['contains', 'Search for'],
  contains: ['has the element', 'Search for'],
  'contains-key': ['has the key', 'Search for'],
  entry: ['has the entry', 'Key', 'Value'],
  ann: ['is nearest to', 'Search for'],
}
