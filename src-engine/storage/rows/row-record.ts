import { ByteWriter } from '../../types'
import { writeSizedBinary } from '../binary'
import { ByteReader } from '../byte-reader'
import { isCollectionData } from './row'
import type { Row } from './row'
import { RowAssembler, writeCollection, writeState } from './row-codec'

const part = new ByteWriter()

function writePart(write: (out: ByteWriter) => void, out: ByteWriter): void {
  part.length = 0
  write(part)
  out.varint(part.length)
  out.raw(part.bytes, 0, part.length)
}

/** A whole row in one piece, which needs no schema to be read: for the commit log, and for sending to a worker. */
export function writeRowRecord(row: Row, out: ByteWriter): void {
  writeSizedBinary(row.key, out)
  out.varint(row.keyValues.length)
  for (const value of row.keyValues) out.sized(value)
  writePart((state) => writeState(row, state), out)
  // A tag is twice the column id, plus one for a collection. Id 0 is a key column, so tag 0 can end the list.
  row.cells.forEach((data, id) => {
    if (!data) return
    if (isCollectionData(data)) {
      out.varint(id * 2 + 1)
      writePart((value) => writeCollection(data, value), out)
    } else if (data.value) {
      out.varint(id * 2)
      out.sized(data.value)
    }
  })
  out.varint(0)
}

/** The row's values are views of the reader's bytes. */
export function readRowRecord(reader: ByteReader): Row {
  const key = reader.binary()
  const keyValues = Array.from({ length: reader.count() }, () => reader.sized())
  const assembler = new RowAssembler(new ByteReader(reader.sized()))
  for (let tag = reader.varint(); tag !== 0; tag = reader.varint()) {
    assembler.addValue(tag >>> 1, (tag & 1) === 1, reader.sized())
  }
  return assembler.row(key, keyValues)
}
