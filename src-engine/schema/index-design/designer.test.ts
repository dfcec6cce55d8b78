import { isDeepStrictEqual } from 'node:util'
import { describe, expect, test } from 'vitest'
import { CREATE_TYPE, everyDesign, placeIn, settled, TABLES } from '../../../test/support/index-designs'
import { build, change, run } from '../../../test/support/schema-changes'
import { SCALAR_KINDS } from '../../types'
import { indexSupport } from '../index-support'
import { SASI_CLASS, SASI_LOCALES } from '../sasi-catalogue'
import { DESIGN_FIELDS, type DesignField, type IndexDesign } from './design'
import { createIndexCql } from './design-cql'
import { analyzerOf, definitionOf, designOf } from './design-options'
import { IndexDesigner } from './designer'
import { goalOperator } from './goals'
import { reviewDesign } from './review'

function designerOf(column: string, ...statements: string[]) {
  const key = column.includes('PRIMARY') ? '' : ', PRIMARY KEY (k))'
  return new IndexDesigner(placeIn(build(`CREATE TABLE t (k int, v ${column}${key}`, ...statements)))
}

function offersOf(designer: IndexDesigner, wishes: Partial<IndexDesign>, field: DesignField) {
  const offers = designer.offers(settled(designer, wishes), field)
  return Object.fromEntries(offers.map(({ value, disabled, own }) => [value, disabled ?? (own ? 'own' : 'yes')]))
}

/** From docs/sasi.md, and not from the engine's notes, on which the marks rest. */
function lackedByCassandra(design: IndexDesign, descending: boolean): string[] {
  const { kind, analyzer, letterCase, stopWords, stemming, locale, normalize, ascii } = design
  const isDelimited = analyzer === 'delimiter'
  return Object.entries({
    analyzer: analyzer === 'simple' || (descending && analyzer !== 'noop'),
    letterCase: isDelimited && letterCase !== 'keep',
    stopWords: isDelimited && stopWords,
    stemming: stemming && (isDelimited || (analyzer === 'standard' && locale === 'fi')),
    normalize: isDelimited && normalize,
    ascii,
  }).flatMap(([field, lacks]) => (kind === 'sasi' && lacks ? field : []))
}

/** Whether the analyzer that the options give has exactly the steps that the design names. */
function doesAsItSays(design: IndexDesign, spec: object) {
  const { letterCase, stopWords, stemmer, nfc, ascii } = spec as Record<string, unknown>
  const stems = design.stemming && SASI_LOCALES.find(({ code }) => code === design.locale)?.stemmer
  return isDeepStrictEqual(
    [letterCase ?? 'keep', stopWords ?? false, stemmer ?? false, !!nfc, !!ascii],
    [
      design.letterCase,
      design.stopWords && design.locale,
      stems,
      design.normalize || (design.kind === 'sasi' && design.ascii),
      design.ascii,
    ],
  )
}

test('the engine accepts every design that is offered, with a portability note exactly where one is marked', () => {
  expect(TABLES.map(({ type }) => type)).toEqual(expect.arrayContaining([...SCALAR_KINDS]))
  const faults: string[] = []
  const counts = { designs: 0, marked: 0 }
  for (const { create } of TABLES) {
    const place = placeIn(build(CREATE_TYPE, create))
    const { schema, column } = place
    for (const { design, own } of everyDesign(new IndexDesigner(place))) {
      const index = definitionOf(column, design)
      const cql = createIndexCql(place, index)
      const { warnings } = change(schema, cql)
      const notes = warnings.filter((warning) => warning.startsWith('Portability:'))
      const checks = {
        'has a note exactly if it is marked': notes.length > 0 === own.length > 0,
        'is marked where Cassandra lacks it': own.join() === lackedByCassandra(design, column.descending).join(),
        'has no idle option': !warnings.some((warning) => /no effect|read as false/.test(warning)),
        'serves its goal': indexSupport(index, column, goalOperator(design)) === 'served',
        'does as it says': doesAsItSays(design, analyzerOf(index, column)),
      }
      for (const [name, holds] of Object.entries(checks)) if (!holds) faults.push(`${name}: ${create}; ${cql}`)
      counts.designs++
      counts.marked += Number(own.length > 0)
    }
  }
  expect(faults.slice(0, 3)).toEqual([])
  expect(counts).toEqual({ designs: 42_161, marked: 36_142 })
})

