import { printQualifiedName, quoteName } from '../../src-engine/cql'
import { countOf, formatBytes, listOf } from '../../src-engine/plan'
import type {
  LeftOut,
  SkippedPart,
  SourceTable,
  SSTablesOutcome,
  SSTablesPlan,
  TableOutcome,
} from '../../src-engine/query/calls/sstables-api'

const SKIPPED: Readonly<Record<SkippedPart['kind'], string>> = {
  index: 'the index',
  view: 'the view',
  options: 'an option of',
  mask: 'the mask of',
}

function skippedLines({ skipped }: SourceTable | TableOutcome): string[] {
  return skipped.map(({ kind, name, reason }) => `  Skipped ${SKIPPED[kind]} ${quoteName(name)}: ${reason}`)
}

function folderLines({ folders }: SourceTable): string[] {
  return folders.length > 1 ? folders.map((folder) => `  Merged from ${folder}`) : []
}

function builtText({ indexes, views }: SourceTable | TableOutcome): string[] {
  return [
    ...(indexes.length > 0 ? [countOf(indexes.length, 'index', 'indexes')] : []),
    ...(views.length > 0 ? [countOf(views.length, 'view')] : []),
  ]
}

/** What is to be known before a load starts. Unless it `showsAll`, only the chosen tables' folders are named as left out. */
export function planLines(plan: SSTablesPlan, showsAll: boolean): string[] {
  const chosen = plan.tables.filter((table) => table.chosen)
  const concernsChosen = ({ name }: LeftOut): boolean => chosen.some((table) => name.includes(`${table.name}-`))
  const leftOut = showsAll || plan.problems.length > 0 ? plan.leftOut : plan.leftOut.filter(concernsChosen)
  const lines = [
    ...leftOut.map(({ name, reason }) => `Left out ${name}: ${reason}`),
    ...plan.warnings.map((warning) => `Warning: ${warning}`),
    ...chosen.flatMap((table) => table.warnings.map((warning) => `Warning: ${printQualifiedName(table)}: ${warning}`)),
    ...plan.problems.map((problem) => `Error: ${problem}`),
  ]
  const offersSnapshot =
    plan.snapshot === null && plan.snapshots.length > 0 && lines.some((line) => line.includes(' snapshot'))
  return offersSnapshot ? [...lines, `  --snapshot NAME  Read a snapshot in place of the live SSTables`] : lines
}

function schemaRemedy({ tables }: SSTablesPlan): string[] {
  const isMissing = tables.some(({ chosen, schemaPath }) => chosen && schemaPath === null)
  return isMissing
    ? ['  --schema FILE  Take the schema from a CQL file, such as DESCRIBE ... WITH INTERNALS prints']
    : []
}

export function previewLines(plan: SSTablesPlan): string[] {
  const lines = plan.tables
    .filter(({ chosen }) => chosen && plan.problems.length === 0)
    .flatMap((table) => {
      const name = printQualifiedName(table)
      if (table.problems.length > 0)
        return table.problems.map((problem) => `Error: ${name} cannot be imported: ${problem}`)
      const formats = table.formats.length > 0 ? ` (${listOf(table.formats)})` : ''
      const parts = [countOf(table.sstables, 'SSTable') + formats, formatBytes(table.bytes), ...builtText(table)]
      const merged = table.exists ? '; its rows are merged with those that the table has' : ''
      return [
        `${name}: ${parts.join(', ')}${merged}`,
        `  Schema: ${table.schemaPath}`,
        ...folderLines(table),
        ...skippedLines(table),
      ]
    })
  return [...lines, ...schemaRemedy(plan)]
}

export function outcomeLines({ plan, tables, cancelled }: SSTablesOutcome): string[] {
  const lines = tables.flatMap((table) => {
    const { state, causes, rows, expiredRows, tombstones, into, name } = table
    if (state !== 'loaded')
      return causes.map((cause) => `Error: ${printQualifiedName(table)} was not imported: ${cause}`)
    const built = builtText(table)
    const parts = [
      `${countOf(rows, 'row')} imported into ${printQualifiedName({ keyspace: into, name })}`,
      expiredRows > 0 && `${countOf(expiredRows, 'more row has', 'more rows have')} expired already`,
      tombstones > 0 && `${countOf(tombstones, 'tombstone')} kept`,
      built.length > 0 && `${listOf(built)} built`,
    ]
    const planned = plan.tables.filter((one) => one.keyspace === table.keyspace && one.name === name)
    return [parts.filter(Boolean).join('; '), ...planned.flatMap(folderLines), ...skippedLines(table)]
  })
  const namesOf = (state: TableOutcome['state']): string[] =>
    tables.filter((one) => one.state === state).map(printQualifiedName)
  const [failed, stopped] = [namesOf('failed'), namesOf('cancelled')]
  return [
    ...plan.problems.map((problem) => `Error: ${problem}`),
    ...lines,
    ...schemaRemedy(plan),
    ...(failed.length > 0 && tables.length > 1
      ? [`${failed.length} of ${countOf(tables.length, 'table')} failed: ${listOf(failed)}.`]
      : []),
    ...(cancelled ? [stopped.length > 0 ? `Cancelled. Not imported: ${listOf(stopped)}.` : 'Cancelled.'] : []),
  ]
}
