import stringWidth from 'string-width'
import type { Pager } from '../script-runner'
import { StatusLine, type Terminal } from '../status-line'
import { isControl, type Keyboard } from './keyboard'

const QUESTION = '---MORE--- Space: next page, Enter: next line, A: all, Q: stop'

/** Holds one result back whenever it has filled the screen. */
export class ScreenPager implements Pager {
  private room: number

  constructor(
    private readonly keyboard: Keyboard,
    private readonly terminal: Terminal,
  ) {
    this.room = this.pageHeight
  }

  async show(text: string, print: (text: string) => Promise<void>): Promise<boolean> {
    let ready = ''
    for (const line of text.split(/(?<=\n)/)) {
      const height = Math.max(1, Math.ceil(stringWidth(line) / (this.terminal.columns || 80)))
      // A line that is taller than the screen is shown whole, and nothing waits for a blank line or the count of rows.
      if (height > this.room && this.room < this.pageHeight && !/^(\(\d+ rows?\))?\n$/.test(line)) {
        await print(ready)
        ready = ''
        this.room = await this.ask()
        if (this.room === 0) return false
      }
      ready += line
      this.room -= height
    }
    await print(ready)
    return true
  }

  private get pageHeight(): number {
    return Math.max(1, (this.terminal.rows || 24) - 2)
  }

  /** Gives the lines to show next. */
  private async ask(): Promise<number> {
    const status = new StatusLine(this.terminal)
    const answer = this.answer()
    status.progress({ activity: QUESTION })
    return answer.finally(() => status.clear())
  }

  private async answer(): Promise<number> {
    for (;;) {
      const press = await this.keyboard.fresh()
      if (!press || isControl(press, 'd')) return 0
      const name = press.key.name ?? ''
      if (['q', 'escape'].includes(name)) return 0
      if (['space', 'pagedown'].includes(name)) return this.pageHeight
      if (['return', 'enter', 'down'].includes(name)) return 1
      if (name === 'a') return Infinity
    }
  }
}
