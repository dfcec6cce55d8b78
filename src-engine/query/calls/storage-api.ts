import type {
  SchemaScript,
  SchemaScriptOptions,
  StorageOverview,
  StorageSurvey,
  TermPage,
  TermStart,
} from '../inspect/model'

/** A table or a view. */
export interface StorageSubject {
  readonly keyspace: string
  readonly table: string
}

export interface TermRequest {
  readonly keyspace: string
  readonly index: string
  readonly start: TermStart
  readonly limit: number
}

export interface StorageCalls {
  /** Reads no rows. */
  storageOverview: { request: StorageSubject; answer: StorageOverview }
  /** Reads every stored row. */
  storageSurvey: { request: StorageSubject; answer: StorageSurvey }
  indexTerms: { request: TermRequest; answer: TermPage }
  /** Without a keyspace, of all. */
  schemaScript: { request: SchemaScriptOptions & { readonly keyspace?: string }; answer: SchemaScript }
}
