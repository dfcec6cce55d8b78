import { requireIndex, requireTable } from '../../schema'
import { browseTerms, schemaScript, storageOverview, surveyStorage } from '../inspect'
import type { Handlers } from './handlers'
import type { StorageCalls } from './storage-api'

export const STORAGE_CALLS: Handlers<StorageCalls> = {
  storageOverview: async ({ executor: { store } }, { keyspace, table }) =>
    storageOverview(store, requireTable(store.schema, { keyspace, name: table }, undefined)),
  storageSurvey: async ({ executor: { store }, ...control }, { keyspace, table }) =>
    surveyStorage(store, requireTable(store.schema, { keyspace, name: table }, undefined), control),
  indexTerms: async ({ executor: { store }, ...control }, { keyspace, index, start, limit }) =>
    browseTerms(store, requireIndex(store.schema, { keyspace, name: index }, undefined), start, limit, control),
  schemaScript: async ({ executor: { store } }, { keyspace, ...options }) =>
    schemaScript(store.schema, keyspace, options),
}
