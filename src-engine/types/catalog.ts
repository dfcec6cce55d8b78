import { DecimalType, VarintType } from './big-number-types'
import { BooleanType } from './boolean-type'
import { ByteWriter } from './byte-writer'
import { CollectionType } from './collection-type'
import type { CompositeType, PartType, TextParser } from './composite-type'
import type { CollectionSpec, CompositeSpec, CqlType, ScalarKind, TypeSpec, VectorSpec } from './cql-type'
import { DurationType } from './duration-type'
import { FloatingType } from './float-types'
import { InetType } from './inet-type'
import { LongType, SmallIntegerType } from './integer-types'
import type { ScalarType } from './scalar-type'
import { DateType, TimestampType, TimeType } from './temporal-types'
import { BlobType, TextType } from './text-types'
import { TupleType, UserType } from './tuple-types'
import { isComposite, partSpecs } from './type-spec'
import { UuidType } from './uuid-type'
import { VectorType } from './vector-type'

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

const compositeTypes = new WeakMap<CompositeSpec, CompositeType>()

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
  const type = compositeTypeOf(spec) as CollectionType
  type.pack(parts, out)
  return out.take()
}

/** The parts are views of `bytes`. */
export function unpackCollection(spec: CollectionSpec, bytes: Uint8Array): Uint8Array[] {
  return (compositeTypeOf(spec) as CollectionType).unpack(bytes, 0, bytes.length)
}

/** Throws unless there are as many parts as the vector has dimensions. */
export function packVector(spec: VectorSpec, parts: readonly Uint8Array[]): Uint8Array {
  const out = new ByteWriter()
  const type = compositeTypeOf(spec) as VectorType
  type.pack(parts, out)
  return out.take()
}

/** The parts are views of `bytes`. */
export function unpackVector(spec: VectorSpec, bytes: Uint8Array): Uint8Array[] {
  return (compositeTypeOf(spec) as VectorType).unpack(bytes, 0, bytes.length)
}

/** The type's own `parse`, but that each part's text goes to the parser that `parserOf` gives for its type. */
export function compositeParser(spec: CompositeSpec, parserOf: (part: CqlType) => TextParser): TextParser {
  const type = compositeTypeOf(spec)
  const parsers = partSpecs(spec).map((part) => parserOf(typeOf(part)))
  return { parse: (text: string, out: ByteWriter): void => type.parseWith(parsers, text, out) }
}

function implementationOf(spec: TypeSpec): PartType {
  return isComposite(spec) ? compositeTypeOf(spec) : SCALAR_TYPES[spec.kind]
}

function compositeTypeOf(spec: CompositeSpec): CompositeType {
  let type = compositeTypes.get(spec)
  if (!type) {
    const parts = partSpecs(spec).map(implementationOf)
    if (spec.kind === 'tuple') type = new TupleType(spec, parts)
    else if (spec.kind === 'udt') type = new UserType(spec, parts)
    else if (spec.kind === 'vector') type = new VectorType(spec, parts)
    else type = new CollectionType(spec, parts)
    compositeTypes.set(spec, type)
  }
  return type
}
