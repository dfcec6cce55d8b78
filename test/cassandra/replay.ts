import { caseLines, notesOf } from './answer'
import type { CassandraNode } from './cassandra-node'
import { textOf, type Statement } from './generator/statement'
import { onBoth } from './pair'
import { judge, stepOf, type Step, type Verdict } from './verdict'

export type JudgedStep = Step & Verdict

export function isQuery({ features }: Statement) {
  return features[0] === 'SELECT'
}

export function isOpen({ difference, excuse }: Verdict) {
  return difference !== undefined && excuse === undefined
}

/** Whether the two engines may hold different data after this step. */
function partsThem({ statement, cassandra, sibyl, difference }: JudgedStep) {
  if (isQuery(statement)) return false
  // Cassandra may have stored a part of a write that failed.
  if (cassandra.message?.startsWith('Server failure during write')) return true
  const applied = [cassandra, sibyl].some(({ code, rows }) => code === 'ok' && rows[0]?.[0] !== 'false')
  return applied && (difference !== undefined || notesOf(sibyl).length > 0)
}

/** Runs a script on both engines, for as long as they hold the same data. */
export function replay(node: CassandraNode, script: readonly Statement[], settings: object) {
  return onBoth(node, settings, async (run) => {
    const steps: JudgedStep[] = []
    for (const statement of script) {
      const step = stepOf(statement, await run(textOf(statement), statement.pageSize))
      steps.push({ ...step, ...(await judge(step, steps, run)) })
      if (partsThem(steps[steps.length - 1])) break
    }
    return steps
  })
}

/** A .cqltest case that expects Cassandra's answers. Sibyl's last answer follows as a comment. */
export function printCase(steps: readonly Step[]) {
  const { sibyl } = steps[steps.length - 1]
  const said = sibyl.code === 'ok' ? caseLines(sibyl) : [`${sibyl.code}: ${sibyl.message}`]
  const types = (answer = sibyl) => answer.columns.map(({ type }) => type).join(', ')
  const theirTypes = types(steps[steps.length - 1].cassandra)
  return [
    ...steps.flatMap(({ statement: { pageSize }, cql, cassandra }) => [
      ...(pageSize ? [`# In pages of ${pageSize}.`] : []),
      `${cql};`,
      ...caseLines(cassandra),
    ]),
    ...(said.length > 0 ? said : ['accepted']).map((line) => `# Sibyl: ${line}`),
    ...(theirTypes && types() && theirTypes !== types() ? [`# Types: ${theirTypes}; in Sibyl: ${types()}`] : []),
  ].join('\n')
}
