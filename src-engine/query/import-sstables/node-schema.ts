import { join } from 'node:path'
import { openSSTable } from '../../cassandra-files'
import { invalid } from '../../errors'
import { DEFAULT_TABLE_OPTIONS } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { isLiveRow, liveValue } from '../../storage'
import type { FileSystem } from '../../storage'
import { FileRows } from '../../store/jobs/sstables/file-rows'
import { MergedRows } from '../../store/jobs/sstables/merged-rows'
import { sortedPieces } from '../../store/jobs/sstables/records'
import { typeOf } from '../../types'
import { isFolder, listFolder, readTableFolder } from './folders'
import { printNodeSchema } from './print-node-schema'
import type { SchemaRow } from './print-node-schema'
import { Script } from './script'

/** The schema that a node keeps in its data directory. Undefined if it has none there. Throws if it is damaged. */
export function readNodeSchema(files: FileSystem, root: string): Script | undefined {
  const path = join(root, 'system_schema')
  if (!isFolder(files, path)) return undefined
  const folders = listFolder(files, path).folders.map((name) => readTableFolder(files, join(path, name)))
  const [fault] = folders.flatMap(({ faults }) => faults)
  if (fault) throw invalid(fault)
  const sstablesOf = (table: string): string[] =>
    folders
      .filter(({ place }) => place?.name === table)
      .flatMap((folder) => folder.live.map((name) => join(folder.path, name)))
  if (sstablesOf('tables').length === 0) return undefined
  return new Script(
    path,
    printNodeSchema((table) => readRows(files, sstablesOf(table))),
    '',
  )
}

/** The live rows of a small table, whose columns are taken from its files, so that every version's will do. */
function readRows(files: FileSystem, paths: readonly string[]): SchemaRow[] {
  const sstables = paths.map((path) => openSSTable(files, path))
  if (sstables.length === 0) return []
  const { partitionKey, clustering } = sstables[0].header
  const stored = new Map(
    sstables.flatMap(({ header }) => header.columns.map(({ name, type }) => [name, type] as const)),
  )
  const key = [
    ...partitionKey.map((type) => ({ name: '', type, kind: 'partition' as const, descending: false })),
    ...clustering.map((column) => ({ name: '', ...column, kind: 'clustering' as const })),
  ]
  const others = [...stored].map(([name, type]) => ({ name, type, kind: 'regular' as const, descending: false }))
  const columns = [...key, ...others].map((column, id): ColumnDefinition => ({ ...column, id }))
  const table: TableDefinition = {
    ...{ id: 0, keyspace: '', name: '', columns, nextColumnId: columns.length },
    ...{ droppedColumns: [], indexes: [], options: DEFAULT_TABLE_OPTIONS },
  }

  const merged = new MergedRows(table)
  for (const sstable of sstables) {
    const source = new FileRows(sstable, table, { columns: others, isCompact: false })
    for (const piece of sortedPieces(source, Infinity, (): void => {})) merged.add(piece)
  }
  const rows: SchemaRow[] = []
  while (merged.advance()) {
    const row = merged.isEdge ? undefined : merged.row()
    if (!row || !isLiveRow(row, columns, 0)) continue
    const values = columns.slice(key.length).flatMap((column) => {
      const bytes = liveValue(row, column, 0)
      return bytes ? [[column.name, { type: typeOf(column.type), bytes }] as const] : []
    })
    rows.push({ key: row.keyValues.map((value) => Buffer.from(value).toString()), values: new Map(values) })
  }
  return rows
}
