import { basename } from 'node:path'
import type { SSTableHeader } from '../../cassandra-files'
import { parseStatement, quoteName, splitScript } from '../../cql'
import type { CreateTypeStatement, TypeSyntax } from '../../cql'
import { listOf } from '../../plan'
import { innerTypes } from '../../schema/type-tree'
import type { TypeSpec, UserTypeSpec } from '../../types'
import { printUserType } from '../system/print/statements'
import { SCHEMA } from './list-sstables'
import type { Described } from './schemas'
import { Script } from './script'
import { outlineOf, wordsOf } from './statement-text'

// Cassandra leaves out of schema.cql each user type that lies only within a collection, a tuple or a vector. But an
// SSTable's header spells out the types of its columns.

/** With the user types that its schema.cql needs and lacks, as far as the headers have them. */
export function withStoredTypes(described: Described, headers: readonly SSTableHeader[]): Described {
  const { script, table } = described
  if (!table.refusal || basename(script.path) !== SCHEMA) return described
  const texts = new Map<string, string>()
  for (const { text } of splitScript(script.text)) {
    const { verb, subject, name } = outlineOf(text)
    if (verb === 'create' && subject === 'type') texts.set(name, text)
  }
  const lacking = storedTypes(headers).filter(({ name }) => !texts.has(name))
  for (const type of lacking) texts.set(type.name, printUserType({ ...type, keyspace: table.keyspace }))

  const whole = new Script(script.path, inOrderOfUse(texts).map(onOneLine).join(' ') + script.text, table.keyspace)
  const mended = whole.find(table.keyspace, table.name) ?? table
  if (mended.refusal?.startsWith('Unknown type')) {
    mended.refusal +=
      `. Cassandra leaves the types that lie within collections out of ${SCHEMA}, and the SSTables do not have them ` +
      'all. Give the output of DESCRIBE KEYSPACE ... WITH INTERNALS in a CQL file'
  } else if (lacking.length > 0) {
    whole.warnings.push(
      `${script.path} does not define ${listOf(lacking.map(({ name }) => quoteName(name)))}. The SSTables' own ` +
        'definitions are used, which lack any ALTER TYPE that came after them.',
    )
  }
  return { script: whole, table: mended }
}

/** The latest form of each. A type only gains fields, but may have them renamed. */
function storedTypes(headers: readonly SSTableHeader[]): UserTypeSpec[] {
  const latest = new Map<string, UserTypeSpec>()
  const visit = (type: TypeSpec): void => {
    innerTypes(type).forEach(visit)
    if (type.kind === 'udt' && type.fields.length >= (latest.get(type.name)?.fields.length ?? 0)) {
      latest.set(type.name, type)
    }
  }
  for (const header of [...headers].sort((a, b) => (a.newestWrite < b.newestWrite ? -1 : 1))) {
    header.partitionKey.forEach(visit)
    for (const { type } of [...header.clustering, ...header.columns]) visit(type)
  }
  return [...latest.values()]
}

/** Of CREATE TYPE statements by name, each after those that it needs. */
function inOrderOfUse(texts: ReadonlyMap<string, string>): string[] {
  const waiting = new Map(texts)
  const take = (name: string): string[] => {
    const text = waiting.get(name)
    if (text === undefined) return []
    waiting.delete(name)
    return [...namesUsedBy(text).flatMap(take), text]
  }
  return [...texts.keys()].flatMap(take)
}

function namesUsedBy(text: string): string[] {
  const namesIn = (type: TypeSyntax): string[] => {
    if (type.kind === 'udt') return [type.name]
    if (type.kind === 'tuple') return type.elements.flatMap(namesIn)
    if (type.kind === 'map') return [type.key, type.value].flatMap(namesIn)
    return 'element' in type ? namesIn(type.element) : []
  }
  try {
    return (parseStatement(text).statement as CreateTypeStatement).fields.flatMap(({ type }) => namesIn(type))
  } catch {
    // The script reports it.
    return []
  }
}

/** So that the file's own lines keep their numbers. */
function onOneLine(text: string): string {
  return `${wordsOf(text)
    .map(({ start, end }) => text.slice(start, end))
    .join(' ')};`
}
