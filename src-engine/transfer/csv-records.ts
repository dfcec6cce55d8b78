import Papa from 'papaparse'
import { invalid, portabilityNote, type SibylError } from '../errors'
import { formatCount } from '../plan'
import { CsvEscapes, HIDDEN_BREAK } from './csv-escapes'
import { asOption, csvFault } from './csv-fault'
import type { CsvOptions } from './csv-options'
import { PlainLines } from './plain-lines'
import { LONGEST_RECORD, MOST_MARKS } from './record-limits'

const LF = 0x0a
const PIECE_BYTES = 64 * 1024
const ENCODING_HINT = "Name its encoding, as in ENCODING = 'windows-1252' or ENCODING = 'utf-16le'"

/** The bare parser gives each step its record inside a list of one. */
type Step = Papa.ParseStepResult<string[][]>

/** Each takes a record and the line that it starts on. False ends the reading. */
export interface RecordHandler {
  take(fields: string[], line: number): boolean
  takePlain(record: PlainLines, line: number): boolean
}

/** Splits one file into records, holding no more of it than a few times the longest. */
export class CsvRecords {
  private readonly escapes: CsvEscapes
  private readonly mark: RegExp
  private readonly parser: Papa.Parser
  private readonly plain: PlainLines | undefined
  /** Decoded text that the parser has not seen. */
  private fresh: string = ''
  /** What the parser has or was last given. From `start` on, it is not yet a whole record. */
  private text: string = ''
  private start: number = 0
  /** How many marks there are from `start` on, and in `fresh`. It is counted only once they could be too many. */
  private marks: number | undefined
  /** The line at `start`. */
  private line: number = 1
  private hasQuotes: boolean = false
  private done: boolean = false
  private current: string | undefined
  private doubledQuoteLine: number | undefined
  private carriageReturnLine: number | undefined

  constructor(
    private readonly fileName: string,
    private readonly options: CsvOptions,
    private readonly handler: RecordHandler,
  ) {
    // The parser would take a comma in its place.
    if (Papa.BAD_DELIMITERS.includes(options.delimiter))
      throw invalid(`COPY FROM cannot read a file whose DELIMITER is ${asOption(options.delimiter)}`)
    this.escapes = new CsvEscapes(options)
    this.mark = this.escapes.marks()
    this.plain = PlainLines.of(options)
    // Papa.parse would guess one kind of line end for the whole file, and hide where each record lies.
    this.parser = new Papa.Parser({
      delimiter: options.delimiter,
      quoteChar: options.quote,
      newline: '\n',
      fastMode: false,
      step: (result: Step): void => this.step(result),
    })
  }

