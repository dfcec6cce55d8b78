import { clearScreenDown, cursorTo } from 'node:readline'
import { complete } from '../../../src-engine/complete'
import { splitScript } from '../../../src-engine/cql'
import type { Database } from '../../../src-engine/query'
import { describeError } from '../messages'
import type { ScriptRunner } from '../script-runner'
import type { Terminal } from '../status-line'
import { HELP, isCommand, parseCommand, withCommands, type Command } from './commands'
import type { History } from './history'
import { Keyboard, type KeyInput } from './keyboard'
import { LineEditor, type LineAnswer } from './line-editor'
import { ScreenPager } from './pager'
import { tabAction, type TabAction } from './tab-key'

export interface PromptParts {
  readonly database: Database
  readonly runner: ScriptRunner
  readonly history: History
  readonly input: KeyInput
  /** For the prompt and all else but rows. */
  readonly terminal: Terminal
  /** Whether the rows go to that terminal too, so that there is a screen to page by. */
  readonly showsRows: boolean
}

class Prompt {
  private readonly keyboard: Keyboard
  private readonly settings: Record<'expand' | 'paging', boolean> = { expand: false, paging: true }
  /** The lines of a statement that still lacks its semicolon. */
  private unfinished: string = ''
  private leaving: boolean = false

  constructor(private readonly parts: PromptParts) {
    this.keyboard = new Keyboard(parts.input, parts.terminal)
  }

  async run(): Promise<void> {
    const { terminal } = this.parts
    terminal.write('End a statement with a semicolon. Tab completes, HELP explains, and EXIT leaves.\n')
    try {
      while (!this.leaving) {
        const answer = await this.readLine()
        if (answer === 'end') {
          terminal.write(this.unfinished === '' ? '\n' : '\nThe unfinished statement was not run.\n')
          return
        }
        if (answer === 'interrupt') this.unfinished = ''
        else await this.enter(`${this.unfinished}${answer.line}\n`)
      }
    } finally {
      this.keyboard.close()
    }
  }

  private readLine(): Promise<LineAnswer> {
    const { database, history, terminal } = this.parts
    const name = database.keyspace === undefined ? 'sibyl' : `sibyl:${database.keyspace}`
    return new LineEditor(this.keyboard, terminal, {
      prompt: `${this.unfinished === '' ? name : '...'.padStart(name.length)}> `,
      history: history.entries,
      onTab: (line, cursor) => this.tab(line, cursor),
    }).read()
  }

  private tab(line: string, cursor: number): TabAction {
    const { schema, keyspace } = this.parts.database
    const text = this.unfinished + line
    const shift = this.unfinished.length
    const { from, to, options } = withCommands(text, complete(text, shift + cursor, schema, keyspace))
    return from < shift ? { list: [] } : tabAction(line, cursor, { from: from - shift, to: to - shift, options })
  }

  /** Runs the whole statements in the text, up to the first that fails. */
  private async enter(text: string): Promise<void> {
    const { history, terminal } = this.parts
    const statements = splitScript(text)
    const last = statements.at(-1)
    const end = last && !last.complete && !isCommand(last.text) ? last.position.offset : text.length
    this.unfinished = text.slice(end)
    const whole = statements.filter(({ position }) => position.offset < end)
    if (whole.length === 0) return
    history.add(text.slice(0, end))

    const running = new AbortController()
    this.keyboard.onInterrupt = (): void => {
      this.unfinished = ''
      running.abort()
    }
    try {
      for (const statement of whole) if (!this.leaving) await this.perform(statement.text, running.signal)
    } catch (error) {
      terminal.write(`${describeError(error, false)}\n`)
    }
    this.keyboard.onInterrupt = undefined
  }

  private async perform(statement: string, signal: AbortSignal): Promise<void> {
    const command = parseCommand(statement)
    if (command) return this.obey(command)
    const { runner, terminal, showsRows } = this.parts
    const { expand, paging } = this.settings
    const pager = paging && showsRows ? new ScreenPager(this.keyboard, terminal) : undefined
    await runner.run(statement, signal, { expanded: expand, pager })
  }

  private obey(command: Command): void {
    const { terminal } = this.parts
    switch (command.name) {
      case 'exit':
        this.leaving = true
        break
      case 'help':
        terminal.write(HELP)
        break
      case 'clear':
        cursorTo(terminal, 0, 0)
        clearScreenDown(terminal)
        break
      default: {
        const on = (this.settings[command.name] = command.on ?? this.settings[command.name])
        terminal.write(`${command.name.toUpperCase()} is ${on ? 'ON' : 'OFF'}.\n`)
      }
    }
  }
}

/** Reads and runs statements until EXIT or the end of the input. A statement that fails is reported, and no more. */
export function runPrompt(parts: PromptParts): Promise<void> {
  return new Prompt(parts).run()
}
