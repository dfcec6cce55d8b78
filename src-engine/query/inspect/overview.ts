import { basename, join } from 'node:path'
import type { TableDefinition } from '../../schema'
import { pathOf, TABLE_FOLDER } from '../../storage'
import type { FileKind } from '../../storage'
import { bytesOfFile, hiddenTable } from '../../store'
import type { Store, TableIndex, TableStore } from '../../store'
import { sum } from '../planner/table-size'
import { printIndexTarget } from '../system/print'
import type { Holdings, IndexOverview, SSTableFiles, StorageOverview, StoredFile } from './model'
import { hasTerms, TermSpelling } from './term-spelling'

/** It reads no rows, so its time does not grow with them. */
export function storageOverview(store: Store, definition: TableDefinition): StorageOverview {
  const table = store.table(definition)
  const holdings = holdingsOf(store, table)
  return {
    ...holdings,
    version: table.version,
    folder: join(store.directory, TABLE_FOLDER),
    allMemtableBytes: sum(store.tables, memoryOf),
    memtableBudget: store.settings.memtableBytes,
    indexes: table.indexes.map((index) => indexOverview(store, table, index, holdings)),
  }
}

function memoryOf({ memtables }: TableStore): number {
  return sum(memtables, ({ memory }) => memory)
}

function holdingsOf(store: Store, table: TableStore): Holdings {
  const file = (kind: FileKind, number: number): StoredFile => ({
    name: basename(pathOf(store.directory, { kind, number })),
    bytes: bytesOfFile(store, kind, number),
  })
  const sstables = table.entry.sstables.map(({ data, overlap, indexes }, place): SSTableFiles => {
    const { rows, heads, partitions } = table.sstables[place].properties
    return {
      data: file('data', data),
      indexes: table.definition.indexes
        .filter(({ id }) => id in indexes)
        .map(({ id, name }) => ({ ...file('index', indexes[id]), index: name })),
      ...(overlap !== undefined && { overlap: file('overlap', overlap) }),
      rows: rows - heads,
      partitions,
    }
  })
  return { memtableBytes: memoryOf(table), memtableRows: sum(table.memtables, ({ rowCount }) => rowCount), sstables }
}

function indexOverview(store: Store, table: TableStore, index: TableIndex, { sstables }: Holdings): IndexOverview {
  const { definition } = index
  const { name, kind } = definition
  const hidden = kind === 'legacy' && holdingsOf(store, store.table(hiddenTable(definition, table.definition)))
  const files = hidden
    ? hidden.sstables.flatMap(({ data, overlap }) => (overlap ? [data, overlap] : [data]))
    : sstables.flatMap(({ indexes }) => indexes.filter((file) => file.index === name))
  return {
    name,
    kind,
    target: printIndexTarget(table.definition, definition),
    bytes: sum(files, ({ bytes }) => bytes),
    uses: index.uses,
    queries: table.queries - index.queriesBefore,
    ...(hasTerms(index) && { termType: new TermSpelling(index).typeName }),
    ...(hidden && { hidden }),
  }
}
