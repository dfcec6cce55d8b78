import { invalid } from '../../errors'
import {
  asBuffer,
  ByteReader,
  ByteStrings,
  columnsToMerge,
  KeyLayout,
  mergedByKey,
  mergeRows,
  readRowRecord,
  sortStrings,
  underHead,
  writeBinary,
  writeRowRecord,
} from '../../storage'
import type { Row, SSTable } from '../../storage'
import { derivedChanges } from '../derived/derivation'
import { derivationOf } from '../derived/derived-tables'
import { MOST_CHUNKS } from './job'
import type { DeriveJob, JobResult } from './job'
import type { JobContext } from './job-context'

/** Writes SSTables for a derived table, with the changes that follow from adding some SSTables to its base table. */
export async function deriveRows(job: DeriveJob, firstOutput: number, context: JobContext): Promise<JobResult> {
  const { table: base, settings, tick } = context
  const layout = new KeyLayout(base)
  const wanted = columnsToMerge(base)
  const derivation = derivationOf(job.derived, base, context.viewFilter)
  const added = new Set(job.added.map(context.sstable))
  const sstables: number[] = []
  let keys = new ByteStrings()
  let records = new ByteStrings()

  const writeChunk = async (): Promise<void> => {
    if (sstables.length === MOST_CHUNKS) throw invalid(`${job.derived.table.name} is too large to be built`)
    const bytes = asBuffer(records.out.bytes)
    const number = firstOutput + sstables.length
    const written = await context.writeSSTable(
      number,
      keys.count,
      (writer) => {
        sortStrings(keys).ids.forEach((id, place) => {
          if (place % 1024 === 0) tick()
          writer.add(readRowRecord(new ByteReader(bytes, records.start(id), records.end(id))))
        })
      },
      job.derived.table,
    )
    sstables.push(...written)
    keys = new ByteStrings()
    records = new ByteStrings()
  }

  let heads: { before?: Row; after: Row; changed: boolean } | undefined
  for (const { key, holders } of mergedByKey([...job.kept.map(context.sstable), ...added], tick)) {
    if (heads && !key.startsWith(heads.after.key)) heads = undefined
    const isHead = layout.isHead(key)
    const changed = holders.some(({ sstable }) => added.has(sstable))
    if (!changed && !isHead && !heads?.changed) continue

    const versions = (from: (sstable: SSTable) => boolean): Row[] =>
      holders.filter(({ sstable }) => from(sstable)).map(({ sstable, number }) => sstable.row(number, key, wanted))
    const kept = versions((sstable) => !added.has(sstable))
    const before = kept.length > 0 ? underHead(kept.reduce(mergeRows), heads?.before) : undefined
    const after = underHead([...kept, ...versions((sstable) => added.has(sstable))].reduce(mergeRows), heads?.after)
    if (isHead) heads = { before, after, changed }

    for (const row of derivedChanges(derivation, before, after, job.timestamp, job.now)) {
      writeBinary(row.key, keys.out)
      keys.finishString()
      writeRowRecord(row, records.out)
      records.finishString()
    }
    if (keys.memory + records.memory >= settings.loadChunkBytes) await writeChunk()
  }
  if (keys.count > 0) await writeChunk()
  return { sstables }
}
