import { printQualifiedName, quoteName } from '../../../src-engine/cql'
import { invalid } from '../../../src-engine/errors'
import { BRIEF, planAdditions, renamed, withOnlyTables } from '../../../src-engine/query/foreign-schema/additions'
import { schemaScript } from '../../../src-engine/query/inspect/schema-script'
import type { SchemaElement } from '../../../src-engine/query/system/print'
import { findKeyspace, findTable } from '../../../src-engine/schema'
import type { KeyspaceDefinition, Schema, TableDefinition } from '../../../src-engine/schema'
import { checkKeyspaceName } from '../../../src-engine/schema/edit'
import type { ClusterSchema } from '../schema-reader'
import type { CopyNote, CopyRequest, Skipped } from './model'
import type { Side } from './side'

/** Not missed by a request for certain tables. */
const UNASKED: readonly Skipped['kind'][] = ['table', 'type', 'function', 'aggregate']

/** What a copy does to the target's schema: it adds what is missing, and alters nothing. */
export interface SchemaPlan {
  readonly into: string
  /** Those with rows to copy, as the source defines them. */
  readonly tables: readonly TableDefinition[]
  /** What the target lacks, each after all that it needs. */
  readonly missing: readonly SchemaElement[]
  readonly skipped: readonly Skipped[]
  readonly conflicts: readonly string[]
  /** For a target that is a cluster. */
  readonly notes: readonly CopyNote[]
}

export function planSchema(
  request: CopyRequest,
  source: ClusterSchema,
  sourceName: Side['name'],
  existing: ClusterSchema,
): SchemaPlan {
  const target = existing.schema
  const chosen = choose(request, source, sourceName)
  const into = request.into ?? chosen.name
  checkKeyspaceName(into)
  const keyspace = renamed(chosen, into)
  const wanted: Schema = { ...source.schema, keyspaces: [keyspace] }

  const unread = ({ kind, name }: SchemaElement): string | undefined =>
    existing.omitted.find((one) => one.keyspace === into && one.kind === kind && one.name === name)?.reason
  const { missing, different, conflicts } = planAdditions(keyspace, target, unread)
  const skipped: Skipped[] = source.omitted
    .filter(({ keyspace, kind }) => keyspace === chosen.name && !(request.tables && UNASKED.includes(kind)))
    .map(({ kind, name, reason }) => ({ kind, name, reason }))
  skipped.push(...different)
  const tables = chosen.tables.filter(({ view }) => !view)
  return { into, tables, missing, skipped, conflicts, notes: notesOf(wanted, keyspace, target) }
}

function choose(
  { keyspace: name, tables: names }: CopyRequest,
  { schema: source, omitted }: ClusterSchema,
  sourceName: string,
): KeyspaceDefinition {
  const keyspace = findKeyspace(source, name)
  if (!keyspace) throw invalid(`There is no keyspace ${quoteName(name)} in ${sourceName}`)
  if (!names) return keyspace
  const ids = names.map((table) => {
    const found = findTable(source, name, table)
    const spelled = printQualifiedName({ keyspace: name, name: table })
    const unread = omitted.find((one) => one.keyspace === name && one.kind === 'table' && one.name === table)
    if (unread) throw invalid(`${spelled} cannot be copied: ${unread.reason}`)
    if (!found) throw invalid(`There is no table ${spelled} in ${sourceName}`)
    if (found.view) throw invalid(`${spelled} is a materialized view. Name its table, which brings its views along`)
    return found.id
  })
  return withOnlyTables(keyspace, ids)
}

function notesOf(wanted: Schema, keyspace: KeyspaceDefinition, target: Schema): CopyNote[] {
  const notes = schemaScript(wanted, keyspace.name, BRIEF).notes.map(({ kind, text, places }): CopyNote => ({
    kind: kind === 'portability' ? kind : 'warning',
    text,
    names: places.map(({ name }) => name),
  }))
  const copies = Object.values(keyspace.replication).reduce((sum, factor) => sum + (parseInt(factor) || 0), 0)
  if (findKeyspace(target, keyspace.name) || copies > 1) return notes
  const text =
    'The keyspace will keep only one copy of each row. For other replication, create it on the cluster first.'
  return [...notes, { kind: 'warning', text, names: [keyspace.name] }]
}
