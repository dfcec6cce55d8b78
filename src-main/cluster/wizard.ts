import { setTimeout } from 'node:timers/promises'
import { printQualifiedName, quoteString } from '../../src-engine/cql'
import { SibylError, toErrorData } from '../../src-engine/errors'
import { countOf } from '../../src-engine/plan'
import { joinSearches, Trial, trySearch, WHOLE_SEARCH } from '../../src-engine/query/index-trial'
import { schemaWithIndex } from '../../src-engine/query/index-trial/build'
import type { BuiltIndex, SearchTrial } from '../../src-engine/query/index-trial/model'
import { indexElement } from '../../src-engine/query/system/print'
import { findIndex, requireColumn, requireTable } from '../../src-engine/schema'
import { parseCreateIndex, type IndexSearch } from '../../src-engine/schema/index-design'
import type { CallContext } from './cluster'
import { modelOf } from './model'
import { checkWritable } from './read-only'
import { estimateRows, readSample, type Sample } from './sample'

const FIRST_POLL_MILLISECONDS = 20
const LAST_POLL_MILLISECONDS = 1000

/** The index that `cql` would make, over a sample of its column: the first, unless `pagingState` leads to a later. */
export async function sampledTrial(
  context: CallContext,
  cql: string,
  pagingState?: string,
): Promise<{ trial: Trial; sample: Sample }> {
  const { schema, settings, model } = context.cluster
  const { table: changed, column } = new Trial(model.store, cql, context)
  const table = requireTable(schema, changed, undefined)
  const sample = await readSample(context, { table, columns: [requireColumn(table, column.name)], pagingState })
  const rowsElsewhere = sample.pagingState === undefined ? undefined : estimateRows(sample)
  const { store } = modelOf(schema, settings, sample)
  return { trial: new Trial(store, cql, { signal: context.signal }, rowsElsewhere), sample }
}

/** Searches the first sample or, with `whole`, one after the other. */
export async function searchSamples(
  context: CallContext,
  request: { readonly cql: string; readonly search: IndexSearch; readonly whole: boolean },
): Promise<SearchTrial> {
  const { cql, search, whole } = request
  let found: SearchTrial | undefined
  let pagingState: string | undefined
  do {
    const { trial, sample } = await sampledTrial(context, cql, pagingState)
    const more = await trySearch(trial, search, WHOLE_SEARCH)
    found = found ? joinSearches(found, more, search) : more
    pagingState = sample.pagingState
    if (whole) context.onProgress?.({ activity: `Searching: ${countOf(found.rowsRead, 'row')} read` })
  } while (whole && pagingState !== undefined)
  return { ...found, isWhole: pagingState === undefined }
}

/**
 * Creates the index, and waits until it is built. A cluster cannot swap two indexes, so the one that is replaced is
 * dropped first, and created again if the cluster refuses the new one.
 */
export async function buildIndex(context: CallContext, cql: string, replaces: string | undefined): Promise<BuiltIndex> {
  const { cluster } = context
  const { client, live } = cluster
  checkWritable(client.settings)
  const { table: tableName } = parseCreateIndex(cql)
  const change = schemaWithIndex(cluster.schema, cluster.settings, cql, replaces)
  const { keyspace, indexes } = requireTable(change.schema, tableName, undefined)
  const { name, kind } = indexes[indexes.length - 1]
  const old = replaces === undefined ? undefined : findIndex(cluster.schema, keyspace, replaces)
  const warnings: string[] = []
  try {
    // Both without the signal, so that no cancel leaves the column with neither index.
    if (old) await client.execute(`DROP INDEX ${printQualifiedName({ keyspace, name: old.index.name })}`)
    const created = await client.execute(cql).catch(async (error: SibylError) => {
      if (!old) throw error
      const fate = await client.execute(indexElement(old.table, old.index).cql).then(
        () => 'was dropped, and is being built again',
        (again: unknown) => `was dropped, and could not be created again: ${toErrorData(again).message}`,
      )
      throw new SibylError(error.code, `${error.message}. The index ${old.index.name} ${fate}`)
    })
    warnings.push(...created.warnings)
  } finally {
    await live.refresh()
  }
  if (kind === 'sasi') warnings.push('Cassandra leaves rows out of a new SASI index until their memtable is flushed.')
  context.onProgress?.({ activity: `Building index ${name}` })
  await untilBuilt(context, keyspace, name).catch((error: SibylError) => {
    const state = `The cluster has the index ${name}, and may still be building it`
    if (error.code === 'cancelled') throw new SibylError('cancelled', `The wait was cancelled. ${state}`)
    warnings.push(`${state}. Its progress cannot be read: ${error.message}`)
  })
  return { name, warnings }
}

/** A node tells only of itself, and requests go to each in turn, so as many must agree in a row as there are nodes. */
async function untilBuilt({ cluster: { client }, signal }: CallContext, keyspace: string, name: string): Promise<void> {
  const cql = `SELECT index_name FROM system."IndexInfo" WHERE table_name = ${quoteString(keyspace)} AND index_name = ${quoteString(name)}`
  const nodes = (await client.nodes()).filter(({ dataCentre }) => dataCentre === client.settings.dataCentre)
  let wait = FIRST_POLL_MILLISECONDS
  for (let built = 0; built < nodes.length;) {
    built = (await client.execute(cql, { signal })).rows.length > 0 ? built + 1 : 0
    if (built === 0) await setTimeout((wait = Math.min(LAST_POLL_MILLISECONDS, wait * 1.5)))
  }
}
