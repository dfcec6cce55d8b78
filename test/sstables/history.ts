import { Relations } from '../cassandra/generator/relations'
import { alter, createIndex, createView } from '../cassandra/generator/schema-changes'
import { textOf } from '../cassandra/generator/statement'
import { createTable, keyOf, names, randomTable, type Column, type Table } from '../cassandra/generator/table'
import { times, TypeMaker, type Type } from '../cassandra/generator/types'
import { WriteMaker } from '../cassandra/generator/writes'
import type { Random } from '../support/random.mjs'
import { compressionOption } from './writing-node'

/** Their number shares no factor with that of the compressions, so every pair comes up. */
export const THEMES = ['plain', 'wide', 'counter', 'many', 'broad', 'mixed', 'view', 'plain', 'compact']

/** Cassandra counts twice for a key that IN repeats. In Sibyl a compact table is an ordinary one, whose INSERT marks the row. */
const NOT_AFTERWARDS = { counter: ['IN', 'DELETE'], compact: ['INSERT'] }

const ROUNDS = 4
const WRITES_PER_ROUND = 25
const DELETIONS_PER_ROUND = 5
const WIDE_KEYS = 1000

/** What happens to the table `t`. Cassandra refuses some of the writes, which is fine. */
export interface History {
  readonly creation: string[]
  readonly statements: string[]
  /** For both engines, after the import. But for those of counters, they are older than most tombstones. */
  readonly later: string[]
}

function wideNumber(random: Random, types: TypeMaker): Type {
  const value = () => {
    const cql = String(random.integer(0, WIDE_KEYS))
    return { cql, json: cql, identity: cql }
  }
  return { ...types.scalar('int'), value }
}

function tableOf(random: Random, types: TypeMaker, theme: string): Table {
  const table = randomTable(random, types, theme)
  const columns = (prefix: string, count: number, typeOf: () => Type): Column[] =>
    times(count, (at) => ({ name: `${prefix}${at}`, type: typeOf() }))
  if (theme === 'wide') {
    const clustering = [{ name: 'w', type: wideNumber(random, types) }, ...table.clustering.slice(1)]
    return { ...table, partition: columns('p', 1, () => types.scalar('text', 2)), clustering }
  }
  if (theme === 'many') return { ...table, partition: columns('p', 1, () => wideNumber(random, types)) }
  if (theme === 'broad') {
    const clustering = columns('c', random.integer(30, 36), () => types.anyScalar(true, random.chance(0.1) ? 2 : 1))
    const more = columns('x', random.pick([28, 58, 59, 60, 90]), () => types.anyScalar(false))
    return { ...table, clustering, others: [...table.others, ...more] }
  }
  if (theme !== 'compact') return table
  return { ...table, others: columns('v', table.clustering.length > 0 ? 1 : 3, () => types.single(false)) }
}

/** Batches that make many partitions, or `wide` ones of many chunks, with some long values. */
function filling(random: Random, table: Table, theme: string) {
  return times(3, () => {
    const partition = table.partition[0].type.value().cql
    const inserts = times(60, () => {
      const given = [...keyOf(table), ...random.sample(table.others, 2)]
      const values = given.map(({ type }, at) => (at === 0 && theme === 'wide' ? partition : type.value().cql))
      const text = 'long '.repeat(theme === 'wide' && random.chance(0.003) ? 30_000 : random.integer(0, 30))
      return `INSERT INTO t (${names(given)}, filler) VALUES (${values.join(', ')}, '${text}');`
    })
    return `BEGIN UNLOGGED BATCH ${inserts.join(' ')} APPLY BATCH`
  })
}

/** Of a range or a row, and now and then of a partition. The generator's own are too few to overlap. */
function deletion(random: Random, table: Table, timestamps: number) {
  const relations = new Relations(random, table, [])
  const prefix = times(5, () => relations.clusteringPrefix()).find(({ length }) => length > 0) ?? []
  const isWhole = random.chance(0.1)
  if (prefix.length === 0 && !isWhole && random.chance(0.7)) return []
  const where = [...relations.partitionKey(0), ...(isWhole ? [] : prefix)].join(' AND ')
  return [`DELETE FROM t${random.chance(timestamps) ? ` USING TIMESTAMP ${random.integer(1, 40)}` : ''} WHERE ${where}`]
}

export function randomHistory(random: Random, theme: string, compression: string): History {
  const types = new TypeMaker(random)
  const table = tableOf(random, types, theme)
  const isFilled = theme === 'wide' || theme === 'many'
  let create = textOf(createTable(random, table, theme))
  if (theme === 'compact') create += `${create.includes(' WITH ') ? ' AND' : ' WITH'} COMPACT STORAGE`
  const packing = `ALTER TABLE t WITH ${compressionOption(compression, random.pick([1, 4, 16, 64]))}`
  const creation = [...types.definitions, create, packing, ...(isFilled ? ['ALTER TABLE t ADD filler text'] : [])]

  const statements: string[] = []
  if (theme === 'mixed') statements.push(...times(3, (at) => textOf(createIndex(random, table, theme, `i${at}`))))
  if (theme === 'view') statements.push(textOf(createView(random, table, 'w0').creation))
  const writes = (count: number, timestamps: number) =>
    times(count, () => textOf(new WriteMaker(random, table, timestamps).make()))
  const timestamps = random.pick([0, 0.2, 0.97])
  // In BTI, Cassandra 5.0.9 cannot flush once a user type in the key of a table or of an index has gained a field.
  const mayKeyOnType = statements.length > 0 || keyOf(table).some(({ type }) => /\bu\d/.test(type.cql))
  const avoided = mayKeyOnType ? /^(TRUNCATE|ALTER TYPE)/ : /^TRUNCATE/
  for (let round = 1; round <= ROUNDS; round++) {
    const changes = [
      ...writes(WRITES_PER_ROUND, timestamps),
      ...times(DELETIONS_PER_ROUND, () => deletion(random, table, theme === 'counter' ? 0 : timestamps)).flat(),
      ...(isFilled ? filling(random, table, theme) : []),
    ]
    statements.push(...random.sample(changes, Infinity), 'FLUSH')
    if (round === 2 && random.chance(0.3)) statements.push('COMPACT')
    if (random.chance(0.4)) statements.push(`SLEEP ${random.pick([1000, 2500])}`)
    if (round < ROUNDS && random.chance(0.5)) {
      const alterations = alter(random, table, types, `n${round}`).map(textOf)
      statements.push(...alterations.filter((cql) => !avoided.test(cql)))
    }
  }

  // Left out is what has no one right answer in Cassandra: a TTL in a tie, an old write to a column that was dropped,
  // and a change to a counter that was deleted.
  const dropped = statements.flatMap((cql) => /^ALTER TABLE t DROP (\w+)/.exec(cql)?.[1] ?? [])
  const deleted =
    theme === 'counter' ? statements.flatMap((cql) => /DELETE ([\w, ]+) FROM/.exec(cql)?.[1].split(', ') ?? []) : []
  const words = ['TTL', 'IF', 'BATCH', 'JSON', ...dropped, ...deleted, ...(NOT_AFTERWARDS[theme] ?? [])]
  const unclear = new RegExp(`\\b(${words.join('|')})\\b`)
  return { creation, statements, later: writes(40, 0.9).filter((cql) => !unclear.test(cql)) }
}
