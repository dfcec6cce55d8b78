import { BlockFileWriter } from '../storage'
import type { Binary, ColumnWriter, WritableFile } from '../storage'
import { partName } from './index-format'
import type { SegmentPart } from './index-format'
import { writeSegment } from './index-writer'
import { Inverter } from './inverter'
import type { TermRule } from './term-rule'

/** A file that keeps only its length. */
export class ByteCounter implements WritableFile {
  size: number = 0

  write(position: number, bytes: Uint8Array): void {
    this.size = Math.max(this.size, position + bytes.length)
  }

  truncate(length: number): void {
    this.size = length
  }

  sync(): Promise<void> {
    return Promise.resolve()
  }

  close(): void {}
}

/** In bytes as stored, without the file's footer. */
export interface SegmentSize {
  /** The parts that grow with the distinct terms. */
  readonly dictionary: number
  /** Those that grow with the rows. */
  readonly postings: number
}

/** Adds up the blocks of each column that is written to it. */
class ColumnMeter extends BlockFileWriter {
  private readonly parts: Map<string, ColumnWriter> = new Map()

  override column(name: string, order?: 'sorted' | 'unsorted'): ColumnWriter {
    const column = new BlockFileWriter(new ByteCounter(), this.blockBytes).column(name, order)
    this.parts.set(name, column)
    return column
  }

  /** Finishes the column. */
  bytesOf(part: SegmentPart): number {
    const [offset, length] = this.parts.get(partName(0, part))?.finish().directory ?? [0, 0]
    return offset + length
  }
}

/** Writes the segment of rows with these terms as an index file would, and keeps only the sizes. */
export function measureSegment(rows: readonly (readonly Binary[])[], rule: TermRule, blockBytes: number): SegmentSize {
  const inverter = new Inverter(0)
  for (const terms of rows) {
    for (const term of terms) inverter.addToken(Buffer.from(term, 'latin1'), 0, term.length)
    inverter.finishOwner()
  }
  const meter = new ColumnMeter(new ByteCounter(), blockBytes)
  writeSegment(meter, 0, inverter.invert(), rule)
  return {
    dictionary: meter.bytesOf('terms') + meter.bytesOf('grams') + meter.bytesOf('gramTerms'),
    postings: meter.bytesOf('postings') + meter.bytesOf('runs'),
  }
}
