import { createHash } from 'node:crypto'
import { countTokens, MAX_STATEMENT_LENGTH, parseStatement } from '../cql'
import type { BatchStatement, ParsedStatement } from '../cql'
import { invalid, SibylError } from '../errors'
import { MAX_TOKENS, overLimit } from '../limits'
import type { Schema } from '../schema'
import type { Store } from '../store'
import type { TypeSpec } from '../types'
import { bodyOf } from './body'
import { checkCount } from './bound-values'
import type { Response } from './frames'
import { joinBatch } from './join-batch'
import type { Limits } from './limits'
import type { Endpoint } from './node-tables'
import { idFits, keyOfId, keyOfText, preparedId } from './prepared-id'
import { Recent } from './recent'
import { ERROR, Refusal } from './refusal'
import type { Renewals } from './renewals'
import type { BatchEntry, Source } from './requests'
import { listColumns, preparedResult, signatureOf } from './responses'
import { compileStatement, partitionKeyMarkers, partsOf } from './statement'
import type { ServedStatement, TextSize } from './statement'

const ENTRY_BYTES = 400
/** Cassandra refuses one that outweighs its cache, which is 10 MiB or more. */
const LONGEST_PREPARED = 4_000_000
const MOST_MARKERS = 0xffff

const STALE =
  "The types of this statement's markers have changed since it was prepared, and the driver would encode the old ones. " +
  'Prepare it anew, or make a new client'

/** What a statement's meaning depends on, beside the schema. */
export interface Caller {
  readonly keyspace: string | undefined
  readonly endpoint: Endpoint
  readonly renewals: Renewals
}

/** A text that has been prepared, and a digest of what its client was told. */
interface Entry {
  readonly cql: string
  readonly keyspace: string | undefined
  readonly signature: string
}

interface Compiled {
  readonly statement: ServedStatement
  /** Set for a prepared one. */
  readonly id?: Buffer
  readonly signature?: string
}

/**
 * The statements of all clients. A compiled one that goes unused is compiled again when it is needed. A prepared text
 * that goes unused is forgotten, and a driver then prepares it again.
 */
export class Statements {
  private readonly prepared: Recent<Entry>
  private readonly compiled: Recent<Compiled>
  private compiledFor: Schema

  constructor(
    private readonly store: Store,
    limits: Limits,
  ) {
    this.prepared = new Recent(limits.preparedBytes)
    this.compiled = new Recent(limits.compiledBytes)
    this.compiledFor = store.schema
  }

  prepare(cql: string, caller: Caller): Response {
    const { keyspace, renewals } = caller
    if (cql.length > LONGEST_PREPARED) throw overLimit('A prepared statement', LONGEST_PREPARED, 'characters')
    const parsed = parseStatement(cql)
    const parts = partsOf(parsed.statement)
    const isQualified = parts.length > 0 && parts.every(({ table }) => table.keyspace !== undefined)
    const key = keyOfText(textKey(cql, isQualified ? undefined : keyspace))
    const earlier = renewals.take(key)
    let keepsEarlier = false
    try {
      const statement = this.compile(parsed, sizeOf(cql), caller)
      if (statement.variables.length > MOST_MARKERS)
        throw invalid(`Too many markers(?). ${statement.variables.length} markers exceed the allowed maximum of 65535`)
      const { id, signature, told } = describePrepared(key, statement)
      this.prepared.set(key, { cql, keyspace, signature }, 2 * cql.length + ENTRY_BYTES)
      this.keep(key, { statement, id, signature })
      if (!earlier || earlier.equals(id)) return preparedResult(id, told)
      // With an answer, Node's driver would pair the old id with the new types.
      if (!idFits(earlier, markerTypes(statement))) throw invalid(STALE)
      keepsEarlier = true
      renewals.grant(earlier, signature)
      return preparedResult(earlier, told)
    } finally {
      if (!keepsEarlier) renewals.settle(key)
    }
  }

  /** Compiled for the schema as it is now. */
  find(source: Source, caller: Caller): ServedStatement {
    if (typeof source !== 'string') return this.findPrepared(source, caller)
    const key = textKey(source, caller.keyspace)
    const compile = (): ServedStatement => this.compile(parseStatement(source), sizeOf(source), caller)
    return (this.kept(key) ?? this.keep(key, { statement: compile() })).statement
  }

