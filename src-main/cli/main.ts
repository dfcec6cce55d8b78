#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander'
import { version } from '../../package.json'
import { DEFAULT_CLUSTER, LARGEST_CLUSTER } from '../../src-engine/plan'
import { PLAN_FORMATS } from '../../src-engine/plan/show'
import { addCopyCommands } from './copy-commands'
import { runCql } from './cql-command'
import { runExplain } from './explain-command'
import { addExportCommand } from './export-command'
import { FORMAT_NAMES } from './formats'
import { addImportCommand } from './import-command'
import { describeError } from './messages'
import { checkNodeSupport } from '../../src-engine/storage/directory/node-support'
import type { OpenCommandOptions } from './open-command'
import { addRecoveryCommands } from './recovery-commands'
import type { ServeCommandOptions } from './serve-command'
import { addSSTablesCommand } from './sstables-command'
import { wholeNumber } from './whole-number'

const FAILED = 1
const WRONG_USAGE = 2

const program = new Command('sibyl')
  .description('A workbench for Cassandra data models, with its own Cassandra-compatible engine')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help for the usage.')
  .hook('preAction', checkNodeSupport)

program
  .command('open')
  .description('open the workbench')
  .argument('[dir]', 'a data directory, or a .cql file')
  .option('--browser', 'serve it to a browser on this machine, and print its URL')
  .option('--port <n>', 'the port for the browser (default: a free one)', wholeNumber(0, 65535))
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

program
  .command('explain')
  .description("print a statement's plan, its findings, and what a Cassandra cluster would do")
  .argument('<dir>', 'a data directory')
  .requiredOption('-e, --execute <cql>', 'one SELECT, INSERT, UPDATE, DELETE or BATCH')
  .option('-k, --keyspace <keyspace>', 'the keyspace for names without one')
  .option('--analyze', 'run a query, and record what each operator does; a write is never performed')
  .addOption(new Option('--format <format>', 'how to print the plan').choices(PLAN_FORMATS).default('text'))
  .option(
    '--plan <id>',
    'take the plan with this id whatever its cost, or with "cassandra" the one that a cluster would',
  )
  .option(
    '--nodes <n>',
    'the nodes of the modelled cluster',
    wholeNumber(1, LARGEST_CLUSTER.nodes),
    DEFAULT_CLUSTER.nodes,
  )
  .option(
    '--tokens <n>',
    'the tokens of each node',
    wholeNumber(1, LARGEST_CLUSTER.tokensPerNode),
    DEFAULT_CLUSTER.tokensPerNode,
  )
  .action(runExplain)

program
  .command('serve')
  .description("let Cassandra's drivers and cqlsh connect, as the user sibyl")
  .argument('<dir>', 'a data directory, which is made if absent')
  .option('--host <host>', 'the address to listen on', '127.0.0.1')
  .option('--port <n>', 'the port to listen on; 0 picks a free one', wholeNumber(0, 65535), 9042)
  .option('--no-auth', 'ask for no password; on loopback only')
  .addHelpText('after', '\nThe password is SIBYL_PASSWORD, or else a new one that is shown at the start.')
  .action(async (directory: string, options: ServeCommandOptions): Promise<void> => {
    const { runServe } = await import('./serve-command')
    await runServe(directory, options)
  })

addImportCommand(program)
addSSTablesCommand(program)
addExportCommand(program)
addCopyCommands(program)
addRecoveryCommands(program)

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
