import { requireKeyspace } from '../schema'
import { checkCredentials } from './access'
import { OPCODE } from './frames'
import type { Response } from './frames'
import { CQL_VERSION, withNodeTables } from './node-tables'
import type { Endpoint } from './node-tables'
import { malformed } from './refusal'
import { Renewals } from './renewals'
import type { Parameters, Request } from './requests'
import { keyspaceResult, response } from './responses'
import { givesRows, runStatement } from './run-statement'
import type { Client, Engine } from './run-statement'
import type { ServedStatement } from './statement'
import type { Caller, Statements } from './statements'

const AUTHENTICATOR = 'org.apache.cassandra.auth.PasswordAuthenticator'
const EVENTS: readonly string[] = ['SCHEMA_CHANGE', 'STATUS_CHANGE', 'TOPOLOGY_CHANGE']
const SUPPORTED: Readonly<Record<string, readonly string[]>> = {
  CQL_VERSION: [CQL_VERSION],
  COMPRESSION: ['lz4'],
  PROTOCOL_VERSIONS: ['4/v4'],
}

/** What all connections share. */
export interface Service extends Engine {
  readonly statements: Statements
  readonly password: string | null
}

/** What a conversation needs of its connection. */
export interface Line extends Client {
  readonly endpoint: Endpoint
  /** Runs a task whose answer may be large, once the client is ready for it. */
  inTurn(task: () => Promise<Response>): Promise<Response>
}

/** What one client has said so far, and the answers to its requests. It knows nothing of sockets or frames. */
export class Conversation {
  compresses: boolean = false
  wantsSchemaEvents: boolean = false
  private awaited: 'STARTUP' | 'AUTH_RESPONSE' | undefined = 'STARTUP'
  private keyspace: string | undefined = undefined
  private readonly renewals: Renewals = new Renewals()

  constructor(
    private readonly service: Service,
    private readonly line: Line,
  ) {}

  get isReady(): boolean {
    return this.awaited === undefined
  }

  /** A request that changes the conversation has done so on return, so the next may follow it at once. */
  answer(request: Request): Response | Promise<Response> {
    const { kind } = request
    const { statements, password } = this.service
    if (kind === 'OPTIONS') return supported()
    const isGreeting = kind === 'STARTUP' || kind === 'AUTH_RESPONSE'
    if (this.awaited ? kind !== this.awaited : isGreeting) {
      const expected = this.awaited ? `expecting ${this.awaited}` : 'the connection is already initialized'
      throw malformed(`Unexpected message ${kind}, ${expected}`)
    }
    const caller: Caller = { keyspace: this.keyspace, endpoint: this.line.endpoint, renewals: this.renewals }
    switch (kind) {
      case 'STARTUP':
        return this.start(request.options)
      case 'AUTH_RESPONSE':
        if (password !== null) checkCredentials(request.token, password)
        this.awaited = undefined
        return response(OPCODE.authSuccess, (out) => out.value(null))
      case 'REGISTER': {
        const unknown = request.events.find((event) => !EVENTS.includes(event))
        if (unknown !== undefined) throw malformed(`Invalid value '${unknown}' for Type`)
        this.wantsSchemaEvents ||= request.events.includes('SCHEMA_CHANGE')
        return response(OPCODE.ready)
      }
      case 'PREPARE':
        return statements.prepare(request.cql, caller)
      case 'BATCH': {
        const { type, entries, parameters } = request
        const values = entries.flatMap((entry) => entry.values)
        return this.run(() => statements.batch(type, entries, caller), { ...parameters, values, names: undefined })
      }
      default:
        return this.run(() => statements.find(request.source, caller), request.parameters)
    }
  }

  private start(options: ReadonlyMap<string, string>): Response {
    const version = options.get('CQL_VERSION')
    const compression = options.get('COMPRESSION')?.toLowerCase()
    if (version === undefined) throw malformed('Missing value CQL_VERSION in STARTUP message')
    if (!/^[3-9]\.\d/.test(version))
      throw malformed(`CQL version ${version} is not supported: it must be 3.0.0 or later`)
    if (compression && compression !== 'lz4') throw malformed(`Unknown compression algorithm: ${compression}`)
    this.compresses = compression === 'lz4'
    this.awaited = this.service.password === null ? undefined : 'AUTH_RESPONSE'
    return this.isReady ? response(OPCODE.ready) : response(OPCODE.authenticate, (out) => out.string(AUTHENTICATOR))
  }

  private run(find: () => ServedStatement, parameters: Parameters): Response | Promise<Response> {
    const { service, line } = this
    const { store } = service.executor
    const served = find()
    const { statement } = served.parsed
    if (statement.kind === 'use') {
      this.keyspace = requireKeyspace(withNodeTables(store.schema), statement.keyspace).name
      return keyspaceResult(this.keyspace)
    }
    if (!givesRows(served)) return runStatement(service, served, parameters, line)
    // It is found again in its turn: the schema may change, and a compiled statement is too large to keep waiting.
    return line.inTurn(() => runStatement(service, find(), parameters, line))
  }
}

function supported(): Response {
  return response(OPCODE.supported, (out) => {
    out.int16(Object.keys(SUPPORTED).length)
    for (const [option, values] of Object.entries(SUPPORTED)) {
      out.string(option)
      out.strings(values)
    }
  })
}
