import type { Goal, IndexSearch } from '../../schema/index-design'
import type { BuiltIndex, IndexSurvey, SearchTrial, TextStages } from '../index-trial/model'

/** An index, as the CREATE INDEX that would make it. */
interface OfIndex {
  readonly cql: string
}

/** Only `buildIndex` changes anything. */
export interface WizardCalls {
  /** The directory's settings that decide which indexes it takes. */
  indexSettings: { request: Record<string, never>; answer: { readonly sasiEnabled: boolean } }
  surveyIndex: { request: OfIndex & { readonly goal: Goal }; answer: IndexSurvey }
  traceText: { request: OfIndex & { readonly text: string }; answer: TextStages }
  /** Reads only the first rows of a large table, unless `whole`. */
  trySearch: { request: OfIndex & { readonly search: IndexSearch; readonly whole: boolean }; answer: SearchTrial }
  /** `replaces` names an index of the same table, which goes only once the new one is built. */
  buildIndex: { request: OfIndex & { readonly replaces?: string }; answer: BuiltIndex }
  /** For an index that exists. Null where the column has no value that a search finds. */
  findSampleQuery: { request: OfIndex & { readonly goal: Goal }; answer: string | null }
}
