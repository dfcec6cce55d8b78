import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test, type App } from './fixtures'

async function inConsole({ cql }: App, script: string) {
  await cql.tab('Query 1').click()
  await cql.run(script)
}

/** Each column as its name, kind, place in the key, order and type. */
async function columnsOf(app: App, table: string) {
  await inConsole(
    app,
    `SELECT column_name, kind, position, clustering_order, type FROM system_schema.columns
     WHERE keyspace_name = 'ks' AND table_name = '${table}'`,
  )
  return (await app.results.allRows()).map((row) => row.join(' ').replace(' -1 none', ''))
}

test('a table is designed by pointer and by keyboard, with each fault beside its cause', async ({ app }) => {
  const { designer, page } = app
  await app.schema.act('ks', 'Create a table…')
  await expect(designer.name).toBeFocused()
  await expect(designer.obstacle).toHaveText('Name the table.')
  await checkScreen(app, 'designer-blank')
  await designer.designReadings('readings')
  await expect(designer.side.getByRole('region', { name: 'The key serves' })).toContainText(
    'WHERE sensor = ? AND at > ?',
  )
  await expect(designer.side.getByRole('region', { name: 'The key cannot serve' })).toContainText('WHERE at = ?')
  await expect(designer.side.getByRole('row').nth(1)).toContainText('2025-03-03')
  await checkScreen(app, 'designers')

  await designer.addColumn('Day "of" year', 'duration')
  await designer.drag('Day "of" year', 'Clustering order', 'at')
  await expect(designer.row('Day "of" year')).toContainText('duration type is not supported for PRIMARY KEY')
  await expect(designer.button('Create the table')).toBeDisabled()
  await designer.setType('Day "of" year', 'date')
  await expect(designer.cql).toContainText('PRIMARY KEY (sensor, "Day ""of"" year", at)')
  await designer.chip('at').dragTo(designer.chip('sensor'), { targetPosition: { x: 2, y: 10 } })
  await expect(designer.cql).toContainText('PRIMARY KEY ((at, sensor), "Day ""of"" year")')
  await designer.setRole('at', 'Clustering')
  await designer.reverse('at')
  await designer.chip('Day "of" year').press('ArrowLeft')
  await page.keyboard.press('ArrowLeft')
  await expect(designer.cql).toContainText('PRIMARY KEY (("Day ""of"" year", sensor), at)')

  await designer.field('Name of column 6').press('Enter')
  await page.keyboard.type('select')
  await designer.setType('select', ['map', 'text', ['tuple', ['list', 'int'], ['vector', 'float']]])
  await designer.field('Default TTL').fill('a day')
  await designer.field('Compaction').selectOption('Time window')
  await designer.button('Add a setting').click()
  await designer.field('Name of setting 3').selectOption('min_threshold')
  await designer.field('Value of min_threshold').fill('6')
  await expect(designer.screen.locator('.option').filter({ hasText: 'Default TTL' })).toContainText('Invalid integer')
  await checkScreen(app, 'designer-options')
  await designer.field('Default TTL').fill('86400')
  await designer.screen.getByText('More options').click()
  await designer.field('Memtable').fill('mine')
  await expect(designer.screen).toContainText("Portability: a cluster needs a memtable configuration named 'mine'")
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(designer.button('Add rows')).toBeFocused()
  await checkScreen(app, 'designer-created')
  await designer.button('Create an index').click()
  await expect(app.cql.tab('New index')).toHaveAttribute('aria-selected', 'true')

  expect(await columnsOf(app, 'readings')).toEqual([
    'Day "of" year partition_key 0 none date',
    'at clustering 0 desc timestamp',
    'select regular map<text, frozen<tuple<frozen<list<int>>, vector<float, 3>>>>',
    'sensor partition_key 1 none text',
    'site static text',
    'tags regular set<text>',
    'value regular double',
  ])
  await app.cql.run("SELECT default_time_to_live, compaction FROM system_schema.tables WHERE keyspace_name = 'ks'")
  expect(await app.results.allRows()).toEqual([['86400', expect.stringMatching(/TimeWindow.*'min_threshold': '6'/)]])
})

test('an alteration survives a restart and other changes, and asks before it drops', async ({
  app,
  launch,
  scratch,
}) => {
  await app.cql.run(`CREATE TABLE t (k int, c int, old text, v int, PRIMARY KEY (k, c));
    INSERT INTO t (k, c, old, v) VALUES (1, 2, 'gone', 3);`)
  await app.schema.act('t', 'Alter…')
  await expect(app.designer.button('Alter the table')).toBeDisabled()
  await app.designer.renameColumn(2, 'Seq no')
  await app.designer.button('Drop old').click()
  await app.designer.addColumn('owner', 'text', 'Static')
  await app.designer.addColumn('note', 'text')
  await app.designer.field('Comment').fill("it's mine")
  await checkScreen(app, 'designer-alter')
  await app.quit()

  const again = await launch(join(scratch, 'data'))
  const { designer, page, cql } = again
  const dialog = page.getByRole('dialog')
  await expect(designer.cql).toContainText('RENAME c TO "Seq no"')
  await again.palette.run('Close the tab')
  await expect(dialog).toContainText('The changes to the table have not been applied.')
  await dialog.getByRole('button', { name: 'Keep it' }).click()

  await inConsole(again, 'ALTER TABLE t ADD (note text, theirs int)')
  await cql.tabs.filter({ hasText: 'Alter t' }).click()
  await expect(designer.cql).toContainText('The table has changed meanwhile')
  await expect(designer.cql.locator('.script')).toHaveText(
    `ALTER TABLE ks.t WITH comment = 'it''s mine'; ALTER TABLE ks.t RENAME c TO "Seq no";
     ALTER TABLE ks.t ADD owner text STATIC; ALTER TABLE ks.t DROP old;`,
  )
  await designer.button('Alter the table').click()
  await expect(dialog).toContainText('Drop the column old?')
  await checkScreen(again, 'designer-drop')
  await dialog.getByRole('button', { name: 'Cancel' }).click()
  await expect(dialog).toHaveCount(0)
  await expect(designer.button('Keep old')).toBeVisible()
  await designer.alter('Drop the column')
  await expect(designer.button('Revert')).toBeDisabled()

  await designer.button('Design a copy').click()
  await designer.setType('v', 'bigint')
  await designer.button('Open in a console').click()
  await expect(cql.editor).toContainText(/CREATE TABLE ks.t_2 .*v bigint/s)
  await inConsole(again, 'SELECT JSON * FROM t')
  expect(await again.results.allRows()).toEqual([
    ['{"k": 1, "\\"Seq no\\"": 2, "owner": null, "note": null, "theirs": null, "v": 3}'],
  ])

  await cql.run('DROP TABLE t')
  await cql.tab('Alter t').click()
  await expect(designer.screen).toContainText('This table no longer exists')
  await designer.button('Design it anew').click()
  await expect(designer.cql).toContainText('PRIMARY KEY (k, "Seq no")')
})

