import type { Command } from 'commander'
import { tableNames, type TableChoice } from './cql-names'

export interface SSTablesOptions {
  readonly schema?: string
  readonly snapshot?: string
  readonly tables?: readonly TableChoice[]
  readonly into?: string
  readonly dryRun?: boolean
}

export function addSSTablesCommand(program: Command): void {
  program
    .command('import-sstables')
    .description("load Cassandra's own data files, each table whole or not at all")
    .argument('<dir>', 'a data directory, which is made if absent')
    .argument('<path...>', "a node's data directory, a keyspace, a table, a snapshot, or a folder of these; only read")
    .option('--schema <file>', "a CQL file to use in place of the snapshot's or the node's schema")
    .option('--snapshot <name>', "read this snapshot of each table, and not the table's live SSTables")
    .option('--tables <[keyspace.]table,...>', 'only these tables, with their indexes and views', tableNames)
    .option('--into <keyspace>', "the keyspace to load into, by its exact name (default: each table's own)")
    .option('--dry-run', 'print the tables that are found and their CQL, but load nothing')
    .action(async (directory: string, paths: string[], options: SSTablesOptions): Promise<void> => {
      const { runImportSSTables } = await import('./run-sstables')
      await runImportSSTables(directory, paths, options)
    })
}
