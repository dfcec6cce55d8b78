// Every npm script starts here, so that each works on a fresh clone. It must run on Node 20 with nothing installed.
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from './build.mjs'
import { startCassandra } from './cassandra/node.mjs'
import { testSSTables } from './cassandra/sstables.mjs'
import { testPythonDrivers } from './python-drivers.mjs'
import { installPackages, nodeIsRecent, ROOT, run, tool, toolchainNode } from './set-up.mjs'

/** Where npm was called, which is what the paths among the arguments start from. */
const CALLER = process.env.INIT_CWD ?? process.cwd()
const AT_LENGTH = ['--testTimeout', '0', '--disableConsoleIntercept']

function node(script, ...args) {
  return run(process.execPath, [join(ROOT, script), ...args], { cwd: CALLER })
}

/** Gives the tests the seed and the count of a long run. */
function seedRun(name, args, count) {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: String(Date.now() % 2 ** 31) },
      count: { type: 'string', default: String(count) },
    },
  })
  if (!/^\d+ \d+$/.test(`${values.seed} ${values.count}`)) throw new Error('--seed and --count take whole numbers')
  console.error(`To repeat this: npm run test:${name} -- --seed ${values.seed} --count ${values.count}`)
  process.env.SIBYL_RELIABILITY = JSON.stringify({ seed: Number(values.seed), count: Number(values.count) })
}

/** Runs files of `test/reliability` at length. */
async function reliability(name, args, files, count) {
  seedRun(name, args, count)
  const paths = files.map((file) => `test/reliability/${file}.test.ts`)
  await tool('vitest', 'run', ...paths, ...AT_LENGTH)
}

const TASKS = {
  build,
  async start(args) {
    await build()
    await node('out/main/cli.js', 'open', ...args)
  },
  async test(args) {
    await build()
    await tool('vitest', 'run', ...args)
  },
  async cases(files) {
    if (files.length > 0) process.env.SIBYL_CASES = JSON.stringify(files.map((file) => resolve(CALLER, file)))
    await tool('vitest', 'run', 'test/cases/cases.test.ts')
  },
  async model(args) {
    const { values } = parseArgs({
      args,
      options: {
        seed: { type: 'string', default: String(Date.now() % 2 ** 31) },
        runs: { type: 'string', default: '500' },
      },
    })
    console.error(`To repeat this: npm run test:model -- --seed ${values.seed} --runs ${values.runs}`)
    Object.assign(process.env, { SIBYL_MODEL_SEED: values.seed, SIBYL_MODEL_RUNS: values.runs })
    await tool('vitest', 'run', 'test/model/model.test.ts', '--testTimeout', '0')
  },
  power: (args) => reliability('power', args, ['power'], 10_000),
  disk: (args) => reliability('disk', args, ['faults', 'interleavings'], 2000),
  async fuzz(args) {
    process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --max-old-space-size=1024`
    await reliability('fuzz', args, ['fuzz'], 100_000)
  },
  async limits(args) {
    await build()
    process.env.SIBYL_ALL_LIMITS = '1'
    await tool('vitest', 'run', 'test/limits', ...AT_LENGTH, ...args)
  },
  damage: (args) => reliability('damage', args, ['damage', 'forged-files', 'snapshots'], 200),
  async kill(args) {
    await build()
    await reliability('kill', args, ['kill'], 200)
  },
  async ext4(args) {
    if (process.platform !== 'linux' || process.getuid() !== 0)
      throw new Error('This mounts file systems from image files, which takes root on Linux')
    seedRun('ext4', args, 200)
    await build()
    process.env.SIBYL_EXT4 = '1'
    // No other process sees the mounts, and they go when the tests end.
    await run('unshare', ['--mount', 'vitest', 'run', '--config', 'test/ext4/vitest.config.mts', ...AT_LENGTH])
    await run('unshare', ['--mount', 'playwright', 'test', 'full-disk.spec.ts'])
  },
  async cassandra() {
    const { ports } = await startCassandra()
    console.log(`Cassandra serves CQL on 127.0.0.1:${ports.split(',')[0]} until Ctrl-C.`)
    console.log(`To test against it: npm run test:cassandra -- --node ${ports}`)
  },
  async compare(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        seed: { type: 'string', default: '1' },
        statements: { type: 'string', default: '20000' },
        shrink: { type: 'string', default: '3' },
        texts: { type: 'boolean', default: false },
        only: { type: 'string', default: '' },
        node: { type: 'string' },
      },
    })
    const node = values.node ? undefined : await startCassandra()
    const cases = positionals.map((file) => resolve(CALLER, file))
    process.env.SIBYL_CASSANDRA = JSON.stringify({ node: node?.ports, ...values, cases })
    await tool('vitest', 'run', '--config', 'test/cassandra/vitest.config.mts', ...(values.only ? [values.only] : []))
    node?.stop()
  },
  sstables: testSSTables,
  async drivers(args) {
    await build()
    await tool('vitest', 'run', 'test/protocol/node-driver.test.ts')
    await testPythonDrivers(args)
  },
  async cluster(args) {
    const [node] = await Promise.all([process.env.SIBYL_CLUSTER_PORT ? undefined : startCassandra(), build()])
    if (node) process.env.SIBYL_CLUSTER_PORT = node.ports.split(',')[0]
    await tool('vitest', 'run', '--config', 'test/cluster/vitest.config.mts', ...args)
    // Arguments are vitest's, and pick among its files.
    if (args.length === 0) await tool('playwright', 'test', '--project', 'cluster', '--fully-parallel')
    node?.stop()
  },
  async e2e(args) {
    await build()
    await tool('playwright', 'test', ...args)
  },
  async package(args) {
    await build()
    await tool('electron-builder', '--publish', 'never', ...args)
  },
  installs: (args) => tool('vitest', 'run', '--config', 'test/package/vitest.config.mts', ...args),
  async bench(args) {
    await build()
    await node('test/bench/main.mjs', ...args)
  },
  async lint() {
    await tool('eslint', '--max-warnings', '0', '.')
    await tool('prettier', '--check', '.')
  },
  async typecheck() {
    await tool('tsc')
    await tool('vue-tsc', '--project', 'src-renderer/tsconfig.json')
  },
  format: () => tool('prettier', '--write', '--list-different', '.'),
}

if (nodeIsRecent()) {
  const [task, ...args] = process.argv.slice(2)
  await installPackages()
  await TASKS[task](args)
} else {
  await run(await toolchainNode(), process.argv.slice(1), { cwd: CALLER })
}
