export {
  BEYOND_ALL,
  compareBinary,
  compareToBinary,
  exactRange,
  intersectRanges,
  partitionPoint,
  prefixEnd,
  prefixRange,
  successor,
  toBinary,
  WHOLE_RANGE,
  writeBinary,
} from './binary'
export type { Binary, BinaryRange } from './binary'
export { Bitset } from './bitset'
export { BlockCache } from './blocks/block-cache'
export { BlockFile } from './blocks/block-file'
export { BlockFileWriter } from './blocks/block-file-writer'
export { isCount } from './blocks/block-format'
export type { Seal } from './blocks/block-format'
export type { Column } from './blocks/column'
export type { ColumnBlock } from './blocks/column-block'
export type { ColumnWriter } from './blocks/column-writer'
export { MendingBlockFile } from './blocks/mending-block-file'
export { addNumberList, numberListLength, readNumberList, writeNumberList } from './blocks/number-list'
export { asBuffer, ByteReader } from './byte-reader'
export { ByteStrings, PREFETCHED_STRINGS } from './byte-strings'
export { ValueTable } from './value-table'
export { sortStrings } from './sort-strings'
export { systemClock, WriteClock } from './clock'
export type { Clock } from './clock'
export { COPY_RECORD, decodeText } from './directory/checked-text'
export { claimDirectory } from './directory/claim-directory'
export { checkConfinement } from './directory/confinement'
export { copyDirectory, copyFile } from './directory/copy-directory'
export type { DirectoryLock } from './directory/directory-lock'
export {
  COPY_FOLDER,
  isDataFile,
  isLockFile,
  LOG_FOLDER,
  MANIFEST,
  MANIFESTS,
  pathOf,
  SETTINGS,
  SNAPSHOT_FOLDER,
  TABLE_FOLDER,
} from './directory/file-names'
export type { FileKind, NumberedFile } from './directory/file-names'
export { FrozenDirectory } from './directory/frozen-directory'
export {
  areManifestsAlike,
  liveFileNumbers,
  newManifest,
  readManifest,
  readManifestFile,
  removeUnlistedFiles,
  installManifest,
  stageManifest,
  writeManifest,
} from './directory/manifest'
export type { Manifest, SSTableEntry, TableEntry } from './directory/manifest'
export { makeDataDirectory, refuseUsedPlace } from './directory/new-directory'
export { finishRestore, refuseUnreplaceable, replaceDirectory } from './directory/replace-directory'
export { keepReserve, withReserve } from './directory/reserve'
export { fileFault } from './file-fault'
export { nodeFileSystem, readWholeFile, tryToRemove } from './file-system'
export type { FileSource, FileSystem, ReadableFile, WritableFile } from './file-system'
export { CommitLog } from './log/commit-log'
export { describeMend } from './log/log-mend'
export type { LogMend } from './log/log-mend'
export { recoverLog } from './log/log-recovery'
export type { LogDamage } from './log/log-recovery'
export { Memtable } from './memtable'
export { realPath } from './real-path'
export { RowBatch } from './row-batch'
export { liveCollection, liveValue } from './rows/live-value'
export { columnsToMerge, compareSpellings, hasSpellings } from './rows/key-spelling'
export { coveringDeletion, covers, mergeRows, underHead } from './rows/merge'
export {
  cellsIn,
  expiring,
  liveUntil,
  isCollectionData,
  isEmptyRow,
  isLiveCell,
  isLiveRow,
  MOST_COLUMN_IDS,
  NEVER,
  NO_RANGES,
  oldestWrite,
  toWriteTime,
} from './rows/row'
export type {
  Cell,
  Collection,
  ColumnData,
  Deletion,
  Element,
  Liveness,
  RangeTombstone,
  Row,
  WriteTime,
} from './rows/row'
export { RowBuilder, WriteStamp } from './rows/row-builder'
export { readCollection, writeState } from './rows/row-codec'
export { KeyLayout, partitionKeyOf, partitionLength, partitionOf, tokenOf, tokenPrefix } from './rows/row-key'
export type { KeyValues } from './rows/row-key'
export { readRowRecord, writeRowRecord } from './rows/row-record'
export { compact } from './sstable/compaction'
export { mergedByKey } from './sstable/merged-by-key'
export type { RowPlace } from './sstable/merged-by-key'
export { overlapBlobs, readOverlap, writeOverlap } from './sstable/overlap'
export type { OverlapProperties } from './sstable/overlap'
export { readableRows } from './sstable/readable-rows'
export { SSTableRemains } from './sstable/sstable-remains'
export type { ReadableRow, StoredRows } from './sstable/readable-rows'
export { RowStanding } from './sstable/row-standing'
export { pickSizeTiered } from './sstable/size-tiered'
export { SSTable } from './sstable/sstable'
export { SSTableWriter } from './sstable/sstable-writer'
export type { SimpleRow, Slice } from './sstable/sstable-writer'
export { DistinctSketch } from './statistics/distinct-sketch'
export { hasSortForm, sortForm } from './statistics/sort-form'
export { Tally } from './tally'
export { Uint32List } from './uint32-list'
