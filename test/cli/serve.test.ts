import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { connectDriver } from '../protocol/served'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { CLI, sibyl } from './processes'

async function startServe(directory: string, password: string | undefined, ...args: string[]) {
  const env = { ...process.env, SIBYL_PASSWORD: password }
  const child = spawn(process.execPath, [CLI, 'serve', directory, '--port', '0', ...args], { env })
  onTestFinished(() => void child.kill('SIGKILL'))
  const [line] = await once(createInterface(child.stdout), 'line')
  return { child, port: Number(/^listening on 127\.0\.0\.1:(\d+)$/.exec(line)[1]) }
}

test('it shows a password of its own, and what it acknowledged outlasts a kill', async () => {
  const directory = scratchFolder()
  const { child, port } = await startServe(directory, undefined)
  const [, password] = /^user: sibyl\npassword: (\w{32})\n$/.exec(String(await once(child.stderr, 'data')))
  const client = await connectDriver(port, { credentials: { username: 'sibyl', password } })
  for (const cql of [CREATE_KEYSPACE, 'CREATE TABLE ks.t (k int PRIMARY KEY)', 'INSERT INTO ks.t (k) VALUES (7)'])
    await client.execute(cql)
  await client.shutdown()
  child.kill('SIGKILL')
  await once(child, 'exit')

  const open = await startServe(directory, undefined, '--no-auth')
  expect((await (await connectDriver(open.port)).execute('SELECT k FROM ks.t')).first().k).toBe(7)
})

test('it takes SIBYL_PASSWORD without showing it, names a port that is taken, and stops when told', async () => {
  const { child, port } = await startServe(scratchFolder(), 'given')
  await connectDriver(port, { credentials: { username: 'sibyl', password: 'given' } })
  const unmade = join(scratchFolder(), 'data')
  expect(sibyl('serve', unmade, '--port', String(port))).toEqual({
    status: 1,
    stdout: '',
    stderr: `Error: Cannot listen on 127.0.0.1:${port}: another program has that port. Choose another\n`,
  })
  expect(existsSync(unmade)).toBe(false)
  child.kill('SIGTERM')
  const [said, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')])
  expect([said, status]).toEqual([[], process.platform === 'win32' ? null : 0])
})

test('without a password it refuses an address that others can reach, and makes no directory', () => {
  const unmade = join(scratchFolder(), 'data')
  const { status, stderr } = sibyl('serve', unmade, '--no-auth', '--host', '0.0.0.0', '--port', '0')
  expect([status, stderr, existsSync(unmade)]).toEqual([1, expect.stringContaining('loopback only'), false])
})

test("it prints the store's own warnings", async () => {
  const directory = scratchFolder()
  writeFileSync(join(directory, 'sibyl.yaml'), 'num_tokens: 16')
  const { child } = await startServe(directory, 'given')
  expect(String(await once(child.stderr, 'data'))).toMatch(/^Warning: .*num_tokens has no effect/)
})
