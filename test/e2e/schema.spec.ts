import { expect, test } from './fixtures'

const SCHEMA = `CREATE TYPE address (street text, zip int);
CREATE TABLE shops (id int PRIMARY KEY, city text, name text, place frozen<address>, hours map<text, text>, look vector<float, 3>);
CREATE INDEX ON shops (name);
CREATE INDEX ON shops (look) USING 'sai';
CREATE CUSTOM INDEX ON shops (city) USING 'org.apache.cassandra.index.sasi.SASIIndex';
CREATE MATERIALIZED VIEW shops_by_city AS SELECT id, city FROM shops
  WHERE city IS NOT NULL AND id IS NOT NULL PRIMARY KEY (city, id);
INSERT INTO shops (id, city) VALUES (1, 'Oslo');`

test('the tree shows views, user types and each kind of index, and its actions lead on', async ({ app }) => {
  const { cql, results, rows, schema, wizard } = app
  await cql.run(SCHEMA)
  await expect(schema.item('shops_name_idx')).toContainText('legacy')
  await expect(schema.item('shops_look_idx')).toContainText('SAI')
  await expect(schema.item('shops_city_idx')).toContainText('SASI PREFIX')
  await expect(schema.item('shops_by_city')).toHaveAttribute('title', /view of shops/)
  await expect(schema.item('zip')).toContainText('int')

  await schema.act('hours', 'Create an index…')
  await wizard.create()
  await expect(schema.item('shops_hours_idx')).toContainText('SAI VALUES')

  await cql.finish(() => schema.act('address', 'Show the CQL'))
  expect((await results.allRows()).join()).toContain('CREATE TYPE ks.address')

  await schema.item('shops_by_city').dblclick()
  await rows.settled()
  expect(await rows.allRows()).toEqual([['Oslo', '1']])
})
