import { readFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { open } from '../../src-engine'
import { quoteName } from '../../src-engine/cql'
import { invalid } from '../../src-engine/errors'
import { homeDirectory } from '../workbench/home'
import type { FormatName } from './formats'
import { History, runPrompt } from './prompt'
import { ScriptRunner } from './script-runner'
import { StatusLine } from './status-line'

export interface CqlCommandOptions {
  readonly execute?: string
  readonly file?: string
  readonly keyspace?: string
  readonly format: FormatName
}

/** Undefined where the statements are to come from a prompt. */
async function readScript({ execute, file }: CqlCommandOptions): Promise<string | undefined> {
  if (execute !== undefined) return execute
  if (file === undefined && process.stdin.isTTY) return undefined
  try {
    const bytes = await (file === undefined ? buffer(process.stdin) : readFile(file))
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch (error) {
    throw invalid(`${file ?? 'Standard input'} cannot be read: ${(error as Error).message}`)
  }
}

export async function runCql(directory: string, options: CqlCommandOptions): Promise<void> {
  const script = await readScript(options)
  const database = await open(directory)
  try {
    if (options.keyspace !== undefined) await database.execute(`USE ${quoteName(options.keyspace)}`)
    const runner = new ScriptRunner(database, options.format, process.stdout, process.stderr)
    if (script === undefined) {
      const { stdin: input, stdout, stderr: terminal } = process
      const history = new History(homeDirectory(), (message) => new StatusLine(terminal).say(`Warning: ${message}`))
      return await runPrompt({ database, runner, history, input, terminal, showsRows: stdout.isTTY && terminal.isTTY })
    }
    const stop = new AbortController()
    process.once('SIGINT', (): void => stop.abort())
    await runner.run(script, stop.signal)
  } finally {
    await database.close()
  }
}
