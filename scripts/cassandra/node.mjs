// One Apache Cassandra node on loopback, to compare Sibyl with. It needs Maven and a Java 17 JDK.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir, totalmem } from 'node:os'
import { delimiter, join, relative, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { ROOT, run } from '../set-up.mjs'

const HOST = '127.0.0.1'
const SOURCES = join(ROOT, 'scripts', 'cassandra')
const RELEASES = {
  '5.0': { pom: 'pom.xml', cache: join(ROOT, '.toolchain', 'cassandra'), agent: 'jamm-0.4.0.jar' },
  4.1: { pom: 'pom-4.1.xml', cache: join(ROOT, '.toolchain', 'cassandra-4.1'), agent: 'jamm-0.3.2.jar' },
}
const START_MILLISECONDS = 300_000

const EXPORTED = [
  'java.base/jdk.internal.misc',
  'java.base/java.lang.ref',
  'java.management.rmi/com.sun.jmx.remote.internal.rmi',
  'java.management/com.sun.jmx.remote.security',
  'java.rmi/sun.rmi.registry',
  'java.rmi/sun.rmi.server',
  'java.sql/java.sql',
  'jdk.unsupported/sun.misc',
]
const OPENED = [
  'jdk.management/com.sun.management.internal',
  ...`java.io java.nio java.util java.util.concurrent java.util.concurrent.atomic java.lang java.lang.module
    java.lang.reflect java.math java.net sun.nio.ch jdk.internal.loader jdk.internal.ref jdk.internal.reflect
    jdk.internal.math jdk.internal.module jdk.internal.util.jar`
    .split(/\s+/)
    .map((name) => `java.base/${name}`),
]
const MODULE_FLAGS = [
  ...EXPORTED.map((name) => `--add-exports=${name}=ALL-UNNAMED`),
  ...OPENED.map((name) => `--add-opens=${name}=ALL-UNNAMED`),
]

/** Starts soon and stays small, on a clock that the tests set. */
const FOR_TESTS = {
  flags: ['-Xmx1g', '-Xmn400m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:ReservedCodeCacheSize=128m'],
  properties: {
    'cassandra.clock': 'SetClock',
    // The data is thrown away, so a schema change need not reach the disk.
    'cassandra.unsafesystem': true,
    'cassandra.test.flush_local_schema_changes': false,
  },
}
export const SERVER_HEAP_MIB = Math.floor(Math.min(totalmem() / 4 / 2 ** 20, 8192))
/** As a server runs: the real clock, the optimizing compiler, and G1 on a fixed heap. */
const AS_SERVER = {
  flags: [
    `-Xms${SERVER_HEAP_MIB}m`,
    `-Xmx${SERVER_HEAP_MIB}m`,
    '-XX:+UseG1GC',
    '-XX:MaxGCPauseMillis=300',
    '-XX:+ExitOnOutOfMemoryError',
  ],
  properties: {},
}

function requireTools() {
  const { stdout } = spawnSync('javac', ['-version'], { encoding: 'utf8' })
  if (!stdout?.startsWith('javac 17')) throw new Error('Cassandra 5.0 needs the JDK of Java 17 first on the PATH')
  if (spawnSync('mvn', ['--version']).error) throw new Error('Fetching Cassandra needs Maven (mvn) on the PATH')
}

async function fetchJars({ pom: name, cache }) {
  const pom = join(SOURCES, name)
  const fetched = join(cache, 'fetched.xml')
  if (existsSync(fetched) && readFileSync(fetched).equals(readFileSync(pom))) return
  console.error(`Fetching Cassandra into ${relative(ROOT, cache)}.`)
  rmSync(cache, { recursive: true, force: true })
  const target = `-DoutputDirectory=${join(cache, 'lib')}`
  await run('mvn', ['--batch-mode', '-q', '-f', pom, 'dependency:copy-dependencies', target])
  writeFileSync(fetched, readFileSync(pom))
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST))
  await Promise.all(servers.map((server) => once(server, 'listening')))
  const ports = servers.map((server) => server.address().port)
  await Promise.all(servers.map((server) => once(server.close(), 'close')))
  return ports
}

function configuration(cqlPort, storagePort) {
  return {
    partitioner: 'org.apache.cassandra.dht.Murmur3Partitioner',
    endpoint_snitch: 'SimpleSnitch',
    commitlog_sync: 'periodic',
    commitlog_sync_period: '10000ms',
    seed_provider: [
      {
        class_name: 'org.apache.cassandra.locator.SimpleSeedProvider',
        parameters: [{ seeds: `${HOST}:${storagePort}` }],
      },
    ],
    listen_address: HOST,
    rpc_address: HOST,
    storage_port: storagePort,
    native_transport_port: cqlPort,
    num_tokens: 1,
    sasi_indexes_enabled: true,
    materialized_views_enabled: true,
    auto_snapshot: false,
    concurrent_index_builders: 1,
    // A busy machine must not change an answer.
    ...Object.fromEntries(
      ['read_request', 'range_request', 'write_request', 'counter_write_request', 'cas_contention', 'request'].map(
        (kind) => [`${kind}_timeout`, '30s'],
      ),
    ),
  }
}

