export type {
  ColumnDefinition,
  ColumnKind,
  IndexDefinition,
  KeyspaceDefinition,
  Schema,
  TableDefinition,
  TableOptions,
} from './definitions'
