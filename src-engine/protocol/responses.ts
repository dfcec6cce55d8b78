import type { ArithmeticOperator } from '../cql'
import { toErrorData } from '../errors'
import type { ErrorCode } from '../errors'
import { overLimit } from '../limits'
import { OPERATOR_NAMES } from '../query/terms/operators'
import type { TypeSpec } from '../types'
import { bodyOf } from './body'
import type { BodyWriter } from './body'
import { OPCODE } from './frames'
import type { Response } from './frames'
import { ERROR, Refusal } from './refusal'
import type { RowBuffer, RowSpan } from './row-buffer'
import type { SchemaEvent } from './schema-events'
import { writeType } from './type-option'

const KIND = { void: 1, rows: 2, keyspace: 3, prepared: 4, schemaChange: 5 } as const
const METADATA = { oneTable: 0x01, morePages: 0x02, none: 0x04 } as const

const MOST_LISTED_BYTES = 16 * 2 ** 20

const ERROR_CODES: Readonly<Partial<Record<ErrorCode, number>>> = {
  syntax: ERROR.syntax,
  invalid: ERROR.invalid,
  unsupported: ERROR.invalid,
  config: ERROR.config,
}

/** A column of a result, or what a marker stands for. */
export interface Column {
  readonly keyspace: string
  readonly table: string
  readonly name: string
  readonly type: TypeSpec
}

/** Columns as a response lists them. */
export interface ColumnList {
  readonly flags: number
  readonly count: number
  readonly bytes: Uint8Array
}

export const NO_COLUMNS: ColumnList = { flags: METADATA.none, count: 0, bytes: new Uint8Array(0) }

export function listColumns(columns: readonly Column[]): ColumnList {
  const [first] = columns
  const shared = first && columns.every(({ keyspace, table }) => keyspace === first.keyspace && table === first.table)
  const bytes = bodyOf((out) =>
    columns.forEach(({ keyspace, table, name, type }, place) => {
      if (!shared || place === 0) for (const part of [keyspace, table]) out.string(part)
      out.string(name)
      writeType(out, type)
      // Each column spells its whole type.
      if (out.length > MOST_LISTED_BYTES) throw overLimit('The names and types of columns', MOST_LISTED_BYTES, 'bytes')
    }),
  )
  return { flags: shared ? METADATA.oneTable : 0, count: columns.length, bytes }
}

export function response(opcode: number, write?: (out: BodyWriter) => void): Response {
  return { opcode, body: bodyOf((out) => write?.(out)) }
}

function result(kind: number, write?: (out: BodyWriter) => void, capacity?: number): Response {
  const body = bodyOf((out) => {
    out.int32(kind)
    write?.(out)
  }, capacity)
  return { opcode: OPCODE.result, body }
}

export const VOID: Response = result(KIND.void)

function writeMetadata(out: BodyWriter, { flags, count, bytes }: ColumnList, pagingState?: string): void {
  out.int32(pagingState === undefined ? flags : flags | METADATA.morePages)
  out.int32(count)
  if (pagingState !== undefined) out.value(Buffer.from(pagingState, 'latin1'))
  out.raw(bytes)
}

/**
 * The columns are listed even where the client asks to skip them. Version 4 cannot tell a client that those which it
 * remembers are out of date, and it would then misread the rows.
 */
export function rowsResult(
  columns: ColumnList,
  buffer: RowBuffer,
  rows: readonly RowSpan[],
  pagingState?: string,
): Response {
  const write = (out: BodyWriter): void => {
    writeMetadata(out, columns, pagingState)
    out.int32(rows.length)
    for (const { start, end } of rows) out.raw(buffer.bytes, start, end)
  }
  const size = rows.reduce((sum, { start, end }) => sum + end - start, columns.bytes.length)
  return result(KIND.rows, write, size + (pagingState?.length ?? 0) + 20)
}

export function keyspaceResult(keyspace: string): Response {
  return result(KIND.keyspace, (out) => out.string(keyspace))
}

/** What a client remembers of a prepared statement. `partitionKey` has the places of that key's markers. */
export function signatureOf(variables: ColumnList, partitionKey: readonly number[], columns: ColumnList): Uint8Array {
  return bodyOf((out) => {
    for (const number of [variables.flags, variables.count, partitionKey.length]) out.int32(number)
    for (const place of partitionKey) out.int16(place)
    out.raw(variables.bytes)
    writeMetadata(out, columns)
  })
}

export function preparedResult(id: Uint8Array, signature: Uint8Array): Response {
  return result(KIND.prepared, (out) => {
    out.shortBytes(id)
    out.raw(signature)
  })
}

function writeChange(out: BodyWriter, { change, target, keyspace, name }: SchemaEvent): void {
  for (const text of [change, target, keyspace, name]) if (text !== undefined) out.string(text)
}

export function schemaChangeResult(event: SchemaEvent): Response {
  return result(KIND.schemaChange, (out) => writeChange(out, event))
}

export function schemaChangeEvent(event: SchemaEvent): Response {
  return response(OPCODE.event, (out) => {
    out.string('SCHEMA_CHANGE')
    writeChange(out, event)
  })
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error
  const { code, message } = toErrorData(error)
  if (code !== 'function-failure') return new Refusal(ERROR_CODES[code] ?? ERROR.server, message)
  const [, left, operator, right] = /^the operation '(\w+) (.) (\w+)'/.exec(message) ?? []
  const [, called = '', argument = ''] = /^execution of 'system\.(\w+)\[(\w+)\]'/.exec(message) ?? []
  const details = bodyOf((out) => {
    out.string('system')
    out.string(operator ? OPERATOR_NAMES[operator as ArithmeticOperator] : called)
    out.strings(operator ? [left, right] : [argument])
  })
  return new Refusal(ERROR.functionFailure, message, details)
}

export function errorResponse({ code, message, details }: Refusal): Response {
  return response(OPCODE.error, (out) => {
    out.int32(code)
    out.message(message)
    if (details) out.raw(details)
  })
}
