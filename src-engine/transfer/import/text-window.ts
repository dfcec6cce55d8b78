import { formatCount } from '../../plan'
import type { ReadableFile } from '../../storage'
import { soundPrefix } from '../csv-records'
import type { ImportChoice } from '../import-options'
import { LONGEST_RECORD } from '../record-limits'
import { FileFault } from './records'

const PIECE_BYTES = 2 ** 16

const ENCODING_CHOICES: readonly ImportChoice[] = [
  { label: 'Western European (Windows-1252)', options: { encoding: 'windows-1252' } },
  { label: 'Central European (Windows-1250)', options: { encoding: 'windows-1250' } },
  { label: 'Cyrillic (Windows-1251)', options: { encoding: 'windows-1251' } },
  { label: 'Japanese (Shift JIS)', options: { encoding: 'shift_jis' } },
]

/** The part of a text file that a reader has in hand. The reader moves `at` and `line` past each whole record. */
export class TextWindow {
  text: string = ''
  at: number = 0
  line: number = 1
  /** Whether `text` runs to the end of the file. */
  ended: boolean = false
  private position: number = 0
  private undecodable: boolean = false
  private readonly decoder: InstanceType<typeof TextDecoder>

  constructor(
    private readonly file: ReadableFile,
    encoding: string | undefined,
    private readonly longestRecord: number = LONGEST_RECORD,
  ) {
    this.decoder = new TextDecoder(encoding, { fatal: true })
  }

  get progress(): number {
    return this.position / (this.file.size || 1)
  }

  /** Drops what lies before `at`, and at least doubles the rest, so that scanning a record anew stays linear. */
  more(): void {
    const rest = this.text.slice(this.at)
    if (this.undecodable) throw this.encodingFault(rest)
    if (rest.length > this.longestRecord) {
      const limit = formatCount(this.longestRecord)
      throw new FileFault(`The record on line ${this.line} has over ${limit} characters. A quote may be left open.`)
    }
    const piece = this.file.read(this.position, Math.max(PIECE_BYTES, rest.length))
    this.position += piece.length
    this.at = 0
    try {
      this.text = rest + this.decoder.decode(piece, { stream: piece.length > 0 })
      this.ended = piece.length === 0
    } catch {
      // The records before the fault are read first, which brings `line` up to it.
      this.text = rest + (this.decoder.encoding === 'utf-8' ? soundPrefix(piece) : '')
      this.undecodable = true
    }
  }

  /** Reads on until `find` gives a place in `text`, rather than -1. It gives -1 only at the end of the file. */
  find(find: (text: string, at: number) => number): number {
    for (;;) {
      const found = find(this.text, this.at)
      if (found >= 0 || this.ended) return found
      this.more()
    }
  }

  /** Gives the text up to `end`, and moves past it. */
  take(end: number): string {
    const taken = this.text.slice(this.at, end)
    this.line += countLineBreaks(taken)
    this.at = end
    return taken
  }

  /** With its line break. Empty only at the end of the file. */
  takeLine(): string {
    const end = this.find((text, at) => {
      LINE_END.lastIndex = at
      return LINE_END.test(text) ? LINE_END.lastIndex : -1
    })
    return this.take(end < 0 ? this.text.length : end)
  }

  private encodingFault(rest: string): FileFault {
    const { encoding } = this.decoder
    const line = this.line + countLineBreaks(rest)
    const before = /[^\r\n]{0,30}$/.exec(rest.slice(-30))?.[0]
    const place = encoding !== 'utf-8' ? `${line} or further on` : before ? `${line}, after '${before}'` : line
    return new FileFault(
      `The file is not valid ${encoding.toUpperCase()} on line ${place}. It needs the name of its encoding.`,
      ENCODING_CHOICES.filter(({ options }) => options.encoding !== encoding),
    )
  }
}

/** A CR at the very end may be half of a CRLF. */
const LINE_END = /\r?\n|\r(?=[^])/g

export function countLineBreaks(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) if (text[at + 1] !== '\n') count++
  return count
}
