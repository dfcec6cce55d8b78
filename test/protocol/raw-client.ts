import { once } from 'node:events'
import { connect } from 'node:net'
import { BodyReader, bodyOf } from '../../src-engine/protocol/body'
import type { BodyWriter } from '../../src-engine/protocol/body'
import { FRAME_FLAG, OPCODE } from '../../src-engine/protocol/frames'
import { decompress } from '../../src-engine/protocol/lz4'

export function frame(
  opcode: number,
  body: Uint8Array = new Uint8Array(0),
  { version = 4, flags = 0, stream = 1 } = {},
) {
  const bytes = Buffer.concat([Uint8Array.of(version, flags, 0, 0, opcode, 0, 0, 0, 0), body])
  bytes.writeInt16BE(stream, 2)
  bytes.writeUInt32BE(body.length, 5)
  return bytes
}

export function startup(options: Record<string, string> = {}) {
  const entries = Object.entries({ CQL_VERSION: '3.0.0', ...options })
  const body = bodyOf((out) => {
    out.int16(entries.length)
    for (const text of entries.flat()) out.string(text)
  })
  return frame(OPCODE.startup, body)
}

export function writeParameters(out: BodyWriter, { values = [], pageSize = -1, consistency = 1 } = {}) {
  out.int16(consistency)
  out.byte(0x05)
  out.int16(values.length)
  for (const value of values) out.value(value)
  out.int32(pageSize)
}

export function queryBody(cql: string, parameters = {}) {
  return bodyOf((out) => {
    out.value(Buffer.from(cql))
    writeParameters(out, parameters)
  })
}

/** With its length, as a request has it. */
export function idOf({ body }) {
  return body.subarray(4, 6 + body.readUInt16BE(4))
}

export function execute(prepared, parameters = {}) {
  const body = bodyOf((out) => {
    out.raw(idOf(prepared))
    writeParameters(out, parameters)
  })
  return frame(OPCODE.execute, body)
}

export function errorOf({ opcode, body }) {
  if (opcode !== OPCODE.error) return undefined
  const reader = new BodyReader(body)
  return { code: reader.int(), message: reader.string() }
}

/** Sends bytes as they are to a port on loopback, and reads the socket only while it is asked for a frame. */
export class RawClient {
  readonly socket
  readonly closed

  constructor(port: number) {
    this.socket = connect(port, '127.0.0.1').on('error', () => {})
    this.closed = new Promise((resolve) => this.socket.on('close', resolve))
  }

  static async ready(port: number, options = {}) {
    const client = new RawClient(port)
    await client.ask(startup(options))
    return client
  }

  /** Undefined once the server has closed the connection. */
  async next() {
    const header = await this.take(9)
    const packed = header && (await this.take(header.readUInt32BE(5)))
    if (!packed) return undefined
    const [version, flags] = header
    const body = flags & FRAME_FLAG.compressed ? decompress(packed, Infinity) : packed
    return { version, flags, stream: header.readInt16BE(2), opcode: header[4], body }
  }

  ask(bytes: Uint8Array) {
    this.socket.write(bytes)
    return this.next()
  }

  query(cql: string, parameters = {}) {
    return this.ask(frame(OPCODE.query, queryBody(cql, parameters)))
  }

  prepare(cql: string) {
    return this.ask(
      frame(
        OPCODE.prepare,
        bodyOf((out) => out.value(Buffer.from(cql))),
      ),
    )
  }

  private async take(length: number) {
    const { socket } = this
    const parts = []
    for (let left = length; left > 0;) {
      const part = socket.read(Math.min(left, socket.readableLength || 1))
      if (part) left -= parts[parts.push(part) - 1].length
      else if (socket.destroyed) return undefined
      else await Promise.race([once(socket, 'readable').catch(() => {}), this.closed])
    }
    return Buffer.concat(parts)
  }
}
