import { quoteName, type DescribeStatement, type DescribeTarget } from '../../cql'
import { invalid, SibylError } from '../../errors'
import {
  findIndex,
  findKeyspace,
  findTable,
  findUserType,
  requireKeyspace,
  type KeyspaceDefinition,
  type Schema,
} from '../../schema'
import { ByteWriter, typeOf, type TypeSpec } from '../../types'
import type { Tabular } from '../tabular'
import {
  byName,
  indexElement,
  keyspaceElement,
  keyspaceElements,
  tableElements,
  typeElement,
  viewElement,
  type SchemaElement,
} from './print'
import { SYSTEM_SCHEMA, withSystemSchema } from './system-tables'

type Columns = Readonly<Record<string, TypeSpec>>
type NamedTarget = Extract<DescribeTarget, { name: unknown }>

const TEXT: TypeSpec = { kind: 'text' }
const LISTING: Columns = { keyspace_name: TEXT, type: TEXT, name: TEXT }
const CLUSTER: Columns = { cluster: TEXT, partitioner: TEXT, snitch: TEXT }
const OWNERS: TypeSpec = { kind: 'map', key: TEXT, value: { kind: 'list', element: TEXT, frozen: true }, frozen: true }

/** Answers as Cassandra 5.0's server does. `keyspaceInUse` is the one that USE chose. */
export function describe(stored: Schema, statement: DescribeStatement, keyspaceInUse: string | undefined): Tabular {
  const schema = withSystemSchema(stored)
  const { target, internals } = statement
  switch (target.kind) {
    case 'cluster':
      return describeCluster(keyspaceInUse)
    case 'keyspaces':
      return listing('keyspace', byName(schema.keyspaces), (keyspace) => [keyspace])
    case 'tables':
      return listing('table', inScope(schema, keyspaceInUse), ({ tables }) => tables.filter(({ view }) => !view))
    case 'types':
      return listing('type', inScope(schema, keyspaceInUse), ({ types }) => types)
    case 'functions':
    case 'aggregates':
      return listing(target.kind, inScope(schema, keyspaceInUse), () => [])
    case 'schema': {
      const keyspaces = byName((target.full ? schema : stored).keyspaces)
      return definitions(keyspaces.flatMap((keyspace) => keyspaceElements(schema, keyspace, internals)))
    }
    case 'keyspace': {
      const keyspace = describedKeyspace(schema, target.keyspace ?? keyspaceInUse)
      return definitions(target.only ? [keyspaceElement(keyspace)] : keyspaceElements(schema, keyspace, internals))
    }
    case 'any':
      if (target.name.keyspace === undefined) {
        const { name } = target.name
        if (keyspaceInUse === undefined || findKeyspace(schema, name)) {
          return definitions(keyspaceElements(schema, describedKeyspace(schema, name), internals))
        }
      }
  }
  const keyspace = describedKeyspace(schema, target.name.keyspace ?? keyspaceInUse)
  return definitions(namedElements(schema, keyspace.name, target, internals))
}

function namedElements(schema: Schema, keyspace: string, target: NamedTarget, internals: boolean): SchemaElement[] {
  const { name } = target.name
  const wants = (kind: NamedTarget['kind']): boolean => target.kind === kind || target.kind === 'any'
  const table = findTable(schema, keyspace, name)
  if (table && !table.view && wants('table')) return tableElements(schema, table, internals)
  const indexed = findIndex(schema, keyspace, name)
  if (indexed && wants('index')) return [indexElement(indexed.table, indexed.index)]
  if (table?.view && wants('view')) return [viewElement(schema, table, internals)]
  const type = findUserType(schema, keyspace, name)
  if (type && target.kind === 'type') return [typeElement(type)]

  const messages: Record<NamedTarget['kind'], string> = {
    any: `'${name}' not found in keyspace`,
    table: `Table '${name}' not found in keyspace`,
    index: `Table for existing index '${name}' not found in`,
    view: `Materialized view '${name}' not found in`,
    type: `User defined type '${name}' not found in`,
    function: `User defined function '${name}' not found in`,
    aggregate: `User defined aggregate '${name}' not found in`,
  }
  throw invalid(`${messages[target.kind]} '${keyspace}'`)
}

function describedKeyspace(schema: Schema, name: string | undefined): KeyspaceDefinition {
  if (name === undefined) throw invalid('No keyspace specified and no current keyspace')
  try {
    return requireKeyspace(schema, name)
  } catch (error) {
    // Cassandra's other system keyspaces stay "not supported".
    throw error instanceof SibylError && error.code === 'invalid' ? invalid(`'${name}' not found in keyspaces`) : error
  }
}

function inScope(schema: Schema, keyspaceInUse: string | undefined): KeyspaceDefinition[] {
  return keyspaceInUse === undefined ? byName(schema.keyspaces) : [describedKeyspace(schema, keyspaceInUse)]
}

/** Sibyl is one node, which owns the whole ring. */
function describeCluster(keyspaceInUse: string | undefined): Tabular {
  const row = ['Sibyl', 'Murmur3Partitioner', 'SimpleSnitch']
  if (keyspaceInUse === undefined || keyspaceInUse === SYSTEM_SCHEMA) return tabulate(CLUSTER, [row])
  const owners = new Map([[String(2n ** 63n - 1n), ['localhost']]])
  return tabulate({ ...CLUSTER, range_ownership: OWNERS }, [[...row, owners]])
}

function listing(
  kind: string,
  keyspaces: readonly KeyspaceDefinition[],
  itemsOf: (keyspace: KeyspaceDefinition) => readonly { readonly name: string }[],
): Tabular {
  const rows = keyspaces.flatMap((keyspace) =>
    byName(itemsOf(keyspace)).map(({ name }) => [quoteName(keyspace.name), kind, quoteName(name)]),
  )
  return tabulate(LISTING, rows)
}

function definitions(elements: readonly SchemaElement[]): Tabular {
  const rows = elements.map(({ keyspace, kind, name, cql }) => [quoteName(keyspace), kind, quoteName(name), cql])
  return tabulate({ ...LISTING, create_statement: TEXT }, rows)
}

function tabulate(specs: Columns, rows: readonly (readonly unknown[])[]): Tabular {
  const columns = Object.entries(specs).map(([name, spec]) => ({ name, type: typeOf(spec) }))
  const encode = (value: unknown, place: number): Uint8Array => {
    const out = new ByteWriter()
    columns[place].type.encode(value, out)
    return out.take()
  }
  return { columns, rows: rows.map((row) => row.map(encode)) }
}