  async read(source: AsyncIterable<Uint8Array>): Promise<void> {
    const decoder = new TextDecoder(this.options.encoding, { fatal: true })
    const decode = (piece?: Uint8Array): string => {
      try {
        return decoder.decode(piece, { stream: piece !== undefined })
      } catch {
        throw this.encodingFault(decoder.encoding, piece)
      }
    }
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        this.readPiece(chunk.subarray(at, at + PIECE_BYTES), decode)
        if (this.done) return
      }
    }
    const rest = this.fresh + decode()
    this.parse(/[\r\n]$/.test(rest) || rest === '' ? rest : `${rest}\n`)
    if (!this.done && this.start < this.text.length) {
      throw this.fault(
        'A quote is opened and never closed, or the last line break is escaped',
        this.text.slice(this.start),
      )
    }
  }

  /** For the handler: a sentence on escapes, if they may explain a fault in the record in hand. */
  escapeHint(): string | undefined {
    return this.escapes.hint(this.current ?? '')
  }

  warnings(): string[] {
    const warnings = this.escapes.warnings()
    if (this.doubledQuoteLine) {
      const note = `A doubled quote was read as one, first on line ${this.doubledQuoteLine}.`
      warnings.push(portabilityNote(`${note} cqlsh does so only with ${this.escapes.offSwitch}.`))
    }
    if (this.carriageReturnLine) {
      warnings.push(`Line breaks within fields became LF, as in cqlsh, first on line ${this.carriageReturnLine}.`)
    }
    return warnings
  }

  /** The parser gets the lines that lie across pieces, and all of a piece from its first line that is not plain. */
  private readPiece(piece: Uint8Array, decode: (piece: Uint8Array) => string): void {
    const { plain } = this
    const from = piece.indexOf(LF) + 1
    const to = piece.lastIndexOf(LF) + 1
    if (from === to || !plain?.open(piece.subarray(from, to))) return this.push(decode(piece))
    this.push(decode(piece.subarray(0, from)))
    if (this.fresh === '' && this.start === this.text.length) {
      while (!this.done && plain.next()) this.done = !this.handler.takePlain(plain, this.line++)
    }
    if (!this.done) this.push(decode(piece.subarray(from + plain.position)))
  }

  /** An unfinished record is parsed again only once the text has doubled, which keeps the work linear. */
  private push(piece: string): void {
    this.fresh += piece
    const unfinished = this.text.length - this.start
    const pending = unfinished + this.fresh.length
    if (this.marks !== undefined) this.marks += this.marksIn(piece)
    else if (pending > MOST_MARKS) this.marks = this.marksIn(this.text.slice(this.start)) + this.marksIn(this.fresh)
    const overLimit = pending > LONGEST_RECORD || (this.marks ?? 0) > MOST_MARKS + 1
    if (!overLimit && (this.fresh.length < unfinished || !/[\r\n]/.test(piece))) return
    // A CR at the very end may be half of a CRLF.
    const afterFeed = this.fresh.lastIndexOf('\n') + 1
    const end = afterFeed + this.fresh.slice(afterFeed, -1).lastIndexOf('\r') + 1
    const lines = this.fresh.slice(0, end)
    this.fresh = this.fresh.slice(end)
    this.parse(lines)
    this.marks = undefined
    if (!this.done) this.checkSize(this.text.slice(this.start) + this.fresh, 1)
  }

  private parse(lines: string): void {
    if (this.line === 1 && this.options.encoding === undefined && /^[^\r\n]*\0/.test(lines)) {
      throw csvFault(this.fileName, 1, ['The file has NUL bytes, so it does not look like UTF-8 text', ENCODING_HINT])
    }
    const fed = lines.includes('\r') ? lines.replace(/\r(?!\n)/g, '\r\n') : lines
    this.text = this.text.slice(this.start) + this.escapes.hide(fed)
    this.start = 0
    this.hasQuotes = this.text.includes(this.options.quote)
    const { errors } = this.parser.parse(this.text, 0, true) as Papa.ParseResult<string[]>
    if (!this.done && errors.length > 0) throw this.strayQuote(this.text.slice(this.start))
  }

  private step({ data: [fields], errors, meta: { cursor } }: Step): void {
    if (errors.length > 0) throw this.strayQuote(this.text.slice(this.start, cursor))
    if (cursor - this.start > MOST_MARKS) this.checkSize(this.text.slice(this.start, cursor), 2)
    const last = fields.length - 1
    if (fields[last].endsWith('\r')) fields[last] = fields[last].slice(0, -1)
    let lines = 1
    if (this.hasQuotes || this.escapes.seen) {
      this.current = this.text.slice(this.start, cursor)
      lines = count(this.current, '\n') + (this.escapes.seen ? countHiddenBreaks(this.current) : 0)
      this.finishFields(fields, this.current, lines)
    }
    if (!this.handler.take(fields, this.line)) {
      this.done = true
      this.parser.abort()
    }
    this.line += lines
    this.start = cursor
    this.current = undefined
  }

  private finishFields(fields: string[], record: string, lines: number): void {
    const { quote } = this.options
    if (this.escapes.enabled && !this.doubledQuoteLine) {
      const withQuote = fields.find((field) => field.includes(quote))
      if (withQuote && record.includes(quote + withQuote.replaceAll(quote, quote + quote)))
        this.doubledQuoteLine = this.line
    }
    for (let at = 0; at < fields.length; at++) {
      if (lines > 1 && fields[at].includes('\r')) {
        fields[at] = fields[at].replaceAll('\r', '')
        this.carriageReturnLine ??= this.line
      }
      if (this.escapes.seen) fields[at] = this.escapes.restore(fields[at], this.line)
    }
    const { conflict } = this.escapes
    if (conflict) throw csvFault(this.fileName, this.line, [conflict])
  }

  private fault(cause: string, record: string, hint?: string): SibylError {
    return csvFault(this.fileName, this.line, [cause, this.escapes.hint(record) ?? hint])
  }

  private strayQuote(record: string): SibylError {
    return this.fault(
      'A quoted field is not closed, or has text after its closing quote',
      record,
      delimiterHint(record.split('\n', 1)[0], this.options) ?? 'A quote within a quoted field must be doubled',
    )
  }

  /** So many of the record's characters may be its line break, which is one mark. */
  private checkSize(record: string, spare: number): void {
    const refuse = (cause: string): never => {
      throw this.fault(cause, '', 'A quote may be left open')
    }
    if (record.length > LONGEST_RECORD + spare)
      refuse(`The record is longer than the limit of ${formatCount(LONGEST_RECORD)} characters`)
    if (record.length > MOST_MARKS && this.marksIn(record) > MOST_MARKS + 1)
      refuse(`The record has over ${formatCount(MOST_MARKS)} delimiters, quotes, escapes and line breaks`)
  }

  private marksIn(text: string): number {
    let found = 0
    for (this.mark.lastIndex = 0; this.mark.test(text);) found++
    return found
  }

  private encodingFault(encoding: string, piece: Uint8Array = new Uint8Array()): SibylError {
    const unfinished = this.text.slice(this.start)
    const before = this.fresh + (encoding === 'utf-8' ? soundPrefix(piece) : '')
    const line = this.line + countHiddenBreaks(unfinished) + (unfinished + before).split(/\r\n?|\n/).length - 1
    const where = encoding === 'utf-8' ? 'here' : 'here or further on'
    return csvFault(this.fileName, line, [`The file is not valid ${encoding.toUpperCase()} ${where}`, ENCODING_HINT])
  }
}

