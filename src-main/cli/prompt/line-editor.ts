import { createInterface, type Interface, type Key } from 'node:readline'
import { PassThrough } from 'node:stream'
import type { Terminal } from '../status-line'
import { LINE_BREAK_MARK } from './history'
import { isControl, type Keyboard, type Keypress } from './keyboard'
import { inColumns, type TabAction } from './tab-key'

export interface LineRequest {
  readonly prompt: string
  /** Newest first. */
  readonly history: readonly string[]
  /** The answer's offsets are in the line. */
  onTab(line: string, cursor: number): TabAction
}

export type LineAnswer = { readonly line: string } | 'interrupt' | 'end'

const END_OF_LINE: Key = { ctrl: true, name: 'e' }

function isText(press: Keypress | undefined): boolean {
  return press?.text !== undefined && !press.key.meta && !/\p{Cc}/u.test(press.text)
}

/** Edits one line. Node's readline draws it, and is handed the keys that the prompt does not act on itself. */
export class LineEditor {
  private lines: Interface
  private answer: LineAnswer | undefined = undefined
  private recalled: boolean = false

  constructor(
    private readonly keyboard: Keyboard,
    private readonly terminal: Terminal,
    private readonly request: LineRequest,
  ) {
    this.lines = this.open()
  }

  async read(): Promise<LineAnswer> {
    while (this.answer === undefined) {
      const press = await this.keyboard.next()
      if (!press) this.answer = 'end'
      else if (isText(press)) this.lines.write(await this.textFrom(press))
      else this.handle(press)
    }
    this.lines.close()
    return this.answer
  }

  private open(): Interface {
    const { prompt, history } = this.request
    const streams = { input: new PassThrough(), output: this.terminal, terminal: true }
    const lines = createInterface({ ...streams, prompt, history: [...history], historySize: history.length + 1 })
    lines.on('line', (line: string): void => {
      this.answer = { line: this.recalled ? line.replaceAll(LINE_BREAK_MARK, '\n') : line }
    })
    lines.on('SIGTSTP', (): void => this.keyboard.suspend(() => lines.prompt(true)))
    lines.prompt()
    return lines
  }

  /** Readline measures the whole line at each write, so a paste is written in runs. */
  private async textFrom(first: Keypress): Promise<string> {
    let text = first.text ?? ''
    while (isText(this.keyboard.upcoming)) text += (await this.keyboard.next())?.text
    return text
  }

  private handle(press: Keypress): void {
    const { lines } = this
    if (isControl(press, 'c')) {
      lines.write(null, END_OF_LINE)
      this.terminal.write('^C\r\n')
      this.answer = 'interrupt'
    } else if (isControl(press, 'd') && lines.line === '') {
      this.answer = 'end'
    } else if (press.text !== '\t') {
      this.recalled ||= press.key.name === 'up' || isControl(press, 'p')
      lines.write(press.text, press.key)
    } else if (press.pasted || (this.keyboard.upcoming && this.keyboard.upcoming.text !== '\t')) {
      // Where a terminal does not mark pastes, a tab that arrives with more text is taken for part of one.
      lines.write('\t')
    } else {
      this.complete()
    }
  }

  private complete(): void {
    const { line, cursor } = this.lines
    const action = this.request.onTab(line, cursor)
    if ('insert' in action) {
      this.pressFor(line.slice(action.from, cursor), 'backspace')
      this.pressFor(line.slice(cursor, action.to), 'delete')
      this.lines.write(action.insert)
    } else if (action.list.length > 0) {
      this.lines.write(null, END_OF_LINE)
      this.lines.close()
      this.terminal.write(`\r\n${inColumns(action.list, this.terminal.columns || 80).join('\r\n')}\r\n`)
      this.lines = this.open()
      this.lines.write(line)
      this.pressFor(line.slice(cursor), 'left')
    }
  }

  /** Presses a key once for each character. */
  private pressFor(text: string, name: string): void {
    for (let count = [...text].length; count > 0; count--) this.lines.write(null, { name })
  }
}
