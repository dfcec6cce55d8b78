import { existsSync, readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { gunzipSync } from 'node:zlib'
import { afterAll, expect, test } from 'vitest'
import { analyze, createAnalyzer } from '../../src-engine/analysis'
import { sasiSettings } from '../../src-engine/schema'
import { ANALYZERS } from '../support/scratch'
import { CassandraNode } from './cassandra-node'

// The Debian GNU/Linux FAQ and its translations, copyright Software in the Public Interest, from Debian's packages.
const FAQ = '/usr/share/doc/debian/FAQ'
const LANGUAGES = ['en', 'de', 'fr', 'ru', 'zh-cn', 'it', 'nl', 'pt', 'ja', 'ko']

const node = CassandraNode.forFile()
const figures: Record<string, object> = {}

function paragraphs(language: string) {
  const path = `${FAQ}/debian-faq.${language}.txt.gz`
  const source = language === 'en' ? 'debian-faq' : `debian-faq-${language}`
  if (!existsSync(path)) throw new Error(`${path} is missing: install the Debian package ${source}`)
  return gunzipSync(readFileSync(path))
    .toString()
    .split(/\n\s*\n/)
    .filter((text) => text.trim() !== '')
}

function configurations(language: string): Record<string, string>[] {
  const standard = { analyzer_class: `${ANALYZERS}.StandardAnalyzer`, tokenization_locale: language.slice(0, 2) }
  const lowercase = { ...standard, tokenization_normalize_lowercase: 'true' }
  return [
    standard,
    { ...standard, tokenization_normalize_uppercase: 'true' },
    { ...standard, tokenization_enable_stemming: 'true' },
    { ...lowercase, tokenization_skip_stop_words: 'true' },
    { ...lowercase, tokenization_skip_stop_words: 'true', tokenization_enable_stemming: 'true' },
    { analyzer_class: `${ANALYZERS}.NonTokenizingAnalyzer`, case_sensitive: 'false' },
    { analyzer_class: `${ANALYZERS}.DelimiterAnalyzer`, delimiter: ' ' },
  ]
}

test.each(LANGUAGES)("the analyzers give Cassandra's terms for text in %s", async (language) => {
  const texts = paragraphs(language)
  const differences = []
  let [terms, analyses] = [0, 0]
  for (const options of configurations(language)) {
    const analyzer = createAnalyzer(sasiSettings({ kind: 'text' }, options).analyzer)
    for (const [at, cassandra] of (await node.analyze(options, texts)).entries()) {
      const sibyl = analyze(analyzer, Buffer.from(texts[at])).map(String)
      if (!isDeepStrictEqual(sibyl, cassandra)) differences.push({ options, cassandra, sibyl })
      terms += cassandra.length
      analyses += 1
    }
  }
  const agreement = `${(100 * (1 - differences.length / analyses)).toFixed(2)}%`
  figures[language] = { paragraphs: texts.length, analyses, terms, differing: differences.length, agreement }
  expect(terms).toBeGreaterThan(50_000)
  // The French stemmer makes an empty term of a lone H. Cassandra's analyzer gives it, and its index leaves it out.
  const unexplained = differences.filter(({ cassandra, sibyl }) => !isDeepStrictEqual(cassandra.filter(Boolean), sibyl))
  expect(unexplained.slice(0, 3)).toEqual([])
})

afterAll(() => console.table(figures))
