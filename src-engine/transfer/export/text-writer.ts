import { checkOutputPath } from './output-path'
import type { RowValues, RowWriter, Written } from './row-writer'
import { StagedFile } from './staged-file'

/** A text format: what `start` gives, then the text of each row, then what `end` gives. */
export interface Records {
  start(): string
  row(values: RowValues): string
  end?(): string
  /** Read after the last row. */
  readonly warnings: readonly string[]
  readonly guarded?: number
}

/** Characters that are gathered for one write. */
const CHUNK = 2 ** 18

/** Writes UTF-8. Past `rowsPerFile` it goes on in `path.1`, `path.2` and so on, as cqlsh does. */
export class TextWriter implements RowWriter {
  private readonly files: StagedFile[] = []
  private pending: string
  private rows: number = 0

  constructor(
    private readonly path: string,
    private readonly records: Records,
    private readonly rowsPerFile: number = Infinity,
  ) {
    this.pending = records.start()
    this.files.push(new StagedFile(checkOutputPath(path)))
  }

  row(values: RowValues): void {
    if (this.rows++ === this.rowsPerFile) {
      this.flush()
      this.files.push(new StagedFile(checkOutputPath(`${this.path}.${this.files.length}`)))
      this.rows = 1
    }
    this.pending += this.records.row(values)
    if (this.pending.length >= CHUNK) this.flush()
  }

  async finish(signal: AbortSignal | undefined): Promise<Written> {
    const { records, files } = this
    this.pending += records.end?.() ?? ''
    this.flush()
    let bytes = 0
    for (const file of files) bytes += await file.sync(signal)
    for (const file of files) await file.install()
    return { bytes, guarded: records.guarded ?? 0, warnings: records.warnings }
  }

  discard(): void {
    for (const file of this.files) file.discard()
  }

  private flush(): void {
    this.files[this.files.length - 1].append(this.pending)
    this.pending = ''
  }
}
