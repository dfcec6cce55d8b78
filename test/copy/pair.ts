// Copies from one directory to another, which stands for a cluster where a test makes it fail as one can.
import { SibylError } from '../../src-engine/errors'
import { Checkpoint } from '../../src-main/cluster/copy/checkpoint'
import { Copy } from '../../src-main/cluster/copy/copy'
import type { CopyRequest, Direction } from '../../src-main/cluster/copy/model'
import type { CopyControl, Side } from '../../src-main/cluster/copy/side'
import { QUIET, testDirectory, type TestDirectory } from './directories'
import { keyspaceCql } from './keyspace'

export const KS = keyspaceCql('ks')
export const LOST = new SibylError('unreachable', 'The connection was lost')

interface Twists {
  source?: Partial<Side>
  target?: Partial<Side>
  control?: CopyControl
  direction?: Direction
}

export async function pair(script: string, targetScript = '') {
  const [from, to] = [await testDirectory(KS + script), await testDirectory(targetScript)]
  const checkpointOf = (id: string) => Checkpoint.load(from.state.location, id)
  const checkpoint = async () => checkpointOf([...(await to.side.tableIds('ks')).values()][0])
  const plan = async (
    request: Partial<CopyRequest> = {},
    { source, target, control = QUIET, direction = 'push' }: Twists = {},
  ) => {
    const sides = { source: { ...from.side, ...source }, target: { ...to.side, writesLate: true, ...target } }
    return Copy.plan({ direction, ...sides, checkpointOf }, { keyspace: 'ks', ...request }, control)
  }
  const run = async (...args: Parameters<typeof plan>) => (await plan(...args)).run()
  return { from, to, checkpoint, plan, run }
}

/** The write with this number, and all after it, fail: once they are applied, or with `held` before that. */
export function failingFrom(to: TestDirectory, first: number, held?: (() => Promise<void>)[]): Partial<Side> {
  let writes = 0
  return {
    async write(rows, options) {
      const fails = ++writes >= first
      if (fails && held) held.push(() => to.side.write(rows, options))
      else await to.side.write(rows, options)
      if (fails) throw LOST
    },
  }
}

export const rowsOf = async ({ db }: TestDirectory, cql: string) => (await db.execute(cql)).rows
