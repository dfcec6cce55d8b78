// `openSSTable(files: FileSystem, dataPath: string): CassandraSSTable` checks the components and reads the header.
export type {
  CassandraSSTable,
  ClusteringBound,
  Compression,
  CounterShard,
  DataCursor,
  DeletedRange,
  Item,
  SSTableHeader,
  SSTableName,
  StoredCells,
  StoredColumn,
  StoredRow,
  StoredValues,
} from './cassandra-sstable'
export { parseSSTableName } from './sstable-name'
