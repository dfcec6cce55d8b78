import { Option, type Command } from 'commander'
import { DEFAULT_CONCURRENCY, MOST_CONCURRENCY, type CopyRequest, type Direction } from '../cluster/copy/model'
import { wholeNumber } from './whole-number'

/** Beside the command's own, those of a request under their names there, but for `confirm`. */
export interface CopyOptions extends Omit<CopyRequest, 'keyspace' | 'confirmed'> {
  readonly host: readonly string[]
  readonly dc: string
  readonly user?: string
  readonly tls?: boolean
  readonly ca?: string
  readonly consistency: string
  readonly confirm?: CopyRequest['confirmed']
  readonly preview?: boolean
  readonly yes?: boolean
}

/** A repeated option adds to the list. */
function list(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())]
}

export function addCopyCommands(program: Command): void {
  addCommand(program, 'pull', 'a data directory, which is made if absent').description(
    "copy a keyspace's schema and rows from a cluster to a data directory",
  )
  addCommand(program, 'push', 'a data directory')
    .description("copy a keyspace's schema and rows from a data directory to a cluster")
    .option('-y, --yes', 'do not ask after the preview, as is done at a terminal')
    .option('--resend', 'send what the counters and lists lack that an earlier push left in doubt')
}

function addCommand(program: Command, direction: Direction, directory: string): Command {
  return program
    .command(direction)
    .argument('<dir>', directory)
    .argument('<keyspace>', 'its exact name, without quotes')
    .requiredOption('--host <host[:port],...>', "the cluster's contact points", list)
    .option('--dc <name>', 'the data centre to use', 'datacenter1')
    .option('--user <name>', 'the password is taken from SIBYL_CLUSTER_PASSWORD, or asked for')
    .option('--tls', "use TLS, and verify the nodes' certificates")
    .addOption(new Option('--ca <file>', 'a PEM file of the authorities to trust').implies({ tls: true }))
    .option('--consistency <level>', 'of reads and writes', (level) => level.toUpperCase(), 'LOCAL_QUORUM')
    .option('--into <keyspace>', 'the keyspace to write (default: the same name)')
    .option('--tables <name,...>', 'only these tables, with their indexes and views', list)
    .option(
      '--sample <n>',
      'at most n whole partitions of each table; 0 for no rows',
      wholeNumber(0, Number.MAX_SAFE_INTEGER),
    )
    .option('--confirm <table,...>', 'write to these tables although they have rows', list)
    .option('--preview', 'print what would be done, and change nothing')
    .option('--restart', `start again, and do not resume an unfinished ${direction}`)
    .option(
      '--concurrency <n>',
      'the token ranges to copy at once',
      wholeNumber(1, MOST_CONCURRENCY),
      DEFAULT_CONCURRENCY,
    )
    .action(async (path: string, keyspace: string, options: CopyOptions, command: Command): Promise<void> => {
      const { runCopy } = await import('./run-copy')
      await runCopy(direction, path, keyspace, options, command)
    })
}
