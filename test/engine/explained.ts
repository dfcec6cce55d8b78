import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plan, PlanNode } from '../../src-engine/plan'
import type { Database } from '../../src-engine/query'
import { scratchFolder } from '../support/scratch'
import { repeat } from './open-table'

/** Adds one SSTable. `target` is the table with its columns. */
export async function load(db: Database, target: string, count: number, line: (i: number) => unknown[]) {
  const path = join(scratchFolder(), 'rows.csv')
  writeFileSync(
    path,
    repeat(count, (i) => line(i).join(',')),
  )
  await db.execute(`COPY ${target} FROM '${path}'`)
}

export function nodesOf(node: PlanNode): PlanNode[] {
  return [node, ...node.children.flatMap(nodesOf)]
}

/** Such as `Fetch(Intersection(IndexSearch, IndexSearch))`. */
export function shapeOf({ operator, children }: PlanNode): string {
  return children.length > 0 ? `${operator}(${children.map(shapeOf).join(', ')})` : operator
}

export function nodeOf({ root }: Plan, operator: string) {
  const node = nodesOf(root).find((one) => one.operator === operator)
  if (!node) throw new Error(`${shapeOf(root)} has no ${operator}`)
  return node
}

export function findingIds({ findings }: Plan) {
  return findings.map(({ id }) => id)
}