/** A sentence that names the delimiter which `line` seems to use, if that is not the one in force. */
export function delimiterHint(line: string, options: CsvOptions): string | undefined {
  const [best] = [';', '\t', '|', ','].sort((a, b) => count(line, b) - count(line, a))
  if (best === options.delimiter || !line.includes(best)) return undefined
  return `If ${asOption(best)} separates the fields, use DELIMITER = ${asOption(best)}`
}

function count(text: string, char: string): number {
  let found = 0
  for (let at = text.indexOf(char); at >= 0; at = text.indexOf(char, at + 1)) found++
  return found
}

const HIDDEN_BREAKS = new RegExp(HIDDEN_BREAK, 'gu')

/** Not `count`, which would also find the second half of a surrogate pair. */
function countHiddenBreaks(text: string): number {
  return text.match(HIDDEN_BREAKS)?.length ?? 0
}

/** The text of a piece up to its first byte that is not UTF-8, leaving out a character begun in the piece before. */
export function soundPrefix(piece: Uint8Array): string {
  const whole = piece.subarray(
    Math.max(
      0,
      piece.findIndex((byte) => byte >> 6 !== 0b10),
    ),
  )
  const lossy = new TextDecoder('utf-8', { ignoreBOM: true }).decode(whole)
  const again = new TextEncoder().encode(lossy)
  const firstChange = whole.findIndex((byte, at) => byte !== again[at])
  return new TextDecoder().decode(whole.subarray(0, Math.max(0, firstChange)))
}
