import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { outcomeOf, readAnswers } from '../../test/support/recorded-answers'
import { SibylError } from '../errors'
import { MAX_NESTING_DEPTH, MAX_STATEMENT_LENGTH, parseStatement, printRelation, tokenize } from '.'

const answers = readAnswers(new URL('testdata/grammar.txt', import.meta.url))

const parse = (cql) => parseStatement(cql).statement
const term = (cql) => parse(`INSERT INTO t (a) VALUES (${cql})`).values[0]
const relation = (cql) => parse(`SELECT * FROM t WHERE ${cql}`).where[0]
const literal = (type, text) => ({ kind: 'literal', type, text })
const int = (value) => literal('integer', String(value))
const marker = (index, name) => ({ kind: 'marker', index, name })
const arithmetic = (left, operator, right) => ({ kind: 'arithmetic', operator, left, right })
const column = (name) => ({ kind: 'column', name })

function failure(cql, origin) {
  try {
    parseStatement(cql, origin)
  } catch (error) {
    return error
  }
  throw new Error(`${cql} was parsed`)
}

// The node only prepared these statements, and only its syntax errors were recorded.
describe("Cassandra's grammar", () => {
  test.each(answers)('$cql', ({ cql, expected }) => {
    expect(outcomeOf(() => parseStatement(cql))).toEqual({ ...expected, text: expect.stringContaining(expected.text) })
  })
})

