import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { TlsOptions } from 'node:tls'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ClusterClient } from '../../src-main/cluster/client'
import { openConnection } from '../../src-main/cluster/open-connection'
import type { ClusterSettings } from '../../src-main/cluster/settings'
import { Driver, failure } from '../connection/driver'
import { selfSigned } from '../support/certificate'
import { scratchFolder } from '../support/scratch'
import { Gate } from './gate'
import { NODE_PORT, nodeSettings } from './node'

const PATIENT = { timeout: 60_000 }
const UNCERTAIN = 'It may or may not have been applied'

const direct = Driver.forFile(
  (listener) => openConnection(nodeSettings(), undefined, listener),
  'CREATE TABLE hits (k int PRIMARY KEY, n counter)',
)

async function openGate(tls?: TlsOptions) {
  const gate = await Gate.open(NODE_PORT, tls)
  onTestFinished(() => gate.close())
  return gate
}

async function through(gate: Gate, options = {}) {
  const driver = await new Driver(direct.keyspace).open((listener) =>
    openConnection(nodeSettings({}, gate.port), undefined, listener, options),
  )
  onTestFinished(() => driver.connection.close())
  return driver
}

const refusal = (settings: ClusterSettings) => failure(ClusterClient.connect(settings).then((client) => client.close()))

test('a write whose connection is cut is reported and not repeated, and a read is repeated', async () => {
  const gate = await openGate()
  const driver = await through(gate)
  gate.lose('n + 1', 'cut')
  const { error } = await driver.run('UPDATE hits SET n = n + 1 WHERE k = 1')
  expect(error?.code).toBe('unreachable')
  expect(error?.message).toContain(`The connection to Staging was lost. The statement was sent. ${UNCERTAIN}`)
  expect([await driver.rows('SELECT n FROM hits WHERE k = 1'), gate.sent]).toEqual([[['1']], 1])

  gate.lose('SELECT n FROM', 'cut')
  expect([await driver.rows('SELECT n FROM hits WHERE k = 1'), gate.sent]).toEqual([[['1']], 2])

  gate.lose('n + 2', 'cut')
  const cells = [{ column: 'n', type: 'counter', was: '1'.padStart(16, '0'), value: '3'.padStart(16, '0') }]
  const changes = [{ kind: 'update', key: ['00000001'], cells } as const]
  const edit = { keyspace: driver.keyspace, table: 'hits', tableId: driver.table('hits').id, changes }
  expect((await failure(driver.ask('applyChanges', edit))).message).toContain(UNCERTAIN)
  expect([await driver.rows('SELECT n FROM hits WHERE k = 1'), gate.sent]).toEqual([[['3']], 1])
})

test('a write that gets no answer times out, and is not repeated', async () => {
  const gate = await openGate()
  const driver = await through(gate, { timeoutMilliseconds: 100_000 })
  await driver.rows('SELECT n FROM hits')
  gate.lose('n + 1', 'silence')
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const running = driver.run('UPDATE hits SET n = n + 1 WHERE k = 2')
  while (gate.answered === 0) await new Promise(setImmediate)
  vi.advanceTimersByTime(100_000)
  vi.useRealTimers()
  const { error } = await running
  expect(error?.code).toBe('timeout')
  expect(error?.message).toMatch(new RegExp(`^Staging did not answer in time .* ${UNCERTAIN}`))
  expect([await direct.rows('SELECT n FROM hits WHERE k = 2'), gate.sent]).toEqual([[['1']], 1])
})

test('cancelling a write that was sent says so, and ends the script', async () => {
  const gate = await openGate()
  const driver = await through(gate)
  gate.lose('n + 1', 'silence')
  const controller = new AbortController()
  const running = driver.run('UPDATE hits SET n = n + 1 WHERE k = 3;'.repeat(2), {}, controller.signal)
  await vi.waitUntil(() => gate.answered, PATIENT)
  controller.abort()
  expect((await running).error).toMatchObject({ code: 'cancelled', message: expect.stringContaining(UNCERTAIN) })
  expect(await direct.rows('SELECT n FROM hits WHERE k = 3')).toEqual([['1']])
})

