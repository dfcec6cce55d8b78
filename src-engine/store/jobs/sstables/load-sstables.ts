import { openSSTable } from '../../../cassandra-files'
import { SibylError } from '../../../errors'
import { pathOf, TABLE_FOLDER } from '../../../storage'
import { numberedFiles } from '../../../storage/directory/file-names'
import { MOST_CHUNKS } from '../job'
import type { JobResult, SSTablesJob, TableJob } from '../job'
import type { JobContext } from '../job-context'
import { FileRows } from './file-rows'
import { MergedRows, OutOfOrder, TooManyAtOnce } from './merged-rows'
import { Output } from './output'
import { sortedPieces } from './records'
import type { RankedSource, RowSource } from './row-source'
import { Runs } from './runs'
import type { Input } from './runs'

/** The most sources that are open at once. */
const WIDEST = 64
/** Of the job's file numbers, these are kept for runs. */
const RUN_NUMBERS = 512

/** How the SSTables are merged. */
interface Method {
  readonly width: number
  /** Whether each is sorted first, whatever its partitioner. */
  readonly sortsAll: boolean
}

/** Merges Cassandra's SSTables of one table into Sibyl's. It purges nothing. */
export async function loadSSTables(job: SSTablesJob & TableJob, context: JobContext): Promise<JobResult> {
  for (let method: Method = { width: WIDEST, sortsAll: false }; ;) {
    try {
      return await new Load(job, context, method).run()
    } catch (error) {
      // Cassandra and Sibyl order two partitions of one token differently.
      if (error instanceof OutOfOrder && !method.sortsAll) method = { ...method, sortsAll: true }
      else if (error instanceof OutOfOrder) throw new SibylError('corrupt', 'An SSTable holds one row twice')
      else if (error instanceof TooManyAtOnce) method = { ...method, width: Math.max(2, method.width / 4) }
      else throw error
    }
    for (const file of numberedFiles(context.files, job.directory, TABLE_FOLDER)) {
      if (file.number >= job.output && file.number < job.output + MOST_CHUNKS)
        context.files.remove(pathOf(job.directory, file))
    }
  }
}

/** One try. Where there are more sources than can be open at once, groups of them are first merged into runs. */
class Load {
  private readonly runs: Runs
  /** The inputs that wait, by the number of merges that are behind them. */
  private readonly levels: Input[][] = []
  /** In bytes of Cassandra's data, over all passes. */
  private work: number = 0
  private done: number = 0

  constructor(
    private readonly job: SSTablesJob & TableJob,
    private readonly context: JobContext,
    private readonly method: Method,
  ) {
    this.runs = new Runs(context.files, job.directory, job.output + MOST_CHUNKS - 1)
  }

  async run(): Promise<JobResult> {
    const { job, context } = this
    const { width, sortsAll } = this.method
    const sstables = job.paths.map((path) => {
      context.tick()
      return openSSTable(context.files, path)
    })
    const needsSort = sstables.map(({ header }) => sortsAll || header.partitioner !== 'Murmur3Partitioner')
    const merges = Math.max(1, Math.ceil(Math.log(sstables.length) / Math.log(width)))
    sstables.forEach(({ header }, place) => (this.work += header.dataBytes * (merges + (needsSort[place] ? 1 : 0))))

    for (const [place, sstable] of sstables.entries()) {
      const open = (): RankedSource => new FileRows(sstable, context.table, job)
      if (needsSort[place]) await this.addSorted(open())
      else await this.add(open, 0)
    }
    const inputs = this.levels.flat()
    while (inputs.length > width) {
      inputs.push(await this.mergeToRun(inputs.splice(0, Math.min(width, inputs.length - width + 1))))
    }
    const output = new Output(context, job.output, job.output + MOST_CHUNKS - RUN_NUMBERS, job.now)
    const partitions = sstables.reduce((sum, { header }) => sum + header.partitions, 0)
    await this.merge(inputs, (merged, tick) => output.write(merged, partitions, tick))
    return { sstables: output.sstables.sort((a, b) => a - b), counts: output.counts }
  }

  private async addSorted(source: RowSource): Promise<void> {
    const tick = this.ticker(source)
    for (const piece of sortedPieces(source, this.context.settings.loadChunkBytes / 8, tick)) {
      await this.add(await this.runs.write(piece, tick), 0)
    }
    this.done += source.position
  }

  private async add(input: Input, level: number): Promise<void> {
    const waiting = (this.levels[level] ??= [])
    if (waiting.length === this.method.width) await this.add(await this.mergeToRun(waiting.splice(0)), level + 1)
    waiting.push(input)
  }

  private mergeToRun(inputs: readonly Input[]): Promise<Input> {
    return this.merge(inputs, (merged, tick) => this.runs.write(merged, tick))
  }

  private async merge<T>(
    inputs: readonly Input[],
    use: (merged: RowSource, tick: () => void) => Promise<T>,
  ): Promise<T> {
    const { table, settings } = this.context
    const merged = new MergedRows(table, settings.loadChunkBytes / 2)
    const tick = this.ticker(merged)
    try {
      for (const open of inputs) {
        tick()
        merged.add(open())
      }
      const result = await use(merged, tick)
      this.done += merged.position
      return result
    } finally {
      merged.close()
    }
  }

  private ticker(source: RowSource): () => void {
    return () => this.context.tick(Math.min(1, (this.done + source.position) / (this.work || 1)))
  }
}
