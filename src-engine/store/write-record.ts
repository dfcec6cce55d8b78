import { invalid, malformed, type SibylError } from '../errors'
import { ByteReader, isCollectionData, readRowRecord, writeRowRecord } from '../storage'
import type { Liveness, Row } from '../storage'
import { ByteWriter } from '../types'

export interface Mutation {
  readonly tableId: number
  readonly row: Row
}

/** Cassandra's default `max_mutation_size`. */
export const MAX_WRITE_BYTES = 16 * 2 ** 20

const out = new ByteWriter()

export function oversizedWrite(): SibylError {
  return invalid(`Rejected an oversized mutation: one statement or batch may write at most ${MAX_WRITE_BYTES} bytes`)
}

/** One statement's mutations as the commit log holds them, with the last write time that has been generated. */
export function encodeWrite(
  mutations: readonly Mutation[],
  lastWriteTime: number,
  limit: number = MAX_WRITE_BYTES,
): Buffer {
  out.length = 0
  out.varint(lastWriteTime)
  out.varint(mutations.length)
  for (const { tableId, row } of mutations) {
    out.varint(tableId)
    writeRowRecord(row, out)
    if (out.length > limit) throw oversizedWrite()
  }
  return Buffer.from(out.written())
}

/** Reads any number of writes, end to end, and gives the greatest of their write times. */
export function decodeWrites(bytes: Buffer, visit: (tableId: number, row: Row, recordBytes: number) => void): number {
  let lastWriteTime = 0
  for (const reader = new ByteReader(bytes); !reader.done;) {
    lastWriteTime = Math.max(lastWriteTime, reader.varint())
    if (!Number.isSafeInteger(lastWriteTime)) throw malformed()
    for (let count = reader.varint(); count > 0; count--) {
      const start = reader.position
      visit(reader.varint(), readRowRecord(reader), reader.position - start)
    }
  }
  return lastWriteTime
}

export function tablesWritten(writes: Buffer): number[] {
  const ids = new Set<number>()
  decodeWrites(writes, (tableId) => ids.add(tableId))
  return [...ids]
}

/** The writes, with whatever has a TTL expiring so many seconds later. */
export function postponed(writes: Buffer, seconds: number): Buffer {
  const later = <T extends Liveness>(written: T): T =>
    written.ttl > 0 ? { ...written, expiresAt: written.expiresAt + seconds } : written
  const mutations: Mutation[] = []
  const lastWriteTime = decodeWrites(writes, (tableId, row) => {
    const cells = row.cells.map(
      (data) => data && (isCollectionData(data) ? { ...data, elements: data.elements.map(later) } : later(data)),
    )
    mutations.push({ tableId, row: { ...row, marker: row.marker && later(row.marker), cells } })
  })
  return encodeWrite(mutations, lastWriteTime, Infinity)
}