describe('syntax trees', () => {
  test.each([
    ["'it''s'", literal('string', "it's")],
    ["$$a''b$$", literal('string', "a''b")],
    ['-007', int('-007')],
    ['1.', literal('float', '1.')],
    ['1E5', literal('float', '1E5')],
    ['-nan', literal('float', 'NaN')],
    ['INFINITY', literal('float', 'Infinity')],
    ['-infinity', literal('float', '-Infinity')],
    ['TRUE', literal('boolean', 'true')],
    ['0XaB', literal('hex', '0XaB')],
    ['12345e78-0000-0000-0000-00000000000A', literal('uuid', '12345e78-0000-0000-0000-00000000000A')],
    ['-1mo2ms', literal('duration', '-1mo2ms')],
    ['P0001-02-03T04:05:06', literal('duration', 'P0001-02-03T04:05:06')],
    ['Null', { kind: 'null' }],
    ['{}', { kind: 'set', elements: [] }],
    ['{1, 2}', { kind: 'set', elements: [int(1), int(2)] }],
    ['{1: [?]}', { kind: 'map', entries: [[int(1), { kind: 'list', elements: [marker(0)] }]] }],
    ['(1)', { kind: 'tuple', elements: [int(1)] }],
    ['(varchar) :V', { kind: 'hint', type: { kind: 'text' }, term: marker(0, 'v') }],
    [
      '{a: 1, "B": ?}',
      {
        kind: 'udt',
        fields: [
          ['a', int(1)],
          ['B', marker(0)],
        ],
      },
    ],
    ['1 - 2 - 3 * 4', arithmetic(arithmetic(int(1), '-', int(2)), '-', arithmetic(int(3), '*', int(4)))],
    ['-? % 2', arithmetic({ kind: 'negation', operand: marker(0) }, '%', int(2))],
    ['CAST(1 AS varchar)', { kind: 'cast', operand: int(1), type: { kind: 'text' }, varchar: true }],
    ['System.toDate(1)', { kind: 'call', keyspace: 'system', name: 'todate', args: [int(1)] }],
  ])('the term %s', (cql, expected) => {
    expect(term(cql)).toEqual(expected)
  })

  test.each([
    ['Ks.Address', { kind: 'udt', keyspace: 'ks', name: 'address', frozen: false }],
    ['frozen<list<"text">>', { kind: 'list', element: { kind: 'udt', name: 'text', frozen: false }, frozen: true }],
    [
      'frozen<tuple<int, list>>',
      { kind: 'tuple', elements: [{ kind: 'int' }, { kind: 'udt', name: 'list', frozen: false }] },
    ],
    ['vector<float, 3>', { kind: 'vector', element: { kind: 'float' }, dimension: 3 }],
  ])('the type %s', (cql, expected) => {
    expect(parse(`CREATE TYPE t (a ${cql})`).fields).toEqual([{ name: 'a', type: expected }])
  })

  test.each([
    [
      '(a + b) * c',
      arithmetic({ kind: 'tuple', elements: [arithmetic(column('a'), '+', column('b'))] }, '*', column('c')),
    ],
    ['-u.f', { kind: 'negation', operand: { kind: 'field', operand: column('u'), field: 'f' } }],
    ['m[1][..2]', { kind: 'slice', operand: { kind: 'element', operand: column('m'), key: int(1) }, to: int(2) }],
    ['json[1..]', { kind: 'slice', operand: column('json'), from: int(1) }],
    ['ttl(u.f)', { kind: 'call', name: 'ttl', args: [{ kind: 'field', operand: column('u'), field: 'f' }] }],
    ['CAST(a AS int)', { kind: 'cast', operand: column('a'), type: { kind: 'int' } }],
    ['(int) a', { kind: 'hint', type: { kind: 'int' }, operand: column('a') }],
    [
      '{a: [1]}',
      { kind: 'map', entries: [[column('a'), { kind: 'list', elements: [{ kind: 'term', term: int(1) }] }]] },
    ],
  ])('the selector %s', (cql, selector) => {
    expect(parse(`SELECT ${cql} FROM t`).items).toEqual([{ selector }])
  })

  test.each([
    ['EXISTS', true, []],
    ['exists = 1', false, [{ column: 'exists', operator: '=', value: int(1) }]],
    ['a CONTAINS KEY 1', false, [{ column: 'a', operator: 'CONTAINS KEY', value: int(1) }]],
    [
      'm[?] != ? AND u.f IN ?',
      false,
      [
        { column: 'm', key: marker(0), operator: '!=', value: marker(1) },
        { column: 'u', field: 'f', operator: 'IN', values: marker(2) },
      ],
    ],
  ])('IF %s', (cql, ifExists, conditions) => {
    expect(parse(`UPDATE t SET a = 1 WHERE k = 1 IF ${cql}`)).toMatchObject({ ifExists, conditions })
    expect(parse(`DELETE FROM t WHERE k = 1 IF ${cql}`)).toMatchObject({ ifExists, conditions })
  })

  test.each([
    ["'{}'", { value: literal('string', '{}'), omitted: 'null' }, false],
    ['? DEFAULT UNSET IF NOT EXISTS', { value: marker(0), omitted: 'unset' }, true],
  ])('INSERT JSON %s', (cql, json, ifNotExists) => {
    expect(parse(`INSERT INTO t JSON ${cql}`)).toMatchObject({ columns: [], json, ifNotExists })
  })

  test.each([
    ['a IS NOT NULL', { kind: 'not-null', column: 'a' }],
    ['"A""b">=-1', { kind: 'column', column: 'A"b', operator: '>=', value: int(-1) }],
    ['((a LIKE ?))', { kind: 'column', column: 'a', operator: 'LIKE', value: marker(0) }],
    ['a CONTAINS 1', { kind: 'column', column: 'a', operator: 'CONTAINS', value: int(1) }],
    ['a CONTAINS KEY 1', { kind: 'column', column: 'a', operator: 'CONTAINS KEY', value: int(1) }],
    ['a IN ?', { kind: 'in', column: 'a', values: marker(0) }],
    ['a IN (?)', { kind: 'in', column: 'a', values: { kind: 'values', terms: [marker(0)] } }],
    ['m[?] = ?', { kind: 'entry', column: 'm', key: marker(0), operator: '=', value: marker(1) }],
    ['token(a, b) < 1', { kind: 'token', columns: ['a', 'b'], operator: '<', value: int(1) }],
    ['(a) > (1)', { kind: 'tuple', columns: ['a'], operator: '>', value: { kind: 'tuple', elements: [int(1)] } }],
    ['(a, b) IN ()', { kind: 'tuple-in', columns: ['a', 'b'], values: { kind: 'values', terms: [] } }],
  ])('the relation %s', (cql, expected) => {
    expect(relation(cql)).toEqual(expected)
  })

  test.each([
    ['a = 1', { kind: 'set', value: int(1) }],
    ['a = a + 1', { kind: 'add', value: int(1) }],
    ['a = a-1', { kind: 'add', value: int(-1) }],
    ['a = A - 1', { kind: 'subtract', value: int(1) }],
    ['a += 1', { kind: 'add', value: int(1) }],
    ['a-=1', { kind: 'subtract', value: int(1) }],
    ['a = ? + a', { kind: 'prepend', value: marker(0) }],
    ['a = 1 + 2 + a', { kind: 'prepend', value: arithmetic(int(1), '+', int(2)) }],
    ['a.f = 2', { kind: 'set-field', field: 'f', value: int(2) }],
    ['a[1] = 2', { kind: 'set-element', key: int(1), value: int(2) }],
  ])('the assignment %s', (cql, expected) => {
    expect(parse(`UPDATE t SET ${cql} WHERE k = 1`).assignments).toEqual([{ column: 'a', ...expected }])
  })

  test.each([
    ['json', false, false, ['json']],
    ['json AS j', false, false, ['json']],
    ['JSON as', true, false, ['as']],
    ['JSON distinct, json', true, false, ['distinct', 'json']],
    ['DISTINCT k', false, true, ['k']],
    ['JSON DISTINCT *', true, true, []],
  ])('SELECT %s', (selection, json, distinct, names) => {
    const items = names.map((name) => ({ selector: column(name) }))
    expect(parse(`SELECT ${selection} FROM t`)).toMatchObject({ json, distinct, items })
  })

  test('SELECT with every clause', () => {
    expect(
      parse(`SELECT count(*) AS "N", count(1), TTL(v) FROM Ks."T" WHERE k = 1
             GROUP BY k ORDER BY c DESC, d ANN OF 5 PER PARTITION LIMIT 2 LIMIT :n ALLOW FILTERING -- done`),
    ).toEqual({
      kind: 'select',
      table: { keyspace: 'ks', name: 'T' },
      json: false,
      distinct: false,
      items: [
        { selector: { kind: 'count-rows' }, alias: 'N' },
        { selector: { kind: 'call', name: 'count', args: [{ kind: 'term', term: int(1) }] } },
        { selector: { kind: 'call', name: 'ttl', args: [column('v')] } },
      ],
      where: [{ kind: 'column', column: 'k', operator: '=', value: int(1) }],
      groupBy: [column('k')],
      orderBy: [
        { column: 'c', descending: true },
        { column: 'd', descending: false, annOf: int(5) },
      ],
      perPartitionLimit: int(2),
      limit: marker(0, 'n'),
      allowFiltering: true,
    })
  })

  test('markers are numbered through a batch in the order of the text', () => {
    const { statement, markers } = parseStatement(`BEGIN UNLOGGED BATCH USING TIMESTAMP ?
      INSERT INTO t (k) VALUES (:k) USING TTL :"T"; DELETE m[?], v FROM t USING TIMESTAMP 7 WHERE k = :k APPLY BATCH;`)
    expect(markers).toEqual([undefined, 'k', 'T', undefined, 'k'])
    expect(statement).toMatchObject({
      type: 'unlogged',
      using: { timestamp: marker(0) },
      statements: [
        { kind: 'insert', columns: ['k'], values: [marker(1, 'k')], using: { ttl: marker(2, 'T') } },
        {
          kind: 'delete',
          deletions: [
            { column: 'm', key: marker(3) },
            { column: 'v', key: undefined },
          ],
          using: { timestamp: int(7) },
          where: [{ value: marker(4, 'k') }],
        },
      ],
    })
  })

  test.each([
    ['FLUSH', { kind: 'flush' }],
    ['flush ks.t;', { kind: 'flush', table: { keyspace: 'ks', name: 't' } }],
    ['COMPACT;', { kind: 'compact' }],
    ['COMPACT compact', { kind: 'compact', table: { name: 'compact' } }],
    ['REBUILD INDEX ks.i', { kind: 'rebuild-index', index: { keyspace: 'ks', name: 'i' } }],
    ['TRUNCATE TABLE t', { kind: 'truncate', table: { name: 't' } }],
    ['\uFEFFUSE "K"', { kind: 'use', keyspace: 'K' }],
    [
      "COPY t (a) TO 'a.csv'",
      { kind: 'copy-to', table: { name: 't' }, columns: ['a'], file: 'a.csv', options: new Map() },
    ],
    ['COPY t TO STDOUT', { kind: 'copy-out', table: { name: 't' }, options: new Map() }],
    ["COPY t FROM 'a.csv'", { kind: 'copy-from', table: { name: 't' }, file: 'a.csv', options: new Map() }],
    [
      "COPY t (a, \"B\") FROM 'c:\\it''s.csv' WITH HEADER = TRUE AND NULL = '' AND MaxRows = 5",
      {
        kind: 'copy-from',
        table: { name: 't' },
        columns: ['a', 'B'],
        file: "c:\\it's.csv",
        options: new Map(Object.entries({ header: 'true', null: '', maxrows: '5' })),
      },
    ],
  ])('%s', (cql, expected) => {
    expect(parse(cql)).toEqual(expected)
  })
})

