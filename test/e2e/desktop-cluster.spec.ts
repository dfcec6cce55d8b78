// `sibyl serve` behind TLS stands for a cluster, so this needs no Java, and runs from a package too.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Gate } from '../cluster/gate'
import { selfSigned } from '../support/certificate'
import { test as base, CREATE_KEYSPACE, expect } from './fixtures'
import { ROOT } from './hosts/host'
import { ClusterPage } from './pages/cluster-page'
import { CopyPage } from './pages/copy-page'

const CLI = join(ROOT, 'out/main/cli.js')
const PASSWORD = 'pässword 1'

/** `served` is the way to an empty directory's server, with a certificate for localhost. */
const test = base.extend<{ served: { gate: Gate; caFile: string } }>({
  served: async ({ scratch }, use) => {
    const env = { ...process.env, SIBYL_PASSWORD: PASSWORD }
    const server = spawn(process.execPath, [CLI, 'serve', join(scratch, 'served'), '--port', '0'], { env })
    const ended = once(server, 'exit')
    const [line] = await once(createInterface(server.stdout), 'line')
    const { tls, caFile } = selfSigned(scratch, 'localhost')
    const gate = await Gate.open(Number(line.split(':')[1]), tls)
    await use({ gate, caFile })
    gate.close()
    server.kill()
    await ended
  },
})

test('a push takes a password and TLS, and a counter in doubt waits for the user', async ({
  launch,
  scratch,
  served,
}) => {
  const { gate, caFile } = served
  const script = `${CREATE_KEYSPACE} CREATE TABLE hits (page text PRIMARY KEY, n counter);
    UPDATE hits SET n = n + 41 WHERE page = '<b>home'`
  expect(spawnSync(process.execPath, [CLI, 'cql', join(scratch, 'data'), '-e', script]).status).toBe(0)
  const app = await launch(join(scratch, 'data'))
  const cluster = new ClusterPage(app.page)
  const push = new CopyPage(app.page, 'Push')
  await app.schema.act('ks', 'Push to a cluster…')

  await test.step('each wrong setting is named', async () => {
    await push.button('Add a cluster…').click()
    await cluster.fill({ 'Contact points': `localhost:${gate.port}`, Name: 'Safe', User: 'sibyl', Password: 'wrong' })
    await cluster.dialog.getByRole('checkbox', { name: 'Read-only' }).uncheck()
    await cluster.dialog.getByRole('checkbox', { name: 'Use TLS' }).check()
    await cluster.expectRefusal(/is not trusted: self.signed certificate\. Give the CA file/)
    await cluster.fill({ 'CA file': caFile, 'Contact points': `127.0.0.1:${gate.port}` })
    await cluster.expectRefusal(/is for localhost, and not for 127\.0\.0\.1/)
    await cluster.fill({ 'Contact points': `localhost:${gate.port}` })
    await cluster.expectRefusal(/refused the user sibyl or the password/)
    await cluster.fill({ Password: PASSWORD })
    await cluster.submit()
  })

  await test.step('a write that was cut off is sent again only on request', async () => {
    await push.press('Preview')
    gate.lose('<b>home', 'unsent')
    await push.button('Push').click()
    await expect(push.preview.getByRole('alert')).toContainText('The connection to Safe was lost')
    await expect(push.root).toHaveAttribute('aria-busy', 'false')
    await push.press('Resume the push')
    await expect(push.preview).toContainText("hits WHERE page = '<b>home'")
    await expect(push.outcome).toContainText('with 1 row in doubt')
    await push.press('Send what they lack')
    await expect(push.preview).not.toContainText('hits WHERE')
  })

  await push.button('Open the cluster').click()
  await expect(cluster.access).toHaveText('Changes allowed')
  await app.cql.run('SELECT * FROM ks.hits')
  expect(await app.results.allRows()).toEqual([['<b>home', '41']])
})
