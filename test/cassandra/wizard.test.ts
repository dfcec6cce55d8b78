import { afterAll, assert, expect, test } from 'vitest'
import { IndexDesigner, reviewDesign } from '../../src-engine/schema/index-design'
import { CREATE_TYPE, inserts, placeIn, randomDesign, TABLES } from '../support/index-designs'
import { Random } from '../support/random.mjs'
import { notesOf, rowTexts } from './answer'
import { CassandraNode } from './cassandra-node'
import { OPTIONS } from './options'
import { onBoth } from './pair'

/** Text has most of the options, so each of its tables is tried with several designs. */
const DESIGNS_FOR_TEXT = 14
const SHARE_OF_OTHER_LAYOUTS = 0.2

const node = CassandraNode.forFile()
const figures = { indexes: 0, queries: 0 }

test("Cassandra accepts the wizard's unmarked indexes, and gives the same rows for their sample queries", async () => {
  const random = new Random(OPTIONS.seed)
  const faults: string[] = []
  await onBoth(node, {}, async (run, db) => {
    await run(CREATE_TYPE)
    for (const table of TABLES) {
      const isText = table.type === 'text'
      if (!isText && table.layout !== 'regular' && !random.chance(SHARE_OF_OTHER_LAYOUTS)) continue
      for (const cql of [table.create, ...inserts(table)]) expect((await run(cql)).cassandra.code, cql).toBe('ok')
      const tried = new Set<string>()
      for (let round = 0; round < (isText ? DESIGNS_FOR_TEXT : 1); round++) {
        const place = placeIn(db.schema)
        const design = randomDesign(new IndexDesigner(place), random, true)
        const review = design && reviewDesign(place, design, '')
        if (!review || tried.has(review.create)) continue
        const { create, index } = review
        tried.add(create)
        // On one line, by which the node's helper tells a SASI index.
        const { cassandra, sibyl } = await run(create.replaceAll('\n', ' '))
        expect([sibyl.code, notesOf(sibyl)], create).toEqual(['ok', []])
        figures.indexes++
        if (cassandra.code !== 'ok') faults.push(`${table.create}; ${create}: ${cassandra.message}`)
        else {
          const query = await db.ask('findSampleQuery', { cql: create, goal: design.goal })
          assert(query, create)
          const answers = await run(query)
          const [theirs, ours] = [answers.cassandra, answers.sibyl].map((answer) => rowTexts(answer).sort().join('\n'))
          const isNoted = notesOf(answers.sibyl).length > 0
          figures.queries += Number(!isNoted)
          if (!isNoted && theirs !== ours)
            faults.push(
              `${table.create}; ${create}; ${query}: ${answers.cassandra.message ?? theirs} in place of ${ours}`,
            )
        }
        await run(`DROP INDEX ${index.name}`)
      }
      await run('DROP TABLE t')
    }
  })
  expect(faults).toEqual([])
  expect(figures.indexes).toBeGreaterThan(80)
})

afterAll(() => console.table(figures))
