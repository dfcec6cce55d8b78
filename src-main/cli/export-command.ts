import { Option, type Command } from 'commander'
import { printQualifiedName, quoteName } from '../../src-engine/cql'
import { countOf } from '../../src-engine/plan'
import { openWithWorkers } from '../../src-engine/threads/open'
import { FILE_FORMAT_NAMES, fileFormatOf, type FileFormat } from '../../src-engine/types'
import { columnNames, tableName, type TableName } from './cql-names'
import { StatusLine } from './status-line'
import { stopSignal } from './stop-signal'

interface ExportCommandOptions {
  readonly format?: FileFormat
  readonly columns?: readonly string[]
  readonly guard: boolean
  readonly bom?: boolean
  readonly table?: string
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write a table to a CSV, TSV, JSON, JSON Lines or SQLite file')
    .argument('<dir>', 'a data directory')
    .argument('<keyspace.table>', 'a table or a materialized view', tableName)
    .argument('<file>', 'the file to write; in an SQLite database, other tables are kept')
    .addOption(new Option('--format <format>', "in place of the file's extension").choices(FILE_FORMAT_NAMES))
    .option('--columns <names>', 'the columns to write, in this order (default: all)', columnNames)
    .option('--no-guard', "CSV and TSV: put no ' before text that a spreadsheet would take for a formula")
    .option('--bom', 'CSV and TSV: start with a byte order mark, by which Excel knows UTF-8')
    .option('--table <name>', 'SQLite: the table to write (default: the name of the one that is read)')
    .action(runExport)
}

async function runExport(
  directory: string,
  from: TableName,
  path: string,
  options: ExportCommandOptions,
  command: Command,
): Promise<void> {
  const { columns, guard, bom: byteOrderMark, table } = options
  if (path === '-') command.error('error: for standard output, use sibyl cql with --format csv or json')
  const format = options.format ?? fileFormatOf(path)
  if (!format) command.error(`error: the extension of '${path}' names no format, so give one with --format`)
  const cql = `SELECT ${columns?.map(quoteName).join(', ') ?? '*'} FROM ${printQualifiedName(from)}`

  const database = await openWithWorkers(directory, { create: false })
  const status = new StatusLine(process.stderr)
  try {
    const { rows, warnings } = await database.ask(
      'exportRows',
      { cql, path, format, guard, byteOrderMark, table },
      { signal: stopSignal(), onProgress: status.progress.bind(status) },
    )
    for (const warning of warnings) status.say(`Warning: ${warning}`)
    status.say(`${countOf(rows, 'row')} exported to ${path}`)
  } finally {
    status.clear()
    await database.close()
  }
}