function javaArguments(folder, classPath, storage, { cache, agent }) {
  const profile = storage ? AS_SERVER : FOR_TESTS
  const properties = {
    'file.encoding': 'UTF-8',
    'user.timezone': 'UTC',
    'user.language': 'en',
    'java.net.preferIPv4Stack': true,
    'jdk.attach.allowAttachSelf': true,
    'io.netty.tryReflectionSetAccessible': true,
    'chronicle.analytics.disable': true,
    'logback.configurationFile': join(SOURCES, 'logback.xml'),
    'cassandra-foreground': true,
    'cassandra.config': pathToFileURL(join(folder, 'cassandra.yaml')),
    'cassandra.storagedir': storage ?? folder,
    'cassandra.triggers_dir': join(folder, 'triggers'),
    'cassandra.skip_wait_for_gossip_to_settle': 0,
    ...profile.properties,
  }
  return [
    ...profile.flags,
    `-javaagent:${join(cache, 'lib', agent)}`,
    ...MODULE_FLAGS,
    ...Object.entries(properties).map(([name, value]) => `-D${name}=${value}`),
    ...['-cp', classPath, 'Launcher'],
  ]
}

async function controlPortOf(java, logPath) {
  const timer = setTimeout(() => java.kill('SIGKILL'), START_MILLISECONDS)
  try {
    for await (const line of createInterface(java.stdout)) if (/^control \d+$/.test(line)) return line.split(' ')[1]
  } finally {
    clearTimeout(timer)
    java.stdout.resume()
  }
  throw new Error(`Cassandra did not start. The end of ${logPath}:\n${readFileSync(logPath, 'utf8').slice(-2000)}`)
}

/**
 * Starts an empty node, and gives its ports as `CQL,CONTROL`. The node and its data go when `stop` is called or this
 * process exits. If this process is killed, the node still ends, and only its folder stays.
 *
 * `startedAt` is when Java was started, by `performance.now()`.
 * Given a `storage` folder, the node is set up to be measured, and keeps its data there for the next start.
 * `settings` are added to cassandra.yaml, and `name` is that of the log. Given the folder of a `java11`, the node is
 * Cassandra 4.1.
 */
export async function startCassandra({ storage, settings, name = 'node', java11 } = {}) {
  const release = RELEASES[java11 ? '4.1' : '5.0']
  requireTools()
  await (release.fetched ??= fetchJars(release))
  const folder = mkdtempSync(join(tmpdir(), 'sibyl-cassandra-'))
  let java
  const stop = () => {
    java?.kill('SIGKILL')
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
  process.on('exit', stop).on('SIGINT', interrupted).on('SIGTERM', interrupted).on('SIGHUP', interrupted)

  const classes = join(folder, 'classes')
  const classPath = [classes, join(release.cache, 'lib', '*')].join(delimiter)
  const sources = ['Launcher.java', 'SetClock.java'].map((name) => join(SOURCES, name))
  await run('javac', ['-proc:none', '--release', '11', '-cp', classPath, '-d', classes, ...sources])
  const [cqlPort, storagePort] = await freePorts(2)
  mkdirSync(join(folder, 'triggers'))
  writeFileSync(join(folder, 'cassandra.yaml'), JSON.stringify({ ...configuration(cqlPort, storagePort), ...settings }))
  const logPath = join(release.cache, `${name}.log`)
  const log = openSync(logPath, 'w')
  const startedAt = performance.now()
  java = spawn(java11 ? join(java11, 'bin', 'java') : 'java', javaArguments(folder, classPath, storage, release), {
    stdio: ['pipe', 'pipe', log],
  })
  closeSync(log)
  const ports = `${cqlPort},${await controlPortOf(java, logPath)}`
  return { ports, data: join(storage ?? folder, 'data'), startedAt, stop }
}

/** Runs a Java source file of this folder with the classes of Cassandra 5.0, and no node. */
export async function runWithCassandra(source, args) {
  const release = RELEASES['5.0']
  requireTools()
  await (release.fetched ??= fetchJars(release))
  const logging = `-Dlogback.configurationFile=${join(SOURCES, 'logback.xml')}`
  await run('java', [
    ...MODULE_FLAGS,
    logging,
    '-cp',
    join(release.cache, 'lib', '*'),
    resolve(SOURCES, source),
    ...args,
  ])
}

function interrupted() {
  process.exit(1)
}
