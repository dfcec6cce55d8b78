import { createHash } from 'node:crypto'
import { hostname } from 'node:os'
import type { QualifiedName } from '../cql'
import { findSystemTable, systemRows } from '../query/system'
import { defineSystemKeyspace } from '../query/system/system-tables'
import { systemTable } from '../query/system-tables'
import { findTable } from '../schema'
import type { KeyspaceDefinition, Schema, TableDefinition } from '../schema'
import type { Store, TableStore } from '../store'

export const CQL_VERSION = '3.4.7'
export const DATA_CENTRE = 'datacenter1'

/** Where a client has reached the server. */
export interface Endpoint {
  readonly host: string
  readonly port: number
}

const NODE = 'data_center text, host_id uuid, rack text, release_version text, schema_version uuid, tokens set<text>'

/** The tables that drivers read beside those of `system_schema`. Only `system.local` has a row. */
const TABLES: Readonly<Record<string, readonly string[]>> = {
  system: [
    `CREATE TABLE local (key text PRIMARY KEY, ${NODE}, bootstrapped text, broadcast_address inet, broadcast_port int,
      cluster_name text, cql_version text, gossip_generation int, listen_address inet, listen_port int,
      native_protocol_version text, partitioner text, rpc_address inet, rpc_port int, truncated_at map<uuid, blob>)`,
    `CREATE TABLE peers (peer inet PRIMARY KEY, ${NODE}, preferred_ip inet, rpc_address inet)`,
    `CREATE TABLE peers_v2 (peer inet, peer_port int, ${NODE}, native_address inet, native_port int, preferred_ip inet,
      preferred_port int, PRIMARY KEY (peer, peer_port))`,
    `CREATE TABLE size_estimates (keyspace_name text, table_name text, range_start text, range_end text,
      mean_partition_size bigint, partitions_count bigint, PRIMARY KEY (keyspace_name, table_name, range_start, range_end))`,
  ],
  system_virtual_schema: [
    'CREATE TABLE keyspaces (keyspace_name text PRIMARY KEY)',
    'CREATE TABLE tables (keyspace_name text, table_name text, comment text, PRIMARY KEY (keyspace_name, table_name))',
    `CREATE TABLE columns (keyspace_name text, table_name text, column_name text, clustering_order text,
      column_name_bytes blob, kind text, position int, type text, PRIMARY KEY (keyspace_name, table_name, column_name))`,
  ],
}

let defined: KeyspaceDefinition[] | undefined
const schemaTables = new WeakMap<Store, { readonly schema: Schema; readonly tables: Map<string, TableStore> }>()

/** The schema as a client sees it, but for `system_schema`, which the engine adds. */
export function withNodeTables(schema: Schema): Schema {
  defined ??= Object.entries(TABLES).map(([name, statements]) => defineSystemKeyspace(name, statements))
  return { ...schema, keyspaces: [...schema.keyspaces, ...defined] }
}

/** A table of a system keyspace, with its rows as they are now. Undefined for any other name. */
export function nodeTable(store: Store, name: QualifiedName, endpoint: Endpoint): TableStore | undefined {
  const { keyspace = '' } = name
  const ofSchema = findSystemTable(name, undefined)
  if (ofSchema) return schemaTable(store, ofSchema)
  const table = Object.hasOwn(TABLES, keyspace) && findTable(withNodeTables(store.schema), keyspace, name.name)
  return table ? systemTable(store, table, table.name === 'local' ? [localRow(store, endpoint)] : []) : undefined
}

/** Made once for each schema, however many statements wait to read it or have been prepared on it. */
function schemaTable(store: Store, definition: TableDefinition): TableStore {
  const { schema } = store
  let made = schemaTables.get(store)
  if (made?.schema !== schema) schemaTables.set(store, (made = { schema, tables: new Map() }))
  const table =
    made.tables.get(definition.name) ?? systemTable(store, definition, systemRows(withNodeTables(schema), definition))
  made.tables.set(definition.name, table)
  return table
}

function localRow({ directory, schema }: Store, { host, port }: Endpoint): Record<string, unknown> {
  return {
    key: 'local',
    bootstrapped: 'COMPLETED',
    broadcast_address: host,
    cluster_name: 'Sibyl',
    cql_version: CQL_VERSION,
    data_center: DATA_CENTRE,
    host_id: uuidOf(`${hostname()} ${directory}`),
    listen_address: host,
    native_protocol_version: '4',
    partitioner: 'org.apache.cassandra.dht.Murmur3Partitioner',
    rack: 'rack1',
    release_version: '5.0.0',
    rpc_address: host,
    rpc_port: port,
    schema_version: uuidOf(JSON.stringify(schema)),
    tokens: [String(2n ** 63n - 1n)],
  }
}

function uuidOf(text: string): string {
  const hex = createHash('sha256').update(text).digest('hex')
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')
}
