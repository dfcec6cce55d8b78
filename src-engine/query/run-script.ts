import { splitScript } from '../cql'
import type { ScriptStatement } from '../cql'
import { SibylError } from '../errors'
import type { ScriptOptions, ScriptStep } from './api'
import { asSibylError } from './executor'
import type { Executor, PendingWrite, SessionState } from './executor'
import { prepare } from './prepare'
import type { Prepared } from './prepare'
import { SPELLINGS } from './select/row-shape'

/** Neighbouring writes share a sync up to this many statements, or bytes. */
const GROUP_STATEMENTS = 500
const GROUP_BYTES = 2 ** 20

function placed(error: unknown, { position }: ScriptStatement): SibylError {
  const failure = asSibylError(error)
  return failure.position
    ? failure
    : Object.assign(new SibylError(failure.code, failure.message, position, failure.damage), { cause: failure.cause })
}

export async function* runScript(
  executor: Executor,
  session: SessionState,
  text: string,
  options: ScriptOptions,
): AsyncGenerator<ScriptStep, void> {
  const shape = SPELLINGS[options.spelling ?? 'text']
  let group: { statement: ScriptStatement; keyspace: string | undefined; write: PendingWrite }[] = []
  let groupBytes = 0

  async function* commitGroup(): AsyncGenerator<ScriptStep, void> {
    const members = group
    group = []
    groupBytes = 0
    if (members.length === 0) return
    const results = await executor
      .commit(
        members.map(({ write }) => write),
        options.signal,
      )
      .catch((error: unknown) => {
        throw placed(error, members[0].statement)
      })
    for (const [place, { statement, keyspace }] of members.entries()) {
      yield { cql: statement.text, position: statement.position, keyspace, result: results[place] }
    }
  }

  for (const statement of splitScript(text)) {
    const { text: cql, position } = statement
    const { keyspace } = session
    const prepared = (): Prepared => prepare(executor.store, cql, keyspace, position)
    let write: PendingWrite | undefined
    try {
      write = executor.defer(prepared())
    } catch (error) {
      yield* commitGroup()
      executor.lifetime.check(options.signal)
      throw placed(error, statement)
    }
    if (write) {
      group.push({ statement, keyspace, write })
      groupBytes += write.record.length
      if (group.length >= GROUP_STATEMENTS || groupBytes >= GROUP_BYTES) yield* commitGroup()
      continue
    }
    yield* commitGroup()
    // Prepared anew, since the schema may have changed while the group was written.
    const result = await executor.run(prepared, [], shape, session, options).catch((error: unknown) => {
      throw placed(error, statement)
    })
    yield { cql, position, keyspace, result }
  }
  yield* commitGroup()
}
