#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { version } from '../../package.json'
import { runCql } from './cql-command'
import { FORMAT_NAMES } from './formats'
import { describeError } from './messages'
import { checkNodeSupport } from '../../src-engine/storage/directory/node-support'
import type { OpenCommandOptions } from './open-command'

const FAILED = 1
const WRONG_USAGE = 2

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('It must be from 0 to 65535.')
  return Number(text)
}

const program = new Command('sibyl')
  .description('A workbench for Cassandra data models, with its own Cassandra-compatible engine')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help for the usage.')
  .hook('preAction', checkNodeSupport)

program
  .command('open')
  .description('open the workbench')
  .argument('[dir]', 'a data directory')
  .option('--browser', 'serve it to a browser on this machine, and print its URL')
  .option('--port <n>', 'the port for the browser (default: a free one)', parsePort)
  .action(async (directory: string | undefined, options: OpenCommandOptions): Promise<void> => {
    const { runOpen } = await import('./open-command')
    await runOpen(directory, options)
  })

program
  .command('cql')
  .description('run CQL from an argument, a file, standard input or a prompt')
  .argument('<dir>', 'a data directory, which is made if absent')
  .addOption(new Option('-e, --execute <cql>', 'statements to run').conflicts('file'))
  .option('-f, --file <file>', 'a script to run')
  .option('-k, --keyspace <keyspace>', 'the keyspace to start in')
  .addOption(new Option('--format <format>', 'how to print rows').choices(FORMAT_NAMES).default('table'))
  .action(runCql)

// A failed write to standard output reaches its writer's callback, and one to standard error has nowhere to go.
for (const stream of [process.stdout, process.stderr]) stream.on('error', (): void => {})

program.parseAsync().catch((error: unknown): void => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE
    return
  }
  process.stderr.write(`${describeError(error)}\n`)
  process.exitCode = FAILED
})
