import { termRule, writeIndex, writeVectorIndex } from '../../index/index'
import { indexSupport, saiSettings } from '../../schema'
import { asBuffer, ByteReader, compact, KeyLayout, readRowRecord, underHead, writeOverlap } from '../../storage'
import type { BlockFileWriter, FileSystem, Row, SSTableWriter } from '../../storage'
import { surveyFile } from '../../transfer/import'
import { throwIfCancelled } from '../control'
import type { ViewFilter } from '../derived/derivation'
import { bulkLoad } from './bulk-load'
import { deriveRows } from './derive-rows'
import { importLoad } from './import-load'
import type { FlushJob, IndexJob, Job, JobResult, JobRunner, TableJob } from './job'
import { JobContext } from './job-context'

/** Runs a job on this thread. Its files' contents are durable on return. */
export async function runJob(
  job: Job,
  files: FileSystem,
  viewFilter: ViewFilter,
  tick: JobContext['tick'],
): Promise<JobResult> {
  if (job.kind === 'survey') return { sstables: [], survey: surveyFile(files, job, tick) }
  const context = new JobContext(job, files, viewFilter, tick)
  try {
    tick(0)
    return await dispatch(job, context)
  } finally {
    context.close()
  }
}

/** Runs jobs on the calling thread, which lets them use any file system. */
export function inlineJobRunner(files: FileSystem, viewFilter: ViewFilter): JobRunner {
  return {
    run: (job, signal, onProgress): Promise<JobResult> =>
      runJob(job, files, viewFilter, (fraction) => {
        throwIfCancelled(signal)
        if (fraction !== undefined) onProgress(fraction)
      }),
    close: (): Promise<void> => Promise.resolve(),
  }
}

async function dispatch(job: TableJob, context: JobContext): Promise<JobResult> {
  const { table, output } = job
  switch (job.kind) {
    case 'flush':
      return { sstables: await context.writeSSTable(output, job.rowCount, (writer) => flush(job, context, writer)) }
    case 'compact': {
      const compaction = { ...job, inputs: job.inputs.map(context.sstable), others: job.others.map(context.sstable) }
      const partitions = compaction.inputs.reduce((sum, input) => sum + input.properties.partitions, 0)
      return {
        sstables: await context.writeSSTable(output, partitions, (writer) => compact(compaction, writer, context.tick)),
      }
    }
    case 'index':
      await context.writeFile('index', output, (file) => buildIndex(job, file, context))
      return { sstables: [] }
    case 'derive':
      return deriveRows(job, output, context)
    case 'overlap': {
      const [sstable, layout] = [context.sstable(job.sstable), new KeyLayout(table)]
      await context.writeFile('overlap', output, (file) =>
        writeOverlap(file, layout, sstable, job.partners, context.sstable, context.tick),
      )
      return { sstables: [] }
    }
    case 'sstables':
      return (await import('./sstables/load-sstables')).loadSSTables(job, context)
    case 'load':
      return 'layout' in job ? importLoad(job, output, context) : bulkLoad(job, output, context)
  }
}

function buildIndex({ index, sstable: number }: IndexJob, file: BlockFileWriter, context: JobContext): Promise<void> {
  const [column] = context.table.columns.filter(({ id }) => id === index.columnId)
  const { type } = column
  const build = { sstable: context.sstable(number), segmentRows: context.settings.segmentRows }
  if (type.kind !== 'vector' || indexSupport(index, column, 'ann') === 'no') {
    return writeIndex(file, { ...build, column, rule: termRule(index, column) }, context.tick)
  }
  const { similarity } = saiSettings(type, index.options)
  return writeVectorIndex(file, { ...build, columnId: column.id, dimension: type.dimension, similarity }, context.tick)
}

function flush({ chunks }: FlushJob, context: JobContext, writer: SSTableWriter): void {
  const layout = new KeyLayout(context.table)
  let head: Row | undefined
  chunks.forEach((chunk, place) => {
    context.tick(place / chunks.length)
    for (const reader = new ByteReader(asBuffer(chunk)); !reader.done;) {
      const row = readRowRecord(reader)
      if (head && !row.key.startsWith(head.key)) head = undefined
      writer.add(underHead(row, head))
      if (layout.isHead(row.key)) head = row
    }
  })
}
