import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { splitScript } from '../../src-engine/cql'
import { describeError } from './messages'
import type { ScriptRunner } from './script-runner'
import type { Terminal } from './status-line'

/** Reads and runs statements until `exit` or the end of the input. A statement that fails is reported, and no more. */
export async function runPrompt(runner: ScriptRunner, input: Readable, terminal: Terminal): Promise<void> {
  const lines = createInterface({ input, output: terminal, historySize: 1000 })
  let unfinished = ''
  let running: AbortController | undefined
  let closed = false

  function ask(): void {
    const { keyspace } = runner.session
    const name = keyspace === undefined ? 'sibyl' : `sibyl:${keyspace}`
    lines.setPrompt(`${unfinished === '' ? name : '...'.padStart(name.length)}> `)
    if (!closed) lines.prompt(true)
  }

  function interrupt(): void {
    if (running) return running.abort()
    unfinished = ''
    lines.write(null, { ctrl: true, name: 'e' })
    lines.write(null, { ctrl: true, name: 'u' })
    ask()
  }

  lines.on('SIGINT', interrupt).on('close', (): void => {
    closed = true
  })
  terminal.write('End a statement with a semicolon. Ctrl-C cancels, and Ctrl-D or "exit" leaves.\n')
  ask()
  for await (const line of lines) {
    if (unfinished === '' && /^\s*(exit|quit)\s*;?\s*$/i.test(line)) break
    const text = `${unfinished}${line}\n`
    const last = splitScript(text).at(-1)
    const end = last && !last.complete ? last.position.offset : text.length
    unfinished = text.slice(end)
    running = new AbortController()
    try {
      await runner.run(text.slice(0, end), running.signal)
    } catch (error) {
      terminal.write(`${describeError(error, false)}\n`)
    }
    running = undefined
    ask()
  }
  lines.close()
  terminal.write(unfinished === '' ? '\n' : '\nThe unfinished statement was not run.\n')
}
