export { ByteWriter } from './byte-writer'
export { compareBytes } from './bytes'
export { packCollection, typeOf, unpackCollection, validate } from './catalog'
export { splitCollection } from './collection-text'
export { acceptsConstant, encodeConstant, type ConstantKind } from './constants'
export {
  SCALAR_KINDS,
  type CollectionSpec,
  type CqlType,
  type CqlValue,
  type ScalarKind,
  type TupleSpec,
  type TypeSpec,
  type UserTypeSpec,
  type VectorSpec,
} from './cql-type'
export { CsvText } from './csv-text'
export { murmur3 } from './murmur3'
export { excerpt } from './spelling'
export { isCollection, isMultiCell, isText, partSpecs, typeName } from './type-spec'