describe('the recommendation', () => {
  test.each([
    ['text', 'exact', { kind: 'sai', letterCase: 'keep' }],
    ['text', 'prefix', { kind: 'sasi', mode: 'PREFIX', analyzer: 'non-tokenizing', letterCase: 'lower' }],
    ['text', 'contains', { kind: 'sasi', mode: 'CONTAINS', analyzer: 'non-tokenizing' }],
    ['text', 'words', { kind: 'sasi', analyzer: 'standard', letterCase: 'lower', locale: 'en', stemming: false }],
    ['text', 'item', { kind: 'sasi', analyzer: 'delimiter', letterCase: 'keep', normalize: false }],
    ['text', 'range', { kind: 'sasi', analyzer: 'noop' }],
    ['timestamp', 'range', { kind: 'sai' }],
    ['blob', 'exact', { kind: 'legacy' }],
    ['map<text, int>', 'element', { kind: 'sai', target: 'values' }],
    ['frozen<set<int>>', 'exact', { kind: 'sai', target: 'full' }],
    ['vector<float, 3>', 'similar', { kind: 'sai', similarity: 'cosine' }],
    ['vector<float, 1>', 'similar', { kind: 'sai', similarity: 'dot_product' }],
    ['text, PRIMARY KEY (k, v)) WITH CLUSTERING ORDER BY (v DESC)', 'prefix', { analyzer: 'noop', letterCase: 'keep' }],
  ] as const)('for %s and %s', (column, goal, expected) => {
    expect(designerOf(column).settle({ goal })).toMatchObject({ goal, ...expected })
  })

  test('yields to a wish, and a wish that cannot be met yields to it', () => {
    const designer = designerOf('text')
    expect(designer.settle({ goal: 'exact', kind: 'legacy' })).toMatchObject({ kind: 'legacy' })
    expect(designer.settle({ goal: 'words', kind: 'sai', mode: 'SPARSE', locale: 'pl', stemming: true })).toMatchObject(
      {
        kind: 'sasi',
        mode: 'PREFIX',
        locale: 'pl',
        stemming: false,
      },
    )
  })

  test('is absent where no index is allowed', () => {
    for (const column of ['duration', 'counter', 'int, PRIMARY KEY (v, k))'])
      expect(designerOf(column).settle({})).toBeUndefined()
  })
})

test('a disabled value says why', () => {
  expect(offersOf(designerOf('int'), {}, 'goal')).toMatchObject({ range: 'yes', words: 'Needs text, not int.' })
  expect(offersOf(designerOf('text'), { goal: 'prefix' }, 'kind')).toEqual({
    sai: "SAI does not serve LIKE 'x%' on text.",
    legacy: "A legacy index does not serve LIKE 'x%' on text.",
    sasi: 'yes',
  })
  expect(offersOf(designerOf('text'), { goal: 'prefix', analyzer: 'standard' }, 'mode')).toEqual({
    PREFIX: 'yes',
    CONTAINS: "CONTAINS mode does not serve LIKE 'x%' here in Cassandra.",
    SPARSE: "SPARSE mode does not serve LIKE 'x%' on text.",
  })
  expect(offersOf(designerOf('text'), { goal: 'words', locale: 'da' }, 'stopWords')).toEqual({
    false: 'yes',
    true: "The locale 'da' has no stop words.",
  })
  expect(offersOf(designerOf('text, PRIMARY KEY (k, v))'), {}, 'ascii').true).toMatch(/not supported on primary key/)
  expect(offersOf(designerOf('text, PRIMARY KEY ((k, v)))'), {}, 'goal').prefix).toMatch(/^Partition key columns/)
  const withoutSasi = new IndexDesigner({ ...designerOf('text').place, sasiEnabled: false })
  expect(offersOf(withoutSasi, {}, 'goal').words).toMatch(/^SASI indexes are disabled/)
})

test.each([
  ['boolean', {}, /^A boolean has two values/],
  ['decimal', { kind: 'sasi' }, /1\.5 and 1\.50/],
  ['text, PRIMARY KEY (k, v)) WITH CLUSTERING ORDER BY (v DESC)', { goal: 'prefix' }, /misses flushed rows/],
  ['text', { goal: 'prefix', analyzer: 'standard', stemming: true }, /^Patterns are stemmed too/],
  ['text', { goal: 'contains', analyzer: 'standard', stopWords: true }, /^A stop word leaves the pattern/],
  ['text', { goal: 'words', letterCase: 'keep', stopWords: true }, /^The stop lists are in lower case/],
] as const)('%s with %j is cautioned against', (column, wishes, caution) => {
  const designer = designerOf(column)
  expect(reviewDesign(designer.place, settled(designer, wishes), '').cautions).toEqual([expect.stringMatching(caution)])
})