test('a keyspace leads on to a type and a table, and the first two can be altered', async ({ app }) => {
  const { designer } = app
  await app.palette.run('New keyspace')
  await designer.name.fill('ks')
  await expect(designer.obstacle).toHaveText('Cannot add existing keyspace "ks"')
  await designer.name.fill('Shop')
  await designer.screen.getByRole('radio', { name: 'NetworkTopologyStrategy' }).check()
  await designer.button('Add a data centre').click()
  await app.page.keyboard.type('east')
  await designer.field('Replicas of east').fill('5')
  await expect(designer.side).toContainText('LOCAL_QUORUM needs 3, so 2 can be down.')
  await checkScreen(app, 'designer-keyspace')
  await designer.create()

  await designer.button('Create a type').click()
  await designer.name.fill('address')
  await designer.renameColumn(1, 'street')
  await designer.addColumn('phones', ['list', 'text'])
  await designer.create()
  await designer.button('Use it in a new table').click()
  await designer.name.fill('people')
  await designer.create()

  await expect(app.cql.tabs).toHaveText(['Query 1', 'Created people'])
  await app.palette.run('Close the tab')
  await app.schema.item('address').filter({ hasText: 'type' }).click({ button: 'right' })
  await app.page.locator('.n-dropdown').getByText('Alter…').click()
  await designer.renameColumn(1, 'Street name')
  await designer.addColumn('zip', 'int')
  await expect(designer.side).toContainText('people.address')
  await checkScreen(app, 'designer-type')
  await designer.alter()

  await app.schema.act('Shop', 'Alter…')
  await designer.button('Remove datacenter1').click()
  await designer.screen.getByRole('checkbox', { name: 'Durable writes' }).uncheck()
  await designer.alter()
  await inConsole(app, 'DESCRIBE KEYSPACE "Shop"')
  const script = (await app.results.allRows()).flat().join(' ').replace(/\s+/g, ' ')
  expect(script).toContain("{'class': 'NetworkTopologyStrategy', 'east': '5'} AND durable_writes = false")
  expect(script).toMatch(/"Street name" text,.*phones list<text>,.*zip int/)
  expect(script).toContain('address frozen<address>')
})

const PEOPLE = `CREATE TABLE people (team text, id int, city text, age int, coach text STATIC, PRIMARY KEY (team, id));
  INSERT INTO people (team, id, city, age) VALUES ('red', 1, 'Oslo', 30);
  INSERT INTO people (team, id, city, age) VALUES ('blue', 2, 'Oslo', 40);`

test('a view takes another key and a filter, and only its options can be altered', async ({ app }) => {
  const { designer } = app
  await app.cql.run(PEOPLE)
  await app.schema.act('people', 'Create a view…')
  await designer.name.fill('by_city')
  await designer.drag('city', 'Partition key')
  await designer.setRole('age', 'Clustering')
  await expect(designer.obstacle).toContainText('more than one non-primary key column')
  await designer.chip('age').press('Delete')
  await designer.field('Include age').uncheck()
  await designer.field('Filter on team').selectOption('=')
  await designer.field('Value for team').fill('red')
  await expect(designer.cql).toContainText('Materialized views are experimental')
  await checkScreen(app, 'designer-view')
  await designer.create()

  await app.schema.act('by_city', 'Alter…')
  await designer.field('GC grace').fill('0')
  await expect(designer.obstacle).toContainText('Cannot alter gc_grace_seconds of a materialized view to 0')
  await checkScreen(app, 'designer-stored-view')
  await designer.field('GC grace').fill('3600')
  await designer.alter()
  await inConsole(app, "SELECT * FROM by_city WHERE city = 'Oslo'")
  expect(await app.results.allRows()).toEqual([['Oslo', 'red', '1']])
})

test('a statement that the directory refuses says why, and leaves the form as it was', async ({
  app,
  launch,
  scratch,
}) => {
  await app.cql.run(PEOPLE)
  await app.quit()
  await writeFile(join(scratch, 'data', 'sibyl.yaml'), 'materialized_views_enabled: false\n')
  const { designer, schema } = await launch(join(scratch, 'data'))
  await schema.act('people', 'Create a view…')
  await designer.name.fill('by_team')
  await designer.button('Create the view').click()
  await expect(designer.cql.getByRole('alert')).toContainText('Materialized views are disabled')
  await expect(designer.name).toHaveValue('by_team')
  await expect(designer.button('Create the view')).toBeEnabled()
})
