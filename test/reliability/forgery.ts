import { basename } from 'node:path'
import { ByteReader, type Manifest, type Seal } from '../../src-engine/storage'
import * as blocks from '../../src-engine/storage/blocks/block-format'
import { encodeText } from '../../src-engine/storage/directory/checked-text'
import { decodeFrame, encodeFrame, frameLength, type Frame } from '../../src-engine/storage/log/log-frame'
import { ByteWriter } from '../../src-engine/types'

// Files with any content and good checksums, as someone else could make them.

export interface Block extends blocks.Packed {
  /** That of the content, as the block claims it. */
  readonly length: number
}

/** Gives a block's replacement. `part` is a column's or a blob's name, "directory" or "footer". */
export type Forger = (block: Block, content: Buffer, part: string) => Block

export function raw(content: Uint8Array): Block {
  return { codec: blocks.RAW, payload: content, length: content.length }
}

export function manifestIn(content: Map<string, Buffer>): Manifest {
  return JSON.parse(String(content.get('sibyl.manifest')).replace(/.*\n/, ''))
}

export function withManifest(content: Map<string, Buffer>, manifest: unknown) {
  const bytes = encodeText({ magic: 'SIBYL-MANIFEST', version: 1 }, manifest)
  return new Map([...content, ['sibyl.manifest', bytes], ['sibyl.manifest.spare', bytes]])
}

/** The directory's content with one block file written anew, and sealed. */
export function withForgedFile(content: Map<string, Buffer>, name: string, forge: Forger) {
  const original = content.get(name) as Buffer
  const [manifest, number] = [manifestIn(content), parseInt(basename(name))]
  const out = new ByteWriter()
  out.raw(original.subarray(0, blocks.HEADER_BYTES))
  let digest = 0
  const read = ([offset, length]: readonly number[]) =>
    blocks.unpackBlock(original.subarray(offset, offset + length), offset) as Buffer
  const write = (block: Block, unpacked: Buffer, part: string) => {
    const [offset, forged] = [out.length, forge(block, unpacked, part)]
    blocks.writeBlock(forged, forged.length, offset, out)
    digest = blocks.addToDigest(digest, out.written())
    return [offset, out.length - offset] as const
  }
  const copy = ([offset, length]: readonly number[], part: string) => {
    const [end, unpacked] = [offset + length - 9, read([offset, length])]
    const block = { codec: original[end] as blocks.Codec, payload: original.subarray(offset, end) }
    return write({ ...block, length: unpacked.length }, unpacked, part)
  }

  const footer = JSON.parse(String(read(manifest.seals[number])))
  for (const [part, column] of Object.entries<{ directory: readonly number[] }>(footer.columns)) {
    const entries = new ByteWriter()
    for (const reader = new ByteReader(read(column.directory)); !reader.done;) {
      for (const value of [...copy([reader.varint(), reader.varint()], part), reader.varint()]) entries.varint(value)
      entries.sized(reader.sized())
    }
    column.directory = write(raw(entries.written()), Buffer.from(entries.written()), 'directory')
  }
  for (const part in footer.blobs) footer.blobs[part] = copy(footer.blobs[part], part)
  const text = Buffer.from(JSON.stringify({ ...footer, digest }))
  const [offset, length] = write(raw(text), text, 'footer')
  const seal: Seal = [offset, length, out.view.getUint32(out.length - 4)]
  out.int32(length)
  out.raw(Buffer.from(blocks.BLOCK_FILE_MAGIC))
  const sealed = withManifest(content, { ...manifest, seals: { ...manifest.seals, [number]: seal } })
  return sealed.set(name, Buffer.from(out.written()))
}

/** An SSTable that has lost its end, with the content of one signpost changed in place. `choose` picks among their offsets. */
export function withForgedSignpost(
  sstable: Buffer,
  choose: (offsets: number[]) => number,
  forge: (content: Buffer) => Uint8Array,
) {
  const offset = choose([...sstable.toString('latin1').matchAll(/SIBYLSGN/g)].map(({ index }) => index))
  const [from, to] = [offset + 12, offset + sstable.readUInt32BE(offset + 8) - blocks.SUFFIX_BYTES]
  const forged = Buffer.from(sstable)
  Buffer.from(forge(sstable.subarray(from, to))).copy(forged, from, 0, to - from)
  const out = new ByteWriter()
  blocks.writeBlock(raw(forged.subarray(offset, to)), to - offset, offset, out)
  forged.set(out.written(), offset)
  const trailer = sstable.length - 4 - blocks.BLOCK_FILE_MAGIC.length
  return forged.subarray(0, trailer - sstable.readUInt32BE(trailer))
}

export function framesIn(segment: Buffer, directoryId: number) {
  const frames: (Frame & { offset: number })[] = []
  for (let offset = 0, frame; (frame = decodeFrame(segment, offset, directoryId)); offset += frameLength(frame)) {
    frames.push({ ...frame, offset })
  }
  return frames
}

export function withForgedLog(content: Map<string, Buffer>, name: string, forge: (payload: Buffer) => Buffer) {
  const { id } = manifestIn(content)
  const frames = framesIn(content.get(name) as Buffer, id)
  const forged = frames.map((frame) => encodeFrame({ ...frame, syncedLength: 0, payload: forge(frame.payload) }, id))
  return new Map(content).set(name, Buffer.concat(forged))
}
