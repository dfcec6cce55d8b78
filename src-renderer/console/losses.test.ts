import { expect, test } from 'vitest'
import { splitScript } from '../../src-engine/cql'
import { EMPTY_SCHEMA } from '../../src-engine/schema'
import { schemaAfter } from './editor/script-schema'
import { lossesOfScript } from './losses'

const REPLICATION = "WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"
const schema = schemaAfter(
  splitScript(`CREATE KEYSPACE a ${REPLICATION}; CREATE KEYSPACE b ${REPLICATION}; CREATE TABLE refused (k int);
    CREATE TABLE a.t (k int PRIMARY KEY, v int, "W" int); CREATE INDEX by_v ON a.t (v); CREATE TYPE a.u (x int);
    USE b; CREATE TABLE t (k int PRIMARY KEY, v int);
    CREATE MATERIALIZED VIEW m AS SELECT * FROM t WHERE k IS NOT NULL AND v IS NOT NULL PRIMARY KEY (v, k);`),
  EMPTY_SCHEMA,
  undefined,
)

test.each([
  ['drop table t', ['The table a.t, with all its rows and its index by_v']],
  ['TRUNCATE t; /* again */ TRUNCATE TABLE a.t; USE b; TRUNCATE t', ['All rows of a.t', 'All rows of b.t, also in m']],
  ['ALTER TABLE t DROP IF EXISTS ("W", absent)', ['The column "W" of a.t, with all its values']],
  ['DROP KEYSPACE b', ['The keyspace b, with all that it holds: t and m']],
  ['DROP INDEX by_v; DROP TYPE u; DROP MATERIALIZED VIEW b.m', ['The index a.by_v', 'The type a.u', 'The view b.m']],
  ["ALTER TABLE t ADD x int; INSERT INTO t (k) VALUES ('; DROP TABLE t;'); -- TRUNCATE t", []],
  ['DROP TABLE IF EXISTS n; CREATE TABLE n (k int PRIMARY KEY); TRUNCATE n', []],
  ['TRUNCATE t; DROP TABEL x; DROP INDEX by_v', ['All rows of a.t']],
])('%s removes %j', (script, losses) => {
  expect(lossesOfScript(splitScript(script), schema, 'a')).toEqual(losses)
})