  /** The entries as one statement, whose markers are theirs in turn. */
  batch(type: BatchStatement['type'], entries: readonly BatchEntry[], caller: Caller): ServedStatement {
    const keys: string[] = [type]
    const size = { characters: 0, tokens: 0 }
    const members = entries.map(({ source, values }) => {
      const { parsed, origin, variables, text } = this.find(source, caller)
      checkCount(variables, values)
      // A short id can stand for a long text, many times over.
      if ((size.characters += text.characters) > MAX_STATEMENT_LENGTH)
        throw tooLarge(MAX_STATEMENT_LENGTH, 'characters')
      if ((size.tokens += text.tokens) > MAX_TOKENS) throw tooLarge(MAX_TOKENS, 'tokens')
      keys.push(typeof source === 'string' ? textKey(source, caller.keyspace) : keyOfId(source))
      return { parsed, origin }
    })
    const key = JSON.stringify(keys)
    return (this.kept(key) ?? this.keep(key, { statement: this.compile(joinBatch(type, members), size, caller) }))
      .statement
  }

  /** A statement that the schema has broken, or given other columns or fields, must be prepared again. */
  private findPrepared(id: Buffer, caller: Caller): ServedStatement {
    const key = keyOfId(id)
    const entry = this.prepared.get(key)
    const compiled = entry && (this.kept(key) ?? this.compileAgain(key, entry, caller))
    if (compiled) {
      const { statement, signature } = compiled
      const isCurrent = compiled.id?.equals(id)
      // Unprepared would have the driver send the same id again.
      if (!isCurrent && !idFits(id, markerTypes(statement))) throw invalid(STALE)
      if (signature === entry.signature && (isCurrent || caller.renewals.isGranted(id, signature))) return statement
    }
    caller.renewals.ask(id)
    const details = bodyOf((out) => out.shortBytes(id))
    throw new Refusal(ERROR.unprepared, `Prepared query with ID ${id.toString('hex')} not found`, details)
  }

  private compileAgain(key: string, { cql, keyspace }: Entry, caller: Caller): Compiled | undefined {
    try {
      const statement = this.compile(parseStatement(cql), sizeOf(cql), { ...caller, keyspace })
      const { id, signature } = describePrepared(key, statement)
      return this.keep(key, { statement, id, signature })
    } catch (error) {
      if (error instanceof SibylError) return undefined
      throw error
    }
  }

  private kept(key: string): Compiled | undefined {
    this.dropOutdated()
    return this.compiled.get(key)
  }

  private keep(key: string, compiled: Compiled): Compiled {
    const { isReusable, bytes } = compiled.statement
    this.dropOutdated()
    if (isReusable) this.compiled.set(key, compiled, bytes + 2 * key.length)
    return compiled
  }

  /** A compiled statement keeps its schema and its tables in memory. */
  private dropOutdated(): void {
    if (this.compiledFor === this.store.schema) return
    this.compiledFor = this.store.schema
    this.compiled.clear()
  }

  private compile(parsed: ParsedStatement, text: TextSize, { keyspace, endpoint }: Caller): ServedStatement {
    return compileStatement(this.store, parsed, text, keyspace, endpoint)
  }
}

function sizeOf(cql: string): TextSize {
  return { characters: cql.length, tokens: countTokens(cql) }
}

function tooLarge(most: number, unit: string): SibylError {
  return overLimit('The statements of a batch together', most, unit, 'Send fewer at once')
}

function textKey(cql: string, keyspace: string | undefined): string {
  return `${keyspace ?? ''}:${cql}`
}

function markerTypes({ variables }: ServedStatement): TypeSpec[] {
  return variables.map(({ type }) => type)
}

/** `told` is what a client remembers of the statement, and `signature` its digest. */
function describePrepared(
  key: string,
  statement: ServedStatement,
): { id: Buffer; signature: string; told: Uint8Array } {
  const told = signatureOf(listColumns(statement.variables), partitionKeyMarkers(statement), statement.columns)
  const signature = createHash('sha256').update(told).digest('base64')
  return { id: preparedId(key, markerTypes(statement)), signature, told }
}
