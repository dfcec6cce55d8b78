import { printQualifiedName } from '../../../cql'
import type { TableDefinition } from '../../../schema'
import { murmur3 } from '../../../types'

/** The id given WITH ID, or else one made from the table's name, so that it is the same in every database. */
export function tableUuid(table: TableDefinition): string {
  const given = table.options.others.id
  if (given !== undefined) return String(given).toLowerCase()
  const hex = [0, 1].map((half) => hashAsHex(`${half}${printQualifiedName(table)}`)).join('')
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-')
}

function hashAsHex(text: string): string {
  const bytes = new TextEncoder().encode(text)
  const hash = new Int32Array(2)
  murmur3(bytes, 0, bytes.length, hash)
  return Array.from(hash, (word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
}
