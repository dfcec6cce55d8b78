import { planImport, readFile, runImport } from '../import'
import type { Handlers } from './handlers'
import type { ImportCalls } from './import-api'

export const IMPORT_CALLS: Handlers<ImportCalls> = {
  async previewImport({ executor: { store } }, request) {
    return planImport(store, request, await readFile(store, request)).plan
  },

  async surveyImport({ executor: { store }, signal, onProgress }, request) {
    return planImport(store, request, await readFile(store, request, { signal, onProgress })).plan
  },

  async importFile({ executor: { store }, session, signal, onProgress }, request) {
    const query = async (cql: string): Promise<unknown> =>
      Object.values((await session.execute(cql, [], { signal })).rows[0])[0]
    const file = await readFile(store, request, { signal, onProgress })
    return runImport(store, request, file, { signal, onProgress, query })
  },
}
