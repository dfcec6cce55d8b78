import { basename } from 'node:path'
import { invalid } from '../../errors'
import { isKeyColumn, requireColumn } from '../../schema'
import { WriteStamp } from '../../storage'
import { readCsv } from '../../transfer'
import type { CsvSink } from '../../transfer'
import { typeOf } from '../../types'
import type { ByteWriter } from '../../types'
import { MOST_CHUNKS } from './job'
import type { JobResult, LoadJob } from './job'
import type { JobContext } from './job-context'
import { LoadChunk } from './load-chunk'

const READ_BYTES = 2 ** 18

/** Turns a CSV file into SSTables, past the commit log and the memtable. Each has a later write time than the last. */
export async function bulkLoad(job: LoadJob, firstOutput: number, context: JobContext): Promise<JobResult> {
  const { table, settings, tick } = context
  const columns = job.fields.map((name) =>
    job.options.skipColumns.includes(name) ? undefined : requireColumn(table, name),
  )
  const sstables: number[] = []
  let chunk = new LoadChunk(table, columns)
  let replaced = 0

  const writeChunk = async (): Promise<void> => {
    if (sstables.length === MOST_CHUNKS) throw invalid(`${job.path} is too large for one COPY; split it`)
    // A collection is deleted a microsecond before it is written, which must still be after the chunk before.
    const stamp = new WriteStamp(job.firstWriteTime + sstables.length * 2 + 1, job.ttl, job.now)
    const written = await context.writeSSTable(firstOutput + sstables.length, chunk.count, (writer) => {
      replaced += chunk.write(writer, stamp, tick)
    })
    sstables.push(...written)
    chunk = new LoadChunk(table, columns)
  }

  const file = context.files.openToRead(job.path)
  async function* pieces(): AsyncGenerator<Uint8Array, void> {
    const readBytes = Math.min(READ_BYTES, settings.loadChunkBytes)
    for (let position = 0; position < file.size; position += readBytes) {
      tick(position / file.size)
      // The reader asks for more only between records.
      if (chunk.memory >= settings.loadChunkBytes) await writeChunk()
      yield file.read(position, readBytes)
    }
  }
  const sink: CsvSink = {
    get writers(): readonly ByteWriter[] {
      return chunk.writers
    },
    row: (present): void => chunk.finishRecord(present),
  }

  try {
    const fields = columns.map((column, place) => ({
      name: job.fields[place],
      type: typeOf(column?.type ?? { kind: 'text' }),
      key: column !== undefined && isKeyColumn(column),
    }))
    const { rows, warnings } = await readCsv(pieces(), basename(job.path), fields, job.options, sink)
    if (chunk.count > 0) await writeChunk()
    if (replaced > 0) warnings.push(describeReplaced(replaced, sstables.length > 1))
    return { sstables, records: rows, warnings }
  } finally {
    file.close()
  }
}

/** Repeats are only counted within a chunk. */
function describeReplaced(count: number, atLeast: boolean): string {
  const records = `${count.toLocaleString('en-US')} ${count === 1 ? 'record was' : 'records were'}`
  return `${atLeast ? 'At least ' : ''}${records} overwritten by a later record of the file with the same primary key`
}
