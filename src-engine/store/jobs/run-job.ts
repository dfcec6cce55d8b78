import { termRule, writeIndex } from '../../index/index'
import { asBuffer, ByteReader, compact, KeyLayout, readRowRecord, underHead, writeOverlap } from '../../storage'
import type { FileSystem, Row, SSTableWriter } from '../../storage'
import { throwIfCancelled } from '../control'
import { bulkLoad } from './bulk-load'
import type { FlushJob, Job, JobResult, JobRunner } from './job'
import { JobContext } from './job-context'

/** Runs a job on this thread. Its files' contents are durable on return. */
export async function runJob(job: Job, files: FileSystem, tick: JobContext['tick']): Promise<JobResult> {
  const context = new JobContext(job, files, tick)
  try {
    tick(0)
    return await dispatch(job, context)
  } finally {
    context.close()
  }
}

/** Runs jobs on the calling thread, which lets them use any file system. */
export function inlineJobRunner(files: FileSystem): JobRunner {
  return {
    run: (job, signal, onProgress): Promise<JobResult> =>
      runJob(job, files, (fraction) => {
        throwIfCancelled(signal)
        if (fraction !== undefined) onProgress(fraction)
      }),
    close: (): Promise<void> => Promise.resolve(),
  }
}

async function dispatch(job: Job, context: JobContext): Promise<JobResult> {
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
    case 'index': {
      const { columnId } = job.index
      const [column] = table.columns.filter(({ id }) => id === columnId)
      const rule = termRule(job.index, column)
      const build = { sstable: context.sstable(job.sstable), columnId, rule, segmentRows: job.settings.segmentRows }
      await context.writeFile('index', output, (file) => writeIndex(file, build, context.tick))
      return { sstables: [] }
    }
    case 'overlap': {
      const [sstable, ...partners] = [job.sstable, ...job.partners].map(context.sstable)
      const layout = new KeyLayout(table)
      await context.writeFile('overlap', output, (file) => writeOverlap(file, layout, sstable, partners, context.tick))
      return { sstables: [] }
    }
    case 'load':
      return bulkLoad(job, output, context)
  }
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
