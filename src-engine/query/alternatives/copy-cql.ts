import { printQualifiedName, quoteName } from '../../cql'
import type { QualifiedName } from '../../cql'
import { columnsOf } from '../../schema'
import { isMultiCell } from '../../types'
import { nameList } from '../explain/table-cql'
import { bucketFormula } from './buckets'
import { keyOf } from './copy-design'
import type { CopyDesign } from './copy-design'
import { movingColumns, sourceColumns, spreadColumn } from './copy-entries'

// What an application runs for a denormalized table: scripts with comments, and markers named for the columns.

/** The pages to read, and the write to make for each row. */
export function backfillCql(design: CopyDesign): string {
  const { base, ofPartitions } = design
  const sources = sourceColumns(design)
  const timed = [...movingColumns(design), ...sources].find(
    ({ kind, type }) => (kind === 'regular' || kind === 'static') && !isMultiCell(type),
  )
  const [ttl, started] = ['ttl_left', 'started'].map((stem) => unusedName(design, stem))
  const selected = [
    nameList(sources),
    ...keyOf(design).flatMap(({ name, origin }) =>
      origin.kind === 'token' ? `token(${nameList(columnsOf(base, 'partition'))}) AS ${quoteName(name)}` : [],
    ),
    ...(timed ? [`ttl(${quoteName(timed.name)}) AS ${ttl}`] : []),
  ]
  return [
    ...comments('Once the application writes both tables, page through the base table:'),
    `SELECT ${ofPartitions ? 'DISTINCT ' : ''}${selected.join(', ')} FROM ${printQualifiedName(base)};`,
    ...comments(
      `Write this for each row that has the whole key. :${started} is a write time from before the application began`,
      'to write both tables, so that its writes win over these.',
      ...derivations(design),
    ),
    `${insert(design.name, [...keyOf(design), ...design.others])} USING ${timed ? `TTL :${ttl} AND ` : ''}TIMESTAMP :${started};`,
  ].join('\n')
}

/** The logged batch for a write to the base table. */
export function upkeepCql(design: CopyDesign): string {
  const { base, name, ofPartitions } = design
  const moving = movingColumns(design)
  const written = base.columns.filter(({ kind }) => !ofPartitions || kind === 'partition' || kind === 'static')
  const oldKey = keyOf(design).map(({ name: column, origin }) => {
    const moves = origin.kind !== 'token' && moving.includes(origin.column)
    return `${quoteName(column)} = :${moves ? unusedName(design, `old_${column}`) : quoteName(column)}`
  })
  const removal = `DELETE FROM ${printQualifiedName(name)} WHERE ${oldKey.join(' AND ')};`
  const statics = ofPartitions ? [] : sourceColumns(design).filter(({ kind }) => kind === 'static')
  return [
    ...comments(
      ...(moving.length > 0
        ? [
            `Read the old ${nameList(moving)} first. Leave the DELETE out for a new row, and for an entry whose key stays:`,
            'in one batch, a DELETE wins over an INSERT of the same key.',
          ]
        : [`When a row is deleted, put this in the same batch: ${removal}`]),
      ...derivations(design),
      ...(statics.length > 0
        ? [`A change of ${nameList(statics)} must reach the entries of all the partition's rows.`]
        : []),
    ),
    'BEGIN BATCH',
    `  ${insert(base, written)};`,
    ...(moving.length > 0 ? [`  ${removal}`] : []),
    `  ${insert(name, [...keyOf(design), ...design.others])};`,
    'APPLY BATCH;',
  ].join('\n')
}

function insert(table: QualifiedName, columns: readonly { readonly name: string }[]): string {
  const markers = columns.map(({ name }) => `:${quoteName(name)}`)
  return `INSERT INTO ${printQualifiedName(table)} (${nameList(columns)}) VALUES (${markers.join(', ')})`
}

/** How the values that the base lacks are worked out. */
function derivations(design: CopyDesign): string[] {
  const spread = spreadColumn(design)
  const parts = design.partition.filter(({ origin }) => origin.kind === 'key' || origin.kind === 'element')
  return [
    ...(spread
      ? [`There is an entry for each element of ${quoteName(spread.name)}, which goes in ${nameList(parts)}.`]
      : []),
    ...keyOf(design).flatMap(({ name, origin }) => {
      if (origin.kind === 'bucket') return `${quoteName(name)} is ${bucketFormula(origin.buckets, origin.column.name)}.`
      return origin.kind === 'token' ? `${quoteName(name)} is the token of the row's partition in the base table.` : []
    }),
  ]
}

/** A quoted name can hold a line break, which would end the comment. */
function comments(...lines: readonly string[]): string[] {
  return lines.map((line) => `-- ${line.replace(/[\r\n]+/g, ' ')}`)
}

/** Quoted where it must be. */
function unusedName(design: CopyDesign, stem: string): string {
  let name = stem
  while ([...design.base.columns, ...keyOf(design)].some((column) => column.name === name)) name += '_'
  return quoteName(name)
}
