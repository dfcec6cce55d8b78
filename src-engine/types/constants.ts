import { invalid } from '../errors'
import { ByteWriter } from './byte-writer'
import { SCALAR_TYPES } from './catalog'
import type { CqlType, TypeSpec } from './cql-type'
import { excerpt } from './spelling'
import { isComposite } from './type-spec'

/** NaN and Infinity are floats. */
export type ConstantKind = 'string' | 'integer' | 'float' | 'boolean' | 'uuid' | 'hex' | 'duration'

const out = new ByteWriter()

const FRACTIONAL = ['decimal', 'double', 'float'] as const
const TEMPORAL = ['date', 'time', 'timestamp'] as const

const RECEIVERS: Readonly<Record<ConstantKind, readonly TypeSpec['kind'][]>> = {
  string: ['text', 'ascii', 'inet', ...TEMPORAL],
  integer: ['int', 'bigint', 'counter', 'smallint', 'tinyint', 'varint', 'duration', ...FRACTIONAL, ...TEMPORAL],
  float: FRACTIONAL,
  boolean: ['boolean'],
  uuid: ['uuid', 'timeuuid'],
  hex: ['blob', 'tinyint'],
  duration: ['duration'],
}

export function acceptsConstant(type: CqlType, kind: ConstantKind): boolean {
  return RECEIVERS[kind].includes(type.spec.kind)
}

/** `text` is a string without its quotes, or any other constant as written. `receiver` names the column in errors. */
export function encodeConstant(type: CqlType, kind: ConstantKind, text: string, receiver: string): Uint8Array {
  if (isComposite(type.spec) || !acceptsConstant(type, kind)) {
    throw invalid(`Invalid ${kind.toUpperCase()} constant (${excerpt(text)}) for "${receiver}" of type ${type.name}`)
  }
  if (kind === 'float' && Math.abs(Number(text)) === Infinity && !text.endsWith('Infinity')) {
    throw invalid(`The constant ${excerpt(text)} for "${receiver}" is beyond the range of a double`)
  }
  out.length = 0
  SCALAR_TYPES[kind === 'hex' ? 'blob' : type.spec.kind].parseConstant(text, out)
  if (kind === 'hex') SCALAR_TYPES[type.spec.kind].validate(out.written())
  return out.take()
}
