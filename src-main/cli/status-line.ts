import { clearLine, cursorTo } from 'node:readline'
import type { Writable } from 'node:stream'
import { printable } from '../../src-engine/plan/show'
import type { Progress } from '../../src-engine/query'

export type Terminal = Writable & { readonly isTTY?: boolean; readonly columns?: number; readonly rows?: number }

/** Progress and messages on one stream. A terminal gets one line that is rewritten; a log gets a line an activity. */
export class StatusLine {
  private shown: string = ''

  constructor(private readonly stream: Terminal) {}

  progress({ activity, fraction }: Progress): void {
    const { isTTY, columns } = this.stream
    const percent = isTTY && fraction !== undefined ? `${Math.floor(fraction * 100)}% ` : ''
    const text = percent + printable(activity)
    if (text === this.shown) return
    this.clear()
    this.stream.write(isTTY ? text.slice(0, (columns || 80) - 1) : `${text}\n`)
    this.shown = text
  }

  say(message: string): void {
    this.clear()
    this.stream.write(`${printable(message)}\n`)
  }

  clear(): void {
    if (this.stream.isTTY && this.shown !== '') {
      cursorTo(this.stream, 0)
      clearLine(this.stream, 0)
    }
    this.shown = ''
  }
}
