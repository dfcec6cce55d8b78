import { SibylError } from '../../src-engine/errors'
import { likeMatches, rowFacts } from '../../src-engine/query/browse'
import type { EngineAnswer, EngineCall, EngineRequest } from '../../src-engine/query/calls/api'
import { findSampleQuery, SAMPLE_LIMITS, surveyIndex, traceText, Trial } from '../../src-engine/query/index-trial'
import { schemaScript } from '../../src-engine/query/inspect'
import { REASONS } from './capabilities'
import { applyChanges, planChanges } from './changes'
import { check } from './check'
import type { CallContext } from './cluster'
import { explain } from './explain'
import { exportRows } from './export-rows'
import { readPage, skipPages } from './results'
import { buildIndex, sampledTrial, searchSamples } from './wizard'

type Calls = {
  readonly [Call in EngineCall]: (context: CallContext, request: EngineRequest<Call>) => Promise<EngineAnswer<Call>>
}

function unavailable(capability: keyof typeof REASONS): () => Promise<never> {
  return () => Promise.reject(new SibylError('unsupported', REASONS[capability]))
}

/** The engine's calls, for a cluster. Whatever one of them sends passes the client's check for a read-only connection. */
export const CLUSTER_CALLS: Calls = {
  backgroundWork: async () => [],
  check,
  exportRows,
  schemaScript: async ({ cluster }, { keyspace, ...options }) => schemaScript(cluster.schema, keyspace, options),
  explain: (context, request) =>
    request.plan === undefined || request.plan === 'cassandra'
      ? explain(context, request, request.analyze)
      : unavailable('forcePlan')(),

  readPage,
  skipPages,
  likeMatches: async ({ cluster }, request) => likeMatches(cluster.model, request),
  rowFacts: (context, request) => rowFacts(context.cluster.schema, request, (page) => readPage(context, page)),
  planChanges,
  applyChanges,

  indexSettings: async ({ cluster }) => ({ sasiEnabled: cluster.settings.sasiEnabled }),
  surveyIndex: async (context, { cql, goal }) =>
    surveyIndex((await sampledTrial(context, cql)).trial, goal, SAMPLE_LIMITS),
  traceText: async (context, { cql, text }) => traceText(new Trial(context.cluster.model.store, cql, context), text),
  trySearch: searchSamples,
  buildIndex: (context, { cql, replaces }) => buildIndex(context, cql, replaces),
  findSampleQuery: async (context, { cql, goal }) =>
    findSampleQuery((await sampledTrial(context, cql)).trial, goal, async (query) => {
      const { rows } = await context.cluster.client.execute(query, { signal: context.signal })
      return rows.length > 0
    }),

  alternatives: unavailable('alternatives'),
  tryAlternatives: unavailable('alternatives'),
  applyAlternative: unavailable('alternatives'),
  storageOverview: unavailable('storage'),
  storageSurvey: unavailable('storage'),
  indexTerms: unavailable('storage'),
  readCells: unavailable('storage'),
  writeCells: unavailable('storage'),
  previewImport: unavailable('copyFromFile'),
  surveyImport: unavailable('copyFromFile'),
  importFile: unavailable('copyFromFile'),
  previewSSTables: unavailable('copyFromFile'),
  importSSTables: unavailable('copyFromFile'),
}
