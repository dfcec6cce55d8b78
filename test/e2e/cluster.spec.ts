import { Client } from 'cassandra-driver'
import { randomBytes } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test as base } from './fixtures'
import { ClusterPage } from './pages/cluster-page'
import { CopyPage } from './pages/copy-page'

const NODE = `127.0.0.1:${process.env.SIBYL_CLUSTER_PORT}`
const PASSWORD = 'hunter2'

function nursery(keyspace: string): string[] {
  const plants = ['Lady fern', 'Maidenhair fern', 'Foxglove', 'Hosta', 'Lavender', 'Rosemary']
  return [
    `CREATE KEYSPACE ${keyspace} WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}`,
    `CREATE TABLE ${keyspace}.plants (id int PRIMARY KEY, name text, light text)`,
    ...plants.map(
      (name, id) =>
        `INSERT INTO ${keyspace}.plants (id, name, light) VALUES (${id}, '${name}', '${id < 4 ? 'shade' : 'sun'}')`,
    ),
  ]
}

/** `node` is the driver's own view of the cluster. `keyspace` is a free name there, and is dropped afterwards. */
const test = base.extend<{ node: Client; keyspace: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  node: async ({}, use) => {
    const options = { localDataCenter: 'datacenter1', socketOptions: { readTimeout: 0 }, isMetadataSyncEnabled: false }
    const client = new Client({ contactPoints: [NODE], ...options })
    await use(client)
    await client.shutdown()
  },
  keyspace: async ({ node }, use) => {
    const name = `nursery_${randomBytes(2).toString('hex')}`
    await use(name)
    await node.execute(`DROP KEYSPACE IF EXISTS ${name}`)
  },
})

