import type { ByteWriter } from './byte-writer'

export const SCALAR_KINDS = [
  'ascii',
  'bigint',
  'blob',
  'boolean',
  'counter',
  'date',
  'decimal',
  'double',
  'duration',
  'float',
  'inet',
  'int',
  'smallint',
  'text',
  'time',
  'timestamp',
  'timeuuid',
  'tinyint',
  'uuid',
  'varint',
] as const

/** `varchar` is another spelling of `text`. */
export type ScalarKind = (typeof SCALAR_KINDS)[number]

export type CollectionSpec =
  | { readonly kind: 'list' | 'set'; readonly element: TypeSpec; readonly frozen: boolean }
  | { readonly kind: 'map'; readonly key: TypeSpec; readonly value: TypeSpec; readonly frozen: boolean }

/** Always frozen. */
export interface TupleSpec {
  readonly kind: 'tuple'
  readonly elements: readonly TypeSpec[]
}

/** A user type with its definition spelled out, so that a spec needs no schema. ALTER TYPE rewrites every use. */
export interface UserTypeSpec {
  readonly kind: 'udt'
  readonly keyspace: string
  readonly name: string
  readonly fields: readonly { readonly name: string; readonly type: TypeSpec }[]
  readonly frozen: boolean
}

export interface VectorSpec {
  readonly kind: 'vector'
  readonly element: TypeSpec
  readonly dimension: number
}

/** A type whose values are made of other values. */
export type CompositeSpec = CollectionSpec | TupleSpec | UserTypeSpec | VectorSpec

/** A type as plain data, which schemas store and threads exchange. */
export type TypeSpec = { readonly kind: ScalarKind } | CompositeSpec

/** A value as the library's users see it. */
export type CqlValue =
  | null
  | boolean
  | number
  | bigint
  | string
  | Date
  | Uint8Array
  | CqlValue[]
  | Set<CqlValue>
  | Map<CqlValue, CqlValue>
  | { [field: string]: CqlValue }

/**
 * What a type does with its values. Inside the engine a value is always its bytes in Cassandra's native protocol v4.
 * No method keeps or changes the bytes that it is given. Bad input throws an `invalid` error that names the value.
 */
export interface CqlType {
  readonly spec: TypeSpec
  /** As CQL spells it: `frozen<list<int>>`. */
  readonly name: string

  /** Bytes to the library's value, which shares no memory with `bytes`. */
  decode(bytes: Uint8Array, start: number, end: number): CqlValue
  /** A bound value, never null, to bytes. */
  encode(value: unknown, out: ByteWriter): void
  /** The spelling of a CSV field to bytes. It reads whatever `format` writes, but for zero-length non-text values. */
  parse(text: string, out: ByteWriter): void

  /** The exact value for people to read: text is not quoted, except inside a collection. */
  format(bytes: Uint8Array): string
  /** A CQL literal that gives the same bytes. */
  literal(bytes: Uint8Array): string
  /**
   * JSON text, spelled as by Cassandra's SELECT JSON. With `exact`, what that would lose is a string in the spelling
   * of `format`: NaN, the infinities, a duration of no time, and a timestamp outside the years 1 to 9999.
   */
  json(bytes: Uint8Array, exact?: boolean): string

  /**
   * Appends the value's ordered form. Comparing two such forms as unsigned bytes gives Cassandra's order, and they
   * are equal exactly where Cassandra's comparator says so. None is empty, and none is a prefix of another, so forms
   * can be joined into a compound key, and inverted for a descending one.
   */
  writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void
  /**
   * Present where a double holds every value exactly and in order, so that filters need no ordered form:
   * tinyint, smallint, int and date. Reads the value that starts at `start`, which must not be empty.
   */
  readonly readNumber?: (bytes: Uint8Array, start: number) => number
}
