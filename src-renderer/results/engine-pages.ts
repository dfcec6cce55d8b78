import type { HexRow, Query } from '../../src-engine/query/browse/model'
import type { EngineAnswer, EngineCall, EngineRequest } from '../../src-engine/query/calls/api'
import { ask, Task } from '../common'
import type { PageSource } from './paged-rows'
import { likeColumns } from './query-origin'

function askUntil<Call extends EngineCall>(
  signal: AbortSignal,
  call: Call,
  request: EngineRequest<Call>,
): Promise<EngineAnswer<Call>> {
  const task = Task.start()
  const cancel = (): void => task.cancel()
  signal.addEventListener('abort', cancel)
  return task.ask(call, request).finally(() => signal.removeEventListener('abort', cancel))
}

export function enginePages({ cql, keyspace }: Query, columns: readonly { readonly name: string }[]): PageSource {
  return {
    read: (pagingState, pageSize, signal) => askUntil(signal, 'readPage', { cql, keyspace, pagingState, pageSize }),
    skip: (pagingState, pageSize, signal) => askUntil(signal, 'skipPages', { cql, keyspace, pagingState, pageSize }),
    matches: (rows) =>
      Promise.all(
        likeColumns(cql, columns).map((column, place) => {
          if (column === undefined) return undefined
          const values = rows.map((row: HexRow) => row[place])
          // Rows outlive their index, which a later statement of the script may have dropped.
          return ask('likeMatches', { cql, keyspace, column, values }).catch(() => undefined)
        }),
      ),
  }
}
