import { emitKeypressEvents, type Key } from 'node:readline'
import type { Readable } from 'node:stream'
import type { Terminal } from '../status-line'

export type KeyInput = Readable & { setRawMode?(raw: boolean): unknown }

export interface Keypress {
  /** Undefined for a key that types nothing, such as an arrow. */
  readonly text: string | undefined
  readonly key: Key
  readonly pasted: boolean
}

/** Makes a terminal mark the start and the end of a paste. */
const PASTE_MARKS = { on: '\x1b[?2004h', off: '\x1b[?2004l' }

export function isControl({ key }: Keypress, letter: string): boolean {
  return key.ctrl === true && key.name === letter
}

/** A terminal's keys, in order. Those that are typed or pasted while a statement runs wait for the next prompt. */
export class Keyboard {
  /** While this is set, Ctrl-C calls it at once, and drops the keys that wait. */
  onInterrupt: (() => void) | undefined = undefined
  private waiting: Keypress[] = []
  private taken: number = 0
  private wake: (() => void) | undefined = undefined
  private answer: ((press: Keypress | undefined) => void) | undefined = undefined
  private pasting: boolean = false
  private afterReturn: boolean = false
  private ended: boolean = false

  constructor(
    private readonly input: KeyInput,
    private readonly terminal: Terminal,
  ) {
    emitKeypressEvents(input)
    input.on('keypress', this.receive).on('end', this.end).on('error', this.end)
    this.hold(true)
  }

  /** The key that `next` would give at once. */
  get upcoming(): Keypress | undefined {
    return this.waiting[this.taken]
  }

  /** Undefined at the end of the input. */
  async next(): Promise<Keypress | undefined> {
    while (!this.upcoming && !this.ended) {
      this.forget()
      await new Promise<void>((resolve) => (this.wake = resolve))
    }
    return this.waiting[this.taken++]
  }

  /** A key that is pressed from now on, so that text typed ahead answers no question. Undefined after Ctrl-C. */
  fresh(): Promise<Keypress | undefined> {
    return new Promise((resolve) => (this.ended ? resolve(undefined) : (this.answer = resolve)))
  }

  /** Stops the process, as Ctrl-Z does in a shell, and calls `resumed` when it goes on. */
  suspend(resumed: () => void): void {
    process.once('SIGCONT', (): void => {
      this.hold(true)
      resumed()
    })
    this.hold(false)
    process.kill(process.pid, 'SIGTSTP')
  }

  close(): void {
    if (!this.ended) this.hold(false)
    this.input.off('keypress', this.receive).off('end', this.end).pause()
  }

  private hold(held: boolean): void {
    this.input.setRawMode?.(held)
    if (this.terminal.isTTY && process.env.TERM !== 'dumb') this.terminal.write(PASTE_MARKS[held ? 'on' : 'off'])
  }

  private forget(): void {
    this.waiting = []
    this.taken = 0
  }

  private settle(press: Keypress | undefined): void {
    this.answer?.(press)
    this.answer = undefined
  }

  private readonly receive = (text: string | undefined, key: Key): void => {
    const endsCrLf = this.afterReturn && text === '\n'
    this.afterReturn = text === '\r'
    if (key.name === 'paste-start' || key.name === 'paste-end') this.pasting = key.name === 'paste-start'
    else if (!endsCrLf) this.route({ text, key, pasted: this.pasting })
  }

  private route(press: Keypress): void {
    if (this.onInterrupt && isControl(press, 'c')) {
      this.forget()
      this.onInterrupt()
      this.settle(undefined)
    } else if (this.answer && !press.pasted) {
      this.settle(press)
    } else {
      this.waiting.push(press)
      this.wake?.()
    }
  }

  private readonly end = (): void => {
    this.ended = true
    this.settle(undefined)
    this.wake?.()
  }
}
