import { globSync, readFileSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { afterAll, expect, test } from 'vitest'
import { parseCase, type CaseStep } from '../cases/case-file'
import { caseLines, rowTexts, type Answer } from './answer'
import { CASE_DIFFERENCES } from './case-differences'
import { CassandraNode } from './cassandra-node'
import { OPTIONS } from './options'

const node = CassandraNode.forFile()
const OWN_CASES = resolve(import.meta.dirname, '../cases')
const named = OPTIONS.cases.length > 0 ? OPTIONS.cases : globSync(`${OWN_CASES}/sasi-*.cqltest`)
const files = [...new Set([...globSync(`${OWN_CASES}/found-*.cqltest`), ...named])]
const counts = { statements: 0, differences: 0 }

/** Warnings are Sibyl's own, and are not expected of Cassandra. */
function meets(answer: Answer, { error, rows, ordered }: CaseStep) {
  if (error !== undefined) return answer.code !== 'ok' && answer.message?.includes(error)
  if (answer.code !== 'ok' || !rows) return answer.code === 'ok'
  const key = (row: unknown) => JSON.stringify(Object.entries(row as object).sort())
  const arranged = (all: unknown[]) => (ordered ? all : all.toSorted((a, b) => (key(a) < key(b) ? -1 : 1)))
  return isDeepStrictEqual(arranged(rowTexts(answer).map((row) => JSON.parse(row))), arranged(rows))
}

test.each(files.map((file) => [basename(file, '.cqltest'), file]))(
  'Cassandra differs from %s only where listed',
  async (name, file) => {
    await node.reset()
    const found = new Map<number, string>()
    for (const step of parseCase(readFileSync(file, 'utf8'))) {
      const answer = await node.run(step.cql)
      if (!meets(answer, step))
        found.set(step.line, [`line ${step.line}: ${step.cql}`, ...caseLines(answer)].join('\n'))
      counts.statements += 1
    }
    counts.differences += found.size
    const listed = (CASE_DIFFERENCES[name] ?? []).flatMap(({ lines }) => lines).sort((a, b) => a - b)
    expect([...found.keys()], `Cassandra's answers:\n${[...found.values()].join('\n')}\n`).toEqual(listed)
  },
)

afterAll(() => {
  console.log(`${files.length} cases: Cassandra differs in ${counts.differences} of ${counts.statements} statements.`)
})
