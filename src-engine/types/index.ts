export { ByteWriter } from './byte-writer'
export { compareBytes, fromHex, toHex } from './bytes'
export { toEpochDay } from './calendar'
export {
  compositeParser,
  packCollection,
  packVector,
  typeOf,
  unpackCollection,
  unpackVector,
  validate,
} from './catalog'
export { NULL_PART } from './collection-type'
export { acceptsConstant, encodeConstant, type ConstantKind } from './constants'
export {
  SCALAR_KINDS,
  type CollectionSpec,
  type CompositeSpec,
  type CqlType,
  type CqlValue,
  type ScalarKind,
  type TupleSpec,
  type TypeSpec,
  type UserTypeSpec,
  type VectorSpec,
} from './cql-type'
export { CsvText, type CsvStyle } from './csv-text'
export { FILE_FORMAT_NAMES, FILE_FORMATS, fileFormatOf, isDelimited, type FileFormat } from './file-formats'
export { portableFileName, windowsNameFault } from './file-name'
export { fromJson, fromJsonValue } from './from-json'
export { decodeTogether } from './absent-fields'
export { checkBuilt, gather } from './gather'
export { closingQuote, jsonExcess, jsonName, parseJson, rewriteJson, showJson, type JsonValue } from './json-value'
export { murmur3 } from './murmur3'
export { quoteName, RESERVED_WORDS } from './names'
export { excerpt } from './spelling'
export { digitsAt, scanPlainTimestamp } from './timestamp-text'
export { packFields, placeOfField, unpackFields } from './tuple-types'
export { isCollection, isComposite, isMultiCell, isText, partSpecs, typeName } from './type-spec'
