// Schemas as CQL text. This folder is pure: it imports only cql, types and schema.

export { printColumnType, withoutUserTypes } from './column-type'
export {
  byName,
  indexElement,
  inOrderOfUse,
  keyspaceElement,
  keyspaceElements,
  tableElements,
  typeElement,
  viewElement,
  type SchemaElement,
} from './elements'
export { fullOptions, type FullOptions } from './full-options'
export { indexClass, printColumn, printIndexTarget, printTable, printView, printWhere } from './statements'
export { tableUuid } from './table-uuid'