test('connects, creates an index with the wizard, and shows a trace', async ({ launch, scratch, node, keyspace }) => {
  for (const statement of nursery(keyspace)) await node.execute(statement)
  const app = await launch()
  const { page, cql, results, schema, wizard, explain, palette, rows, designer } = app
  const cluster = new ClusterPage(page)

  await test.step('a wrong setting is named, and the right ones connect read-only', async () => {
    await page.getByRole('button', { name: 'Connect to a cluster' }).click()
    await expect(cluster.field('Contact points')).toBeFocused()
    await cluster.fill({
      'Contact points': NODE,
      Name: 'Staging',
      'Data centre': 'dc9',
      User: 'ann',
      Password: PASSWORD,
    })
    await expect(cluster.dialog).toContainText('The password is not kept')
    await page.keyboard.press('Enter')
    await expect(cluster.dialog.getByRole('alert')).toContainText('It has: datacenter1')
    await checkScreen(app, 'cluster-connect')
    await cluster.fill({ 'Data centre': 'datacenter1' })
    await cluster.submit()
    await expect(cluster.access).toHaveText('Read-only')
    await schema.filter.fill(keyspace)
  })

  await test.step('nothing is written while it is read-only', async () => {
    await cql.attempt(`ALTER ROLE ann WITH PASSWORD = '${PASSWORD}';`)
    await expect(results.root.getByRole('alert')).toContainText('read-only')
    await schema.act('plants', 'Show the rows')
    await expect(rows.root).toContainText('Foxglove')
    await expect(rows.root.getByRole('button', { name: 'Add a row' })).toBeDisabled()
    await schema.act('plants', 'Show the storage')
    await expect(page.locator('.n-message')).toBeVisible()
    await expect(cql.tab('Storage of plants')).toHaveCount(0)
  })

  await test.step('the wizard builds an index, once the user allows changes', async () => {
    await schema.act('light', 'Create an index…')
    await wizard.goTo('Try it')
    await wizard.search('sun')
    await expect(wizard.matches).toHaveText(['sun', 'sun'])
    await wizard.goTo('Create')
    await expect(wizard.button('Create the index')).toBeDisabled()
    await cluster.allowChanges()
    await wizard.create()
    const indexes = await node.execute('SELECT options FROM system_schema.indexes WHERE keyspace_name = ?', [keyspace])
    expect(indexes.rows.map(({ options }) => options.target)).toEqual(['light'])
    await wizard.runSample()
  })

  await test.step('the trace stands beside the model', async () => {
    await cql.write(`SELECT name FROM ${keyspace}.plants WHERE light = 'shade';`)
    await cql.button('Explain analyze').click()
    const trace = explain.root.getByRole('region', { name: 'Trace' })
    await expect(trace).toContainText('4 rows')
    await expect(trace.getByRole('table', { name: 'Timeline' })).toContainText('Parsing SELECT name')
    await expect(explain.cluster).toContainText('plants_light')
    await checkScreen(app, 'cluster-trace')
  })

  await test.step('the designer alters the table', async () => {
    await schema.act('plants', 'Alter…')
    await designer.addColumn('Latin name', ['list', 'text'])
    await designer.field('Default TTL').fill('86400')
    await designer.alter()
    const { rows: described } = await node.execute(`DESCRIBE TABLE ${keyspace}.plants`)
    expect(described[0].create_statement).toMatch(/"Latin name" list<text>.*default_time_to_live = 86400/s)
  })

  await test.step('the connection is saved, and no password with it', async () => {
    await palette.run('Close the connection')
    await cluster.saved.getByRole('button', { name: /^Staging/ }).click()
    await expect(cluster.field('Password')).toBeFocused()
    await cluster.fill({ Password: PASSWORD })
    await cluster.submit()
    await cql.tab('Query 1').click()
    await expect(cql.editor).toHaveText('ALTER ROLE ann WITH PASSWORD = <hidden>;')
    const home = join(scratch, 'home')
    const files = (await readdir(home, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile())
    const bytes = Buffer.concat(await Promise.all(files.map((file) => readFile(join(file.parentPath, file.name)))))
    expect([bytes.includes('Staging'), bytes.includes(PASSWORD)]).toEqual([true, false])
  })
})

test('pushes after a preview, and pulls a sample back', async ({ app, scratch, node, keyspace }) => {
  const { page, host, cql, results, schema } = app
  const cluster = new ClusterPage(page)
  const push = new CopyPage(page, 'Push')
  const pull = new CopyPage(page, 'Pull')
  const index = `CREATE CUSTOM INDEX plants_name ON ${keyspace}.plants (name) USING 'org.apache.cassandra.index.sasi.SASIIndex'`
  await cql.run([...nursery(keyspace), index].join(';\n'))

  await schema.act(keyspace, 'Push to a cluster…')
  await push.button('Add a cluster…').click()
  await cluster.fill({ 'Contact points': NODE, Name: 'Staging' })
  await cluster.submit()
  await push.press('Preview')
  await expect(push.preview).toContainText('Will be created')
  await expect(push.preview.getByRole('region', { name: 'Notes' })).toContainText('SASI')
  await expect(push.button('Push')).toBeDisabled()
  await push.button('Change that…').click()
  await cluster.dialog.getByRole('checkbox', { name: 'Read-only' }).uncheck()
  await cluster.submit()
  await push.press('Push')
  await expect(push.outcome).toContainText('Pushed 1 table and 6 rows')
  expect((await node.execute(`SELECT id FROM ${keyspace}.plants`)).rowLength).toBe(6)

  await push.press('Preview again')
  await expect(push.button('Push')).toBeDisabled()
  await checkScreen(app, 'cluster-push')
  await push.root.getByRole('textbox', { name: 'Type plants to confirm' }).fill('plants')
  const { id } = (await node.execute(`SELECT id FROM ${keyspace}.plants`)).first()
  await node.execute(`DELETE FROM ${keyspace}.plants WHERE id = ?`, [id], { prepare: true })
  await push.press('Push')
  await expect(push.root).toContainText('lacks all or part of 1 row')
  await checkScreen(app, 'cluster-push-hidden')
  await push.button('Open the cluster').click()

  await schema.filter.fill(keyspace)
  await schema.act(keyspace, 'Pull into a directory…')
  await host.chooseFolder('Create a directory…', join(scratch, 'pulled'))
  await pull.root.getByRole('radio', { name: 'A sample' }).check()
  await pull.root.getByRole('spinbutton').fill('2')
  await pull.press('Preview')
  await pull.press('Pull')
  await expect(pull.outcome).toContainText('Pulled 1 table and 2 rows')
  await pull.button('Open the directory').click()
  await expect(page.getByRole('heading', { name: 'pulled' })).toBeVisible()
  await cql.run(`SELECT * FROM ${keyspace}.plants`)
  await expect(results.root.getByRole('status', { name: 'Row count' })).toContainText('2 rows')
})
