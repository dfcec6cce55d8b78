import { DecimalType, VarintType } from './big-number-types'
import { BooleanType } from './boolean-type'
import { ByteWriter } from './byte-writer'
import { CollectionType } from './collection-type'
import type { CollectionSpec, CqlType, ScalarKind, TypeSpec } from './cql-type'
import { DurationType } from './duration-type'
import { FloatingType } from './float-types'
import { InetType } from './inet-type'
import { LongType, SmallIntegerType } from './integer-types'
import type { ScalarType } from './scalar-type'
import { DateType, TimestampType, TimeType } from './temporal-types'
import { BlobType, TextType } from './text-types'
import { isCollection, partSpecs } from './type-spec'
import { UuidType } from './uuid-type'

export const SCALAR_TYPES: Readonly<Record<ScalarKind, ScalarType>> = {
  ascii: new TextType('ascii'),
  bigint: new LongType('bigint'),
  blob: new BlobType(),
  boolean: new BooleanType(),
  counter: new LongType('counter'),
  date: new DateType(),
  decimal: new DecimalType(),
  double: new FloatingType('double'),
  duration: new DurationType(),
  float: new FloatingType('float'),
  inet: new InetType(),
  int: new SmallIntegerType('int', 4, 'int'),
  smallint: new SmallIntegerType('smallint', 2, 'short'),
  text: new TextType('text'),
  time: new TimeType(),
  timestamp: new TimestampType(),
  timeuuid: new UuidType('timeuuid'),
  tinyint: new SmallIntegerType('tinyint', 1, 'byte'),
  uuid: new UuidType('uuid'),
  varint: new VarintType(),
}

const collectionTypes = new WeakMap<CollectionSpec, CollectionType>()

export function typeOf(spec: TypeSpec): CqlType {
  return implementationOf(spec)
}

/** Throws an `invalid` error unless the bytes are a value of the type. Other methods trust their bytes. */
export function validate(type: CqlType, bytes: Uint8Array): void {
  implementationOf(type.spec).validate(bytes)
}

/** `parts` are elements, or keys and values in turn. A set or map comes out sorted, each key once. */
export function packCollection(spec: CollectionSpec, parts: readonly Uint8Array[]): Uint8Array {
  const out = new ByteWriter()
  collectionTypeOf(spec).pack(parts, out)
  return out.take()
}

/** The parts are views of `bytes`. */
export function unpackCollection(spec: CollectionSpec, bytes: Uint8Array): Uint8Array[] {
  return collectionTypeOf(spec).unpack(bytes, 0, bytes.length)
}

function implementationOf(spec: TypeSpec): ScalarType | CollectionType {
  return isCollection(spec) ? collectionTypeOf(spec) : SCALAR_TYPES[spec.kind]
}

function collectionTypeOf(spec: CollectionSpec): CollectionType {
  let type = collectionTypes.get(spec)
  if (!type) {
    type = new CollectionType(spec, partSpecs(spec).map(implementationOf))
    collectionTypes.set(spec, type)
  }
  return type
}
