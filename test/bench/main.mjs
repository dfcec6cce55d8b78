import { mkdtempSync, rmSync } from 'node:fs'
import { availableParallelism, cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { benchPeople } from './people-bench.mjs'
import { benchPlans } from './plan-bench.mjs'
import { benchVectors } from './vector-bench.mjs'
import { benchWindow } from './window-runner.mjs'

const { values: options } = parseArgs({
  options: {
    only: { type: 'string' },
    rows: { type: 'string', default: '1000000' },
    vectors: { type: 'string', default: '100000' },
    host: { type: 'string', default: 'chromium' },
    seed: { type: 'string', default: '1' },
  },
})
const [rowCount, vectorCount, seed] = [options.rows, options.vectors, options.seed].map(Number)
if (
  ![rowCount, vectorCount, seed].every(Number.isInteger) ||
  Math.min(rowCount, vectorCount) < 1000 ||
  ![undefined, 'people', 'plans', 'vectors', 'window'].includes(options.only) ||
  !['chromium', 'electron'].includes(options.host)
) {
  console.error('Usage: npm run bench -- [--only people|plans|vectors|window] [--rows N] [--vectors N] [--seed N]')
  console.error('                        [--host chromium|electron]')
  console.error('There must be at least 1000 rows and 1000 vectors.')
  process.exit(2)
}

const folder = mkdtempSync(join(tmpdir(), 'sibyl-bench-'))
process.on('exit', () => rmSync(folder, { recursive: true, force: true })).on('SIGINT', () => process.exit(1))

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}.`)
const parts = {
  people: () => benchPeople(folder, rowCount, seed),
  plans: () => benchPlans(folder, rowCount, seed),
  vectors: () => benchVectors(folder, vectorCount, seed),
  window: () => benchWindow(folder, rowCount, seed, options.host),
}
for (const name of options.only ? [options.only] : Object.keys(parts)) {
  console.log()
  await parts[name]()
}
