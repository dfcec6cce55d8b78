import { basename, join } from 'node:path'
import { openSSTable, parseSSTableName } from '../../cassandra-files'
import type { CassandraSSTable } from '../../cassandra-files'
import { SibylError } from '../../errors'
import { countOf, formatCount, listOf } from '../../plan'
import { findTable } from '../../schema'
import type { FileSystem } from '../../storage'
import type { Pacer } from '../../store'
import { misfit } from './fit'
import { unreadable } from './folders'
import type { TableFolder } from './folders'
import { MANIFEST } from './list-sstables'
import type { Described } from './schemas'
import { sentence } from './script'
import type { Source } from './sources'
import { withStoredTypes } from './stored-types'

const MOST_PROBLEMS = 20

/** What a source's files say of it, short of their rows. */
export interface Examined {
  /** Of the Data.db files. */
  readonly paths: readonly string[]
  readonly bytes: number
  readonly formats: readonly string[]
  /** The first candidate that fits every SSTable, or else the first. */
  readonly described: Described | undefined
  readonly problems: readonly string[]
  readonly warnings: readonly string[]
}

export async function examine(files: FileSystem, source: Source, pacer: Pacer): Promise<Examined> {
  const { folders } = source
  const paths = folders.flatMap(({ path, live }) => live.map((name) => join(path, name)))
  const problems = [
    ...source.problems,
    ...folders.flatMap((folder) => [...folder.faults, ...missingFrom(folder, folders)]),
  ]
  const sstables: CassandraSSTable[] = []
  let bytes = 0
  for (const path of paths) {
    if (pacer.due) await pacer.pause()
    try {
      if (files.kindOf(path) === 'file') {
        const file = files.openToRead(path)
        bytes += file.size
        file.close()
      }
      sstables.push(openSSTable(files, path))
    } catch (error) {
      problems.push(error instanceof SibylError ? sentence(error.message) : unreadable(path, error))
    }
  }
  const headers = sstables.map(({ header }) => header)
  const candidates = source.candidates.map((one) => withStoredTypes(one, headers))
  const described = candidates.find((one) => !schemaFault(one, sstables)) ?? candidates.at(0)
  const fault = described && schemaFault(described, sstables)
  if (fault) problems.push(fault)
  const unlisted = problems.splice(MOST_PROBLEMS).length
  if (unlisted > 0) problems.push(`There are ${formatCount(unlisted)} more.`)
  const absent = sstables.flatMap((sstable) => sstable.absent)
  const warnings = [...source.warnings, ...folders.flatMap((one) => warningsOf(one, folders))]
  if (absent.length > 0) {
    const names = listOf([
      ...absent.slice(0, 3),
      ...(absent.length > 3 ? [`${formatCount(absent.length - 3)} more`] : []),
    ])
    warnings.push(
      `${names} ${absent.length === 1 ? 'is' : 'are'} missing. The rows can be read and verified all the same.`,
    )
  }
  const formats = [...new Set(paths.flatMap((path) => parseSSTableName(basename(path))?.version ?? []))].sort()
  return { paths, bytes, formats, described, problems, warnings }
}

function schemaFault({ script, table }: Described, sstables: readonly CassandraSSTable[]): string | undefined {
  const definition = findTable(script.schema, table.keyspace, table.name)
  if (!definition || table.refusal)
    return `Sibyl cannot hold the table that ${script.path} defines: ${sentence(table.refusal ?? 'it is absent')}`
  for (const { path, header } of sstables) {
    const fault = misfit(definition, table, header)
    if (fault) return `${path} does not fit the schema in ${script.path}: ${fault}.`
  }
  return undefined
}

/** A node with several data directories writes one manifest for the parts of a snapshot in all of them. */
function arePartsOfOne(a: TableFolder, b: TableFolder): boolean {
  return !!a.manifest && !b.manifest && !!a.place && a.place.id === b.place?.id && basename(a.path) === basename(b.path)
}

function missingFrom(folder: TableFolder, all: readonly TableFolder[]): string[] {
  const { manifest, path, faults } = folder
  const present = new Set(
    all.filter((other) => other === folder || arePartsOfOne(folder, other)).flatMap(({ live }) => live),
  )
  return (manifest?.files ?? [])
    .filter((name) => !present.has(name) && !faults.some((fault) => fault.includes(name)))
    .map((name) => `${join(path, name)} is missing, though the snapshot's ${MANIFEST} lists it.`)
}

function warningsOf(folder: TableFolder, all: readonly TableFolder[]): string[] {
  const { path, kind, manifest, passedOver } = folder
  const warnings: string[] = []
  if (
    kind === 'snapshot' &&
    !manifest &&
    folder.faults.length === 0 &&
    !all.some((other) => arePartsOfOne(other, folder))
  )
    warnings.push(`${path} has no ${MANIFEST}, so an SSTable that is missing would go unnoticed.`)
  if (kind === 'backups' && all.length === 1)
    warnings.push(
      `${path} holds only what was flushed since backups were last cleared. Import it with the snapshot that it follows.`,
    )
  if (passedOver > 0)
    warnings.push(
      `${countOf(passedOver, 'SSTable')} in ${path} ${passedOver === 1 ? 'is' : 'are'} passed over, as unfinished or superseded by a compaction.`,
    )
  return warnings
}
