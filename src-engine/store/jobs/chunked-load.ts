import { quoteName } from '../../cql'
import { invalid } from '../../errors'
import { dropTimes } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { WriteStamp } from '../../storage'
import type { Binary } from '../../storage'
import { MOST_CHUNKS } from './job'
import type { LoadJob } from './job'
import type { JobContext } from './job-context'
import { LoadChunk } from './load-chunk'

/** Writes a file's records as SSTables, a chunk at a time. Each has a later write time than the last. */
export class ChunkedLoad {
  readonly chunk: LoadChunk
  readonly sstables: number[] = []
  /** The records that a later one of their own chunk has replaced. */
  replaced: number = 0

  constructor(
    private readonly job: LoadJob,
    private readonly firstOutput: number,
    columns: readonly ColumnDefinition[],
    private readonly context: JobContext,
    private readonly onReplaced?: (key: Binary) => void,
  ) {
    const drops = dropTimes(context.table)
    for (const { name } of columns) {
      const droppedAt = drops.get(name)
      if (droppedAt === undefined || droppedAt <= job.firstWriteTime) continue
      throw invalid(
        `Column ${quoteName(name)} would take no value: it was dropped at timestamp ${droppedAt}, which lies in the ` +
          'future. Leave it out, or drop and add it again.',
      )
    }
    const file = context.files.openToRead(job.path)
    // Values take about as much as their text, and memory that is never written costs nothing.
    this.chunk = new LoadChunk(context.table, columns, Math.min(file.size, context.settings.loadChunkBytes))
    file.close()
  }

  get isFull(): boolean {
    return this.chunk.memory >= this.context.settings.loadChunkBytes
  }

  async writeChunk(deletesNulls: boolean = true): Promise<void> {
    const { job, context, chunk, sstables } = this
    if (chunk.count === 0) return
    if (sstables.length === MOST_CHUNKS) throw invalid(`${job.path} is too large to be loaded at once; split it`)
    // A collection is deleted a microsecond before it is written, which must still be after the chunk before.
    const stamp = new WriteStamp(job.firstWriteTime + sstables.length * 2 + 1, job.ttl, job.now)
    const onReplaced = (key: Binary): void => {
      this.replaced++
      this.onReplaced?.(key)
    }
    const written = await context.writeSSTable(this.firstOutput + sstables.length, chunk.count, (writer) =>
      chunk.write(writer, { stamp, deletesNulls, tick: context.tick, onReplaced }),
    )
    sstables.push(...written)
    chunk.truncate(0)
  }
}
