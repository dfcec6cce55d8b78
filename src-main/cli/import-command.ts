import { resolve } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import type { FieldChoice, ImportKey, ImportOptions, ImportRequest } from '../../src-engine/query/calls/import-api'
import { checkReadable } from '../../src-engine/query/import'
import { nodeFileSystem } from '../../src-engine/storage'
import { openWithWorkers } from '../../src-engine/threads/open'
import { checkOptions } from '../../src-engine/transfer/import'
import { FILE_FORMAT_NAMES } from '../../src-engine/types'
import { tableName, type TableName } from './cql-names'
import { obstacleLines, rejectionLines, scriptOf, summaryLines, warningLines } from './import-report'
import { writeOut } from './output'
import { withDirectoryOrStandIn } from './stand-in'
import { StatusLine } from './status-line'
import { stopSignal } from './stop-signal'

interface ImportCommandOptions extends ImportOptions {
  readonly key?: ImportKey
  readonly rowNumber?: boolean
  readonly column?: FieldChoice[]
  readonly type?: FieldChoice[]
  readonly skip?: FieldChoice[]
  readonly overwrite?: boolean
  readonly skipRejected?: boolean
  readonly dryRun?: boolean
  readonly null?: string
}

/** As within PRIMARY KEY (...), but that a name may be spelled as the file has it, without quotes. */
function parseKey(text: string): ImportKey {
  const namesIn = (list: string): string[] =>
    (list.match(/\s*"(?:[^"]|"")*"\s*|[^,]+/g) ?? []).map((item) =>
      item
        .trim()
        .replace(/^"(.*)"$/s, '$1')
        .replaceAll('""', '"'),
    )
  const [, partition, rest] = /^\s*(?:\((.*)\)\s*(?:,|$))?(.*)$/s.exec(text) ?? []
  const names = namesIn(rest)
  const key = { partition: partition === undefined ? names.splice(0, 1) : namesIn(partition), clustering: names }
  if (key.partition.length > 0 && ![...key.partition, ...names].includes('')) return key
  throw new InvalidArgumentError('It must be names with commas between, such as id, or city,day, or (city,year),day.')
}

function assignment(property: 'column' | 'type'): (text: string, earlier?: FieldChoice[]) => FieldChoice[] {
  return (text, earlier = []) => {
    const at = text.lastIndexOf('=')
    if (at < 1) throw new InvalidArgumentError(`It must be FIELD=${property.toUpperCase()}.`)
    return [...earlier, { field: text.slice(0, at), [property]: text.slice(at + 1) }]
  }
}

function leftOut(field: string, earlier: FieldChoice[] = []): FieldChoice[] {
  return [...earlier, { field, column: null }]
}

function count(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text)
  throw new InvalidArgumentError('It must be a whole number.')
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('load a CSV, TSV, JSON, JSON Lines or SQLite file into a table, all of it or none')
    .argument('<dir>', 'a data directory, which is made if absent')
    .argument('<keyspace.table>', 'each is made if absent, with columns and types that fit the file', tableName)
    .argument('<file>', 'the file to read')
    .optionsGroup('The table:')
    .option(
      '--key <columns>',
      'such as id, or city,day, or (city,year),day (default: a unique column, or a row number)',
      parseKey,
    )
    .addOption(new Option('--row-number', 'add a row number as the key').conflicts('key'))
    .option('--column <field=column>', 'the column that a field goes to; may be repeated', assignment('column'))
    .option('--type <field=type>', "a new column's CQL type; may be repeated", assignment('type'))
    .option('--skip <field>', 'leave a field out; may be repeated', leftOut)
    .option('--overwrite', 'of records with one key, keep the last')
    .option('--skip-rejected', 'import the other rows where some are rejected')
    .option('--dry-run', 'survey the file and print the CQL, but make no table or row')
    .optionsGroup('The file (each is detected where it can be):')
    .addOption(new Option('--format <format>', "in place of the file's extension").choices(FILE_FORMAT_NAMES))
    .option('--encoding <name>', 'such as windows-1252 (default: by the byte order mark, or UTF-8)')
    .option('--source-table <name>', 'the table of an SQLite file, or the member of a JSON object')
    .option('--null <text>', 'text that means no value, such as NA')
    .option('--empty-is-null', 'empty text means no value')
    .option('--no-empty-is-null', 'empty text stays, even in a file that quotes every field')
    .addOption(new Option('--date-order <order>', 'of dates such as 03/04/2025').choices(['dmy', 'mdy']))
    .option('--first-year <year>', 'the earliest year that two digits can mean', count)
    .option('--date-format <format>', "a further spelling of dates, as in Python's strptime")
    .optionsGroup('CSV and TSV:')
    .option('--delimiter <char>', 'one character, or "tab"', (text: string) =>
      /^(?:tab|\\t)$/.test(text) ? '\t' : text,
    )
    .option('--quote <char>', "one character, or '' for none")
    .option('--header', 'the first record holds names')
    .option('--no-header', 'the first record is a row')
    .option('--skip-lines <n>', 'the lines above the header', count)
    .addOption(new Option('--decimal-mark <mark>', 'the other may group thousands').choices(['.', ',']))
    .option('--trim', 'drop the spaces around text that is not quoted')
    .option('--no-trim', 'keep them, even where the header has them')
    .option('--unguard', "take off the ' that an export put before text which looks like a formula")
    .action(runImport)
}

async function runImport(
  directory: string,
  target: TableName,
  file: string,
  given: ImportCommandOptions,
  command: Command,
): Promise<void> {
  const {
    key,
    rowNumber,
    column = [],
    type = [],
    skip = [],
    overwrite,
    skipRejected,
    dryRun,
    null: nullText,
    ...options
  } = given
  const request: ImportRequest = {
    path: resolve(file),
    options: { ...options, nullText },
    keyspace: target.keyspace,
    table: target.name,
    fields: [...column, ...type, ...skip],
    key: rowNumber ? 'row-number' : key,
    overwrite,
    skipRejected,
  }
  try {
    checkOptions(options)
  } catch (error) {
    command.error(`error: ${(error as Error).message}`)
  }
  checkReadable(nodeFileSystem, request.path)
  if (dryRun) await withDirectoryOrStandIn(directory, (path) => importInto(path, request, true))
  else await importInto(directory, request, false)
}

async function importInto(directory: string, request: ImportRequest, dryRun: boolean): Promise<void> {
  const database = await openWithWorkers(directory, { create: true })
  const status = new StatusLine(process.stderr)
  const say = (lines: readonly string[]): void => lines.forEach((line) => status.say(line))
  const control = { signal: stopSignal(), onProgress: status.progress.bind(status) }
  try {
    if (dryRun) {
      const plan = await database.ask('surveyImport', request, control)
      const obstacles = obstacleLines(plan)
      say([...warningLines(plan.warnings), ...obstacles])
      if (obstacles.length > 0) process.exitCode = 1
      else await writeOut(process.stdout, scriptOf(plan.statements))
      return
    }
    const outcome = await database.ask('importFile', request, control)
    status.clear()
    if (outcome.imported) await writeOut(process.stdout, scriptOf(outcome.plan.statements))
    else process.exitCode = 1
    say([
      ...warningLines(outcome.warnings),
      ...obstacleLines(outcome.plan),
      ...rejectionLines(outcome),
      ...summaryLines(outcome),
    ])
  } finally {
    status.clear()
    await database.close()
  }
}
