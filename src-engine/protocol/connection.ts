import { EventEmitter, once, setMaxListeners } from 'node:events'
import type { Socket } from 'node:net'
import { throwIfCancelled } from '../store'
import { Semaphore } from '../store/semaphore'
import { Conversation } from './conversation'
import type { Line, Service } from './conversation'
import { encodeFrame, EVENT_STREAM, FRAME_FLAG, FrameSplitter } from './frames'
import type { Frame, Response } from './frames'
import { VALUE_BYTES } from './limits'
import { decompress } from './lz4'
import type { Endpoint } from './node-tables'
import { malformed } from './refusal'
import { countParts, parseRequest } from './requests'
import { asRefusal, errorResponse } from './responses'
import type { ServedStatement } from './statement'

const NO_TRACING = 'Sibyl records no traces. Put EXPLAIN ANALYZE before a query to see what it does.'
/** How long a client has to read the error that ends its connection. */
const FAREWELL_MILLISECONDS = 2000
/** What a request takes in memory while it waits, beside its body and its values. */
const REQUEST_BYTES = 2000

/** How a connection shares the server's memory. */
export interface Budget {
  /** Whether no connection may take a request. When that ends, `takeRequests` is called. */
  readonly isSpent: boolean
  /** Called whenever the connection's `heldBytes` may have risen. */
  grew(connection: ClientConnection): void
  /** Called when it closes, and whenever it then holds less. */
  lingers(connection: ClientConnection): void
}

/** One client's socket. It is read only as fast as the client's requests are answered and it takes the answers. */
export class ClientConnection implements Line {
  readonly endpoint: Endpoint
  readonly signal: AbortSignal
  private readonly conversation: Conversation
  private readonly splitter: FrameSplitter = new FrameSplitter()
  private readonly reads: Semaphore
  /** How many runs each running statement has. */
  private readonly running: Map<ServedStatement, number> = new Map()
  /** Has `room` whenever a read that waits for it should look again. */
  private readonly changes: EventEmitter = new EventEmitter()
  private unanswered: number = 0
  private unansweredBytes: number = 0
  private rowBytes: number = 0
  private isEnding: boolean = false
  private deadline: NodeJS.Timeout

  constructor(
    private readonly socket: Socket,
    private readonly service: Service,
    private readonly budget: Budget,
  ) {
    const { limits } = service
    const closed = new AbortController()
    this.signal = closed.signal
    setMaxListeners(0, this.signal)
    this.endpoint = { host: (socket.localAddress ?? '').replace(/%.*/, ''), port: socket.localPort ?? 0 }
    this.conversation = new Conversation(service, this)
    this.reads = new Semaphore(limits.reads)
    this.deadline = setTimeout(() => this.conversation.isReady || this.close(), limits.greetingMilliseconds)
    this.changes.setMaxListeners(0)
    socket.on('data', (chunk: Buffer) => {
      if (this.isEnding) return
      this.splitter.push(chunk)
      this.takeRequests()
      budget.grew(this)
    })
    socket.on('drain', () => this.proceed())
    socket.on('error', () => this.close())
    socket.on('close', () => {
      clearTimeout(this.deadline)
      this.close()
      closed.abort()
    })
  }

  /** Unanswered requests, their statements, rows being made or written, and answers that the client has not taken. */
  get heldBytes(): number {
    const { socket, splitter } = this
    return this.unansweredBytes + this.rowBytes + (socket.destroyed ? 0 : splitter.buffered + socket.writableLength)
  }

  /** Writes and schema changes that have begun go on. */
  close(): void {
    this.isEnding = true
    this.socket.destroy()
    this.splitter.clear()
    this.budget.lingers(this)
  }

  sendSchemaEvent(event: Response): void {
    if (this.conversation.wantsSchemaEvents) this.send(EVENT_STREAM, event)
  }

  hold(bytes: number): void {
    this.rowBytes += bytes
    if (bytes > 0) this.budget.grew(this)
  }

  use(statement: ServedStatement, change: 1 | -1): void {
    const runs = (this.running.get(statement) ?? 0) + change
    if (runs > 0) this.running.set(statement, runs)
    else this.running.delete(statement)
    if (runs === Math.max(change, 0)) this.hold(change * statement.bytes)
  }

  inTurn(task: () => Promise<Response>): Promise<Response> {
    const { socket, signal } = this
    return this.reads.run(async () => {
      while (socket.writableNeedDrain || this.rowBytes >= this.service.limits.frameBytes)
        await once(this.changes, 'room', { signal })
      throwIfCancelled(signal)
      return task()
    }, signal)
  }

  takeRequests(): void {
    const { socket, splitter } = this
    const { requests, frameBytes } = this.service.limits
    try {
      while (!this.isEnding) {
        const isFull =
          this.unanswered >= requests || this.unansweredBytes + this.rowBytes >= frameBytes || socket.writableNeedDrain
        if (isFull || this.budget.isSpent) return void socket.pause()
        const frame = splitter.next(this.frameLimit)
        if (!frame) return void socket.resume()
        this.begin(this.unpacked(frame))
      }
    } catch (error) {
      this.refuse(splitter.stream, error)
    }
  }

  private get frameLimit(): number {
    const { frameBytes, greetingBytes } = this.service.limits
    return this.conversation.isReady ? frameBytes : greetingBytes
  }

  private proceed(): void {
    if (this.socket.destroyed) return this.budget.lingers(this)
    this.changes.emit('room')
    this.takeRequests()
  }

  private unpacked(frame: Frame): Frame {
    if (!(frame.flags & FRAME_FLAG.compressed)) return frame
    if (!this.conversation.compresses) throw malformed('The frame is compressed, and STARTUP chose no compression')
    return { ...frame, body: decompress(frame.body, this.frameLimit) }
  }

  private begin(frame: Frame): void {
    const { stream, flags } = frame
    const send = (answer: Response): void =>
      this.send(
        stream,
        flags & FRAME_FLAG.tracing ? { ...answer, warnings: [...(answer.warnings ?? []), NO_TRACING] } : answer,
      )
    const refuse = (error: unknown): void => this.refuse(stream, error)
    try {
      const request = parseRequest(frame)
      const answer = this.conversation.answer(request)
      if (!(answer instanceof Promise)) return send(answer)
      const length = REQUEST_BYTES + frame.body.length + countParts(request) * VALUE_BYTES
      this.unanswered++
      this.unansweredBytes += length
      const finish = (): void => {
        this.unanswered--
        this.unansweredBytes -= length
        this.proceed()
      }
      void answer.then(send).catch(refuse).then(finish)
      this.budget.grew(this)
    } catch (error) {
      refuse(error)
    }
  }

  private refuse(stream: number, error: unknown): void {
    const refusal = asRefusal(error)
    this.send(stream, errorResponse(refusal))
    if (!refusal.endsConnection || this.isEnding) return
    // What still arrives is read and dropped: closing on unread bytes would reset the connection, and lose the error.
    this.isEnding = true
    this.socket.end().resume()
    clearTimeout(this.deadline)
    this.deadline = setTimeout(() => this.close(), FAREWELL_MILLISECONDS)
  }

  /** Answers of one turn of the event loop share a system call. */
  private send(stream: number, answer: Response): void {
    const { socket } = this
    if (!socket.writable) return
    const frame = encodeFrame(stream, answer, this.conversation.compresses)
    if (socket.writableCorked === 0) {
      socket.cork()
      process.nextTick(() => socket.uncork())
    }
    socket.write(frame)
    this.budget.grew(this)
  }
}
