import type { AlterKeyspaceStatement, CreateKeyspaceStatement, DropKeyspaceStatement } from '../cql'
import { invalid, SibylError } from '../errors'
import type { KeyspaceDefinition, Schema } from './definitions'
import { checkKeyspaceName, existingKeyspace, sameData, withKeyspace, type Edit } from './edit'
import { findKeyspace } from './lookup'
import { checkPropertyNames, readBoolean, readMap } from './properties'
import { readReplication } from './replication'
import { isReplicatedSystemKeyspace, isSystemKeyspace } from './system-keyspaces'

export const PROPERTY_NAMES: readonly string[] = ['replication', 'durable_writes']

export function createKeyspace({ schema }: Edit, statement: CreateKeyspaceStatement): Schema {
  const { keyspace: name, properties } = statement
  const taken = isReplicatedSystemKeyspace(name) || findKeyspace(schema, name) !== undefined
  if (!taken) {
    if (isSystemKeyspace(name)) throw invalid(`System keyspace '${name}' is not user-modifiable`)
    checkKeyspaceName(name)
  }
  checkPropertyNames(properties, PROPERTY_NAMES)
  const replication = readMap(properties, 'replication')
  if (!replication) throw invalid("Missing mandatory option 'replication'")
  if (taken) {
    if (statement.ifNotExists) return schema
    throw new SibylError('already-exists', `Cannot add existing keyspace "${name}"`)
  }

  const keyspace: KeyspaceDefinition = {
    name,
    replication: readReplication(name, replication),
    durableWrites: readBoolean(properties, 'durable_writes') ?? true,
    types: [],
    tables: [],
  }
  return { ...schema, keyspaces: [...schema.keyspaces, keyspace] }
}

export function alterKeyspace({ schema }: Edit, statement: AlterKeyspaceStatement): Schema {
  const { keyspace: name, properties } = statement
  checkKeyspaceName(name)
  checkPropertyNames(properties, PROPERTY_NAMES)
  if (statement.ifExists && !findKeyspace(schema, name)) return schema

  const old = existingKeyspace(schema, name)
  const replication = readMap(properties, 'replication')
  const keyspace: KeyspaceDefinition = {
    ...old,
    replication: replication?.size ? readReplication(name, replication, old.replication) : old.replication,
    durableWrites: readBoolean(properties, 'durable_writes') ?? old.durableWrites,
  }
  return sameData(keyspace, old) ? schema : withKeyspace(schema, keyspace)
}

export function dropKeyspace({ schema }: Edit, { keyspace: name, ifExists }: DropKeyspaceStatement): Schema {
  checkKeyspaceName(name)
  if (ifExists && !findKeyspace(schema, name)) return schema
  const dropped = existingKeyspace(schema, name)
  return { ...schema, keyspaces: schema.keyspaces.filter((keyspace) => keyspace !== dropped) }
}
