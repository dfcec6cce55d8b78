import { countOf, listOf } from '../../src-engine/plan'
import type { CheckReport, SalvageReport, Severity, SnapshotReport } from '../../src-engine/query/calls/recovery-api'

const LABELS: Readonly<Record<Severity, string>> = { lost: 'Damaged', rebuildable: 'Can be rebuilt', note: 'Note' }

export function checkLines(report: CheckReport): string[] {
  const { directory, findings, tables, indexes, views, rows } = report
  const faults = findings.filter(({ severity }) => severity !== 'note').length
  const content = [countOf(tables, 'table'), countOf(indexes, 'index', 'indexes'), countOf(views, 'view')]
  return [
    ...findings.flatMap(({ severity, file, owner, problem, remedy }) => [
      `${LABELS[severity]}: ${[file, owner].filter(Boolean).join(', of the ')}`,
      `  ${problem}`,
      `  ${remedy}`,
    ]),
    `Checked ${listOf(content)}, with ${countOf(rows, 'row')} in SSTables: ${sizeOf(report)}.`,
    faults === 0 ? `${directory} is sound.` : `${directory} is damaged: ${countOf(faults, 'finding')}.`,
  ]
}

export function salvageLines({ directory, tables, rebuilt, losses, notes }: SalvageReport): string[] {
  return [
    ...tables.map(({ name, rows }) => `Copied ${countOf(rows, 'stored row')} of ${name}.`),
    ...(rebuilt.length > 0 ? [`Rebuilt the ${listOf(rebuilt)}.`] : []),
    ...losses.map(({ file, description }) => `Lost in ${file}: ${description}`),
    ...notes,
    `${directory} is ready, ${losses.length === 0 ? 'and nothing is lost' : `with ${countOf(losses.length, 'loss', 'losses')}`}.`,
  ]
}

export function snapshotLine(verb: 'Saved' | 'Restored', report: SnapshotReport): string {
  return `${verb} ${countOf(report.tables, 'table')} in ${report.directory}: ${sizeOf(report)}.`
}

function sizeOf({ files, bytes }: Pick<CheckReport, 'files' | 'bytes'>): string {
  return `${countOf(files, 'file')}, ${countOf(bytes, 'byte')}`
}