test('a cluster that was away is found again, with the schema that it has by then, and closing leaves no socket', async () => {
  const gate = await openGate()
  const driver = await through(gate)
  await driver.rows('SELECT n FROM hits')
  gate.shut = true
  gate.cutAll()
  expect((await driver.run('SELECT n FROM hits')).error?.code).toBe('unreachable')
  const { error } = await driver.run('UPDATE hits SET n = n + 1 WHERE k = 4')
  expect(error?.message).toMatch(/^Cannot reach Staging: 127\.0\.0\.1:\d+ closed the connection/)
  await direct.rows('CREATE TYPE meanwhile (x int)')
  await driver.run('USE absent')
  gate.shut = false
  await vi.waitUntil(() => driver.reopenings.length > 0, PATIENT)
  expect(driver.announced.at(-1)?.keyspaces.find(({ name }) => name === driver.keyspace)?.types).toHaveLength(1)
  expect(await driver.rows('SELECT n FROM hits WHERE k = 4')).toEqual([])
  await driver.connection.close()
  await vi.waitUntil(() => gate.sockets.size === 0, PATIENT)
})

test('a wrong data centre and a closed port are named', async () => {
  const gate = await openGate()
  const { port } = gate
  expect(await refusal(nodeSettings({ dataCentre: 'eu-west' }, port))).toMatchObject({
    code: 'config',
    message: 'Staging has no data centre named eu-west. It has: datacenter1',
  })
  await vi.waitUntil(() => gate.sockets.size === 0, PATIENT)
  gate.close()
  expect(await refusal(nodeSettings({}, port))).toMatchObject({
    code: 'unreachable',
    message: `Cannot reach Staging: 127.0.0.1:${port} refused the connection`,
  })
})

test('too few replicas for the consistency level is a refusal', async () => {
  const client = await ClusterClient.connect(nodeSettings({ consistency: 'TWO' }))
  onTestFinished(() => client.close())
  expect(await failure(client.execute(`SELECT * FROM ${direct.keyspace}.hits`))).toMatchObject({
    code: 'unreachable',
    message: expect.stringContaining('consistency TWO (2 required but only 1 alive)'),
  })
})

test('TLS needs a certificate that is trusted, and that names the node or a contact point', async () => {
  const folder = scratchFolder()
  const certifiedFor = async (name: string) => {
    const { tls, caFile } = selfSigned(folder, name)
    const { port } = await openGate(tls)
    return nodeSettings({ contactPoints: [`localhost:${port}`], tls: true, caFile })
  }
  const [good, other] = [await certifiedFor('localhost'), await certifiedFor('other.invalid')]
  const messageOf = async (settings: ClusterSettings) => (await refusal(settings))?.message
  expect(await messageOf(good)).toBeUndefined()
  const untrusted = /^The certificate of \S+ is not trusted: self.signed certificate\. Give the CA file/
  expect(await messageOf({ ...good, caFile: undefined })).toMatch(untrusted)
  expect(await messageOf({ ...good, caFile: other.caFile })).toMatch(untrusted)
  expect(await messageOf(other)).toMatch(/^The certificate of \S+ is for other\.invalid, and not for localhost/)
  expect(await messageOf({ ...good, tls: false, caFile: undefined })).toContain(
    'closed the connection. Check the port, and whether the cluster requires TLS',
  )
  expect(await messageOf(nodeSettings({ tls: true }))).toContain('whether the cluster uses TLS')

  const caFile = join(folder, 'notes.txt')
  expect(await messageOf({ ...good, caFile })).toContain(`The CA file ${caFile} cannot be read`)
  writeFileSync(caFile, 'no certificate')
  expect(await messageOf({ ...good, caFile })).toBe(`The CA file ${caFile} holds no certificate in PEM form`)
})

test("no error quotes a role's password", async () => {
  for (const cql of [
    "CREATE ROLE r WITH PASSWORD 'hunter2'",
    "ALTER ROLE r WITH PASSWORD = 'a' 'hunter2'",
    "LOGIN r 'hunter2'",
  ]) {
    const { error } = await direct.run(cql)
    expect(error?.message).toMatch(/^The cluster found a syntax error|cqlsh command LOGIN/)
    expect(error?.message).not.toContain('hunter2')
  }
})