describe('beside an existing index', () => {
  const designer = designerOf('text', "CREATE INDEX old ON t (v) USING 'sai' WITH OPTIONS = {'ascii': 'true'}")
  const { place } = designer

  test('a second SAI index is disabled, and another kind is warned of', () => {
    expect(offersOf(designer, {}, 'kind').sai).toMatch(/^Cannot create more than one storage-attached index/)
    expect(reviewDesign(place, settled(designer, {}), '').cautions).toEqual([
      expect.stringMatching(/old, which serves =/),
    ])
    expect(reviewDesign(place, settled(designer, { goal: 'words' }), '').cautions).toEqual([
      'v already has the index old. Each write to it would update both.',
    ])
  })

  test('a taken name and a twin are refused', () => {
    const design = settled(designer, { goal: 'words' })
    expect(reviewDesign(place, design, 'old').refusal).toBe("Index 'old' already exists")
    expect(reviewDesign(place, design, "a'; b").refusal).toBe("Illegal index name a'; b")
    const again = placeIn(run(place.schema, reviewDesign(place, design, '').create))
    expect(new IndexDesigner(again).settle({ goal: 'words' })).toEqual(design)
    expect(reviewDesign(again, design, '').refusal).toMatch(/duplicate of existing index t_v_idx$/)
  })
})

test.each([
  ['text', "'sai' WITH OPTIONS = {'ascii_only': 'true', 'case_sensitive': 'FALSE'}"],
  ['vector<float, 2>', "'sai' WITH OPTIONS = {'similarity_function': 'EUCLIDEAN', 'optimize_for': 'recall'}"],
  ['int', `'${SASI_CLASS}' WITH OPTIONS = {'mode': 'sparse', 'max_compaction_flush_memory_in_mb': '9'}`],
  ['text', `'${SASI_CLASS}' WITH OPTIONS = {'is_literal': 'false'}`],
  ['text', `'${SASI_CLASS}' WITH OPTIONS = {'mode': 'CONTAINS', 'case_sensitive': 'false'}`],
  ['text', `'${SASI_CLASS}' WITH OPTIONS = {'analyzed': 'true', 'tokenization_enable_stemming': 'true'}`],
])('an index on %s using %s reopens with its meaning, its name and its options for a cluster', (type, using) => {
  const { place: bare } = designerOf(type, `CREATE CUSTOM INDEX old ON t (v) USING ${using}`)
  const [replaces] = bare.table.indexes
  const place = { ...bare, replaces }
  const read = designOf(replaces, place.column)
  const design = settled(new IndexDesigner(place), read)
  for (const field of DESIGN_FIELDS) expect(design[field], field).toBe(read[field])
  const { index, drop, refusal, cautions } = reviewDesign(place, design, '')
  expect({ name: index.name, drop, refusal, cautions }).toEqual({
    name: 'old',
    drop: 'DROP INDEX ks.old',
    cautions: [],
  })
  expect(analyzerOf(index, place.column)).toEqual(analyzerOf(replaces, place.column))
  for (const name of ['optimize_for', 'max_compaction_flush_memory_in_mb'])
    expect(index.options[name]).toBe(replaces.options[name])
})

test('a change keeps the analyzer of an index that is not literal, and names the operators that it loses', () => {
  const options =
    "{'is_literal': 'false', 'analyzed': 'true', 'case_sensitive': 'false', 'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.NonTokenizingAnalyzer'}"
  const { place: bare } = designerOf(
    'text',
    `CREATE CUSTOM INDEX old ON t (v) USING '${SASI_CLASS}' WITH OPTIONS = ${options}`,
  )
  const [replaces] = bare.table.indexes
  const place = { ...bare, replaces }
  const { index, cautions } = reviewDesign(
    place,
    settled(new IndexDesigner(place), designOf(replaces, place.column)),
    '',
  )
  expect(analyzerOf(index, place.column)).toEqual(analyzerOf(replaces, place.column))
  expect(cautions).toEqual(['The current index serves <, <=, >, >= searches, and the new one will not.'])
})

test('the CQL spells out every option, and quotes what the user typed', () => {
  const designer = designerOf('text')
  const review = (wishes: Partial<IndexDesign>) => reviewDesign(designer.place, settled(designer, wishes), 'Tags')
  expect(review({ goal: 'item', delimiter: "'" }).create).toBe(`CREATE CUSTOM INDEX "Tags"
ON ks.t (v)
USING 'org.apache.cassandra.index.sasi.SASIIndex'
WITH OPTIONS = {
  'mode': 'PREFIX',
  'is_literal': 'true',
  'analyzed': 'true',
  'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.DelimiterAnalyzer',
  'delimiter': ''''
}`)
  expect(review({ goal: 'item', delimiter: '' }).refusal).toMatch(/^Only single character delimiters/)
  expect(review({}).index.options).toEqual({ case_sensitive: 'true', normalize: 'false', ascii: 'false' })
})