describe('errors', () => {
  test.each([
    ['SELECT a\n  FORM t', "line 2, column 3: found 'FORM', expected AS, ',' or FROM"],
    ['SELECT a\r\nFROM\r\n', 'line 3, column 1: found the end of the statement, expected a table name'],
    ["USE k 'abc", "line 1, column 7: found a string that never ends, expected a closing '"],
    ['USE\u00A0k', 'line 1, column 4: found the character U+00A0, expected a keyspace name'],
    ['USE 😀', "line 1, column 5: found '😀' (U+1F600), expected a keyspace name"],
    [
      'USE order',
      "line 1, column 5: found 'order', expected a keyspace name. A reserved word is a name only in double quotes",
    ],
    ['UPDATE t SET a = "x"', 'line 1, column 18: found the name "x", expected a value. Text goes in single quotes'],
    [
      'ALTER TABLE t ADD COLUMN a int',
      "line 1, column 19: found 'COLUMN', expected a column name. ADD is not followed by the word COLUMN",
    ],
    ["COPY t FROM 'a' WITH header = 1 AND HEADER = 0", 'line 1, column 37: the option HEADER is given twice'],
  ])('%j', (cql, text) => {
    expect(failure(cql)).toMatchObject({ code: 'syntax', message: `Syntax error at ${text}` })
  })

  test('positions are shifted by the origin, and columns only on its line', () => {
    const origin = { offset: 100, line: 7, column: 11 }
    expect(failure('USE 1', origin).position).toEqual({ offset: 104, line: 7, column: 15 })
    expect(failure('USE\n 1', origin)).toMatchObject({
      message: expect.stringContaining('line 8, column 2'),
      position: { offset: 105, line: 8, column: 2 },
    })
  })

  test.each([
    ['COPY t FROM STDIN', 'STDIN', 'COPY FROM STDIN is'],
    ['CONSISTENCY ONE', 'CONSISTENCY', 'The cqlsh command CONSISTENCY is'],
    ['CREATE SEARCH INDEX ON t', 'SEARCH', 'DSE Search is'],
    ["SELECT * FROM t WHERE expr(i, 'x')", 'expr', 'Custom index expressions are'],
  ])('%s is unsupported', (cql, word, subject) => {
    expect(failure(cql)).toMatchObject({
      code: 'unsupported',
      message: `${subject} not supported by Sibyl`,
      position: { offset: cql.indexOf(word) },
    })
  })

  test.each([
    ['SELECT * FROM t WHERE a = ', '['],
    ['SELECT * FROM t WHERE a = ', '{1:'],
    ['SELECT * FROM t WHERE a = ', '('],
    ['SELECT * FROM t WHERE a = ', '(int)'],
    ['SELECT * FROM t WHERE a = ', 'f('],
    ['SELECT * FROM t WHERE ', '('],
    ['SELECT ', 'f('],
    ['SELECT ', '[(int)'],
    ['ALTER TABLE t ADD a ', 'frozen<'],
    ['ALTER TABLE t ADD a ', 'tuple<'],
    ['SELECT * FROM t WHERE a = ', '{a:'],
    ['SELECT * FROM t WHERE a = ', '1 + '],
    ['SELECT * FROM t WHERE a = ', '1 * '],
    ['SELECT * FROM t WHERE a = ', 'cast('],
    ['UPDATE t SET a = ', '1 + '],
    ['SELECT ', '- '],
    ['SELECT ', 'a / '],
    ['SELECT a', '.b'],
    ['SELECT ttl(a', '[1]'],
  ])('%s%s cannot nest without end', (start, opener) => {
    expect(failure(start + opener.repeat(100_000)).message).toContain(`limited to ${MAX_NESTING_DEPTH} levels`)
  })

  test('chains count together with what they lie in and what lies in them', () => {
    const sum = (first, operators) => first + ' + 1'.repeat(operators)
    const half = MAX_NESTING_DEPTH / 2
    const select = (cql) => `SELECT ${cql} FROM t`
    expect(parse(select(sum(`(${sum('a', half - 1)})`, half))).kind).toBe('select')
    expect(failure(select(sum(`(${sum('a', half)})`, half))).message).toContain('nesting is limited')
    expect(failure(select(sum(`a + (${sum('a', half)})`, half))).message).toContain('nesting is limited')
    expect(term(`[${sum('1', half)}, ${sum('1', half)}, ${sum('1', half)}]`).elements).toHaveLength(3)
  })

  test('the limits themselves are allowed', () => {
    expect(term('['.repeat(MAX_NESTING_DEPTH) + ']'.repeat(MAX_NESTING_DEPTH)).kind).toBe('list')
    expect(term(`[${'[1],'.repeat(200_000)}[]]`).elements).toHaveLength(200_001)
    expect(parse('USE k'.padEnd(MAX_STATEMENT_LENGTH)).kind).toBe('use')
    expect(failure('USE k'.padEnd(MAX_STATEMENT_LENGTH + 1))).toMatchObject({
      code: 'invalid',
      message: expect.stringContaining(`the limit is ${MAX_STATEMENT_LENGTH}`),
    })
  })

  test('damaged statements parse, or fail with a SibylError that points into them', async () => {
    const tokenLists = answers.map(({ cql }) => tokenize(cql).map(({ start, end }) => cql.slice(start, end)))
    const piece = fc.oneof(fc.constantFrom(...new Set(tokenLists.flat())), fc.string({ unit: 'binary', maxLength: 3 }))
    const edit = fc.tuple(fc.nat(), fc.nat(2), fc.array(piece, { maxLength: 2 }))
    const codes = new Set()
    await fc.assert(
      fc.property(
        fc.constantFrom(...tokenLists),
        fc.array(edit, { maxLength: 3 }),
        fc.boolean(),
        (list, edits, spaced) => {
          const tokens = [...list]
          for (const [place, removed, added] of edits) tokens.splice(place % (tokens.length + 1), removed, ...added)
          const cql = tokens.join(spaced ? ' ' : '')
          let where = []
          try {
            where = parse(cql).where ?? []
            codes.add('ok')
          } catch (error) {
            expect(error).toBeInstanceOf(SibylError)
            expect(error.position.offset).toBeLessThanOrEqual(cql.length)
            expect(error.message).not.toMatch(/expected undefined/)
            codes.add(error.code)
          }
          // A view stores its relations as JSON, and DESCRIBE prints them to be parsed again.
          for (const parsed of where.filter((one) => !JSON.stringify(one).includes('"marker"'))) {
            expect(relation(printRelation(JSON.parse(JSON.stringify(parsed))))).toEqual(parsed)
          }
        },
      ),
      { seed: 19, numRuns: 10_000 },
    )
    expect([...codes].sort()).toEqual(['invalid', 'ok', 'syntax', 'unsupported'])
  })
})
