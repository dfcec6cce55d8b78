import { printQualifiedName } from '../../../src-engine/cql'
import { SibylError, toErrorData } from '../../../src-engine/errors'
import type { TableDefinition } from '../../../src-engine/schema'
import { forEachBounded, LOOK_UPS_AT_ONCE } from './bounded'
import type { TableProgress } from './checkpoint'
import { layersOf } from './layer'
import type { TablePreview } from './model'
import type { Side, Sides } from './side'
import { holds, witnessOf } from './witness'

/** What every replica of the target's table holds. `earlier` is the progress that a copy would go on from. */
export async function targetState(
  sides: Sides,
  table: TableDefinition,
  into: string,
  earlier: TableProgress | undefined,
): Promise<TablePreview['state']> {
  const name = printQualifiedName({ keyspace: into, name: table.name })
  try {
    if (!(await hasRows(sides.target, name))) return earlier && isUnanswered(earlier) ? 'resumed' : 'empty'
    if (!earlier) return 'has-rows'
    return (await isAsLeft(sides, table, into, earlier)) ? 'resumed' : 'changed'
  } catch (error) {
    const { code, message } = toErrorData(error)
    if (code === 'cancelled') throw error
    throw new SibylError(code, `Cannot tell what ${name} holds, for which every replica must answer: ${message}`)
  }
}

/** Whether writes were sent, and none is known to have arrived. */
function isUnanswered({ doubts, ranges }: TableProgress): boolean {
  return doubts.length > 0 && !ranges.some(({ witness }) => witness)
}

async function hasRows(target: Side, name: string): Promise<boolean> {
  const query = { cql: `SELECT * FROM ${name} LIMIT 1`, values: [], pageSize: 2, everyReplica: true }
  let page = await target.read(query)
  while (page.rows.length === 0 && page.pagingState !== undefined) {
    page = await target.read({ ...query, pagingState: page.pagingState })
  }
  return page.rows.length > 0
}

async function isAsLeft(
  { source, target }: Sides,
  table: TableDefinition,
  into: string,
  { ranges, occupied }: TableProgress,
): Promise<boolean> {
  const layers = layersOf(table, into)
  let intact = true
  await forEachBounded(ranges, LOOK_UPS_AT_ONCE, async ({ layer, witness }) => {
    if (witness && !(await holds(target, layers[layer], 'target', witness))) intact = false
  })
  if (occupied || ranges.some(({ witness }) => witness)) return intact

  // No write is known to have arrived, so the target's rows count as this copy's only if its first one is the source's.
  for (const kind of new Set(ranges.map(({ layer }) => layer))) {
    const first = witnessOf(layers[kind], layers[kind].rowsOf(await target.read(layers[kind].first)))
    if (first && !(await holds(source, layers[kind], 'source', first))) return false
  }
  return true
}
