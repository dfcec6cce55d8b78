import { Random } from '../../support/random.mjs'
import { QueryMaker } from './queries'
import { alter, createIndex, createView, dropIndex } from './schema-changes'
import { statement, type Statement } from './statement'
import { createTable, randomTable, THEMES, type Table } from './table'
import { times, TypeMaker } from './types'
import { WriteMaker } from './writes'

const ROUNDS = 6
const WRITES_PER_ROUND = 18
const QUERIES_PER_ROUND = 24

/** About 270 statements on one new table, its indexes and its views. The seed alone decides them. */
export function randomScript(seed: number): Statement[] {
  const random = new Random(Math.imul(seed, 0x2545f491))
  const theme = THEMES[seed % THEMES.length]
  const types = new TypeMaker(random)
  const table = randomTable(random, types, theme)
  const views: Table[] = []
  const timestamps = random.pick([0, 0.2, 0.97])
  const script = [...types.definitions.map((cql) => statement(cql, 'CREATE TYPE')), createTable(random, table, theme)]

  const derive = () => {
    if (theme === 'view' || (theme === 'mixed' && random.chance(0.15))) {
      const { view, creation } = createView(random, table, `w${script.length}`)
      views.push(view)
      script.push(creation)
    } else if (theme !== 'plain' && theme !== 'counter')
      script.push(createIndex(random, table, theme, `i${script.length}`))
  }
  const upkeep = () => {
    if (random.chance(0.55)) script.push(statement('FLUSH', 'FLUSH'))
    if (random.chance(0.15)) script.push(statement('COMPACT', 'COMPACT'))
    if (random.chance(0.2)) script.push(statement(`SLEEP ${random.pick([1000, 2500])}`, 'SLEEP'))
  }
  const write = () => new WriteMaker(random, table, timestamps).make()
  const query = () => new QueryMaker(random, views.length > 0 && random.chance(0.7) ? random.pick(views) : table).make()

  times(random.integer(theme === 'view' ? 1 : 0, theme === 'view' ? 2 : 3), derive)
  for (let round = 0; round < ROUNDS; round += 1) {
    script.push(...times(WRITES_PER_ROUND / 2, write))
    if (round > 0) upkeep()
    script.push(...times(WRITES_PER_ROUND / 2, write))
    if (round === 0 || random.chance(0.3)) upkeep()
    if (round < (theme === 'view' ? 1 : 3)) derive()
    if (round > 2 && random.chance(0.15)) script.push(...alter(random, table, types, `n${round}`))
    if (round > 3 && table.indexes.length > 0 && random.chance(0.15)) script.push(dropIndex(random, table))
    script.push(...[table, ...views].map((each) => new QueryMaker(random, each).everything()))
    script.push(...times(QUERIES_PER_ROUND, query))
  }
  return [...script, statement('DESCRIBE KEYSPACE ks', 'DESCRIBE')]
}
