export { markedEncoding } from './byte-order-mark'
export { csvOptions, toFormat, type CsvOptions } from './csv-options'
export { readCsv, type CsvColumn, type CsvSink } from './read-csv'
export type { ImportNote, ImportOptions, RejectedRow } from './import-options'
