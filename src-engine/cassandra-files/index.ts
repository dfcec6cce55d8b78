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
export { openSSTable } from './open-sstable'
export { parseSSTableName } from './sstable-name'
