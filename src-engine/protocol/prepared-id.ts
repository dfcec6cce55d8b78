// A prepared id says what its statement's values are: a digest of the text, a digest of the markers' types, and the
// number of fields of each user type among those. So it outlasts a restart, and the server can tell from an id alone
// that a client encodes for a table which has since been made again with other types.
import { createHash } from 'node:crypto'
import { isComposite, partSpecs } from '../types'
import type { TypeSpec } from '../types'

const TEXT_BYTES = 10
const DIGEST_BYTES = 16

function digest(text: string, length: number): Buffer {
  return createHash('sha256').update(text).digest().subarray(0, length)
}

/** What all ids of one text share. */
export function keyOfText(text: string): string {
  return digest(text, TEXT_BYTES).toString('hex')
}

export function keyOfId(id: Buffer): string {
  return id.toString('hex', 0, TEXT_BYTES)
}

/** With `earlier`, each user type is taken to have only as many fields as that id says. */
export function preparedId(key: string, types: readonly TypeSpec[], earlier?: Buffer): Buffer {
  const counts: number[] = []
  const places = new Map<string, number>()
  const shapeOf = (type: TypeSpec): unknown => {
    if (!isComposite(type)) return type.kind
    if (type.kind !== 'udt') return [type.kind === 'vector' ? type.dimension : type.kind, partSpecs(type).map(shapeOf)]
    const name = `${type.keyspace}.${type.name}`
    if (places.has(name)) return places.get(name)
    places.set(name, places.size)
    const at = DIGEST_BYTES + counts.length
    const fields = type.fields.slice(0, earlier && at + 2 <= earlier.length ? earlier.readUInt16BE(at) : undefined)
    counts.push(fields.length >> 8, fields.length & 0xff)
    return { fields: fields.map((field) => [field.name, shapeOf(field.type)]) }
  }
  const shape = digest(JSON.stringify(types.map(shapeOf)), DIGEST_BYTES - TEXT_BYTES)
  return Buffer.concat([Buffer.from(key, 'hex'), shape, Buffer.from(counts)])
}

/** Whether values that are encoded for the id are right for these types. A user type may have gained fields. */
export function idFits(id: Buffer, types: readonly TypeSpec[]): boolean {
  return preparedId(keyOfId(id), types, id).equals(id)
}
