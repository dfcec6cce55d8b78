import { printQualifiedName, quoteName } from '../../src-engine/cql'
import { countOf, listOf } from '../../src-engine/plan'
import { needsConfirming } from '../cluster/copy/model'
import type { CopyPreview, CopyRequest, CopyResult, Direction, Skipped, TablePreview } from '../cluster/copy/model'

const STATES: Readonly<Record<TablePreview['state'], string>> = {
  absent: 'is new',
  empty: 'exists, and is empty',
  'has-rows': 'has rows',
  resumed: 'is resumed',
  changed: 'has rows, but not those that the unfinished copy left',
}

/** The statements, and then all else as CQL comments. */
export function previewLines({ into, cql, tables, notes, skipped }: CopyPreview, request: CopyRequest): string[] {
  const remarks = [
    ...tables.map(({ name, state }) => {
      const confirmed = needsConfirming(state) && request.confirmed?.includes(name)
      return `${printQualifiedName({ keyspace: into, name })} ${STATES[state]}${confirmed ? ', and is confirmed' : ''}`
    }),
    ...skipped.map(skippedLine),
    ...notes.map(
      ({ kind, text, names }) => `${kind === 'portability' ? 'Portability' : 'Warning'} (${listOf(names)}): ${text}`,
    ),
  ]
  return [...(cql === '' ? [] : cql.split('\n')), ...remarks.map((remark) => `-- ${remark}`)]
}

/** What becomes of an unfinished copy. */
export function resumeLines({ into, tables }: CopyPreview, direction: Direction): string[] {
  return tables.flatMap(({ name, state }) => {
    const table = printQualifiedName({ keyspace: into, name })
    if (state === 'resumed')
      return `Resuming the unfinished ${direction} to ${table}. Its count includes the earlier runs`
    return state === 'changed' ? `${table} has changed since the unfinished ${direction}, which cannot be resumed` : []
  })
}

export function resultLines({ into, tables }: CopyResult): string[] {
  return tables.map(
    ({ name, rows }) => `${countOf(rows, 'row')} copied to ${printQualifiedName({ keyspace: into, name })}`,
  )
}

export function troubleLines({ shortfalls, warnings, skipped, doubtful }: CopyResult): string[] {
  return [
    ...[...shortfalls, ...warnings].map((warning) => `Warning: ${warning}`),
    ...skipped.map(skippedLine),
    ...doubtful.map(({ table, key }) => `In doubt: ${quoteName(table)} WHERE ${key}`),
  ]
}

function skippedLine({ kind, name, reason }: Skipped): string {
  return `Skipped the ${kind} ${quoteName(name)}: ${reason}`
}
